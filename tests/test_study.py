"""The experiments' bookkeeping, and that the committed counts belong to the shipped resources."""

import json

import pandas as pd
import pytest

from corefnb.formats import parse
from corefnb.study import DATA, claims, counts, paper_tables, papers, reproduce


def test_the_counts_were_made_with_these_resources():
    assert json.loads((counts.FOLDER / "provenance.json").read_text()) == reproduce.provenance()


def test_every_published_figure_has_a_counterpart():
    roles = dict(zip(claims.ROLES, counts.STAND_INS, strict=True))
    for row in pd.read_csv(DATA / "published.csv").itertuples():
        if row.condition != "published systems":
            found = counts.counts(str(row.paper), roles[row.corpus])
            assert 0 <= found.percent(row.condition, row.system, row.metric, row.measure) <= 100
    assert paper_tables.table_6("news-formal").frame.notna().all(axis=1).sum() == 1


def test_pronoun_tables_on_a_tiny_document():
    text = "[Ada Lee|1] met [Robert Smith|2]. [She|1] thanked [him|2] for [the boat|3]."
    rows = {row[:3]: row[3] for row in papers.study_2004(parse(text, "marked")[0])}
    assert rows["all", "BL1", "bcub"] == (3, 5, 5, 5)  # recall is chains over mentions
    assert rows["pronouns", "BL1", "bcub"] == (2, 4, 4, 4)  # the boat is left out
    assert [rows["pronouns", s, "accuracy"][:2] for s in ("BL1", "BL2", "FC-P")] == [
        (0, 2),
        (1, 2),
        (2, 2),
    ]


def test_adjusted_recall_forgives_what_base_phrases_cannot_reach():
    text = "[Ada|1] [fell|2]. [The fall|2] hurt [her|1] knee and the dog, and the vet came."
    rows = {row[:2]: row[3] for row in papers.study_1999(parse(text, "marked")[0])}
    assert [rows[kind, "cardie-wagstaff"][:2] for kind in ("official", "adjusted")] == [
        (1, 2),
        (1, 1),
    ]


@pytest.mark.parametrize(
    ("system", "change", "reported"),
    [("refined", 1, True), ("learned", 1, False), ("learned", 200, True)],
)
def test_only_learned_may_differ_and_only_slightly(system, change, reported):
    old = counts.committed("methods")
    new = old.copy()
    new.loc[new.index[new.system == system][0], "recall_num"] += change
    assert bool(list(reproduce.differences("methods", old, new))) == reported


@pytest.mark.parametrize(
    ("low", "high", "margin", "verdict"),
    [
        (1, 2, 0, "holds"),
        (-2, -1, 0, "fails"),
        (-1, 1, 0, "inconclusive"),
        (-0.5, -0.1, 1, "holds"),
    ],
)
def test_verdict(low, high, margin, verdict):
    assert claims.verdict(low, high, margin) == verdict
