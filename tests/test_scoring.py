from dataclasses import replace
from itertools import combinations, permutations

import pytest
from hypothesis import given
from strategies import partitions
from test_formats import ADA, GAP, MUC

import corefnb as cn
from corefnb.formats import parse
from corefnb.scoring import metrics
from corefnb.scoring.gap import gap_counts, gap_scores

chains = partitions().map(lambda found: [chain for chain in found if chain])


def marked(text, id="d"):
    return parse(text, "marked", id)[0]


def test_the_worked_example_of_pradhan_et_al_2014():
    o = metrics.Overlap(["abc", "defg"], ["ab", "cd", "fghi"])
    assert metrics.muc(o) == (2, 5, 2, 5)
    assert metrics.bcub(o) == pytest.approx((35 / 12, 7, 4, 8))
    assert metrics.ceafm(o) == (4, 7, 4, 8)
    assert metrics.ceafe(o) == pytest.approx((1.3, 2, 1.3, 3))
    assert metrics.blanc(o) == ((2, 9, 2, 8), (8, 12, 8, 20))
    assert metrics.lea(o) == pytest.approx((5 / 3, 7, 8 / 3, 8))


@given(chains, chains)
def test_swapping_the_sides_swaps_recall_and_precision(key, response):
    assert metrics.count(key, response) == pytest.approx(
        metrics.count(response, key)[:, [2, 3, 0, 1]]
    )


@given(chains)
def test_a_key_is_perfect_against_itself(key):
    counts = metrics.count(key, key[::-1])
    assert counts[:, [0, 2]] == pytest.approx(counts[:, [1, 3]])


@given(chains, chains)
def test_ceaf_and_blanc_by_brute_force(key, response):
    o, spare = metrics.Overlap(key, response), response + [[]] * len(key)
    best = max(
        sum(2 * len({*k} & {*r}) / len(k + r) for k, r in zip(key, order, strict=True))
        for order in permutations(spare, len(key))
    )
    assert metrics.ceafe(o).recall_num == pytest.approx(best)
    linked = [{frozenset(p) for c in side for p in combinations(c, 2)} for side in (key, response)]
    every = [{*map(frozenset, combinations(sum(side, []), 2))} for side in (key, response)]
    apart = [pairs - together for pairs, together in zip(every, linked, strict=True)]
    assert [c.recall_num for c in metrics.blanc(o)] == [len(a & b) for a, b in (linked, apart)]


def test_matching():
    key = marked("[The old mayor of [Leeds|2]|1] said that [he|1] left.")
    response = marked("The old [mayor|1] of Leeds said that [he|1] left.")
    found = {
        match: cn.score(key, response, match)["muc"]["f1"] for match in ("exact", "head", "min")
    }
    assert found == {"exact": 0, "head": 1, "min": 1}
    wider = marked("[The old mayor of Leeds said|1] that [he|1] left.")
    assert [cn.score(key, wider, match)["muc"]["f1"] for match in ("head", "min")] == [1, 0]


def test_muc_minimum_spans_and_optional_mentions():
    (key,) = parse(MUC)
    response = marked(key.text.replace("AT&T", "[AT&T|1]").replace("firm", "[firm|1]"), "001")
    assert cn.score(key, response, "min")["muc"] == {"recall": 1, "precision": 1, "f1": 1}


def test_pooled_and_by_document():
    key = [marked("[a|1] [b|1] [c|1] [d|1]"), marked("[a|1] [b|1]", "e")]
    response = [marked("[a|1] [b|2]", "e"), key[0]]
    assert cn.score(key, response)["muc"]["recall"] == 3 / 4
    report = cn.score(key, response, average="document")
    assert report["muc"]["recall"] == 1 / 2
    assert report.interval("muc", "recall") == (0.5, 0, 1)
    assert report.gain_over(report) == (0, 0, 0)
    assert "exact matching; singletons kept as in the files; scores averaged" in repr(report)


@pytest.mark.parametrize(
    "response",
    [
        '{"id": "d", "chains": [[{"start": 0, "end": 3}, {"start": 9, "end": 12, "text": "her"}]]}',
        '{"doc_key": "d_0", "clusters": [[[0, 0], [2, 2]]]}',
    ],
)
def test_chains_alone_as_characters_or_tokens(response):
    assert cn.score(ADA, parse(response))["muc"] == pytest.approx(
        {"recall": 0.5, "precision": 1, "f1": 2 / 3}
    )


def test_a_raw_text_response_is_aligned_to_the_keys_tokens():
    key = cn.Document.from_tokens([["Bo", "-", "Anne", "hid", "her", "hat"]], "d")
    key = key.with_chains(
        [[key.sentences[0]._replace(end=3), key.sentences[0]._replace(start=4, end=5)]]
    )
    assert cn.score(key, marked("[Bo-Anne|1] hid [her|1] hat")).conll == 1


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ([], "response has no documents"),
        ([ADA, ADA], "more than once"),
        ([ADA, replace(ADA, id="e")], "document e is in the response but not in the key"),
        ([replace(ADA, id="e"), replace(ADA, id="f")], "document d is missing"),
        ([marked("Ada sold his boat. It leaked.")], "token 3 is 'her' in the key but 'his'"),
        ([marked("Ada sold her")], "token 4 is 'boat' in the key but the end"),
        (parse('{"id": "d", "chains": [[{"start": 1, "end": 4, "text": "Ada"}]]}'), "not 'Ada'"),
    ],
)
def test_never_a_plausible_wrong_score(response, message):
    with pytest.raises(cn.CorefError, match=message):
        cn.score(ADA, response)


@pytest.mark.parametrize(
    ("response", "f1"),
    [
        ("[Ada|1] met Bo-Anne and [she|1] left.", 1),
        ("[Ada|1] met [Bo-Anne|1] and [she|1] left.", 2 / 3),
        ("Ada met [Bo-Anne|1] and [she|1] left.", 0),
    ],
)
def test_gap(response, f1):
    scores = gap_scores(gap_counts(parse(GAP), [marked(response, "t-1")]))
    assert scores["feminine"]["f1"] == scores["overall"]["f1"] == pytest.approx(f1)
