"""Counts for each experiment and corpus: committed for the public corpora, live for any other."""

from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from corefnb.errors import CorefError
from corefnb.scoring.report import Report
from corefnb.study import DATA
from corefnb.study.experiments import EXPERIMENTS, KEYS, LITBANK, NUMBERS, compute
from corefnb.study.subsets import GUM, genre, load, subsets

FOLDER = DATA / "counts"


@cache
def committed(experiment: str) -> pd.DataFrame:
    return pd.read_csv(
        FOLDER / f"{experiment}.csv", dtype=dict.fromkeys(KEYS, str), keep_default_na=False
    )


class CountTable:
    """One experiment's counts on one corpus."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table

    @cached_property
    def _columns(self) -> tuple[Any, ...]:
        groups = self.table.groupby(["condition", "system"]).indices
        return groups, *(self.table[key].to_numpy() for key in ("document", "metric", NUMBERS))

    @property
    def documents(self) -> int:
        return int(self.table.document.nunique())

    def systems(self, condition: str) -> list[str]:
        return list(self.table.system[self.table.condition == condition].unique())

    def by_genre(self) -> dict[str, "CountTable"]:
        """For GUM and OntoGUM."""
        parts = self.table.groupby(self.table.document.map(genre))
        return {str(name): CountTable(part) for name, part in parts}

    def report(self, condition: str, system: str, average: str = "pooled") -> Report:
        groups, documents, metrics, numbers = self._columns
        rows = groups[condition, system]
        ids, row = np.unique(documents[rows], return_inverse=True)
        names, column = np.unique(metrics[rows], return_inverse=True)
        grid = np.zeros((len(ids), len(names), len(NUMBERS)))
        grid[row, column] = numbers[rows]
        return Report(ids.tolist(), grid, average=average, counted=names.tolist())

    def total(self, condition: str, system: str, metric: str) -> np.ndarray:
        """The four counts, summed over documents."""
        groups, _, metrics, numbers = self._columns
        rows = groups[condition, system]
        return numbers[rows[metrics[rows] == metric]].sum(0)

    def percent(
        self,
        condition: str,
        system: str,
        metric: str,
        measure: str = "f1",
        *,
        average: str = "pooled",
    ) -> float:
        return 100 * self.report(condition, system, average)[metric][measure]


def _stored(experiment: str, corpus: str) -> pd.DataFrame | None:
    """The committed rows of a corpus, of the whole of LitBank, or of a subset of GUM."""
    stored = set(EXPERIMENTS[experiment].corpora)
    if stored.issuperset(parts := LITBANK if corpus == "litbank" else [corpus]):
        table = committed(experiment)
        return table[table.corpus.isin(parts)]
    if corpus in subsets() and stored.intersection(GUM):
        table = committed(experiment)
        table = table[table.corpus.isin(GUM) & table.document.isin(subsets()[corpus])]
        return table if table.document.nunique() == len(subsets()[corpus]) else None
    return None


@cache
def counts(experiment: str, corpus: str, **options: Any) -> CountTable:
    """`corpus` is anything that `subsets.load` takes. Any option means computing afresh."""
    if not options and (table := _stored(experiment, corpus)) is not None:
        return CountTable(table)
    docs = load(corpus)
    if unusable := [doc.id for doc in docs if not (doc.chains and doc.tokens)]:
        raise CorefError(f"{corpus}: document {unusable[0]} has no annotated text to score against")
    if len({doc.id for doc in docs}) < len(docs):
        raise CorefError(f"{corpus}: two documents have the same id")
    return CountTable(compute(experiment, str(corpus), docs, **options))
