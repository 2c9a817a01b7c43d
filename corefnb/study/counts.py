"""Counts for each experiment and corpus: committed for the public corpora, live for any other."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

import pandas as pd

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.scoring.report import Report
from corefnb.study import DATA, beyond, corpora, papers

FOLDER = DATA / "counts"
KEYS = ["corpus", "condition", "system", "document", "metric"]
NUMBERS = ["recall_num", "recall_den", "precision_num", "precision_den"]
STAND_INS = ("news-dryrun", "news-formal", "bio")
# Each experiment, and the corpora for which its counts are committed.
EXPERIMENTS: dict[str, tuple[Callable[..., Iterable[papers.Row]], tuple[str, ...]]] = {
    "1999": (papers.study_1999, STAND_INS),
    "2004": (papers.study_2004, STAND_INS),
    "readings": (papers.readings, ("news-dryrun",)),
    "sensitivity": (papers.sensitivity, ("gum-dev",)),
    "errors": (beyond.errors, STAND_INS),
    "methods": (beyond.every_method, ("gum-test", "ontogum-test", "litbank-test")),
    "ladder": (beyond.ladder, ("ontogum-test",)),
    "confidence": (beyond.confidence, ("ontogum-test",)),
    "gap": (beyond.gap, ("gap-test",)),
    "winobias": (beyond.winobias, ("winobias-test",)),
}


def compute(experiment: str, corpus: str, docs: Iterable[Document], **options: Any) -> pd.DataFrame:
    """No system is told the speakers. GAP's and WinoBias's thousands of rows are summed."""
    if experiment == "methods":
        options["scheme"] = "ontonotes" if corpus.startswith(("ontogum", "litbank")) else "gum"
    rows = [
        (
            corpus,
            condition,
            system,
            "all" if experiment in ("gap", "winobias") else doc.id,
            metric,
            *map(float, four),
        )
        for doc in docs
        for condition, system, metric, four in EXPERIMENTS[experiment][0](
            doc.without_speakers(), **options
        )
    ]
    return (
        pd.DataFrame(rows, columns=KEYS + NUMBERS)
        .groupby(KEYS, sort=False)
        .sum()
        .round(4)
        .reset_index()
    )


@cache
def committed(experiment: str) -> pd.DataFrame:
    return pd.read_csv(
        FOLDER / f"{experiment}.csv", dtype=dict.fromkeys(KEYS, str), keep_default_na=False
    )


class Counts:
    """One experiment's counts on one corpus."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table

    @cached_property
    def _groups(self) -> Any:
        return self.table.groupby(["condition", "system"], sort=False)

    def systems(self, condition: str) -> list[str]:
        return list(self.table.system[self.table.condition == condition].unique())

    def report(self, condition: str, system: str, average: str = "pooled") -> Report:
        rows = self._groups.get_group((condition, system))
        ids, names = list(rows.document.unique()), list(rows.metric.unique())
        grid = rows.set_index(["document", "metric"])[NUMBERS].reindex(
            pd.MultiIndex.from_product([ids, names]), fill_value=0
        )
        return Report(
            ids,
            grid.to_numpy(float).reshape(len(ids), len(names), 4),
            average=average,
            counted=names,
        )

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


@cache
def counts(experiment: str, corpus: str, **options: Any) -> Counts:
    """`corpus` is anything that `corpora.load` takes. Any option means computing afresh."""
    if corpus in EXPERIMENTS[experiment][1] and not options:
        table = committed(experiment)
        return Counts(table[table.corpus == corpus])
    docs = corpora.load(corpus)
    if unusable := [doc.id for doc in docs if not (doc.chains and doc.tokens)]:
        raise CorefError(f"{corpus}: document {unusable[0]} has no annotated text to score against")
    if len({doc.id for doc in docs}) < len(docs):
        raise CorefError(f"{corpus}: two documents have the same id")
    return Counts(compute(experiment, str(corpus), docs, **options))
