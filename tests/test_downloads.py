"""Downloads from a server on loopback, and from a mirror folder."""

import dataclasses
import hashlib
import io
import os
import socket
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from latinlab import downloads
from latinlab.errors import LatinlabError

CONTENT = b"rex\tdux\n" * 50_000
DIGEST = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        self.send_response(404 if server.fault == "missing" else 200)
        if server.fault != "no length":
            self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        bodies = {"dropped": CONTENT[:100_000], "stalled": CONTENT[:100_000], "wrong": CONTENT.upper()}
        self.wfile.write(bodies.get(server.fault, CONTENT))
        if server.fault == "stalled":
            server.stalling.set()
            server.released.wait(60)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(empty_cache, monkeypatch):
    """Serves CONTENT as the source "synonyms"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.fault = [], ""
        server.stalling, server.released = threading.Event(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        source = downloads.Source(f"{server.url}/origin/list.tsv", "list.tsv", DIGEST, 0.4, "")
        monkeypatch.setitem(downloads.SOURCES, "synonyms", source)
        monkeypatch.delenv("LATINLAB_MIRROR", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def files_in(cache):
    return [file.name for file in cache.rglob("*") if file.is_file() and file.suffix != ".lock"]


def archive(path, members, top="top"):
    with tarfile.open(path, "w:gz") as tar:
        for name, content in members.items():
            info = tarfile.TarInfo(f"{top}/{name}")
            info.size = len(content)
            tar.addfile(info, io.BytesIO(content))
    return path


@pytest.mark.parametrize("fault", ["", "no length"])
def test_a_source_is_downloaded_once_and_quietly(server, fault, capfd):
    server.fault = fault
    assert downloads.fetch("synonyms").read_bytes() == CONTENT
    assert downloads.fetch("Synonyms").read_bytes() == CONTENT
    assert downloads.fetch("synonyms").stat().st_mode & 0o044 == 0o044  # others can read a shared cache
    assert server.asked == ["/origin/list.tsv"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("dropped", "cut off.*LATINLAB_MIRROR"),
        ("wrong", "digest is wrong. Try again"),
        ("missing", "answered 404"),
    ],
)
def test_a_failed_download_is_one_line_and_leaves_nothing(server, empty_cache, fault, message):
    server.fault = fault
    with pytest.raises(LatinlabError, match=message) as caught:
        downloads.fetch("synonyms")
    assert "\n" not in str(caught.value)
    assert files_in(empty_cache) == []
    server.fault = ""
    assert downloads.fetch("synonyms").read_bytes() == CONTENT


def test_a_silent_server_is_given_up(server, empty_cache, monkeypatch):
    server.fault = "stalled"
    monkeypatch.setattr(downloads, "_SILENCE", 0.2)
    with pytest.raises(LatinlabError, match="cut off"):
        downloads.fetch("synonyms")
    assert files_in(empty_cache) == []


def test_no_connection_names_the_remedy_but_not_the_password(server, monkeypatch):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        monkeypatch.setenv("LATINLAB_MIRROR", f"http://magister:arcanum@127.0.0.1:{ours.getsockname()[1]}")
        with pytest.raises(LatinlabError, match=r"connection failed.*folder that holds list\.tsv") as caught:
            downloads.fetch("synonyms")
    assert "arcanum" not in str(caught.value)


def test_an_overlong_download_is_stopped(server, empty_cache, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_BYTES", 1000)
    with pytest.raises(LatinlabError, match="cut off"):
        downloads.fetch("synonyms")
    assert files_in(empty_cache) == []


def test_a_mirror_may_be_an_address(server, monkeypatch):
    monkeypatch.setenv("LATINLAB_MIRROR", f"{server.url}/mirror/")
    assert downloads.fetch("synonyms").read_bytes() == CONTENT
    assert server.asked == ["/mirror/list.tsv"]


def test_a_mirror_may_be_a_folder_that_is_then_taken_away(server, tmp_path, monkeypatch):
    stick = tmp_path / "clé USB"
    stick.mkdir()
    monkeypatch.setenv("LATINLAB_MIRROR", str(stick))
    with pytest.raises(LatinlabError, match=r"There is no .*list\.tsv"):
        downloads.fetch("synonyms")
    (stick / "list.tsv").write_bytes(b"something else")
    with pytest.raises(LatinlabError, match="Replace the mirror's copy"):
        downloads.fetch("synonyms")
    (stick / "list.tsv").write_bytes(CONTENT)
    downloads.fetch("synonyms")
    (stick / "list.tsv").unlink()
    assert downloads.fetch("synonyms").read_bytes() == CONTENT
    assert server.asked == []


@pytest.mark.parametrize("damaged", [CONTENT[:99], CONTENT.upper()], ids=["truncated", "altered"])
def test_a_damaged_copy_is_fetched_again(server, damaged):
    downloads.fetch("synonyms").write_bytes(damaged)
    assert downloads.fetch("synonyms").read_bytes() == CONTENT


def test_a_killed_download_is_started_afresh(server, empty_cache):
    server.fault = "stalled"
    fields = dataclasses.astuple(downloads.SOURCES["synonyms"])[:5]
    code = "from latinlab import downloads as d\n"
    code += f"d.SOURCES['synonyms'] = d.Source{fields!r}; d.fetch('synonyms')"
    with subprocess.Popen([sys.executable, "-c", code], env=os.environ) as process:
        reached = server.stalling.wait(60)
        process.kill()
    assert reached
    server.fault = ""
    assert downloads.fetch("synonyms").read_bytes() == CONTENT
    assert sorted(files_in(empty_cache)) == [".sizes.json", "list.tsv"]


def test_an_archive_is_known_by_its_texts_alone(tmp_path):
    texts = {"a.txt": b"arma", "b/c.txt": b"cano"}
    digest = downloads.texts_digest(archive(tmp_path / "1.tar.gz", texts))
    repacked = {"README.md": b"!", **dict(reversed(texts.items()))}
    assert downloads.texts_digest(archive(tmp_path / "2.tar.gz", repacked, top="other")) == digest
    for changed in [{**texts, "a.txt": b"Arma"}, {"z.txt": b"arma", "b/c.txt": b"cano"}, {"a.txt": b"arma"}]:
        assert downloads.texts_digest(archive(tmp_path / "3.tar.gz", changed)) != digest


def test_reading_an_archive_writes_nothing(tmp_path, monkeypatch):
    inner = tmp_path / "a" / "b"
    inner.mkdir(parents=True)
    monkeypatch.chdir(inner)
    packed = archive(inner / "1.tar.gz", {"../../out.txt": b"arma"})
    assert list(downloads.archive_texts(packed)) == [("../../out.txt", b"arma")]
    assert files_in(tmp_path) == ["1.tar.gz"]


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_MEMBERS"])
def test_an_oversized_archive_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(downloads, limit, 1)
    with pytest.raises(tarfile.TarError, match="too large"):
        downloads.texts_digest(archive(tmp_path / "1.tar.gz", {"a.txt": b"arma", "b.txt": b"cano"}))


def test_a_page_saved_in_place_of_the_library_is_refused(empty_cache, tmp_path, monkeypatch):
    (tmp_path / downloads.SOURCES["latin-library"].file).write_bytes(b"<html>Please log in</html>")
    monkeypatch.setenv("LATINLAB_MIRROR", str(tmp_path))
    with pytest.raises(LatinlabError, match="not the file expected"):
        downloads.fetch("latin-library")


def test_an_unknown_source_lists_the_known():
    with pytest.raises(LatinlabError, match="latin-library"):
        downloads.fetch("vergil")


@pytest.mark.parametrize("name", downloads.SOURCES)
def test_the_real_sources_match_their_pins(mirror, name):
    source = downloads.SOURCES[name]
    assert source.digest(mirror / source.file) == source.sha256
