"""`python -m latinlab` is the `latinlab` command."""

from latinlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
