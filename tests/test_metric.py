from dataclasses import replace
from math import inf

import pytest

import corefnb as cn
from corefnb.mention import Mentions

CHAIRMAN = "The chairman spoke with Ms. White yesterday. He"
SIMON = (
    "John Simon, Chief Financial Officer of Prime Corp. since 1986, saw his pay jump 20%, to $1.3 "
    "million, as the 37-year-old also became the financial-services company's president."
)
# Cardie and Wagstaff (1999), Table 1. No row is an appositive.
COLUMNS = "text pronoun article number proper_name semantic_class gender animacy".split()
TABLE_1 = [
    ("John Simon", "NONE", "NONE", "SING", True, "HUMAN", "MASC", "ANIM"),
    ("Chief Financial Officer", "NONE", "NONE", "SING", False, "HUMAN", "EITHER", "ANIM"),
    ("Prime Corp.", "NONE", "NONE", "SING", False, "COMPANY", "NEUTER", "INANIM"),
    ("1986", "NONE", "NONE", "PLURAL", False, "NUMBER", "NEUTER", "INANIM"),
    ("his", "POSS", "NONE", "SING", False, "HUMAN", "MASC", "ANIM"),
    ("pay", "NONE", "NONE", "SING", False, "PAYMENT", "NEUTER", "INANIM"),
    ("20%", "NONE", "NONE", "PLURAL", False, "PERCENT", "NEUTER", "INANIM"),
    ("$1.3 million", "NONE", "NONE", "PLURAL", False, "MONEY", "NEUTER", "INANIM"),
    ("the 37-year-old", "NONE", "DEF", "SING", False, "HUMAN", "EITHER", "ANIM"),
    ("the financial-services company", "NONE", "DEF", "SING", False, "COMPANY", "NEUTER", "INANIM"),
    ("president", "NONE", "NONE", "SING", False, "HUMAN", "EITHER", "ANIM"),
]


def test_table_1_differs_only_where_the_notebook_says():
    differing = {
        (row[0], column)
        for m, row in zip(cn.extract_mentions(SIMON), TABLE_1, strict=True)
        for column, printed in zip(COLUMNS, row, strict=True)
        if getattr(m, column) != printed
    }
    by_the_rule = {("Chief Financial Officer", "proper_name"), ("Prime Corp.", "proper_name")}
    assert differing == by_the_rule | {("pay", "text"), ("pay", "semantic_class")}


@pytest.mark.parametrize(("radius", "chains"), [(4, [[0, 1, 4]]), (15, [[0, 1, 4, 8, 10], [2, 9]])])
def test_table_1_as_printed_clusters(radius, chains):
    rows = zip(cn.extract_mentions(SIMON), TABLE_1, strict=True)
    printed = Mentions([replace(m, **dict(zip(COLUMNS, row, strict=True))) for m, row in rows])
    assert [c for c in cn.greedy(cn.distances(printed, radius=radius)).classes if c[1:]] == chains


@pytest.mark.parametrize("radius", [4, 20])
def test_chairman(radius):
    d = cn.distances(Mentions(cn.extract_mentions(CHAIRMAN), length=21), radius=radius)
    assert (d.matrix[0, 1], d.matrix[0, 2], d.matrix[1, 2]) == (11.25, 0.5, inf)
    assert repr(cn.greedy(d)) == "{The chairman, He} {Ms. White}"


def test_chairman_from_raw_text():
    result = cn.resolve(f"{CHAIRMAN} thanked the board for a good year.", "cardie-wagstaff")
    terms = result.explain("The chairman", "Ms. White").terms.distance
    assert terms["total"] == 11.0 + terms["position"]
    assert result.explain("The chairman", "He").terms.distance["total"] == 2.5
    assert [[m.text for m in c] for c in result][:2] == [["The chairman", "He"], ["Ms. White"]]


def test_the_bare_fragment_merges_nothing():
    assert not cn.greedy(cn.distances(cn.extract_mentions(CHAIRMAN))).merges


def test_infinity_beats_minus_infinity():
    steel = "Reardon Steel Co. manufactures several thousand tons of steel each week."
    terms = cn.distances(cn.extract_mentions(steel)).explain(0, 2).distance
    assert (terms["substring"], terms["semantic class"], terms["total"]) == (-inf, inf, inf)


def test_quadratic_methods_refuse_long_texts():
    for repeats in (2_000, 20_000):
        with pytest.raises(cn.CorefError, match="at most 5,000.*learned"):
            cn.resolve("Ada sold her boat. " * repeats, "fc-p")
