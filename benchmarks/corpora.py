"""Preparing and reopening the named corpora, and reading the Library's pages as a user's own files."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row, in_new_process
from latinlab import downloads

RIVAL = """
import pathlib, simplemma
from gensim.utils import simple_preprocess
texts = (file.read_text(encoding="utf-8") for file in pathlib.Path({!r}).iterdir())
lemmas = [[simplemma.lemmatize(word, lang="la") for word in simple_preprocess(text)] for text in texts]
"""


def run() -> Iterator[Row]:
    """Each row is a new process that ends with the lemmas in memory. The archive is already downloaded."""
    archive = downloads.fetch("latin-library")
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as folder:
        for name, page in downloads.archive_texts(archive):
            Path(folder, name.replace("/", "-")).write_bytes(page)
        rival, _ = in_new_process(RIVAL.format(folder))
        env = {**os.environ, "LATINLAB_CACHE": cache, "LATINLAB_MIRROR": str(archive.parent)}
        for work, call, theirs in [
            ("Prepare `quotations`", "load_corpus('quotations')", None),
            ("Prepare `full`", "load_corpus('full')", rival),
            ("Reopen `full`", "load_corpus('full')", None),
            ("`read_corpus`, the Library's 2,141 files", f"read_corpus({folder!r})", rival),
        ]:
            taken, peak = in_new_process(f"import latinlab as ll; ll.{call}.encoded()", env)
            yield Row(
                work, taken, "gensim and simplemma" if theirs else "", theirs, peak, "main process's memory"
            )
