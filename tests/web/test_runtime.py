"""Where Pyodide comes from. The download is tried against a server on this computer."""

import threading
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from exactreg import InputError
from exactreg.web import runtime


@pytest.fixture
def source(tmp_path, monkeypatch):
    (folder := tmp_path / "source").mkdir()
    (folder / "a.mjs").write_bytes(b"right")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(runtime, "ADDRESS", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(runtime, "HASHES", {"a.mjs": sha256(b"right").hexdigest()})
        monkeypatch.delenv("EXACTREG_RUNTIME", raising=False)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder / "a.mjs"
        server.shutdown()


def test_it_is_downloaded_once(source):
    assert not runtime.is_here()
    assert runtime.files() == {"a.mjs": b"right"}
    source.unlink()
    assert runtime.files() == {"a.mjs": b"right"}


def test_a_damaged_copy_is_fetched_again(source, tmp_path):
    runtime.files()
    next(tmp_path.glob("cache/*/*/a.mjs")).write_bytes(b"rig")
    assert runtime.files() == {"a.mjs": b"right"}


def test_a_file_with_another_hash_is_neither_used_nor_kept(source, cli, tmp_path):
    source.write_bytes(b"other")
    done = cli("app", "-o", tmp_path / "page.html")
    assert (done.status, "not the file that was expected" in done.err) == (2, True)
    assert not runtime.is_here()
    assert not (tmp_path / "page.html").exists()


def test_a_failed_download_says_what_to_do(source):
    source.unlink()
    with pytest.raises(InputError, match="Cannot download.*EXACTREG_RUNTIME"):
        runtime.files()


def test_a_named_folder_is_the_only_place_looked_in(source, monkeypatch, tmp_path):
    monkeypatch.setenv("EXACTREG_RUNTIME", str(source.parent))
    assert runtime.files() == {"a.mjs": b"right"}
    monkeypatch.setenv("EXACTREG_RUNTIME", str(tmp_path))
    with pytest.raises(InputError, match="missing"):
        runtime.files()
