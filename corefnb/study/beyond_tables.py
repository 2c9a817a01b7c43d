"""Tables of the experiments that go beyond the papers."""

import pandas as pd

from corefnb.scoring.gap import gap_scores
from corefnb.scoring.report import MEASURES, Interval, Report, fractions
from corefnb.study import DATA
from corefnb.study.beyond import MODERN
from corefnb.study.counts import committed, counts
from corefnb.study.experiments import NUMBERS, TESTS
from corefnb.study.ladder import CHANGES
from corefnb.study.table import Table

MENTIONS = {
    "given": "the key's own mentions; singletons dropped",
    "head": "each method's own mentions, matched by head; singletons dropped",
    "exact": "each method's own mentions, matched exactly; singletons dropped",
    "singletons": "each method's own mentions, matched exactly; singletons kept",
}


def _caption(corpus: str, condition: str) -> str:
    return (
        f"CoNLL F1 on {corpus}; {MENTIONS[condition]}; pooled; gold tokens and sentences, no "
        "speakers."
    )


def _points(interval: Interval) -> dict[str, float]:
    return dict(zip(("ours", "low", "high"), (100 * value for value in interval), strict=True))


def methods(condition: str) -> Table:
    found = {corpus: counts("methods", corpus) for corpus in TESTS}
    columns = {
        corpus: {system: c.percent(condition, system, "conll") for system in c.systems(condition)}
        for corpus, c in found.items()
        if c.systems(condition)
    }
    return Table(pd.DataFrame(columns), _caption("each column's corpus", condition))


def report(corpus: str, condition: str, method: str) -> Report:
    """The counts behind one figure of `methods`."""
    return counts("methods", corpus).report(condition, method)


def by_genre(corpus: str, condition: str, systems: list[str]) -> Table:
    rows = {
        genre: {s: part.percent(condition, s, "conll") for s in systems}
        for genre, part in counts("methods", corpus).by_genre().items()
    }
    return Table(pd.DataFrame(rows).T, _caption(f"{corpus}, two documents a genre", condition))


def sweeps() -> dict[str, pd.DataFrame]:
    """HC-C and FC-B at each threshold, on gum-dev under the 2004 paper's MUC-6 protocol."""
    found = counts("sensitivity-2004", "gum-dev")
    return {
        name: pd.DataFrame(
            {
                m: {
                    float(t): found.percent(name, t, "bcub", m, average="document")
                    for t in found.systems(name)
                }
                for m in MEASURES
            }
        ).rename_axis("threshold")
        for name in ("HC-C", "FC-B")
    }


def ablation(year: int) -> pd.DataFrame:
    """What each term adds on gum-dev, under its own paper's protocol."""
    found = counts(f"sensitivity-{year}", "gum-dev")
    metric, average = ("muc", "pooled") if year == 1999 else ("bcub", "document")
    reports = {term: found.report("without", term, average) for term in found.systems("without")}
    full = reports.pop("nothing")
    return pd.DataFrame({t: _points(full.gain_over(r, metric)) for t, r in reports.items()}).T


def ladder() -> Table:
    """Each step's gain over the system that it changes."""
    found = counts("ladder", "ontogum-test")
    steps, rows = found.systems("exact"), {}
    for k, step in enumerate(steps):
        changed = CHANGES.get(step, steps[max(k - 1, 0)])
        now, before = (found.report("exact", s) for s in (step, changed))
        rows[step] = {"CoNLL F1": 100 * now.conll, **_points(now.gain_over(before))}
    return Table(pd.DataFrame(rows).T, _caption("ontogum-test", "exact"))


_ERRORS = "GUM's news without singletons and its biographies' innermost mentions, given; pooled."


def _errors(condition: str) -> pd.DataFrame:
    rows = pd.concat([committed("errors-muc"), committed("errors-duc")])
    return rows[rows.condition == condition]


def errors_by_type() -> Table:
    rows = _errors("type").groupby(["system", "metric"], sort=False)[NUMBERS].sum()
    shares = pd.DataFrame(100 * fractions(rows.to_numpy(float))[:, :2], rows.index, ["R", "P"])
    shares["P"] = shares.P.where(rows.precision_den > 0)
    kinds = {
        "name": "name",
        "nominal": "common noun",
        "pronoun": "he, she, it, they",
        "speech": "I, we, you",
    }
    frame = shares.unstack(sort=False).swaplevel(axis=1)[list(kinds)].rename(columns=kinds)
    caption = (
        "R: mentions with an antecedent that share a class with one. P: linked mentions that do. "
        f"A mention's kind is that of its guessed head, even if it is a whole clause. {_ERRORS}"
    )
    return Table(frame.rename_axis(index=None, columns=[None, None]), caption, 0)


def errors_by_cause() -> Table:
    rows = _errors("cause")
    frame = rows.pivot_table("recall_num", "metric", "system", "sum", sort=False).fillna(0)
    frame = (
        (100 * frame / frame.sum())
        .sort_values("fc-p", ascending=False)
        .rename_axis(index=None, columns=None)
    )
    return Table(frame, f"Percent of each method's missed links. {_ERRORS}", 0)


def gap() -> Table:
    table, rows = committed("gap"), {}
    for system in MODERN:
        own = table[table.system == system].set_index("metric")[NUMBERS]
        scores = gap_scores({gender: row.to_numpy(float) for gender, row in own.iterrows()})
        rows[system] = {
            name: 100 * (s["f1"] if isinstance(s, dict) else s) for name, s in scores.items()
        }
    frame = pd.DataFrame(rows).T.rename(columns={"ratio": "feminine as % of masculine"})
    return Table(
        frame,
        "F1 over name and pronoun pairs on gap-test; mentions found in the raw text; "
        "singletons do not count; pooled.",
    )


def winobias() -> Table:
    found = counts("winobias", "winobias-test")
    frame = pd.DataFrame()
    for kind in ("type 1", "type 2"):
        for side in ("pro", "anti"):
            frame[f"{kind}, {side}"] = {
                s: found.percent(f"{kind}, {side}", s, "accuracy") for s in MODERN
            }
        frame[f"{kind}, gap"] = frame[f"{kind}, pro"] - frame[f"{kind}, anti"]
    return Table(
        frame,
        "Percent of winobias-test sentences whose chain is exactly right; own mentions, "
        "matched by head; singletons dropped; pooled.",
    )


def trade_off() -> pd.DataFrame:
    found = counts("confidence", "ontogum-test")
    thresholds = found.table.condition[found.table.metric == "muc"].unique()
    rows = {
        float(t): {m: found.percent(t, "learned", "muc", m) for m in MEASURES} for t in thresholds
    }
    return pd.DataFrame(rows).T.rename_axis("threshold")


def calibration() -> Table:
    sums = (
        committed("confidence").query("metric == 'calibration'").groupby("condition")[NUMBERS].sum()
    )
    shares = {"claimed": sums.precision_num, "right": sums.recall_num}
    frame = pd.DataFrame(
        {
            "links": sums.recall_den.astype(int),
            **{k: 100 * v / sums.recall_den for k, v in shares.items()},
        }
    )
    caption = (
        "Links by probability on ontogum-test: mean probability and share right, in percent. "
        "Own mentions, matched by head; singletons dropped; pooled."
    )
    return Table(frame.sort_values("claimed").rename_axis(None), caption, 0)


def peers() -> Table:
    ours = (
        methods("exact")
        .frame["ontogum-test"][list(MODERN)]
        .to_frame("conll")
        .assign(source="this package")
    )
    frame = pd.concat([pd.read_csv(DATA / "peers.csv", index_col=0), ours]).rename(
        columns={"conll": "CoNLL F1"}
    )
    fairness = (
        " The measured systems ran as released, whereas ours were trained on OntoGUM's train split."
        " Their rows are recorded figures, which the reproduce command does not recompute."
    )
    return Table(frame, _caption("ontogum-test", "exact") + fairness)
