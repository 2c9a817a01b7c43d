import csv
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from strategies import documents

import corefnb as cn
from corefnb.document import Label, Span, tidy
from corefnb.formats import READERS, parse, render, stream
from corefnb.formats.reading import Request

FILES = Path(__file__).parent / "annotated"
ROUND_TRIP = ["json", "jsonl", "conll", "conllu"]
(ADA,) = parse("[Ada|1] sold [[her|1] boat|2]. [It|2] leaked.", "marked", "d")
CONLLU = """# newdoc id = d
# global.Entity = GRP-etype-minspan
# speaker = Bo
1-2\tAda's\t_\t_\t_\t_\t_\t_\t_\t_
1\tAda\tAda\tPROPN\tNNP\t_\t3\tnmod\t_\tEntity=(1-object-3(2-non%2Dperson-1|Note=x
2\t's\t's\tPART\tPOS\t_\t1\tcase\t_\tEntity=2)
2.1\tis\t_\t_\t_\t_\t_\t_\t_\t_
3\tboat\tboat\tNOUN\tNN\t_\t0\troot\t_\tEntity=1)
"""
MUC = """<DOC>
<DOCNO> 001 </DOCNO>
<HL> <COREF ID="1" REF="3">AT&T</COREF> moves </HL>
<TXT><p><s> The <COREF ID=2>London</COREF>-based <COREF ID="3" MIN="firm|phone firm">phone
firm</COREF> likes <COREF ID="4" TYPE="IDENT" REF="2" STATUS="OPT">the city</COREF> &copyright. </s>
</TXT></DOC>
"""
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "t-1\tAda met Bo-Anne and she left.\tshe\t20\tAda\t0\tTRUE\tAnne\t11\tFALSE\tu\n"
)
SAMPLES = {f: render(ADA, f) for f in ROUND_TRIP} | {"conllu": CONLLU, "muc": MUC, "gap": GAP}
SAMPLES["marked"] = "[Ada|1] sold [[her|1] boat|2].\n"


def quoted(doc):
    return [[doc.quote(span) for span in chain] for chain in tidy(doc.chains)]


@pytest.mark.parametrize("format", ROUND_TRIP)
@given(documents())
def test_round_trip(format, doc):
    (back,) = parse(render(doc, format))
    assert (back.id, back.tokens, back.sentences) == (doc.id, doc.tokens, doc.sentences)
    assert tidy(back.chains) == doc.chains


OTHERS = "spanbert preco maverick wl ontonotes_hf fastcoref discontinuous stanza r".split()


@pytest.mark.parametrize("name", [*SAMPLES, *OTHERS])
def test_mutated_input_raises_only_our_error(name):
    rng, refused, format, sample = random.Random(0), 0, name, SAMPLES.get(name)
    if name in OTHERS:
        path = min(FILES.glob(f"{name}.*"))
        format, sample = path.suffix[1:], path.read_text()
    for _ in range(400):
        text = sample
        for _ in range(rng.randint(1, 3)):
            at, junk = (
                rng.randrange(len(text)),
                rng.choice(["", "", "99", "null", *'()[]{}|\t\n "<>-#0']),
            )
            text = text[:at] + junk + text[at + rng.randint(0, 4) :]
        try:
            docs = parse(text, format)
            cn.score(docs, docs, match="min")
        except cn.CorefError:
            refused += 1
    assert 0 < refused < 400


@pytest.mark.parametrize("format", SAMPLES)
def test_crlf_bom_spaces_and_a_missing_last_line_change_nothing(format, tmp_path):
    text = SAMPLES[format]
    variants = [
        text.replace("\n", "\r\n"),
        "\ufeff" + text,
        text.rstrip().removesuffix("#end document"),
    ]
    variants += [text.replace("\t", "   ")] if format.startswith("conll") else []
    for variant in variants:
        (path := tmp_path / f"d.{format}").write_bytes(variant.encode())
        (doc,), (clean,) = cn.read(path), parse(text, format)
        assert (doc.tokens, doc.chains) == (clean.tokens, clean.chains)


@pytest.mark.parametrize(
    "text",
    [
        "# begin document \n0\tAda\t(person-5-Ada(2)\n1\t#\tperson-5-Ada)\n2\t\t_\n# end document",
        "#begin document (d); part 0\nd\t0\t0\tAda\t_\t(1|(2)\n"
        "d\t0\t1\t#\t_\t1)\nd\t0\t2\t_\t_\t\n",
        "#begin document (d); part 000\nd  0  0  Ada  * (1|(2)\nd 0 1 # * 1)\nd 0 2 _ * -\n",
    ],
)
def test_conll_dialects(text):
    (doc,) = parse(text, name="d")
    assert (doc.id, quoted(doc)) == ("d", [["Ada #"], ["Ada"]])


def test_conllu_words_and_fields():
    (doc,) = parse(CONLLU)
    assert (doc.text, doc.speakers[0], doc.parents) == ("Ada's boat", "Bo", (2, 0, -1))
    assert doc.labels[Span(0, 2)].type == "non-person"
    assert doc.labels[Span(0, 3)].minimum == (Span(2, 3),)


def test_new_chains_keep_the_other_columns():
    (doc,) = parse(CONLLU)
    written = render(doc.with_chains([[Span(2, 3)]]), "conllu")
    for kept in ("# speaker = Bo", "1-2\tAda's", "2.1\tis", "NNP\t_\t3\tnmod\t_\tNote=x\n"):
        assert kept in written
    (doc,) = parse("#begin document (d); part 2\n# note\nd 2 0 Ada NNP (S*) (7)\n")
    assert render(doc.with_chains([]), "conll").startswith(
        "#begin document (d); part 2\n# note\nd 2 0 Ada NNP (S*) -\n"
    )


def test_muc():
    (doc,) = parse(MUC)
    assert (doc.id, quoted(doc)) == ("001", [["AT&T", "phone\nfirm"], ["London", "the city"]])
    assert "&copyright" in doc.text
    assert [doc.quote(s) for s in doc.labels[doc.mentions[2]].minimum] == ["firm", "phone\nfirm"]


def test_gap():
    assert quoted(parse(GAP)[0]) == [["Ada", "she"], ["Anne"]]


@pytest.mark.parametrize(
    ("format", "old", "new", "message"),
    [
        ("conll", "(1|(0)", "(0)", "line 5: .* never opened"),
        ("conll", "\t1)", "\t-", "line 4: .* never closes"),
        ("conll", "#end document", "#begin document (e)", "before the last one ended"),
        ("conllu", "Entity=1)", "_", "line 5: .* never closes"),
        ("conllu", "3\tboat", "4\tboat", "line 8: expected word 3"),
        ("jsonl", "[5, 5]", "[5, 50]", "line 1: .* outside the document"),
        ("json", '"text": "her"', '"text": "his"', "line 1: .* are not 'his'"),
        ("muc", 'REF="3"', 'REF="9"', "line 3: REF 9 names no mention"),
        ("muc", "city</COREF>", "city", "line 5: .* never closes"),
        ("gap", "\t20\t", "\t21\t", "line 2: 'she' is not at offset 21"),
        ("marked", "boat|2]", "boat", "line 1: .* never closes"),
    ],
)
def test_bad_input_names_file_line_and_cause(format, old, new, message):
    with pytest.raises(cn.CorefError, match=f"^bad.file: .*{message}"):
        parse(SAMPLES[format].replace(old, new), format, "bad.file")


def test_what_a_format_cannot_hold_is_reported():
    with pytest.warns(cn.CorefWarning, match="cross a mention of their own chain"):
        render(ADA.with_chains([[Span(0, 2), Span(1, 3)]]), "conll")
    with pytest.warns(cn.CorefWarning, match="entity types"):
        render(cn.sample("news_merger"), "jsonl")


def test_json_keeps_every_label():
    (doc,) = parse(MUC)
    assert parse(render(doc, "json"))[0].labels == doc.labels


def test_formulas_stay_text_in_csv(tmp_path):
    (doc,) = parse("[=cmd|1] and [@sum, x|1]", "marked")
    cn.write(replace(doc, id="+1"), path := tmp_path / "out.csv")
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [(row["document"], row["text"]) for row in rows] == [
        ("'+1", "'=cmd"),
        ("'+1", "'@sum, x"),
    ]


def test_a_bad_document_spoils_only_itself(tmp_path):
    faults = ("conll", "\t1)", "\t-"), ("conllu", "Entity=1)", "_"), ("muc", "city</COREF>", "")
    for format, old, new in faults:
        good = SAMPLES[format].rstrip() + "\n\n"
        (path := tmp_path / "three").write_text(good + good.replace(old, new) + good)
        errors = []
        assert len(list(stream(path, report=errors.append))) == 2
        (error,) = errors
        line = int(re.search(r"line (\d+): .* never closes", str(error))[1])
        assert good.count("\n") < line <= 2 * good.count("\n")


@pytest.mark.parametrize("format", [*ROUND_TRIP, "muc", "gap", "csv"])
def test_a_reader_takes_only_the_lines_that_it_needs(format):
    header, row = ("", SAMPLES.get(format, "").rstrip() + "\n\n")
    if format in ("gap", "csv"):
        header, row = GAP.splitlines(True) if format == "gap" else ("text\n", "Ada left.\n")
    lines = iter((header + row * 100).splitlines(True))
    assert next(iter(READERS[format](lines, Request("d", "d")))).tokens
    assert len(list(lines)) > 80 * row.count("\n")


def test_muc_7(cli):
    text = (FILES / "entities.sgml").read_text()
    for wrapped in (text, f'<?xml version="1.0"?>\n<DOCS>\n{text}</DOCS>\n'):
        (doc,) = parse(wrapped)
        assert (doc.id, " ".join(doc.tokens)) == ("x.1", "BOSTON — Ada sold her boat — at a loss .")
    status, out, _ = cli("resolve", FILES / "entities.sgml", "--method", "singletons")
    assert status == 0 and "Ada" in out and not re.search(r"MD|LR|x\.1", out)


def test_the_tokens_of_muc_owe_nothing_to_the_key():
    text = MUC.replace("likes", '<COREF ID="9">like</COREF>s well-known')
    (key,), (bare,) = parse(text), parse(re.sub("</?COREF[^>]*>", "", text))
    assert (key.offsets, key.sentences) == (bare.offsets, bare.sentences)
    assert ["likes"] in quoted(key)


def test_a_mention_in_a_muc_header_is_scored_though_it_is_not_prose():
    text = (
        '<DOC><DD> <COREF ID="1">11/02/89</COREF> </DD><TXT><COREF ID="2">Bo</COREF> left '
        '<COREF ID="3" REF="1">today</COREF> in <COREF ID="4" REF="2">his</COREF> car</TXT></DOC>'
    )
    (key,) = parse(text)
    assert key.tokens[0] == "Bo" and cn.score(key, key, "min").conll == 1
    assert cn.score(key, key.with_chains(key.chains), "min")["muc"]["recall"] == 0.5


def test_conllu_has_heads_and_brackets_in_order():
    (doc,) = parse("[The old mayor of [Leeds|2]|UD1] left.", "marked")
    entities = re.findall(r"Entity=(.*)", written := render(doc, "conllu"))
    assert entities == ["(d1.e2--3-orig_etype:UD", "(d1.e1--1)d1.e2)"]
    (back,) = parse(written)
    assert (back.parents, back.labels[Span(0, 5)]) == ((), Label(head=2, type="UD"))
    (doc,) = cn.read(FILES / "order.conllu")
    assert "\tEntity=(d1.e1--1)d1.e2)\n" in render(doc.with_chains(doc.chains), "conllu")


def test_a_head_counts_empty_nodes():
    (doc,) = parse(CONLLU)
    written = render(doc.with_chains([[Span(0, 3)]]), "conllu")
    assert "Entity=(d1.e1--4|" in written
    assert parse(written)[0].labels[Span(0, 3)].head == 2


def test_a_discontinuous_mention_does_not_refuse_the_file(cli):
    path = FILES / "discontinuous.conllu"
    (doc,) = cn.read(path)
    assert (quoted(doc), doc.full_chains[1][0].words) == ([["Ada"]], (2, 4))
    assert render(doc, "conllu") == path.read_text()
    with pytest.warns(cn.CorefWarning, match="discontinuous"):
        render(doc, "jsonl")
    status, out, _ = cli("resolve", path, "--format", "conllu")
    assert status == 0 and "[1/2]" not in out
    with pytest.raises(cn.CorefError, match="lacks its last part"):
        parse(path.read_text().replace("Entity=(e2[2/2]--1)", "_"))


def test_json_keeps_words_as_they_were_read():
    (doc,) = parse("<p>Zo&euml; left.</p>", name="d.html")
    assert parse(render(doc, "json"))[0].tokens == ("Zoë", "left", ".")


def test_gap_as_a_spreadsheet_saves_it():
    assert parse("GAP, test set\n" + GAP.replace("\t", ";").replace(";20;", ";20.0;")) == parse(GAP)


@pytest.mark.parametrize("format", ["conll", "conllu", "muc"])
def test_an_endless_document_is_refused(format, monkeypatch):
    monkeypatch.setattr("corefnb.formats.reading.MAX_LINES", 3)
    with pytest.raises(cn.CorefError, match="line 1: a document of over 3 lines"):
        parse(SAMPLES[format])


def test_guessed_heads_are_those_of_universal_dependencies():
    (doc,) = parse("[Mary Smith|1] saw [the cats and the dogs|2] in [the big park|3].", "marked")
    (back,) = parse(render(doc, "conllu"))
    assert [back.tokens[back.labels[s].head] for s in back.mentions] == ["Mary", "cats", "park"]
