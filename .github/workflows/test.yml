# The README's test command on each system. Tests that need the large sources skip here; .ci/run has them all.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, python: "3.11" }
          - { system: ubuntu-latest, python: "3.14" } # run.py must find or fetch another Python
          - { system: macos-latest, python: "3.13" }
          - { system: macos-15-intel, python: "3.12" }
          - { system: windows-latest, python: "3.13" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py test
