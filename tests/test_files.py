"""Files are read as people save them, and nothing of the user's is overwritten."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import corefnb as cn
from corefnb.text import files
from corefnb.text.files import check_targets, read_lines, read_text, replacing, write_text

ADA = "Ada sold her boat."
TEXT = "Zoë’s café — “it’s £5”\r\nShe\x0cpaid.\rHe left.\n"
COMMAND = [sys.executable, "-m", "corefnb"]
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals or /dev")


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (path := tmp_path / "report").write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("text", [TEXT, "Price £5.", "Hi"])
@pytest.mark.parametrize("encoding", "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252".split())
def test_encodings(saved, encoding, text):
    assert read_text(saved(text.encode(encoding))) == text


def test_a_stray_byte_garbles_nothing_else(saved):
    assert read_text(saved("Zoë paid ".encode() + b"\xa35")) == "Zoë paid £5"
    assert read_text(saved(b"a\n" * 10_000 + b"Zo\xeb")).endswith("\nZoë")


def test_an_encoding_that_is_given_is_obeyed(saved, cli):
    assert read_text(saved(TEXT.encode("mac-roman")), "mac-roman") == TEXT
    assert read_text(saved(TEXT.encode("utf-8-sig")), "utf-8") == TEXT
    with pytest.raises(cn.CorefError, match="report: line 2, column 3: the byte 0xeb"):
        read_text(saved(b"Hi\nZo\xeb"), "utf-8")
    data = "Zoë left.".encode("cp850")
    assert "Zoë" in cli("convert", "-", "--format", "json", "--encoding", "cp850", stdin=data)[1]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04", "Word"),
        (b"\x89PNG\0\0", "binary"),
        (b"Zo\x81", "column 3.*--encoding"),
        (b"\xff\xfeA\0B", "not utf-16"),
    ],
)
def test_what_is_not_text_is_refused_by_name(saved, data, kind):
    with pytest.raises(cn.CorefError, match=f"report: .*{kind}"):
        read_text(saved(data))


def test_lines_are_read_only_when_wanted_and_only_up_to_the_limit(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_HELD", 10)
    lines = read_lines(saved(b"short\n" + b"long" * 10))
    assert next(lines) == "short\n"
    with pytest.raises(cn.CorefError, match="line 2: over 10"):
        next(lines)
    with pytest.raises(cn.CorefError, match="limit"):
        read_text(saved(b"short\n" * 2))


def test_a_failed_write_leaves_the_old_file(saved):
    path = saved(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_inputs_and_files_that_are_not_ours_are_kept(saved):
    path = saved(b"old")
    for guard in ({"keep": [path]}, {"keep": [path.parent]}, {"ours": lambda _: False}):
        with pytest.raises(cn.CorefError, match="would be overwritten"):
            check_targets([path], **guard)
    check_targets([path, path.with_name("new")], ours=lambda found: found == path)


@pytest.mark.parametrize(
    "target", ["a.txt", "link.txt", "twin.txt", "nodir/../a.txt", "hints.json", "locked.txt"]
)
def test_the_command_overwrites_no_input_and_no_read_only_file(cli, target):
    for name, text in {"a.txt": ADA, "hints.json": "{}", "locked.txt": "mine"}.items():
        Path(name).write_text(text)
    Path("link.txt").symlink_to("a.txt")
    Path("twin.txt").hardlink_to("a.txt")
    Path("locked.txt").chmod(0o444)
    before = {path: path.read_text() for path in Path().iterdir()}
    status, _, err = cli("resolve", "a.txt", "--hints", "hints.json", "-o", target)
    assert status == 1 and "would be overwritten" in err
    assert {path: path.read_text() for path in Path().iterdir()} == before


def test_a_run_that_reads_nothing_keeps_the_old_output(cli):
    Path("old.txt").write_text("old")
    assert cli("resolve", "missing.txt", "-o", "old.txt")[0] == 1
    assert Path("old.txt").read_text() == "old"


def test_the_file_behind_standard_input_is_kept(saved):
    path = saved(ADA.encode())
    with path.open() as stdin:
        run = subprocess.run(
            [*COMMAND, "resolve", "-", "-o", path], stdin=stdin, capture_output=True
        )
    assert run.returncode == 1 and b"would be overwritten" in run.stderr
    assert path.read_text() == ADA


@posix
def test_output_to_dev_stdout_adds_to_a_log(saved):
    log = saved(b"old\n")
    arguments = ["convert", "-", "--format", "jsonl", "-o", "/dev/stdout"]
    with log.open("a") as stdout:
        subprocess.run([*COMMAND, *arguments], input=ADA.encode(), stdout=stdout, check=True)
        with pytest.raises(cn.CorefError, match="not a regular file"):
            write_text(Path(f"/dev/fd/{stdout.fileno()}"), "new")
    assert log.read_text().startswith('old\n{"doc_key"')


@posix
def test_sigterm_leaves_no_worker_and_no_partial_file(tmp_path):
    import psutil

    (tmp_path / "in.jsonl").write_text(f'{{"text": "{ADA}"}}\n{{}}\n' * 200_000)
    arguments = ["resolve", "in.jsonl", "--method", "one-class", "--jobs", "2", "-o", "out.json"]
    environment = os.environ | {"PYTHONPATH": str(Path(cn.__file__).parent.parent)}
    with subprocess.Popen(
        [*COMMAND, *arguments], cwd=tmp_path, env=environment, stderr=subprocess.PIPE
    ) as run:
        assert b"line 2" in run.stderr.readline()  # so line 1 is being written
        workers = psutil.Process(run.pid).children(recursive=True)
        assert len(workers) >= 2 and list(tmp_path.glob(".*.part"))
        run.terminate()
        messages = run.stderr.read()  # which ends only when no worker holds it open
    assert run.returncode == 128 + signal.SIGTERM
    assert all(line.startswith(b"corefnb: in.jsonl") for line in messages.splitlines())
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]
