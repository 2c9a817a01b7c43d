"""Each table of the two papers, with our figures beside the published ones."""

import pandas as pd

from corefnb.study import papers
from corefnb.study.counts import counts
from corefnb.study.table import Table, published

MEASURES = {"R": "recall", "P": "precision", "F": "f1"}
SYSTEMS_1999 = ("cardie-wagstaff", *papers.BASELINES)
PROTOCOL_1999 = (
    "MUC metric; base noun phrases found in the text, minimum-span matching; singletons do not "
    "count; pooled."
)
PROTOCOL_2004 = "B-cubed; the key's own mentions; singletons kept; averaged by document."
THEIRS = {
    "dryrun": "MUC-6 dry run",
    "formal": "MUC-6 formal evaluation",
    "biographies": "DUC biographies",
}
Cell = tuple[float, float]  # ours, published


def _beside(rows: dict[str, dict[str, Cell]], caption: str, digits: int = 1) -> Table:
    cells = {
        name: {
            (column, whose): value
            for column, pair in row.items()
            for whose, value in zip(("ours", "paper"), pair, strict=True)
        }
        for name, row in rows.items()
    }
    return Table(pd.DataFrame.from_dict(cells, "index"), caption, digits)


def _cell(experiment: str, corpus: str, role: str, *key: str) -> Cell:
    average = "pooled" if experiment == "1999" else "document"
    return counts(experiment, corpus).percent(*key, average=average), published(role, *key)


def table_4(dryrun: str, formal: str) -> Table:
    """1999's Table 4: F, official and adjusted, against the baselines."""
    rows = {
        system: {
            f"{name}, {kind}": _cell("1999", corpus, role, kind, system, "muc", "f1")
            for name, role, corpus in (("dry run", "dryrun", dryrun), ("formal", "formal", formal))
            for kind in ("official", "adjusted")
        }
        for system in SYSTEMS_1999
    }
    return _beside(rows, f"F at r = 4. Ours: {dryrun} and {formal}. Paper: MUC-6. {PROTOCOL_1999}")


def table_5(dryrun: str) -> Table:
    """1999's Table 5: the radius sweep."""
    rows = {
        f"r = {r}": {
            short: _cell("1999", dryrun, "dryrun", "official", f"r = {r}", "muc", m)
            for short, m in MEASURES.items()
        }
        for r in papers.RADII
    }
    return _beside(rows, f"Ours: {dryrun}. Paper: MUC-6 dry run. {PROTOCOL_1999}")


def sweep(table: Table) -> dict[str, pd.DataFrame]:
    """Table 5, arranged for plotting."""
    frame = table.frame.set_axis(pd.Index(papers.RADII, name="radius")).rename(
        columns={"R": "recall", "P": "precision"}
    )
    return {whose: frame.xs(whose, axis=1, level=1) for whose in ("ours", "paper")}


def table_6(formal: str) -> Table:
    """1999's Table 6. The other MUC-6 systems cannot be run, so they have no figure of ours."""
    ours = counts("1999", formal).report("official", "cardie-wagstaff")["muc"]
    rows = {
        system: {
            short: (
                100 * ours[m] if system == "cardie-wagstaff" else float("nan"),
                published("formal", "published systems", system, "muc", m),
            )
            for short, m in MEASURES.items()
        }
        for system in ("cardie-wagstaff", "RESOLVE", "Best MUC-6", "Worst MUC-6")
    }
    return _beside(rows, f"Ours: {formal}. Paper: MUC-6 formal evaluation. {PROTOCOL_1999}", 0)


def live_1999(corpus: str, radius: float) -> Table:
    found = counts("1999", corpus, radius=radius)
    rows = {
        system: {
            short: found.percent("official", system, "muc", m) for short, m in MEASURES.items()
        }
        | {"adjusted F": found.percent("adjusted", system, "muc")}
        for system in SYSTEMS_1999
    }
    return Table(
        pd.DataFrame(rows).T, f"Corpus: {_named(corpus)}, at r = {radius}. {PROTOCOL_1999}"
    )


def _named(corpus: str) -> str:
    return "the ten samples (model-labelled)" if corpus == "samples" else corpus


def table_2004(condition: str, corpus: str, role: str = "") -> Table:
    """2004's Table 2 (`all`), 3 (`corrected`) or 4 (`pronouns`), beside the paper's `role`."""
    found = counts("2004", corpus)
    if not found.systems(condition):
        lacks = "entity types" if condition == "corrected" else "pronouns"
        return Table(pd.DataFrame(), f"No table: {corpus} has no {lacks}.")
    columns = {short: ("bcub", MEASURES[short]) for short in "PRF"}
    columns |= {"accuracy": ("accuracy", "recall")} if condition == "pronouns" else {}
    rows = {
        system: {
            short: _cell("2004", corpus, role, condition, system, *key)
            for short, key in columns.items()
        }
        for system in papers.SYSTEMS
    }
    caption = (
        f"Ours: {_named(corpus)}. " + (f"Paper: {THEIRS[role]}. " if role else "") + PROTOCOL_2004
    )
    if condition == "pronouns":
        pronouns = found.report(condition, "BL1").counts[:, 1, 1].sum()
        caption += f" {pronouns:.0f} pronouns, with their immediate antecedents."
    table = _beside(rows, caption, 0)
    return table if role else Table(table.frame.xs("ours", axis=1, level=1), caption, 0)


def readings(algorithm: str) -> Table:
    """Each reading of an algorithm beside the paper's dry-run rows of Tables 2 and 4.

    `misfit` is the mean absolute difference from the paper, over every figure in those rows.
    """
    found, rows = counts("readings", "news-dryrun"), {}
    columns = {short: ("all", "bcub", MEASURES[short]) for short in "PRF"}
    columns |= {f"pronoun {short}": ("pronouns", "bcub", MEASURES[short]) for short in "PRF"}
    columns["accuracy"] = ("pronouns", "accuracy", "recall")
    for name in found.systems("all"):
        system, reading = name.split(": ")
        if system.startswith(algorithm):
            rows["paper", system] = [
                published("dryrun", c, system, *m) for c, *m in columns.values()
            ]
            rows[reading, system] = [
                found.percent(c, name, m, w, average="document") for c, m, w in columns.values()
            ]
    frame = pd.DataFrame(rows, list(columns)).T
    frame = frame.loc[list(dict.fromkeys(reading for reading, _ in rows))]
    apart = frame.sub(frame.loc["paper"], level=1).abs().mean(axis=1)
    frame["misfit"] = apart.groupby(level=0).transform("mean").where(lambda misfit: misfit > 0)
    return Table(frame, f"Ours: news-dryrun. Paper: MUC-6 dry run. {PROTOCOL_2004}", 0)
