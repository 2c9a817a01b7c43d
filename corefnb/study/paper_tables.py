"""Each table of the two papers, with our figures beside the published ones."""

from collections.abc import Hashable, Mapping

import pandas as pd

from corefnb.study import paper_1999, paper_2004
from corefnb.study.counts import CountTable, counts
from corefnb.study.experiments import is_public
from corefnb.study.subsets import ROLES
from corefnb.study.table import Table, published

MEASURES = {"R": "recall", "P": "precision", "F": "f1"}
SYSTEMS_1999 = ("cardie-wagstaff", *paper_1999.BASELINES)
PROTOCOL_1999 = (
    "MUC metric; base noun phrases found in the text, minimum-span matching; singletons do not "
    "count; pooled."
)
SCORING_2004 = "B-cubed; the key's own mentions; any singletons count; averaged by document."
THEIRS = {
    "dryrun": "MUC-6 dry run",
    "formal": "MUC-6 formal evaluation",
    "biographies": "DUC biographies",
}
PROTOCOLS = {"dryrun": "muc", "formal": "muc", "biographies": "duc", "": "every"}
_KEPT = {"muc": "singleton chains dropped", "duc": "innermost mentions", "every": "every mention"}
_SHORT = dict(zip(ROLES, ("dry run", "formal", "biographies"), strict=True))
Cell = tuple[float, float]  # ours, published


def _beside(rows: Mapping[Hashable, dict[str, Cell]], caption: str, digits: int = 1) -> Table:
    cells = {
        name: {
            (column, whose): value
            for column, pair in row.items()
            for whose, value in zip(("ours", "paper"), pair, strict=True)
        }
        for name, row in rows.items()
    }
    return Table(pd.DataFrame.from_dict(cells, "index"), caption, digits)


def _named(corpus: str) -> str:
    return "the ten samples (model-labelled)" if corpus == "samples" else corpus


def _cell_1999(corpus: str, role: str, condition: str, system: str, measure: str = "f1") -> Cell:
    key = (condition, system, "muc", measure)
    return counts("1999", corpus).percent(*key), published(role, *key)


def table_4(dryrun: str, formal: str) -> Table:
    """1999's Table 4: F, official and adjusted, against the baselines."""
    rows: dict[Hashable, dict[str, Cell]] = {
        (_SHORT[role], system): {
            kind: _cell_1999(corpus, role, kind, system) for kind in ("official", "adjusted")
        }
        for role, corpus in (("dryrun", dryrun), ("formal", formal))
        for system in SYSTEMS_1999
    }
    return _beside(rows, f"F at r = 4. Ours: {dryrun} and {formal}. Paper: MUC-6. {PROTOCOL_1999}")


def table_5(dryrun: str) -> Table:
    """1999's Table 5: the radius sweep."""
    rows: dict[Hashable, dict[str, Cell]] = {
        f"r = {r}": {
            short: _cell_1999(dryrun, "dryrun", "official", f"r = {r}", m)
            for short, m in MEASURES.items()
        }
        for r in paper_1999.RADII
    }
    return _beside(rows, f"Ours: {dryrun}. Paper: MUC-6 dry run. {PROTOCOL_1999}")


def sweep(table: Table) -> dict[str, pd.DataFrame]:
    """Table 5, arranged for plotting."""
    frame = table.frame.set_axis(pd.Index(paper_1999.RADII, name="radius")).rename(
        columns={"R": "recall", "P": "precision"}
    )
    return {whose: frame.xs(whose, axis=1, level=1) for whose in ("ours", "paper")}


def table_6(formal: str) -> Table:
    """1999's Table 6. The other MUC-6 systems cannot be run, so they have no figure of ours."""
    ours = counts("1999", formal).report("official", "cardie-wagstaff")["muc"]
    rows: dict[Hashable, dict[str, Cell]] = {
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


def readings_1999(*corpora: str) -> Table:
    """The 1999 system and head match, under other readings and with the key's own knowledge."""
    columns = {
        corpus: {
            system: found.percent("official", system, "muc")
            for system in found.systems("official")
            if not system.startswith(("r = ", "one-class", "any-word"))
        }
        for corpus, found in ((corpus, counts("1999", corpus)) for corpus in corpora)
    }
    return Table(pd.DataFrame(columns), f"F at r = 4 on each column's corpus. {PROTOCOL_1999}")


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


def counts_2004(corpus: str, role: str = "") -> CountTable:
    """A corpus in the place of one of the paper's, or with every mention if it has no role."""
    return counts(f"2004-{PROTOCOLS[role]}", corpus)


def _described(corpus: str, role: str) -> str:
    return f"{_named(corpus)}, {_KEPT[PROTOCOLS[role]] if is_public(corpus) else 'as annotated'}"


def _all_described(corpora: tuple[str, ...]) -> str:
    return "; ".join(map(_described, corpora, ROLES))


def table_2004(condition: str, corpus: str, role: str = "") -> Table:
    """2004's Table 2 (`all`), 3 (`corrected`) or 4 (`pronouns`), beside the paper's `role`."""
    found = counts_2004(corpus, role)
    if not found.systems(condition):
        lacks = "entity types" if condition == "corrected" else "pronouns"
        return Table(pd.DataFrame(), f"No table: {corpus} has no {lacks}.")
    columns = {short: ("bcub", MEASURES[short]) for short in "PRF"}
    columns |= {"accuracy": ("accuracy", "recall")} if condition == "pronouns" else {}
    rows: dict[Hashable, dict[str, Cell]] = {
        system: {
            short: (
                found.percent(condition, system, *key, average="document"),
                published(role, condition, system, *key),
            )
            for short, key in columns.items()
        }
        for system in paper_2004.SYSTEMS
    }
    caption = f"Ours: {_described(corpus, role)}. "
    caption += (f"Paper: {THEIRS[role]}. " if role else "") + SCORING_2004
    if condition == "pronouns":
        pronouns = found.total(condition, "BL1", "accuracy")[1]
        caption += f" {pronouns:.0f} pronouns, with their immediate antecedents."
    table = _beside(rows, caption, 0)
    return table if role else Table(table.ours, caption, 0)


def _both_protocols(figures: dict[str, tuple[str, str]], corpora: tuple[str, ...]) -> Table:
    rows = {}
    for name, key in figures.items():
        for role, corpus in zip(ROLES, corpora, strict=True):
            ours = (counts_2004(corpus), counts_2004(corpus, role))
            rows[name, _SHORT[role]] = [
                *(found.percent("all", *key, average="document") for found in ours),
                published(role, "all", *key),
            ]
    frame = pd.DataFrame(rows, ["every mention", "paper's mentions", "published"]).T
    scoring = SCORING_2004.replace("B-cubed", "B-cubed, unless a row says MUC")
    return Table(frame, f"The paper's mentions: {_all_described(corpora)}. {scoring}", 0)


def baseline_check(dryrun: str, formal: str, biographies: str) -> Table:
    """Baselines have nothing to tune, so they test the protocol."""
    figures = {"BL1, F": ("BL1", "bcub"), "BL2, MUC F": ("BL2", "muc")}
    return _both_protocols(figures, (dryrun, formal, biographies))


def two_protocols(dryrun: str, formal: str, biographies: str) -> Table:
    """What the choice of mentions does to the paper's main result."""
    figures = {f"{system}, F": (system, "bcub") for system in ("BL1", "FC-P", "HC-V")}
    return _both_protocols(figures, (dryrun, formal, biographies))


def diagnostics(dryrun: str, formal: str, biographies: str) -> Table:
    """The figures with which the 2004 paper describes its corpora."""
    corpora = (dryrun, formal, biographies)
    labels = {
        "wrong class": "wrong class, % of mentions",
        "pronouns": "pronouns a document",
        "acronyms": "acronyms, % of mentions",
        "quoted speech": "quoted speech, % of sentences",
    }

    def cell(figure: str, role: str, corpus: str) -> Cell:
        count, total, _, _ = counts_2004(corpus, role).total("diagnostics", "corpus", figure)
        scale, measure = (1, "per document") if figure == "pronouns" else (100, "share")
        ours = scale * count / total if total else float("nan")
        return ours, published(role, "diagnostics", "corpus", figure, measure)

    rows: dict[Hashable, dict[str, Cell]] = {
        label: {_SHORT[r]: cell(figure, r, c) for r, c in zip(ROLES, corpora, strict=True)}
        for figure, label in labels.items()
    }
    return _beside(rows, f"Ours: {_all_described(corpora)}; the key's own mentions; pooled.")


def readings(algorithm: str, corpus: str = "news-dryrun", role: str = "dryrun") -> Table:
    """Each reading of an algorithm beside the paper's rows of Tables 2 and 4.

    `misfit` is the mean absolute difference from the paper, over every figure in those rows.
    """
    found, rows = counts(f"readings-{PROTOCOLS[role]}", corpus), {}
    columns = {short: ("all", "bcub", MEASURES[short]) for short in "PRF"}
    columns |= {f"pronoun {short}": ("pronouns", "bcub", MEASURES[short]) for short in "PRF"}
    columns["accuracy"] = ("pronouns", "accuracy", "recall")
    for name in found.systems("all"):
        system, reading = name.split(": ")
        if system.startswith(algorithm):
            rows["paper", system] = [published(role, c, system, *m) for c, *m in columns.values()]
            rows[reading, system] = [
                found.percent(c, name, m, w, average="document") for c, m, w in columns.values()
            ]
    frame = pd.DataFrame(rows, list(columns)).T
    frame = frame.loc[list(dict.fromkeys(reading for reading, _ in rows))]
    apart = frame.sub(frame.loc["paper"], level=1).abs().mean(axis=1)
    frame["misfit"] = apart.groupby(level=0).transform("mean").where(lambda misfit: misfit > 0)
    caption = f"Ours: {_described(corpus, role)}. Paper: {THEIRS[role]}. {SCORING_2004}"
    return Table(frame, caption, 0)


def misfits() -> Table:
    """How far each reading lies from the paper: on the dry run, which chooses, and elsewhere."""
    places = {
        "dry run": ("news-dryrun", "dryrun"),
        "formal": ("news-formal", "formal"),
        "bio": ("bio", "biographies"),
        "mixed": ("gum-dev", "biographies"),
    }
    parts = {
        algorithm: pd.DataFrame(
            {
                name: readings(algorithm, *place).frame.misfit.dropna().groupby(level=0).mean()
                for name, place in places.items()
            }
        ).sort_values("dry run")
        for algorithm in ("HC-C", "FC-B", "HC-V")
    }
    caption = (
        "Mean points of difference from the paper's Tables 2 and 4, each stand-in with its paper's "
        f"mentions. Mixed: gum-dev's fifteen genres, in the place of DUC. {SCORING_2004}"
    )
    return Table(pd.concat(parts), caption)
