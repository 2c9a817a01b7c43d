"""Downloading, against a server of our own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import corefnb as cn
from corefnb.study import corpora

GOOD = b"[Ada|1] sold [her|1] boat."


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.asked.append(self.path)
            self.send_response(httpd.status)
            self.send_header("Content-Length", str(len(GOOD)))
            self.end_headers()
            self.wfile.write(httpd.body)

        def log_message(self, *_):
            pass

    httpd = HTTPServer(("127.0.0.1", 0), Handler)
    httpd.asked, httpd.status, httpd.body = [], 200, GOOD
    threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
    files = {"gum/a.marked": hashlib.sha256(GOOD).hexdigest()}
    monkeypatch.setattr(corpora, "registry", lambda: {"tiny": files})
    monkeypatch.setattr(corpora, "HOST", f"http://127.0.0.1:{httpd.server_port}")
    monkeypatch.setenv("COREFNB_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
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
