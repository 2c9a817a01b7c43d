"""What the notebooks' prose, the README and the model card say about the results is so."""

from pathlib import Path

import pytest

from corefnb.resolver.terms import TERMS
from corefnb.study import beyond_tables as beyond
from corefnb.study import claims, paper_tables
from corefnb.study.counts import STAND_INS, counts

ROOT = Path(__file__).parents[1]
OF_2004 = ["hc-c", "fc-b", "fc-p", "hc-v"]


def ours(table):
    return table.frame.xs("ours", axis=1, level=1)


@pytest.fixture(scope="module")
def verdicts():
    return claims.verdicts(1999).frame.T.join(claims.verdicts(2004).frame.T).T


def test_chapter_6():
    table = ours(paper_tables.table_4("news-dryrun", "news-formal"))
    assert (abs(table.loc["cardie-wagstaff"] - table.loc["head-match"]) < 1).all()
    assert round(2 * 72.4 * 57.4 / (72.4 + 57.4), 1) == 64.0
    assert ours(paper_tables.table_5("news-dryrun")).F.agg(lambda f: f.max() - f.min()) < 2
    live = paper_tables.live_1999("samples", 4).frame.F
    assert live["one-class"] > live["cardie-wagstaff"] > live["head-match"] + 5


def test_chapter_11():
    for corpus in STAND_INS:
        assert paper_tables.table_2004("all", corpus).frame.F.idxmax() == "BL1"
    assert paper_tables.table_2004("pronouns", "bio").frame.accuracy.idxmax() == "BL2"
    assert paper_tables.table_2004("all", "samples").frame.F.idxmax() != "BL1"
    for algorithm, reading in {"HC-C": "adopted", "FC-B": "document", "HC-V": "people"}.items():
        assert paper_tables.readings(algorithm).frame.misfit.idxmin()[0] == reading


def test_chapter_12():
    given = beyond.methods("given").frame
    assert (given.loc["cardie-wagstaff"] > given.loc[OF_2004].max()).all()
    assert (given.loc["head-match"] > given.loc["cardie-wagstaff"])[:2].all()
    genres = beyond.by_genre("gum-test", "head", ["hc-v"]).frame["hc-v"]
    assert {"conversation", "vlog", "podcast"} <= set(genres.nsmallest(4).index)
    for year in (1999, 2004):
        assert beyond.ablation(year).query("high < 0").index.tolist() == ["substring"]
    assert abs(beyond.ablation(1999).ours["animacy"]) < 0.5


def test_chapter_13(verdicts):
    said = {
        "holds": [
            "A larger radius",
            "Base phrases",
            "HC-V is on top",
            "is better at",
            "MUC rewards",
        ],
        "inconclusive": ["Clustering beats", "fuzzy beats hard", "r = 4"],
        "fails": ["depends on the corpus", "beat linking nothing"],
    }
    for verdict, phrases in said.items():
        for phrase in phrases:
            assert set(verdicts.filter(like=phrase, axis=0).verdict) == {verdict}, phrase
    heads = verdicts.loc["Clustering beats matching heads"]
    assert heads.published > heads.high + 3
    assert (beyond.errors_by_type().frame["common noun", "P"] < 50).all()
    assert set(beyond.errors_by_cause().frame.idxmax()) == {"world knowledge, and the rest"}


def test_chapters_14_and_15():
    gains = beyond.ladder().frame.ours.sort_values(ascending=False)
    assert set(gains.index[:2]) == {"learned weights", "full noun phrases"}
    assert gains.iloc[2] < 1.5 and abs(gains["acronyms"]) < 0.5
    assert 90 <= len(TERMS) <= 115
    assert beyond.winobias().frame.loc["learned", "type 1, gap"] > 0


def test_readme(verdicts):
    text, tally = (
        " ".join((ROOT / "README.md").read_text("utf-8").split()),
        verdicts.verdict.value_counts(),
    )
    assert (
        f"Of {len(verdicts)} claims, {tally['holds']} hold, {tally['fails']} fail and "
        f"{tally['inconclusive']} are inconclusive"
    ) in text
    exact, gap = beyond.methods("exact").frame["ontogum-test"], beyond.gap().frame.overall
    assert f"| `cardie-wagstaff` | {exact['cardie-wagstaff']:.1f} |" in text
    for method in ("refined", "learned"):
        assert f"| {exact[method]:.1f} | {gap[method]:.1f} |" in text


def test_model_card():
    def row(values):
        return "| " + " | ".join(f"{value:.1f}" for value in values) + " |"

    text = (ROOT / "docs/model-card.md").read_text("utf-8")
    exact, head = (
        beyond.methods(condition).frame.loc["learned"] for condition in ("exact", "head")
    )
    expected = [row([exact[corpus], head[corpus]]) for corpus in beyond.TESTS]
    expected += [row(table.frame.loc["learned"]) for table in (beyond.gap(), beyond.winobias())]
    genres = beyond.by_genre("ontogum-test", "exact", ["learned"]).frame.learned
    expected += [f"| {genre} | {f1:.1f} |" for genre, f1 in genres.items()]
    expected += [
        f"GUM scores {counts('methods', 'gum-test').percent('singletons', 'learned', 'conll'):.1f}"
    ]
    assert [line for line in expected if line not in text] == []
