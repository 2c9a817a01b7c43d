import pytest
from everyday import own_cases, passes

import corefnb as cn
from corefnb import resources
from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.resolver import candidates, network
from corefnb.resolver.mention import Phrase
from corefnb.text.tokens import tokenize

# int8 arithmetic differs slightly between processors.
TOLERANCE = 0.05
TEXT = "Mr. Ashby met Ms. Dunn at the station. She gave him the keys, and he lost them."


def test_the_network_fits_in_40_mb():
    assert 0 < sum(path.stat().st_size for path in resources.FOLDER.glob("*.onnx")) < 40e6


@pytest.mark.parametrize("method", ["refined", "learned"])
def test_explanations_add_up_to_the_distance_that_was_used(method):
    result = cn.resolve(TEXT, method)
    assert len(result.run.clustering.merges) >= 3
    for i, j, distance, *_ in result.run.clustering.merges:
        *terms, total = result.run.distances.rows(i, j)
        assert sum(row.distance for row in terms) == pytest.approx(distance, abs=1e-3)
        assert total.distance == pytest.approx(distance, abs=1e-3)
    assert result.explain("Ms. Dunn", "She").linked
    assert "differ in gender" in result.explain("Mr. Ashby", "She").reason


def test_a_terms_weight_is_its_effect_on_the_network():
    from corefnb.resolver.terms import values

    d = cn.resolve(TEXT).run.distances
    a, b = next(candidates.pairs(d.mentions))
    given = values(a, b)
    distance, weights = d.weigh(a, b, given, True)
    nudged, _ = d.weigh(a, b, given + 1e-4, False)
    assert (nudged - distance) / 1e-4 == pytest.approx(weights.sum(1), abs=1)


def test_probabilities_are_stable():
    chain = cn.resolve(TEXT).chains[0]
    assert [m.text for m in chain] == ["Mr. Ashby", "him", "he"]
    assert [m.probability for m in chain[1:]] == pytest.approx([0.97, 0.97], abs=TOLERANCE)


def test_the_threshold_trades_recall_for_precision():
    doc = cn.sample("news_merger")
    low, high = (
        cn.score(doc, cn.resolve(doc, scheme="gum", threshold=t))["muc"] for t in (0.1, 0.9)
    )
    assert low["recall"] > high["recall"] and low["precision"] < high["precision"]


@pytest.mark.parametrize("method", ["refined", "learned"])
@pytest.mark.parametrize("again", ["Wilhelmina Vaskin", "Vaskin", "Ms. Vaskin"])
def test_a_name_returns_after_a_long_absence(method, again):
    filler = cn.sample("news_strike").text * 4
    result = cn.resolve(
        f"Wilhelmina Vaskin sailed at dawn.\n\n{filler}\n\n{again} came home.", method
    )
    assert [m.text for m in result.chains[0]] == ["Wilhelmina Vaskin", again]
    mentions = result.run.clustering.mentions
    assert sum(len(a.index) for a, _ in candidates.pairs(mentions)) < 70 * len(mentions)


@pytest.mark.parametrize(("scheme", "floor"), [("ontonotes", 0.9), ("gum", 0.9)])
def test_everyday_cases(scheme, floor):
    cases = own_cases("dev")
    assert sum(passes(c, cn.resolve(c["text"], scheme=scheme)) for c in cases) >= floor * len(cases)


@pytest.mark.parametrize("method", ["refined", "learned"])
def test_a_quoted_i_is_the_speaker_named_after_it(method):
    result = cn.resolve('Eve Lamb paid Carl Roth. "I will keep the van," she said.', method)
    assert [m.text for m in result.chains[0]] == ["Eve Lamb", "I", "she"]


@pytest.mark.parametrize(
    ("text", "personal"),
    [
        ("ok so i pushed it", True),
        ("i dunno", True),
        ("see (i) above", False),
        ("for each i above", False),
        ("I think I need one more i here", False),
        ("I think I agree. well i have doubts", True),
    ],
)
def test_a_lower_case_i(text, personal):
    tagged = Tagged(tokenize(text))
    assert bool(tagged.pronoun(tagged.words.index("i"))) == personal


@pytest.mark.parametrize(
    ("text", "start", "end", "head", "mended"),
    [
        ("We saw the “Swan,” and left.", 2, 5, 4, "the “Swan,”"),
        ("They called him “King of Spain” once.", 4, 8, 4, "King of Spain"),
        ("We saw the “Swan” there.", 2, 6, 4, "the “Swan”"),
    ],
)
def test_a_mention_has_both_quotation_marks_or_neither(text, start, end, head, mended):
    tagged = Tagged(tokenize(text))
    (phrase,) = network.balanced(tagged, [Phrase(Span(start, end), head)])
    assert tagged.doc.quote(phrase.span) == mended


def test_an_addressee_joined_to_its_you_still_finds_its_antecedent():
    result = cn.resolve('Eve Lamb rang her dentist. "I want you to see the X-ray," she told him.')
    assert ["her dentist", "you", "him"] in [[m.text for m in chain] for chain in result.chains]
