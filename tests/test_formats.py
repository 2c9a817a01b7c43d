import csv
import random
from dataclasses import replace

import pytest
from hypothesis import given
from strategies import documents

import corefnb as cn
from corefnb.document import Span, tidy
from corefnb.formats import parse, render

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


@pytest.mark.parametrize("format", SAMPLES)
def test_mutated_input_raises_only_our_error(format):
    rng, refused = random.Random(0), 0
    for _ in range(600):
        text = SAMPLES[format]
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
    assert 0 < refused < 600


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
