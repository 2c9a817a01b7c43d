"""Terms as students write them. The oracle is the same function, called on one pair at a time."""

from itertools import combinations
from math import inf

import numpy as np
import pytest

import corefnb as cn
from corefnb.metric import terms

TEXT = "Ada Lee bought a boat in the spring. The boat leaked, so Ada Lee sold it. She was glad."
MENTIONS = cn.extract_mentions(TEXT)


def branching(a, b):
    if a.pronoun != "NONE":
        return 0
    return 0.5 if b.head.startswith(a.head[0]) else -1


def adding_up(a, b):
    clues = a.head == b.head
    clues += a.number == b.number
    return clues / 2


PLAIN = [
    lambda a, b: a.head == b.head and b.article == "DEF",
    lambda a, b: not a.proper_name or b.gender in ("MASC", "FEM"),
    lambda a, b: a.words == b.words,
    lambda a, b: len(set(a.words) & set(b.words)) / len(b.words),
    lambda a, b: (a.head == b.head) + (a.number == b.number),
    lambda a, b: min(b.sentence - a.sentence, 1),
    lambda a, b: 1 / (b.position - a.position),
    lambda a, b: b.proper_name is True,
    lambda a, b: a.span[0] == 0,
    lambda a, b: a.head and b.proper_name,
    lambda a, b: terms.words(a, b) < 1 and not terms.gender(a, b),
    lambda a, b: 0.25,
    branching,
    adding_up,
]


def only(function, weight=1, mentions=MENTIONS):
    return cn.distances(mentions, {"mine": cn.Term(weight, function)})


@pytest.mark.parametrize("function", PLAIN)
@pytest.mark.parametrize("chosen", [slice(None), slice(2), slice(1, 4)])
def test_plain_python_means_what_it_says(function, chosen):
    d = only(function, 2, MENTIONS[chosen])
    for (i, a), (j, b) in combinations(enumerate(d.mentions), 2):
        assert d.matrix[i, j] == d.matrix[j, i] == d.rows(j, i)[0].distance == 2 * function(a, b)


def test_both_spellings_agree_and_the_vectorised_is_called_once():
    calls = []

    def vectorised(a, b):
        calls.append(a)
        return ~a.proper_name & ~(b.article == "DEF")

    plain = only(lambda a, b: not a.proper_name and b.article != "DEF", inf)
    assert np.array_equal(only(vectorised, inf).matrix, plain.matrix)
    assert len(calls) == 1 and 0 < (plain.matrix == inf).mean() < 1


@pytest.mark.parametrize("metric", [cn.CARDIE_WAGSTAFF, cn.ANGHELUTA])
def test_the_papers_terms_also_take_two_mentions(metric):
    for name in metric.keys() - {"position"}:  # which needs the document's length
        d = only(function := metric[name].function)
        for a, b in combinations(MENTIONS, 2):
            assert function(a, b) == d.matrix[a.index, b.index], name


def test_one_weight_changes_in_one_line():
    before = cn.distances(MENTIONS).explain(1, 2).distance
    after = cn.distances(MENTIONS, cn.CARDIE_WAGSTAFF | {"words": 4}).explain(1, 2).distance
    assert (before["words"], after["words"]) == (10, 4)
    assert before.drop(["words", "total"]).equals(after.drop(["words", "total"]))


@pytest.mark.parametrize(
    ("term", "message"),
    [
        (cn.Term(1, lambda a, b: a.haed == b.head), "“Ada Lee” and “a boat”.*no attribute 'haed'"),
        (cn.Term(1, lambda a, b: 1 if a.head == b.head else None), "gave None"),
        (cn.Term(1, lambda a, b: b.head), "gave 'boat'"),
        (cn.Term(1, lambda a, b: (b.length - 2) / (a.length - 2)), "ZeroDivisionError"),
        (cn.Term(1, lambda a: 1), "1 positional argument"),
        (cn.Term(1, lambda a, b: a.head == b.head and ~b.appositive), "write `not`"),
        (cn.Term(terms.words, 1), "must be a Term"),
        (cn.Term("heavy", terms.words), "must be a Term"),
        (cn.Term(float("nan"), terms.words), "must be a Term"),
        (terms.words, "needs a Term"),
        (5, "needs a Term"),
    ],
)
def test_an_error_names_the_term(term, message):
    with pytest.raises(cn.CorefError, match=f"the term 'mine'.*{message}"):
        cn.resolve(TEXT, "cardie-wagstaff", metric=cn.CARDIE_WAGSTAFF | {"mine": term})
