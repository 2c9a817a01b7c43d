"""From counts to scores, with their conventions and their uncertainty."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.formats import read
from corefnb.scoring.matching import aligned, paired
from corefnb.scoring.metrics import COUNTED, count

if TYPE_CHECKING:
    import pandas as pd

Documents = str | Path | Document | Iterable[Any]
METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions")
MEASURES = ("recall", "precision", "f1")
CHOICES = {
    "match": ("exact", "head", "min"),
    "singletons": ("keep", "drop"),
    "average": ("pooled", "document"),
}
RESAMPLES = 2000


class Interval(NamedTuple):
    """A value and its 95% bootstrap interval over documents."""

    value: float
    low: float
    high: float


def _divide(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return np.divide(top, bottom, out=np.zeros_like(top, float), where=bottom > 0)


def fractions(counts: np.ndarray) -> np.ndarray:
    """Recall, precision and F1 from four counts on the last axis. 0/0 is 0."""
    recall, precision = (_divide(counts[..., k], counts[..., k + 1]) for k in (0, 2))
    return np.stack([recall, precision, _divide(2 * recall * precision, recall + precision)], -1)


@lru_cache(maxsize=8)
def resamples(size: int) -> np.ndarray:
    """How often each document is drawn: once each in row 0, then in seeded bootstrap draws."""
    drawn = np.random.RandomState(0).randint(size, size=(RESAMPLES, size))  # a frozen stream
    return np.array([np.ones(size), *(np.bincount(row, minlength=size) for row in drawn)])


def interval(values: np.ndarray) -> Interval:
    """From a statistic computed under each row of `resamples`."""
    return Interval(float(values[0]), *map(float, np.percentile(values[1:], [2.5, 97.5])))


@dataclass(frozen=True, repr=False)
class Report:
    ids: Sequence[str]
    counts: np.ndarray  # documents by `counted` by four
    match: str = "exact"
    singletons: str = "keep"
    average: str = "pooled"
    notes: Sequence[str] = ()
    counted: Sequence[str] = COUNTED

    def _metric(self, counts: np.ndarray, name: str) -> np.ndarray:
        if name == "conll":
            return np.mean([self._metric(counts, part) for part in ("muc", "bcub", "ceafe")], 0)
        if name == "blanc":
            in_key = counts[..., -2:, 1:2] > 0  # a kind of link that the key lacks is left out
            return _divide((fractions(counts[..., -2:, :]) * in_key).sum(-2), in_key.sum(-2))
        if name not in self.counted:
            raise CorefError(
                f"there is no metric {name!r}; choose from {', '.join(METRICS)}, conll"
            )
        return fractions(counts[..., self.counted.index(name), :])

    def weighted(self, metric: str, weights: np.ndarray) -> np.ndarray:
        """Recall, precision and F1 under each row of document weights."""
        if self.average == "document":
            return weights @ self._metric(self.counts, metric) / weights.sum(1, keepdims=True)
        return self._metric(np.tensordot(weights, self.counts, 1), metric)

    def __getitem__(self, metric: str) -> dict[str, float]:
        values = self.weighted(metric, np.ones((1, len(self.ids))))[0]
        return dict(zip(MEASURES, values.tolist(), strict=True))

    @property
    def conll(self) -> float:
        return self["conll"]["f1"]

    def resampled(self, metric: str = "conll", measure: str = "f1") -> np.ndarray:
        return self.weighted(metric, resamples(len(self.ids)))[:, MEASURES.index(measure)]

    def interval(self, metric: str = "conll", measure: str = "f1") -> Interval:
        return interval(self.resampled(metric, measure))

    def gain_over(self, other: "Report", metric: str = "conll", measure: str = "f1") -> Interval:
        """This system minus another, on the same resampled documents."""
        if list(self.ids) != list(other.ids):
            raise CorefError("a paired comparison needs the same documents in the same order")
        return interval(self.resampled(metric, measure) - other.resampled(metric, measure))

    @property
    def conventions(self) -> str:
        how = "counts pooled over" if self.average == "pooled" else "scores averaged over"
        kept = "kept as in the files" if self.singletons == "keep" else "dropped"
        size = f"{len(self.ids)} document{'s' * (len(self.ids) != 1)}"
        return f"{self.match} matching; singletons {kept}; {how} {size}"

    def to_dict(self) -> dict[str, Any]:
        said = {name: getattr(self, name) for name in CHOICES} | {"documents": len(self.ids)}
        scores = {metric: self[metric] for metric in METRICS}
        return {**scores, "conll": self.conll, "conventions": said, "notes": list(self.notes)}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({metric: self[metric] for metric in METRICS}).T

    def __repr__(self) -> str:
        rows = table({metric: self[metric] for metric in METRICS})
        return "\n".join(
            [rows, f"{'conll':<29}{100 * self.conll:10.2f}", self.conventions, *self.notes]
        )


def table(scores: dict[str, dict[str, float]]) -> str:
    rows = [
        f"{name:<9}" + "".join(f"{100 * v:10.2f}" for v in row.values())
        for name, row in scores.items()
    ]
    return "\n".join([f"{'':<9}{'recall':>10}{'precision':>10}{'F1':>10}", *rows])


def documents(given: Documents) -> list[Document]:
    """Documents from a path, a document, a result, or any number of documents and results."""
    if isinstance(given, str | Path):
        return read(given, annotated=True)
    items: Any = [given] if isinstance(given, Document) or hasattr(given, "document") else given
    return [item if isinstance(item, Document) else item.document for item in items]


def score(
    key: Documents,
    response: Documents,
    match: str = "exact",
    singletons: str = "keep",
    average: str = "pooled",
) -> Report:
    """Score a response. The defaults are the reference scorer's conventions."""
    for name, value in zip(CHOICES, (match, singletons, average), strict=True):
        if value not in CHOICES[name]:
            raise CorefError(f"{name} must be {' or '.join(CHOICES[name])}, not {value!r}")
    pairs = list(paired(documents(key), documents(response)))
    counts = np.array([count(*aligned(*pair, match, singletons)) for pair in pairs])
    return Report(
        [doc.id for doc, _ in pairs], counts, match, singletons, average, _notes(pairs, match)
    )


def _notes(pairs: list[tuple[Document, Document]], match: str) -> list[str]:
    notes = []
    for side, docs in zip(("key", "response"), zip(*pairs, strict=True), strict=True):
        spans = [[span for chain in doc.chains for span in chain] for doc in docs]
        if repeats := sum(len(found) - len(set(found)) for found in spans):
            notes.append(
                f"The {side} repeats {repeats} span(s), handled as the reference scorer does."
            )
        if not any(spans):
            notes.append(f"The {side} has no mentions.")
    if match != "exact" and not all(key.parents for key, _ in pairs):
        notes.append("The key has no parse, so heads that it does not give were guessed from tags.")
    return notes
