"""The verdicts are soundly reached, and the README and the model card say what the counts say.

The notebooks check their own sentences, with `assert`.
"""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from corefnb.study import NOTEBOOKS, claims, evidence, paper_tables
from corefnb.study import beyond_tables as beyond
from corefnb.study.counts import CountTable, counts
from corefnb.study.statements import CLAIMS
from corefnb.study.subsets import STAND_INS, subsets
from corefnb.views import charts

ROOT = Path(__file__).parents[1]
EVERY_CLAIM = [*CLAIMS[1999], *CLAIMS[2004]]


def test_the_baselines_land_near_the_published_ones():
    table = paper_tables.baseline_check(*STAND_INS).frame
    off = table.sub(table.published, axis=0).abs()
    assert len(off) == 6 and (off["paper's mentions"] <= 5).all()
    assert off["every mention"].max() > 5  # the check does catch the wrong protocol
    table = paper_tables.table_4(*STAND_INS[:2]).frame.official.drop("cardie-wagstaff", level=1)
    assert (table.ours - table.paper).abs().max() < 6


def test_readings_are_chosen_on_documents_that_no_verdict_uses():
    nearest = paper_tables.misfits().frame["dry run"].groupby(level=0).idxmin()
    assert dict(list(nearest)) == {"HC-C": "adopted", "FC-B": "document", "HC-V": "people"}
    for judged in ("gum-wide", *STAND_INS[1:]):
        assert subsets()["news-dryrun"].isdisjoint(subsets()[judged])


def test_one_corpus_is_resampled_in_step_and_two_independently():
    first, second = (tuple(sorted(subsets()[name])) for name in STAND_INS[:2])
    assert len(first) == len(second)
    assert (evidence.draws(first) == evidence.draws.__wrapped__(first)).all()
    together = np.corrcoef(evidence.draws(first)[1:].ravel(), evidence.draws(second)[1:].ravel())
    assert abs(together[0, 1]) < 0.03


def test_gain_over_is_the_paired_bootstrap_of_two_systems():
    found = counts("1999", "gum-wide")
    ours, heads = (found.report("official", s) for s in ("cardie-wagstaff", "head-match"))

    def f1(report, drawn):
        right, wanted, _, made = report.counts[drawn, 0].sum(0)
        return 2 * right / (wanted + made)

    rng, every = np.random.default_rng(1), np.arange(len(ours.ids))
    gains = [f1(ours, d) - f1(heads, d) for d in rng.choice(every, (2000, len(every)))]
    expected = [f1(ours, every) - f1(heads, every), *np.percentile(gains, [2.5, 97.5])]
    assert expected[1] > 0
    assert list(ours.gain_over(heads, "muc")) == pytest.approx(expected, abs=0.001)
    row = claims.judged(1999).loc["Clustering beats matching heads"]
    assert [row.ours, row.low, row.high] == pytest.approx(100 * np.array(expected), abs=0.1)


@pytest.mark.parametrize(
    ("low", "high", "margin", "verdict"),
    [(1, 2, 0, "holds"), (-2, -1, 0, "fails"), (-1, 1, 0, "inconclusive"), (-0.5, 0, 1, "holds")],
)
def test_verdict(low, high, margin, verdict):
    assert claims.verdict(low, high, margin) == verdict


def test_every_claim_can_hold_and_can_fail():
    """In worlds of random scores, where each system may be good or bad on every corpus at once."""
    rng, signs = np.random.default_rng(0), {claim.statement: set() for claim in EVERY_CLAIM}
    for _ in range(150):
        shared, spread = {}, rng.choice([0, 10])

        def corpus(shared=shared, spread=spread):
            own = {}
            return lambda *key: own.setdefault(
                key, shared.setdefault(key, rng.uniform(0, 100)) + rng.uniform(0, spread)
            )

        corpora = [corpus() for _ in range(3)]
        world = evidence.Evidence(corpora[0], corpora, corpora, corpora)
        for claim in EVERY_CLAIM:
            if not np.isnan(difference := claim.difference(world)):
                signs[claim.statement].add(bool(difference > -claim.margin))
    assert [statement for statement, seen in signs.items() if len(seen) < 2] == []


def test_the_best_threshold_does_not_depend_on_a_random_split():
    """Choosing the best of many thresholds always gains a little. That must not pass for a find."""
    table = counts("2004-muc", "gum-wide").table.query("condition == 'all'")
    ids = table.document.unique()
    dealt = dict(zip(ids, np.random.default_rng(0).permutation(len(ids)) % 15, strict=True))
    parts = table.groupby(table.document.map(dealt))
    shuffled = evidence.on_gum()._replace(
        corpora_2004=[evidence.resampled(CountTable(part), 2004) for _, part in parts]
    )
    claim = [claim for claim in EVERY_CLAIM if "tuned on one corpus" in claim.statement]
    assert claims.judge(claim, shuffled).verdict.item() != "holds"


def sources(chapter, kind):
    cells = json.loads(next(NOTEBOOKS.glob(f"{chapter}_*.ipynb")).read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


@pytest.mark.parametrize("chapter", ["06", "11", "12", "13", "14"])
def test_the_answers_to_the_exercises(chapter, monkeypatch):
    monkeypatch.setattr(charts, "curves", lambda *_: None)
    monkeypatch.setattr(charts, "forest", lambda *_: None)
    answers = re.findall(r"```python\n(.*?)```", "".join(sources(chapter, "markdown")), re.S)
    assert answers
    exec("\n".join([*sources(chapter, "code"), *answers]), {})


@pytest.mark.parametrize("text", ["Go away.", "She left.", "Ada paid $5 for $4 of rope."])
def test_a_reader_s_own_text_crashes_no_cell_of_chapter_14(text):
    cells = [
        cell for cell in sources("14", "code") if re.match(r"from|two =|text =|linked =", cell)
    ]
    code, replaced = re.subn(
        r'^(two|text) = ".*"$', rf'\1 = "{text}"', "\n".join(cells), flags=re.M
    )
    assert replaced == 2
    exec(code, {})


def findings():
    """The figures of the README's findings, each in the words around it."""
    both = claims.judged(1999).T.join(claims.judged(2004).T).T
    tally, ours = both.verdict.value_counts(), both.ours
    heads = both.loc["Clustering beats matching heads"]
    assert len(both) == len(EVERY_CLAIM) and tally["inconclusive"] <= 4
    assert claims.judged(1999, "stand-ins").verdict[heads.name] == "inconclusive"
    assert both.verdict["Pronouns: fuzzy beats hard in F"] == "inconclusive"
    assert (claims.judged(2004, "LitBank").filter(like="older", axis=0).ours < 0).all()
    gains = beyond.ladder().frame.ours.nlargest(2)
    return [
        f"On {len(subsets()['gum-wide'])} documents",
        f"{tally['holds']} of their {len(both)} claims hold, {tally['fails']} fail and "
        f"{tally['inconclusive']} are inconclusive",
        f"beats matching head nouns by {heads.ours:.1f} points, against {heads.published:.1f}",
        f"beat linking nothing by {ours['FC-P and HC-V beat linking nothing']:.0f} points",
        f"by {ours['FC-P beats the older algorithms']:.1f} and "
        f"{ours['HC-V beats the older algorithms']:.1f}",
        *(f"{step} ({gain:+.0f}" for step, gain in gains.items()),
    ]


def test_readme():
    text = " ".join((ROOT / "README.md").read_text("utf-8").split())
    exact, gap = beyond.methods("exact").frame["ontogum-test"], beyond.gap().frame.overall
    expected = [*findings(), f"| `cardie-wagstaff` | {exact['cardie-wagstaff']:.1f} |"]
    expected += [f"| {exact[method]:.1f} | {gap[method]:.1f} |" for method in beyond.MODERN]
    assert [said for said in expected if said not in text] == []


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
    expected += [row([counts("methods", "gum-test").percent("singletons", "learned", "conll")])]
    right, pronouns, _, made = counts("replacements", "ontogum-test").total(
        "default", "learned", "replacements"
    )
    expected.append(row([100 * right / made, 100 * right / pronouns]))
    assert [line for line in expected if line not in text] == []
