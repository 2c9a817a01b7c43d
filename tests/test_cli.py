import json
from pathlib import Path

import pytest

import corefnb as cn

ADA = "Ada sold her boat."


def test_the_documented_json(cli):
    Path("note.txt").write_bytes(b"\r\n" + ADA.encode())
    status, out, err = cli("resolve", "note.txt", "--format", "json")
    record = json.loads(out)
    assert (status, err, record["id"]) == (0, "", "note")
    assert [(m["start"], m["end"], m["text"]) for m in record["chains"][0]] == [
        (2, 5, "Ada"),
        (11, 14, "her"),
    ]


@pytest.mark.parametrize(
    ("arguments", "stdin", "expected"),
    [
        ([], ADA, "1. Ada | her\n"),
        ([], "", "No chains.\n"),
        (["--format", "resolved"], ADA, "Ada sold Ada's boat."),
        (["--method", "cardie-wagstaff"], ADA, "1. Ada | her\n2. boat\n"),
    ],
)
def test_standard_input(cli, arguments, stdin, expected):
    assert cli("resolve", "-", *arguments, stdin=stdin.encode()) == (0, expected, "")


def test_given_tokens_are_kept(cli):
    line = {
        "doc_key": "k",
        "sentences": [["Ada", "sold"], ["her", "old boat"]],
        "clusters": [[[1, 1]]],
    }
    _, out, _ = cli("resolve", "-", "--format", "jsonl", stdin=json.dumps(line).encode())
    assert json.loads(out) | {"speakers": 0} == line | {
        "clusters": [[[0, 0], [2, 2]]],
        "speakers": 0,
    }


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_file_does_not_stop_the_rest(cli, jobs):
    Path("in/sub").mkdir(parents=True)
    for name, data in {"a.txt": ADA, "b.pdf": "%PDF-1", "sub/a.txt": ADA, ".hidden": "x"}.items():
        Path("in", name).write_text(data)
    status, out, err = cli(
        "resolve", "in", "--format", "json", "--jobs", jobs, "--method", "refined"
    )
    assert (status, [json.loads(line)["id"] for line in out.splitlines()]) == (1, ["a", "sub/a"])
    assert err.count("\n") == 1 and "b.pdf: this is a PDF file" in err


def test_a_folder_of_outputs(cli):
    Path("a.txt").write_text(ADA)
    Path("b.txt").write_text(ADA)
    assert cli("resolve", "a.txt", "b.txt", "--format", "conllu", "-o", "out/")[0] == 0
    assert [doc.id for doc in cn.read("out")] == ["a", "b"]


def test_nothing_is_overwritten_by_mistake(cli):
    Path("a.txt").write_text(ADA)
    Path("link.txt").symlink_to("a.txt")
    Path("hints.json").write_text("{}")
    for target in ("a.txt", "link.txt", "hints.json"):
        status, _, err = cli("resolve", "a.txt", "--hints", "hints.json", "-o", target)
        assert status == 1 and "would be overwritten" in err
    assert cli("resolve", "missing.txt", "-o", "a.txt")[0] == 1
    assert Path("a.txt").read_text() == ADA


def test_convert_then_score(cli):
    Path("key.marked").write_text("[Ada|1] sold [[her|1] boat|2].")
    assert cli("convert", "key.marked", "-o", "key.conll")[0] == 0
    assert cli("resolve", "key.conll", "-o", "response.jsonl")[0] == 0
    scores = [
        json.loads(cli("score", "key.conll", "response.jsonl", "--format", "json", *more)[1])
        for more in ([], ["--singletons", "drop"])
    ]
    assert scores[0]["bcub"] == pytest.approx({"recall": 2 / 3, "precision": 1, "f1": 0.8})
    assert scores[1]["conll"] == 1
    assert {"muc", "bcub", "ceafm", "ceafe", "blanc", "lea"} < scores[0].keys()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["resolve", "a.txt", "--radius", "4"], "learned has no option 'radius'"),
        (["convert", "a.txt"], "--format"),
        (["score", "a.txt", "a.txt"], "a.txt: this is plain text"),
        (["study", "-p", "raduis", "4"], "no notebook has a parameter 'raduis'"),
        (["study", "-p", "radius", "wide"], "radius must be a number"),
        (["study", "-p", "corpus", "nowhere"], "nowhere: no such file, folder or corpus"),
        (["study", "-p", "corpus", "gum-dev"], "corefnb fetch gum-dev"),
    ],
)
def test_one_line_errors(cli, monkeypatch, arguments, message):
    monkeypatch.setenv("COREFNB_DATA", "empty")
    Path("a.txt").write_text(ADA)
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
