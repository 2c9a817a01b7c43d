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


@pytest.mark.parametrize(
    ("response", "recall"),
    [
        ("[Ada's|1] sister met Bo and [she|1] left.", 1),
        ("[Ada's sister|1] met Bo and [she|1] left.", 0),
    ],
)
def test_in_gap_a_possessor_is_not_named_by_what_it_owns(response, recall):
    row = "t\tAda's sister met Bo and she left.\tshe\t24\tAda\t0\tTRUE\tBo\t17\tFALSE\tu\n"
    key = parse(GAP.splitlines(True)[0] + row)
    assert cn.score(key, marked(response, "t"))["overall"]["recall"] == recall


def test_a_gap_key_is_never_scored_as_chains():
    report = cn.score(parse(GAP), marked("[Ada|1] met [Bo-Anne|1] and [she|1] left.", "t-1"))
    assert report.to_dict()["feminine"] == pytest.approx(
        {"recall": 1, "precision": 0.5, "f1": 2 / 3}
    )
    with pytest.raises(cn.CorefError, match="no metric 'conll'; choose from overall"):
        report["conll"]
    with pytest.raises(cn.CorefError, match="mixes GAP's rows with other documents"):
        cn.score(mixed := [*parse(GAP), ADA], mixed)


def test_gain_over_another_response():
    key = [marked("[a|1] [b|1] [c|1]"), marked("[a|1] [b|1] [c|1]", "e")]
    better = cn.score(key, [key[0], marked("[a|1] [b|1] c", "e")])
    worse = cn.score(key, [marked("[a|1] [b|1] c"), marked("a b c", "e")])
    # Each document gains one link of two, so a paired resample always gains a half.
    assert better.gain_over(worse, "muc", "recall") == (0.5, 0.5, 0.5)
    assert worse.gain_over(better, "muc", "recall") == (-0.5, -0.5, -0.5)
    assert better.gain_over(worse).value == pytest.approx(better.conll - worse.conll)
    with pytest.raises(cn.CorefError, match="same documents in the same order"):
        better.gain_over(cn.score(key[::-1], key))


def test_a_key_is_perfect_against_itself_by_document_too():
    key = [ADA, marked("[a|1] [b|2]", "no links"), marked("a b", "no mentions")]
    report = cn.score(key, key, average="document")
    assert report.to_frame().to_numpy() == pytest.approx(1)
    invented = [ADA, marked("[a|1] [b|1]", "no links"), key[2]]
    assert cn.score(key, invented, average="document")["muc"]["precision"] == 0.5


def test_documents_in_order_are_scored_one_at_a_time():
    read = []

    def side():
        for number in range(5):
            read.append(number)
            yield replace(ADA, id=str(number))

    assert cn.score(side(), side()).conll == 1
    assert read == sorted(read)


def corefud(*rows):
    """A document from each node's `Entity`. An empty node is its id, its parent and that."""
    lines, number = [], 0
    for row in rows:
        number += isinstance(row, str)
        id, parent, entity = (number, "_", row) if isinstance(row, str) else row
        lines.append(f"{id}\tw\t_\t_\t_\t_\t_\t_\t{parent}\t{entity and 'Entity='}{entity or '_'}")
    return parse("\n".join(lines), "conllu")


def test_declared_heads_decide():
    key = corefud("(a--2", "a)", "", "(a--1)")
    for first, found in (("(a--2", 1), ("(a--1", 0)):
        response = corefud(first, "a)", "", "(a--1)")
        assert cn.score(key, response, "head")["muc"]["f1"] == found
        assert cn.score(key, response, "exact")["muc"]["f1"] == 1
    assert cn.score(key, corefud("", "(a--1", "a)", "(a--1)"), "head")["muc"]["f1"] == 1


def test_mentions_with_one_head_pair_optimally():
    # All four are headed by the third word. Taking the best pair first (2-3 with 1-4, wholly
    # covered) would leave 1-5 only a fifth of its words: 1 + 1/5, against 1/2 + 4/5.
    key = corefud("(a--3", "(b--2", "b)", "", "a)", "(a--1)", "(b--1)")
    response = corefud("(a--3", "", "(b--1)", "a)", "", "(a--1)", "(b--1)")
    assert cn.score(key, response, "head").conll == 1


def test_discontinuous_mentions_are_matched_by_their_words():
    key = corefud("(a[1/2]--1)", "", "(a[2/2]--1)", "(a--1)")
    filled = corefud("(a--1", "", "a)", "(a--1)")
    assert cn.score(key, key).conll == 1
    assert [cn.score(key, filled, match)["muc"]["f1"] for match in ("exact", "head")] == [0, 1]


def test_dropped_pronouns_are_matched_by_their_parents():
    key = corefud("(a--1)", ("1.1", "2:nsubj", "(a--1)"), "", "")
    moved = corefud("(a--1)", "", ("2.1", "2:nsubj", "(a--1)"), "")
    other = corefud("(a--1)", "", ("2.1", "3:obj", "(a--1)"), "")
    assert [cn.score(key, response)["muc"]["f1"] for response in (moved, other)] == [1, 0]


def test_under_head_matching_a_repeated_mention_counts_in_both_chains():
    key = corefud("(a--1)", "(b--1)", "(a--1)(b--1)")
    response = corefud("(a--1)", "", "(a--1)")
    assert cn.score(key, response, "head")["muc"]["recall"] == 0.5  # the CorefUD scorer's
    assert cn.score(key, response)["muc"]["recall"] == 0  # the reference scorer's
