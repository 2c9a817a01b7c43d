"""Downloading, against a server of our own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

import corefnb as cn
from corefnb.study import corpora

GOOD = b"[Ada|1] sold [her|1] boat."


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.asked.append(self.path)
            self.send_response(503 if len(httpd.asked) <= httpd.refusals else httpd.status)
            self.send_header("Content-Length", str(len(GOOD)))
            self.end_headers()
            self.wfile.write(httpd.body)

        def log_message(self, *_):
            pass

    httpd = HTTPServer(("127.0.0.1", 0), Handler)
    httpd.asked, httpd.status, httpd.body, httpd.refusals = [], 200, GOOD, 0
    threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
    files = {"gum/a.marked": hashlib.sha256(GOOD).hexdigest()}
    monkeypatch.setattr(corpora, "registry", lambda: {"tiny": files})
    monkeypatch.setattr(corpora, "HOST", f"http://127.0.0.1:{httpd.server_port}")
    monkeypatch.setenv("COREFNB_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    yield httpd
    httpd.shutdown()
    httpd.server_close()


def test_downloads_once_from_the_pinned_commit(server, capsys):
    assert corpora.fetch("tiny") == corpora.fetch("tiny")
    assert server.asked == [f"/{corpora.COMMITS['gum']}/a.marked"]
    assert "Downloading tiny" in capsys.readouterr().err
    assert len(corpora.load("tiny")[0].chains) == 1


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [(200, GOOD[:5], "download failed"), (200, GOOD.upper(), "wrong checksum"), (404, GOOD, "404")],
)
def test_a_broken_or_wrong_download_leaves_nothing(server, tmp_path, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(cn.CorefError, match=cause):
        corpora.fetch("tiny")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_changed_file_is_reported_and_kept(server):
    (path,) = corpora.fetch("tiny")
    path.write_text("my edit")
    with pytest.raises(cn.CorefError, match="wrong checksum"):
        corpora.fetch("tiny")
    assert path.read_text() == "my edit"


def test_loading_never_downloads(server):
    with pytest.raises(cn.CorefError, match="corefnb fetch tiny"):
        corpora.load("tiny")
    assert not server.asked


def test_a_refused_request_is_tried_again(server):
    server.refusals = corpora.RETRIES
    assert corpora.fetch("tiny")[0].read_bytes() == GOOD
    assert len(server.asked) == corpora.RETRIES + 1


def test_a_second_run_resumes(server):
    corpora.fetch("tiny")
    corpora.registry()["tiny"]["gum/b.marked"] = hashlib.sha256(GOOD).hexdigest()
    server.status = 429
    with pytest.raises(cn.CorefError, match="again to resume; 1 of the 2 files"):
        corpora.fetch("tiny")
    server.status, server.asked = 200, []
    assert len(corpora.fetch("tiny")) == 2
    assert [path.rpartition("/")[2] for path in server.asked] == ["b.marked"]


def test_a_corpus_name_is_an_input_unless_a_file_has_it(server, cli, tmp_path):
    corpora.fetch("tiny")
    assert '"doc_key": "a"' in cli("convert", "tiny", "--format", "jsonl")[1]
    (tmp_path / "tiny").write_text("Bob left.")
    assert "Bob" in cli("convert", "tiny", "--format", "jsonl")[1]
