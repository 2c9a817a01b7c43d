import csv
import io
import json
from pathlib import Path

import pytest

import corefnb as cn

ADA = "Ada sold her boat."
TEXTS = Path(__file__).parent / "texts"
RECORDS = Path(__file__).parent / "annotated"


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


def test_an_output_folder_within_the_input_can_be_written_twice(cli):
    Path("in").mkdir()
    Path("in/a.txt").write_text(ADA)
    Path("in/b.html").write_text(f"<p>{ADA}</p>")
    for _ in range(2):
        assert cli("resolve", "in", "--format", "resolved", "-o", "in/out/") == (0, "", "")
    assert sorted(p.name for p in Path("in/out").iterdir()) == ["a.resolved.txt", "b.resolved.html"]


def chains(cli, name):
    status, out, err = cli("resolve", TEXTS / name, "--format", "json")
    assert (status, err) == (0, "")
    return cn.Result.from_json(out)


def words(result):
    doc = result.document
    return [[" ".join(doc.tokens[start:end]) for start, end in chain] for chain in doc.chains]


ZOE = "Zoë Müller sold her café to José. He said, “It’s old.” She agreed with him.\n"


@pytest.mark.parametrize(
    ("name", "clean"),
    [
        ("mixed.txt", ZOE + "Price £5.\n"),
        ("u16.txt", ZOE),
        ("wrap.txt", 'Ada was blunt in her letter to Bob: "I want my boat back." He ignored her.'),
        ("link.md", ADA),
        (
            "hyph.txt",
            "Elizabeth sold her boat to the company. The company paid Elizabeth. She thanked it.",
        ),
        ("p.html", f"{ADA}\n\nIt’s old. John Smith said he liked it."),
    ],
)
def test_files_as_people_have_them_give_the_chains_of_the_clean_text(cli, name, clean):
    result, expected = chains(cli, name), cn.resolve(clean)
    assert result.document.tokens == expected.document.tokens
    assert words(result) == words(expected) != []


def test_in_a_mail_i_is_the_sender_or_the_one_quoted(cli):
    result = chains(cli, "mail.txt")
    assert min(m.start for chain in result for m in chain) == result.text.index("I sold")
    assert ["I", "my"] in [chain[:2] for chain in words(result)]
    assert ["Bob Jones", "I", "My"] in words(result)


@pytest.mark.parametrize(
    ("name", "changed", "kept"),
    [
        ("code.txt", "Ada ran", ["for it in items:\n    print(it.name, he, my_it)\n"]),
        ("code.txt", "Ada kept", ["The file is it_works.py at ~/her/it/they.txt."]),
        ("p.html", ">Ada's boat</a>", ['<a href="/her/boat.html">', "<style>p{color:red}</style>"]),
    ],
)
def test_only_prose_is_rewritten(cli, name, changed, kept):
    out = cli("resolve", TEXTS / name, "--format", "resolved")[1]
    assert all(part in out.replace("’", "'") for part in (changed, *kept))
    assert out == cn.resolve((TEXTS / name).read_text(encoding="utf-8")).resolved()


def test_a_resolved_table_is_the_same_table(cli):
    assert cli("resolve", RECORDS / "r.csv", "--format", "resolved")[1].splitlines() == [
        "id,text",
        "1,Ada sold Ada's boat.",
        '2,"She was late, so the shop was shut."',
        "3,Bob lost Bob's hat.",
        "4,He never came back.",
    ]


def test_a_row_that_is_refused_stays_in_the_table(cli):
    french = "Elle a vendu son bateau et elle est triste"
    Path("a.tsv").write_text(f"note\tbody\nher\t{french}\nher\t{ADA}\n")
    assert "'note', 'body'" in cli("resolve", "a.tsv")[2]
    status, out, err = cli("resolve", "a.tsv", "--text-column", "body", "--format", "resolved")
    assert out.splitlines() == ["note\tbody", f"her\t{french}", "her\tAda sold Ada's boat."]
    assert status == 1 and "a.tsv: document a-2: this text is not in English" in err


@pytest.mark.parametrize(("name", "line", "left"), [("hf_null", 2, 2), ("surrogate", 1, 1)])
def test_a_bad_record_is_reported_and_the_rest_finish(cli, name, line, left):
    status, _, err = cli("resolve", RECORDS / f"{name}.jsonl", "-o", "out.json")
    assert (status, err.count("\n")) == (1, 1) and f"{name}.jsonl: line {line}: " in err
    assert [len(doc.chains) for doc in cn.read("out.json")] == [1] * left


def test_a_hint_must_name_someone_in_one_of_the_texts(cli):
    Path("a.txt").write_text(ADA)
    Path("b.txt").write_text("Sam lost her hat.")
    Path("hints.json").write_text('{"genders": {"Sam": "she"}}')
    assert cli("resolve", "a.txt", "b.txt", "--hints", "hints.json")[0] == 0
    status, _, err = cli("resolve", "a.txt", "--hints", "hints.json")
    assert status == 1 and "'Sam'" in err


def test_options_of_resolved_text_and_the_tables(cli):
    mail = TEXTS / "mail.txt"
    assert "Ada Smith sold" in cli("resolve", mail, "--format", "resolved", "--dialogue")[1]
    for format, column in {"characters": "name", "quotes": "speaker"}.items():
        rows = list(csv.DictReader(io.StringIO(cli("resolve", mail, "--format", format)[1])))
        assert {row[column] for row in rows} >= {"Ada Smith", "Bob Jones"}
        assert {row["document"] for row in rows} == {"mail"}


def test_markup_can_be_read_as_it_stands(cli):
    text = b"From: Ada\nTo: Bob\n\nHi"
    for source, first in {"text": "Hi", "plain": "From"}.items():
        out = cli("convert", "-", "--from", source, "--format", "jsonl", stdin=text)[1]
        assert json.loads(out)["sentences"][0][0] == first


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
        (["resolve", "a.txt", "-o", "a.xlsx"], "cannot write .xlsx"),
        (["resolve", "a.txt", "--format", "csv", "-o", "a.xlsx"], "cannot write .xlsx"),
        (["resolve", "a.txt", "-o", "a.tsv"], "no format has the ending .tsv"),
        (["resolve", "a.txt", "--confidence", "0"], "--confidence needs --format resolved"),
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
