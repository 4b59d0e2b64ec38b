import hashlib
import os
import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from mlknn_rw import DatasetUnavailable, load_dataset
from mlknn_rw.data import _download, _registry

FILE = b"@relation toy\n@attribute x real\n@attribute y {0,1}\n@data\n1,0\n2,1\n3,1\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        body = self.server.files.get(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hangs up":
            return
        self.send_response(fault if isinstance(fault, int) else 404 if body is None else 200)
        if fault != "cut off, with no length":
            self.send_header("Content-Length", str(0 if body is None else len(FILE)))
        if fault == 429:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(FILE[:9] if fault else body or b"")
        if fault == "stalls":
            self.rfile.read(1)  # until the client gives up

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requested = {"/origin.arff": FILE}, []
        server.faults, server.retry_after = [], "7"
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def entry(offline, server, monkeypatch):
    """Makes every name a toy dataset whose original address is the local server."""
    file = {
        "name": "toy.arff",
        "url": f"{server.url}/origin.arff",
        "sha256": hashlib.sha256(FILE).hexdigest(),
    }
    entry = _registry.Entry("A toy.", n_labels=1, files=[file])
    monkeypatch.setattr(_registry, "read_entry", lambda _: entry)
    monkeypatch.delenv("MLKNN_RW_MIRROR")
    return entry


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The waits between tries, recorded and not waited."""
    asked = []
    monkeypatch.setattr(_download, "time", SimpleNamespace(sleep=asked.append))
    return asked


@pytest.mark.parametrize("fault", [429, 500, 503, "hangs up", "cut off", "cut off, with no length", "stalls"])
def test_a_passing_fault_is_tried_again(fault, server, tmp_path, monkeypatch):
    if fault == "stalls":
        monkeypatch.setattr(_download, "_TIMEOUT", 0.5)
    server.faults = [fault, fault]
    assert len(load_dataset("toy").Y) == 3
    assert server.faults == []
    assert [file.read_bytes() for file in (tmp_path / "cache/toy").iterdir()] == [FILE]


@pytest.mark.parametrize(("status", "waits"), [(503, [0, 1, 2, 4]), (429, [7] * 4), (404, []), (403, [])])
def test_a_lasting_fault_is_given_up(status, waits, server, pauses):
    server.faults = [status] * 9
    with pytest.raises(DatasetUnavailable, match=f"HTTP {status}"):
        load_dataset("toy")
    assert pauses == waits and len(server.requested) == len(waits) + 1


@pytest.mark.parametrize(("header", "wait"), [("86400", 60), ("soon", 0)])
def test_a_server_cannot_ask_for_any_pause(header, wait, server, pauses):
    server.faults, server.retry_after = [429], header
    load_dataset("toy")
    assert pauses == [wait]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_cached_file_has_the_permissions_of_any_other(write):
    before = os.umask(0o022)
    try:
        (cached,) = load_dataset("toy").sources
    finally:
        os.umask(before)
    assert cached.stat().st_mode & 0o777 == 0o644


def test_a_download_is_cached(server, tmp_path):
    assert load_dataset("toy").Y.tolist() == load_dataset("toy").Y.tolist() == [[0], [1], [1]]
    assert server.requested == ["/origin.arff"]
    assert (tmp_path / "cache/toy/toy.arff").read_bytes() == FILE


def test_a_damaged_cache_is_replaced(write):
    write("cache/toy/toy.arff", FILE[:-4])
    assert len(load_dataset("toy").Y) == 3


@pytest.mark.parametrize(
    ("body", "cause"),
    [(FILE[:-4], "broke off"), (FILE.replace(b"3", b"4"), "checksum"), (None, "HTTP 404")],
    ids=["cut off", "wrong", "absent"],
)
def test_a_bad_download_is_neither_used_nor_kept(body, cause, server, tmp_path):
    server.files["/origin.arff"] = body
    with pytest.raises(DatasetUnavailable, match=cause) as caught:
        load_dataset("toy")
    assert "\n" not in str(caught.value) and "MLKNN_RW_MIRROR" in str(caught.value)
    assert list((tmp_path / "cache/toy").iterdir()) == []


def test_a_mirror_url_is_the_only_source(server, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", f"{server.url}/copy/")
    with pytest.raises(DatasetUnavailable, match="HTTP 404"):
        load_dataset("toy")
    server.files["/copy/toy/toy.arff"] = FILE
    assert len(load_dataset("toy").Y) == 3
    assert server.requested == ["/copy/toy/toy.arff"] * 2


@pytest.mark.parametrize("as_url", [False, True])
def test_a_mirror_folder_is_the_only_source_and_is_verified(
    as_url, server, mirror_folder, write, monkeypatch
):
    monkeypatch.setenv("MLKNN_RW_MIRROR", mirror_folder.as_uri() if as_url else str(mirror_folder))
    with pytest.raises(DatasetUnavailable, match="cannot be read"):
        load_dataset("toy")
    write("mirror/toy/toy.arff", FILE[:-4])
    with pytest.raises(DatasetUnavailable, match="wrong checksum"):
        load_dataset("toy")
    write("mirror/toy/toy.arff", FILE)
    assert len(load_dataset("toy").Y) == 3
    assert server.requested == []


@pytest.mark.parametrize("listens", [False, True], ids=["refuses", "stays silent"])
def test_a_host_that_does_not_answer_makes_the_dataset_unavailable(listens, pauses, monkeypatch):
    monkeypatch.setattr(_download, "_TIMEOUT", 0.1)
    with socket.socket() as host:
        host.bind(("127.0.0.1", 0))
        if listens:
            host.listen()
        monkeypatch.setenv("MLKNN_RW_MIRROR", f"http://127.0.0.1:{host.getsockname()[1]}")
        with pytest.raises(DatasetUnavailable, match="no answer"):
            load_dataset("toy")
    assert len(pauses) == (4 if listens else 0)


def test_a_cache_that_cannot_be_written_is_named(write):
    write("cache", "a file, not a folder")
    with pytest.raises(DatasetUnavailable, match="Not a directory"):
        load_dataset("toy")


def test_a_set_with_no_public_source_is_found_at_a_mirror_url(entry, server, monkeypatch):
    monkeypatch.setattr(_registry, "read_entry", lambda _: replace(entry, files=[]))
    monkeypatch.setenv("MLKNN_RW_MIRROR", server.url)
    server.files["/toy/toy.arff"] = FILE[:-4]
    with pytest.raises(DatasetUnavailable):
        load_dataset("toy")
    server.files["/toy/toy.arff"] = FILE
    assert len(load_dataset("toy").Y) == 3
