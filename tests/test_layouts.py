"""Other tools' files, and tables, as their programs write them."""

import json
from pathlib import Path

import pytest
from test_formats import quoted

import corefnb as cn
from corefnb.document import Span
from corefnb.formats import parse, render, stream, with_text

FILES = Path(__file__).parent / "annotated"
STORED = Path(__file__).parent / "stored"
KEY = FILES / "key.marked"
WORDS = "Ada sold her boat . It was old .".split()
CHAINS = [["Ada", "her"], ["her boat", "It"]]


def records(*found):
    return parse("\n".join(map(json.dumps, found)), "json")


def kept_and_reported(tmp_path, name, text, **options):
    (path := tmp_path / name).write_text(text, encoding="utf-8", newline="")
    errors = []
    docs = list(stream(path, report=errors.append, **options))
    return docs, [str(error).removeprefix(f"{path}: ") for error in errors]


@pytest.mark.parametrize(
    "name",
    "fastcoref.jsonl spanbert.jsonl preco.jsonl stanza.conllu maverick.jsonl wl.jsonl "
    "ontonotes_hf.jsonl".split(),
)
def test_each_tools_perfect_answer_scores_100(cli, name):
    key = FILES / "fastcoref.marked" if name == "fastcoref.jsonl" else KEY
    status, out, _ = cli("score", key, FILES / name, "--format", "json")
    assert (status, json.loads(out)["conll"], json.loads(out)["notes"]) == (0, 1, [])
    (doc,) = cn.read(FILES / name)
    assert doc.tokens == cn.read(key)[0].tokens
    assert tuple(parse(render(doc, "conllu"))[0].mentions) == tuple(doc.mentions)


def test_a_file_with_both_key_and_prediction(cli):
    path = FILES / "e2e.jsonl"
    for files in ([path], [path, path]):
        scores = json.loads(cli("score", *files, "--format", "json")[1])
        assert (scores["muc"]["f1"], scores["mentions"]["f1"]) == (0, 0.5)
    assert parse(render(cn.read(path)[0], "jsonl")) == cn.read(path)
    with pytest.warns(cn.CorefWarning, match="a key beside"):
        render(cn.read(path)[0], "conll")
    assert "does not hold both a key and a prediction" in cli("score", FILES / "k.jsonl")[2]


def test_half_open_spans_are_noticed():
    report = cn.score(FILES / "k.jsonl", FILES / "half.jsonl")
    assert round(100 * report.conll, 2) == 6.35
    assert "look half-open" in repr(report)


def test_coref_hoi_writes_no_line_ends_and_gives_whole_words():
    record = json.loads((FILES / "spanbert.jsonl").read_text())
    record["sentences"][0][6] = "[UNK]"
    one, other = record | {"tokens": WORDS}, record | {"doc_key": "other"}
    whole, spelled = parse(json.dumps(one) + json.dumps(other))
    assert (list(whole.tokens), whole.sentences) == (WORDS, ((0, 5), (5, 9)))
    assert spelled.tokens[4] == "[UNK]"
    assert cn.score(KEY, spelled).conll == 1


@pytest.mark.parametrize(
    "record",
    [
        {  # fastcoref, given tokens
            "text": WORDS,
            "clusters": [[[0, 1], [2, 3]], [[2, 4], [5, 6]]],
            "clusters_strings": [[["Ada"], ["her"]], [["her", "boat"], ["It"]]],
        },
        {  # Maverick, given running text with a line break
            "tokens": [*WORDS[:5], "\n\n", *WORDS[5:]],
            "clusters_token_offsets": [[[0, 0], [2, 2]], [[2, 3], [6, 6]]],
            "clusters_char_offsets": [[[0, 2], [9, 11]], [[9, 16], [20, 21]]],
        },
        {  # PreCo, with a paragraph break
            "sentences": [WORDS[:5], [" "], WORDS[5:]],
            "mention_clusters": [[[0, 0, 1], [0, 2, 3]], [[0, 2, 4], [2, 0, 1]]],
        },
    ],
)
def test_variants_of_the_layouts(record):
    (doc,) = records(record)
    assert (list(doc.tokens), len(doc.sentences), quoted(doc)) == (WORDS, 2, CHAINS)


def test_parts_of_an_ontonotes_file_are_documents():
    record = json.loads((FILES / "ontonotes_hf.jsonl").read_text())
    record["sentences"] += [sentence | {"part_id": 1} for sentence in record["sentences"]]
    assert [(doc.id, quoted(doc)) for doc in records(record)] == [
        ("key", CHAINS),
        ("key_1", CHAINS),
    ]
    record = json.loads((FILES / "wl.jsonl").read_text())
    assert records(record | {"part_id": 2})[0].id == "key_2"


def test_records_without_ids_pair_by_their_text():
    key = [*parse("[Bo|1] hid [his|1] hat.", "marked", "a"), *cn.read(FILES / "fastcoref.marked")]
    answer = json.loads((FILES / "fastcoref.jsonl").read_text())
    bo = {"text": "Bo hid  his hat.", "clusters": [[[0, 2], [8, 11]]]}
    assert cn.score(key, records(answer, bo)).conll == 1
    with pytest.raises(cn.CorefError, match="document a is missing .* no record with its text"):
        cn.score(key, records(answer, answer))


def test_ontonotes_slash_stop_is_a_stop():
    key = cn.Document.from_tokens([["Hi", "/."]], chains=((Span(0, 1),),))
    assert cn.score(key, records({"sentences": [["Hi", "."]], "clusters": [[[0, 0]]]}))["lea"]["f1"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"sentences": [WORDS], "coref_chains": [[[0, 0], [2, 2]]]}, "under 'coref_chains'"),
        ({"text": "Ada left.", "corefs": {"1": [{"startIndex": 1}]}}, "under 'corefs'"),
        ({"cased_words": ["a"], "sent_id": [0], "word_clusters": [[0]]}, "under 'word_clusters'"),
        ({"text": "Ada sold her boat.", "clusters": [[[0, 1], [2, 3]]]}, "character offsets"),
        ({"clusters": [[[0, 3]]], "clusters_strings": [["Ada"]]}, "a string under 'text'"),
        ({"sentences": [["[CLS]", "Ad", "##a"]], "clusters": []}, "no 'subtoken_map'"),
    ],
)
def test_annotation_that_is_not_understood_is_an_error(record, message):
    with pytest.raises(cn.CorefError, match=f"line 1: .*{message}"):
        records(record)


def test_unknown_annotation_in_conllu_is_an_error():
    with pytest.raises(cn.CorefError, match="line 1: cannot read ClusterId=c1"):
        parse("1\tAda\t_\t_\t_\t_\t0\troot\t_\tClusterId=c1|MentionSpan=1\n")


@pytest.mark.parametrize("name", ["r.csv", "hf_version.jsonl"])
def test_a_table_is_no_response(cli, name):
    status, _, message = cli("score", KEY, FILES / name)
    assert status == 1 and "no annotation to score" in message


def test_conll_with_ud_columns(cli):
    record = json.loads(cli("convert", FILES / "ud_columns.conll", "--format", "jsonl")[1])
    assert (record["sentences"], record["clusters"]) == ([["Ada", "slept"]], [[[0, 0]]])


@pytest.mark.parametrize("name", ["text_clusters", "tokens_null", "hf_tokens", "hf_version"])
def test_a_records_other_keys_do_not_hide_its_text(cli, name):
    assert cli("resolve", FILES / f"{name}.jsonl") == (0, "1. Ada | her\n", "")


@pytest.mark.parametrize(
    ("name", "line", "texts"),
    [
        ("hf_null", 2, ["Ada sold her boat.", "Bob lost his hat."]),
        ("surrogate", 1, ["Bob lost his hat."]),
    ],
)
def test_a_bad_record_is_reported_and_the_rest_finish(cli, name, line, texts):
    status, _, message = cli("resolve", FILES / f"{name}.jsonl", "-o", "out.json")
    assert status == 1 and f"{name}.jsonl: line {line}: " in message
    assert [doc.text for doc in cn.read("out.json")] == texts


@pytest.mark.parametrize("bad", ['{"text": "cut', '{"text": ["a",', "7", "oops"])
@pytest.mark.parametrize("at", [0, 1, 2])
def test_a_broken_line_spoils_only_itself(tmp_path, bad, at):
    lines = ['{"text": "a"}', '{"text": "b"}']
    lines.insert(at, bad)
    docs, errors = kept_and_reported(tmp_path, "t.jsonl", "\n".join(lines))
    assert [doc.text for doc in docs] == ["a", "b"]
    assert len(errors) == 1 and errors[0].startswith(f"line {at + 1}: ")


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_an_array_of_records(indent):
    docs = parse(json.dumps([{"text": "a", "x": [{"y": 1}]}, {"text": "b"}], indent=indent))
    assert [doc.text for doc in docs] == ["a", "b"] and docs[0].id != docs[1].id


def test_pronouns_take_no_names_from_other_rows(cli):
    status, out, _ = cli("resolve", FILES / "r.csv", "--format", "resolved")
    assert status == 0 and "She was late" in out and "He never came back." in out
    assert [doc.id for doc in cn.read(FILES / "r.csv")] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", 'ID,Text\r\n1,"Hi, ""Bo"""\r\n2,"a\nb"\r\n'),
        ("t.csv", 'My export, 2024;;\n;;\nid;text;\n1;"Hi, ""Bo""";\n;;\n2;"a\nb";\n'),
        ("t.csv", 'id;review\n1;"Hi, ""Bo"""\n2;"a\nb"'),
        ("t.tsv", 'id\ttext\n1\tHi, "Bo"\n2\t"a\nb"\n'),
        ("t.jsonl", '{"id": 1, "body": "Hi, \\"Bo\\""}\n{"id": 2, "body": "a\\nb"}\n'),
    ],
)
def test_a_table_is_one_document_a_row(tmp_path, name, text):
    docs, errors = kept_and_reported(tmp_path, name, text)
    assert ([(doc.id, doc.text) for doc in docs], errors) == (
        [("1", 'Hi, "Bo"'), ("2", "a\nb")],
        [],
    )
    again = "".join(with_text(doc, doc.text.upper(), doc is docs[0]) for doc in docs)
    docs, _ = kept_and_reported(tmp_path, name, again)
    assert [(doc.id, doc.text) for doc in docs] == [("1", 'HI, "BO"'), ("2", "A\nB")]


@pytest.mark.parametrize(
    ("name", "text"),
    [("t.csv", "title,body\nx,Hi\n"), ("t.jsonl", '{"title": "x", "body": "Hi"}\n')],
)
def test_an_unclear_text_column_lists_the_columns(tmp_path, name, text):
    for column in (None, "bdoy"):
        with pytest.raises(cn.CorefError, match="choose from 'title', 'body' with --text-column"):
            kept_and_reported(tmp_path, name, text, column=column)
    assert kept_and_reported(tmp_path, name, text, column="Body")[0][0].text == "Hi"


def test_a_first_text_is_not_taken_for_a_heading(tmp_path):
    with pytest.raises(cn.CorefError, match="the text column is unclear"):
        kept_and_reported(tmp_path, "t.csv", "Ada sold her boat.\nBo hid.\n")


def test_bad_rows_are_reported_by_line(tmp_path):
    docs, errors = kept_and_reported(tmp_path, "t.csv", 'id,text\n1,"open\n2,b\n3,x, y\n4,"d"\n')
    assert [doc.text for doc in docs] == ["b", "d"]
    assert [error[:14] for error in errors] == ["line 2: a quot", "line 4: 3 cell"]
    docs, errors = kept_and_reported(tmp_path, "t.tsv", 'id\ttext\n1\t"Go," I said.\n2\t"No\n')
    assert ([doc.text for doc in docs], errors) == (['"Go," I said.', '"No'], [])


def test_json_stored_by_version_0_1_opens_whole():
    lines = (STORED / "0.1.0.json").read_text(encoding="utf-8").splitlines()
    docs = cn.read(STORED / "0.1.0.json")
    assert len(docs) == len(lines) == 4
    again = [cn.Result.from_json(lines[0]).to_json(), *(render(doc, "json") for doc in docs[1:])]
    for stored, line in zip(map(json.loads, lines), again, strict=True):
        assert {key: json.loads(line)[key] for key in stored} == stored


def test_marked_text_stored_by_version_0_1_opens_whole():
    (doc,), then = cn.read(STORED / "0.1.0.marked"), cn.read(STORED / "0.1.0.json")[1]

    def said(doc):
        return [[(doc.characters(span), doc.labels[span]) for span in c] for c in doc.chains]

    assert (doc.text, said(doc)) == (then.text, said(then))


def test_a_response_may_be_spaced_otherwise_and_hold_marks_that_are_no_words():
    key = cn.Document.from_tokens(["_ Ada _ sold * her boat".split()])
    key = key.with_chains([[Span(0, 3), Span(5, 6)]])
    answer = {"text": "_Ada_ sold *\nher boat", "clusters": [[[0, 5], [13, 16]]]}
    assert cn.score(key, records(answer)).conll == 1


def test_the_command_scores_corpora_by_name(cli):
    assert json.loads(cli("score", "samples", "samples", "--format", "json")[1])["conll"] == 1


def stanza_words():
    """As `str(doc)` gives them, with a multiword token and a dropped pronoun among the words."""

    def word(id, text, start, *marks):
        chains = [{"index": n, **{f"is_{edge}": True for edge in edges}} for n, *edges in marks]
        place = {"start_char": start, "end_char": start + len(text)}
        return {"id": id, "text": text, **place, "coref_chains": chains}

    first = [
        word(1, "Ada", 0, (0, "start", "end")),
        word(2, "sold", 4),
        word(3, "her", 9, (0, "start", "end"), (1, "start")),
        word(4, "boat", 13, (1, "end")),
        word(5, ".", 17),
    ]
    second = [
        {"id": [1, 2], "text": "Itwas"},
        word(1, "It", 19, (1, "start", "end")),
        word(2, "was", 22),
        word([2, 1], "_", 25, (0, "start", "end")),
        word(3, "old", 26),
        word(4, ".", 29),
    ]
    return [first, second]


@pytest.mark.parametrize("indent", [None, 2])
def test_stanzas_json(indent):
    written = json.dumps(stanza_words(), indent=indent)
    one, other = parse(f"{written}\n{written}\n")
    assert one.text == other.text == "Ada sold her boat. It was old."
    assert cn.score(KEY, one).conll == 1
    with pytest.raises(cn.CorefError, match="never ends"):
        parse(written.replace("is_end", "was_end"))


def test_stanzas_json_without_coreference_is_not_scored(tmp_path):
    (path := tmp_path / "doc.json").write_text(json.dumps([[{"id": 1, "text": "Ada"}]]))
    assert cn.read(path)[0].tokens == ("Ada",)
    with pytest.raises(cn.CorefError, match="no annotation"):
        cn.score(path, path)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", 'id,text\n007,"Hi, Bo"\n'),
        ("t.csv", 'id;text\r\n007;"Hi\nBo"\r\n'),
        ("t.tsv", 'text\tsize\nHi, "Bo"\t12"\n'),
        ("t.jsonl", '{"text": "Hi", "stars": 5.0, "mass": 1e+30, "blockchain": [["a"]]}\n'),
    ],
)
def test_a_row_is_written_back_as_it_was(tmp_path, name, text):
    (path := tmp_path / name).write_bytes(text.encode())
    (doc,) = cn.read(path)
    assert with_text(doc, doc.text, first=True) == text


def test_a_cell_past_the_limit_is_called_too_long(tmp_path):
    docs, errors = kept_and_reported(tmp_path, "t.csv", f"text\n{'a' * 20_000_001}\nHi\n")
    assert len(docs) == len(errors) == 1 and "line 2: longer than the limit" in errors[0]
