"""Set latinlab up in .venv, then run it. This file needs nothing but Python, 3.9 or later.

python run.py            open the first lesson in JupyterLab
python run.py test       run the tests; further arguments go to pytest
python run.py nbgrader   run nbgrader, to mark the assignments
python run.py study      any other latinlab command
"""

import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
INSTALLER = ROOT / ".uv"  # uv has an environment of its own, since it may make .venv from another Python
PROGRAMS = "Scripts" if os.name == "nt" else "bin"

# The Pythons for which every locked package has a wheel. Windows on ARM runs the Intel build.
VERSIONS = ("3.11", "3.12", "3.13")
PLATFORMS = r"linux-(x86_64|aarch64)|macosx-.*|win-amd64"
ANY_SUITABLE = "cpython->=3.11,<3.14" + ("-windows-x86_64" if os.name == "nt" else "")

EXTRAS = {"site": "site", "assignments": "marking", "nbgrader": "marking"}

# What a failed step prints, and what to do about it. The first match counts.
REMEDIES = {
    r"no space left|not enough space|quota exceeded": "The disk is full. Free 2 GB, and run this again.",
    r"ensurepip|no module named '?venv": (
        "This Python cannot make environments. On Debian or Ubuntu, run: sudo apt install python3-venv"
    ),
    r"python-build-standalone|no interpreter found|no download found": (
        "latinlab needs a 64-bit Python 3.11, 3.12 or 3.13, and none could be found or downloaded. "
        "Install Python 3.13 from https://www.python.org/downloads/ (on Windows, the 64-bit installer, "
        "even on ARM), and run this again."
    ),
    r"no binary distribution|have a source distribution or wheel": (
        "That package is not built for this system. docs/install.md lists the systems that latinlab "
        "runs on, and explains Binder, which needs only a browser."
    ),
    r"certificate": (
        "The package index's certificate was refused. If your network inspects traffic, set SSL_CERT_FILE "
        "and PIP_CERT to its certificate file, or try another network."
    ),
    r"being used by another process": "A file is in use. Close latinlab and Jupyter, and run this again.",
    r"permission denied|access is denied|read-only file system": (
        "That folder cannot be written to. Copy latinlab to a folder of your own, and run it there."
    ),
    r"connect|dns error|timed out|network|failed to (download|fetch)|from versions: none": (
        "The packages could not be downloaded. Check the network, and run this again. "
        "Behind a proxy, set HTTPS_PROXY to its address."
    ),
}


def remedy(printed: str) -> str:
    """What to do about a step that failed and printed this."""
    for sign, advice in REMEDIES.items():
        if re.search(sign, printed, re.IGNORECASE):
            return advice
    return f"The cause is above. To start afresh, delete {VENV} and {INSTALLER}, and run this again."


def step(*command: object) -> None:
    """Run one step of the set-up, or end with its own words and the remedy."""
    try:
        subprocess.run(
            [str(part) for part in command],
            cwd=ROOT,
            env={**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=True,
        )
    except (subprocess.CalledProcessError, OSError) as error:
        printed = (getattr(error, "output", None) or str(error)).strip()
        sys.exit(f"{printed}\n\nSetting up failed. {remedy(printed)}")


def is_set_up() -> bool:
    return any((VENV / PROGRAMS).glob("latinlab*"))


def python_request() -> str:
    """The Python for uv to use: that of .venv, or this one if it will do, or one to find or download."""
    if is_set_up():
        return ANY_SUITABLE  # uv keeps the environment's own Python for as long as that works
    suitable = (
        sys.implementation.name == "cpython"
        and sysconfig.get_python_version() in VERSIONS
        and re.fullmatch(PLATFORMS, sysconfig.get_platform())
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )
    return sys.executable if suitable else ANY_SUITABLE


def set_up(command: str) -> None:
    """Bring .venv into line with uv.lock, which takes a moment and no network once it is."""
    if not is_set_up():
        print("Setting up .venv; this takes a minute or two, once.", flush=True)
    elif command == "test" or command in EXTRAS:
        print("Checking the packages that this command needs.", file=sys.stderr)
    if not any((INSTALLER / PROGRAMS).glob("uv*")):
        locked = re.search(r'name = "uv"\nversion = "(.+)"', (ROOT / "uv.lock").read_text(encoding="utf-8"))
        step(sys.executable, "-m", "venv", "--clear", INSTALLER)
        step(INSTALLER / PROGRAMS / "python", "-m", "pip", "install", "--only-binary=uv", f"uv=={locked[1]}")
    options = ["--frozen", "--inexact", "--no-build", "--compile-bytecode", "--quiet"]
    options += [] if command == "test" else ["--no-dev"]
    options += ["--extra", EXTRAS[command]] if command in EXTRAS else []
    step(INSTALLER / PROGRAMS / "uv", "sync", "--python", python_request(), *options)


def main(arguments: "list[str]") -> int:
    command = arguments[0] if arguments else ""
    try:
        set_up(command)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish setting up.")
    if command == "test":
        arguments = ["pytest", "-n", "2", *arguments[1:]]
    elif command != "nbgrader":
        arguments = ["latinlab", *arguments]
    os.environ["PATH"] = f"{VENV / PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program, which stops in its own way
    return subprocess.call(
        [VENV / PROGRAMS / "python", "-m", *arguments], cwd=ROOT if command == "test" else None
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
