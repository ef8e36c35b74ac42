"""Real processes that are killed, spawned, starved of disk or cores, or run in an ASCII locale."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest

import latinlab as ll

TEXT = "Rex milites laudat. Regina puellam amat. Pœta cælum spectat. " * 20

SAVE = """
import sys, time, numpy as np, latinlab as ll
from gensim.models import KeyedVectors
write = KeyedVectors.save_word2vec_format
def stalling(*arguments, **options):
    write(*arguments, **options)
    print("writing", flush=True)
    time.sleep(60)
KeyedVectors.save_word2vec_format = stalling
ll.Embedding(["miles", "navis"], np.eye(2)).to_word2vec(sys.argv[1])
"""

RUN = """
import sys, time, latinlab as ll
from latinlab.study import runs
runs.load_corpus = lambda name: ll.Corpus.from_text(sys.argv[1])
save = ll.Embedding.save
def stalling(*arguments, **options):
    save(*arguments, **options)
    print("epoch", flush=True)
    time.sleep(float(sys.argv[2]))
ll.Embedding.save = stalling
print(runs.Run("mine", "glove", {"dim": 4, "epochs": 3}, stages=(1,)).embedding().info["settings"]["epochs"])
"""

CLASS = """
import multiprocessing, sys
from pathlib import Path
import latinlab as ll

def work(method):
    home = Path(sys.argv[1])
    emb = ll.train(ll.read_corpus(home / "texts"), method, dim=4, seed=1)
    emb.save(home / method)
    emb.to_projector(home / f"{method} projector")
    for name in ("txt", "bin"):
        emb.to_word2vec(home / f"{method}.{name}")
        assert ll.load_embedding(home / f"{method}.{name}").words == emb.words
    return ll.load_embedding(home / method), ll.top_k_game(emb, home / "lists.csv", 3).recall.coverage

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for emb, coverage in pool.map(work, ["cbow", "quick"]):
            print(emb.resolve("poetam").word, coverage)
"""


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def test_a_killed_save_leaves_the_earlier_file_and_its_litter_is_cleared(tmp_path):
    emb, file = ll.Embedding(["rex", "dux"], np.eye(2)), tmp_path / "vectors.txt"
    emb.to_word2vec(file)
    with python(SAVE, file) as process:
        assert process.stdout.readline() == "writing\n"
        process.kill()
    assert ll.load_embedding(file).words == emb.words
    [litter] = set(tmp_path.iterdir()) - {file}
    emb.restrict(["dux"]).to_word2vec(file)
    assert litter.stat().st_size  # it might belong to a save that is still going on
    os.utime(litter, (yesterday := time.time() - 86_400, yesterday))
    emb.restrict(["rex"]).to_word2vec(file)
    assert list(tmp_path.iterdir()) == [file] and ll.load_embedding(file).words == ["rex"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes among its files")
def test_a_save_replaces_nothing_but_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for target in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(ll.LatinlabError, match="name of a file"):
            ll.Embedding(["rex"], [[1]]).save(target)
    assert (tmp_path / "pipe").is_fifo()


def test_a_killed_training_run_is_done_again_and_then_kept(empty_cache):
    with python(RUN, TEXT, 60) as process:
        assert process.stdout.readline() == "epoch\n"
        process.kill()
    assert python(RUN, TEXT, 0).communicate()[0].split() == ["epoch", "epoch", "3"]
    assert python(RUN, TEXT, 0).communicate()[0].split() == ["3"]


@pytest.mark.skipif(not sys.prefix.isascii(), reason="in that locale Python could not load NumPy from here")
def test_spawned_processes_in_an_ascii_locale_with_accents_in_every_path(tmp_path):
    (texts := tmp_path / "mea scrīpta" / "texts").mkdir(parents=True)
    home = texts.parent
    (texts / "Cæsar é.txt").write_text(TEXT, encoding="utf-8")
    (home / "lists.csv").write_text("hominēs\npœta\nrēx\nrēgīna", encoding="utf-8")
    (home / "class.py").write_text(CLASS, encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    env = os.environ | ascii_only | {"TMPDIR": str(home), "LATINLAB_CACHE": str(home / "cāche")}
    done = subprocess.run(
        [sys.executable, home / "class.py", home], env=env, capture_output=True, text=True, timeout=200
    )
    assert done.stdout.split() == ["poeta", "1.0"] * 2, done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a process's files")
def test_a_full_disk_during_training_or_saving_gives_the_remedy(tmp_path):
    code = """
import resource, sys, latinlab as ll, gensim
corpus = ll.Corpus.from_text(sys.argv[1])
emb = ll.train(corpus, "cbow")
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
for call in (lambda: ll.train(corpus, "cbow"), lambda: emb.save(sys.argv[2])):
    try:
        call()
    except ll.LatinlabError as error:
        print(error)
"""
    env = os.environ | {"TMPDIR": str(tmp_path)}
    training, saving = python(code, TEXT, tmp_path / "v", env=env).communicate()[0].splitlines()
    assert "TMPDIR" in training and "Free some space" in saving
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "darwin", reason="Apple's linear algebra does not report its threads")
@pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores, to be allowed fewer")
@pytest.mark.parametrize("limit", [{"LOKY_MAX_CPU_COUNT": "1"}, {"CPU_LIMIT": "0.5"}])
def test_threads_follow_the_cores_allowed_not_the_hosts(limit):
    code = """
import numpy, threadpoolctl, latinlab as ll
most = lambda: max(pool["num_threads"] for pool in threadpoolctl.threadpool_info())
before = most()
ll.top_k_game(ll.Embedding(["rex", "dux"], numpy.eye(2)), {"rulers": "rex dux"}, k=1)
import scipy.linalg, sklearn.manifold
print(before > 1, most())
"""
    # joblib treats the first as it does a container's quota; JupyterHub sets the second.
    env = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    assert python(code, env=env | limit).communicate()[0].split() == ["True", "1"]
