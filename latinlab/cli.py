"""The `latinlab` command."""

import argparse
import io
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from latinlab._support.storage import NOTEBOOKS, cache_dir, replacing
from latinlab.course import copy_assignments, copy_lessons
from latinlab.errors import LatinlabError, listed

_LESSONS = "latinlab-lessons"


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a path may hold letters that the locale lacks
    options = _parser().parse_args(arguments)
    try:
        return int(options.run(options) or 0)
    except LatinlabError as error:
        print(f"latinlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("latinlab: stopped. Run the same command again to take up the work.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    serving = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    serving.add_argument("--no-browser", action="store_true", help="print the address instead of opening it")
    serving.add_argument("--port", type=int, help="the port to listen on")
    copying = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    copying.add_argument("--folder", type=Path, help="where the files go")
    lessons = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS, parents=[copying])
    lessons.add_argument("--no-solutions", action="store_true", help="leave out the worked exercises")
    parser = argparse.ArgumentParser(
        "latinlab",
        parents=[serving, lessons],
        description="Word embeddings, taught on Latin. With no command, open the course.",
    )
    parser.set_defaults(run=_course)
    commands = parser.add_subparsers(title="commands")
    app = commands.add_parser("app", parents=[serving], help="the explorer and games, with no code in sight")
    app.add_argument("--words", type=Path, metavar="FILE", help="play the games with your own word lists")
    app.set_defaults(run=_app)
    for name, parent, run, purpose in [
        ("copy", lessons, _copy, "copy the lessons to latinlab-lessons, and start no server"),
        ("site", lessons, _site, "build the course as web pages, in latinlab-site"),
        ("assignments", copying, _assignments, "set up the assignments for nbgrader, in latinlab-marking"),
    ]:
        commands.add_parser(name, parents=[parent], help=purpose).set_defaults(run=run)
    study = commands.add_parser("study", help="print the table of the original experiment")
    study.add_argument(
        "--retrain", action="store_true", help="train its six models again from the Latin Library"
    )
    study.set_defaults(run=_study)
    download = commands.add_parser("download", help="fetch and prepare everything ahead of a class")
    download.add_argument(
        "--to", type=Path, metavar="FOLDER", help="also copy the sources there, for LATINLAB_MIRROR"
    )
    download.set_defaults(run=_download)
    rebuild = commands.add_parser("rebuild", help="recompute the data that latinlab ships, which takes hours")
    rebuild.add_argument("parts", nargs="*", help="lexicon, vectors, layout or a table (default: all)")
    rebuild.set_defaults(run=_rebuild)
    return parser


def _folder(options: argparse.Namespace, default: str) -> Path:
    return vars(options).get("folder", Path(default)).expanduser().resolve()


def _report(edited: list[str], done: str) -> None:
    if edited:
        print(f"Keeping your own {listed(edited, 'and')}. Rename a file to get a fresh copy.")
    print(done, flush=True)


def _copy(options: argparse.Namespace) -> None:
    folder = _folder(options, _LESSONS)
    _report(copy_lessons(folder, "no_solutions" not in options), f"Your lessons are in {folder}")


def _assignments(options: argparse.Namespace) -> None:
    folder = _folder(options, "latinlab-marking")
    _report(
        copy_assignments(folder), f"The assignments, with their answers, are in {folder}. Run nbgrader there."
    )


def _site(options: argparse.Namespace) -> None:
    try:
        from latinlab.course.site import build_site
    except ModuleNotFoundError as error:
        raise LatinlabError(
            f"Building the site needs {error.name}. In the clone, run python run.py site, "
            'or python -m pip install ".[site]".'
        ) from None
    folder = _folder(options, "latinlab-site")
    _report(build_site(folder, "no_solutions" not in options), f"Open {(folder / 'index.html').as_uri()}")


def _course(options: argparse.Namespace) -> int:
    _copy(options)
    first = f"--LabApp.default_url=/lab/tree/{min(NOTEBOOKS.glob('*.ipynb')).name}"
    return _serve(options, _folder(options, _LESSONS), "jupyterlab", "ServerApp", first)


def _app(options: argparse.Namespace) -> int:
    if options.words:
        from latinlab.wordlists.categories import read_categories

        file = options.words.expanduser().resolve()
        print(f"The games will use {listed(read_categories(file), 'and')}.", flush=True)
        os.environ["LATINLAB_CATEGORIES"] = str(file)
    # Voila has no token unless asked, and would let any user of this machine run code in its kernel.
    return _serve(options, NOTEBOOKS / "app", "voila", "Voila", "explorer.ipynb", "--token")


def _serve(options: argparse.Namespace, folder: Path, program: str, section: str, *arguments: str) -> int:
    command = [sys.executable, "-m", program, *arguments, f"--{section}.ip=127.0.0.1"]
    command += ["--no-browser"] if "no_browser" in options else []
    command += [f"--port={options.port}"] if "port" in options else []
    command += ["--allow-root"] if program == "jupyterlab" else []  # containers often have no other user
    # The quotations are prepared while the reader reaches the first cell that needs them. That cell reports
    # any failure, since it then tries again.
    prepare = [sys.executable, "-P", "-c", "import latinlab; latinlab.load_corpus()"]
    with (
        subprocess.Popen(prepare, stderr=subprocess.DEVNULL),
        subprocess.Popen(command, cwd=folder) as server,
    ):
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server gets Ctrl-C too, and asks before it stops
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()


def _study(options: argparse.Namespace) -> None:
    from latinlab.study.experiment import experiment, summary

    table = summary(experiment(options.retrain))
    print(table.to_string(), table.note, sep="\n\n")


def _download(options: argparse.Namespace) -> None:
    from latinlab.corpora import CORPORA, load_corpus
    from latinlab.downloads import SOURCES, fetch
    from latinlab.models import METHODS, train

    for name, source in SOURCES.items():
        file = fetch(name)
        print(f"{name}: {source.credit}", flush=True)
        if options.to:
            with replacing(options.to / file.name) as scratch:
                shutil.copyfile(file, scratch)
    for name in CORPORA:
        print(load_corpus(name), flush=True)
    little = load_corpus("quotations").sample(2_000)
    for method in METHODS:
        train(little, method)  # compiles its kernels, which numba then keeps
    print(f"Everything is ready in {cache_dir()}")


def _rebuild(options: argparse.Namespace) -> None:
    from latinlab.rebuild import rebuild

    rebuild(options.parts)
