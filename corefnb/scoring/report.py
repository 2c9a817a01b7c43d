"""From counts to scores, with their conventions and their uncertainty."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.scoring import corefud
from corefnb.scoring.gap import gap_counts, is_gap
from corefnb.scoring.matching import aligned, is_corefud
from corefnb.scoring.metrics import COUNTED, MEASURES, count, divide, fractions
from corefnb.scoring.notes import Notes
from corefnb.scoring.pairing import paired, within

if TYPE_CHECKING:
    import pandas as pd

Documents = Document | Iterable[Any]  # of documents, or of results
METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions")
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
    """Scores, with the counts of each document behind them.

    `report["muc"]` gives a metric's recall, precision and F1.

    >>> from corefnb import sample
    >>> key = [sample("news_merger"), sample("bio_composer")]
    >>> score(key, key)["muc"]
    {'recall': 1.0, 'precision': 1.0, 'f1': 1.0}
    """

    ids: Sequence[str]
    counts: np.ndarray  # documents by `counted` by four
    match: str = "exact"
    singletons: str = "keep"
    average: str = "pooled"
    notes: Sequence[str] = ()
    counted: Sequence[str] = COUNTED
    as_corefud: bool = False  # where the two official scorers differ
    metrics: ClassVar[Sequence[str]] = (*METRICS, "conll")

    def _counts(self, metric: str) -> np.ndarray:
        """Documents by kinds by four. Only BLANC counts two kinds: links and non-links."""
        if metric == "blanc" and "links" in self.counted:
            return self.counts[:, [self.counted.index(kind) for kind in ("links", "non-links")]]
        if metric not in self.counted:
            names = ", ".join(self.metrics)
            raise CorefError(f"there is no metric {metric!r}; choose from {names}")
        return self.counts[:, [self.counted.index(metric)]]

    def _scores(self, counts: np.ndarray) -> np.ndarray:
        """The mean over the kinds that the key has or, for CorefUD, that either side has."""
        if counts.shape[-2] == 1:
            return fractions(counts[..., 0, :])
        present = counts.any(-1, keepdims=True) if self.as_corefud else counts[..., 1:2] > 0
        return divide((fractions(counts) * present).sum(-2), present.sum(-2))

    def weighted(self, metric: str, weights: np.ndarray) -> np.ndarray:
        """Recall, precision and F1 of a `metric`, under each row of document `weights`.

        >>> Report(["a"], np.array([[[1, 2, 1, 2]]]), counted=["muc"]).weighted("muc", np.eye(1))
        array([[0.5, 0.5, 0.5]])
        """
        if metric == "conll" and metric in self.metrics:
            return np.mean([self.weighted(part, weights) for part in ("muc", "bcub", "ceafe")], 0)
        counts = self._counts(metric)
        if self.average == "pooled":
            return self._scores(np.tensordot(weights, counts, 1))
        weights = weights * counts.any((1, 2))  # where neither side has anything, nothing is wrong
        return divide(weights @ self._scores(counts), weights.sum(1, keepdims=True))

    def __getitem__(self, metric: str) -> dict[str, float]:
        values = self.weighted(metric, np.ones((1, len(self.ids))))[0]
        return dict(zip(MEASURES, values.tolist(), strict=True))

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B-cubed and CEAF-e."""
        return self["conll"]["f1"]

    def resampled(self, metric: str = "conll", measure: str = "f1") -> np.ndarray:
        """A `metric`'s `measure` on all the documents, and then on each resample of them.

        >>> from corefnb import sample
        >>> score(sample("news_merger"), sample("news_merger")).resampled().shape
        (2001,)
        """
        return self.weighted(metric, resamples(len(self.ids)))[:, MEASURES.index(measure)]

    def interval(self, metric: str = "conll", measure: str = "f1") -> Interval:
        """A score with its 95% bootstrap interval over documents.

        Args:
            metric: Such as `muc`, `bcub` or `conll`.
            measure: `recall`, `precision` or `f1`.

        >>> from corefnb import sample
        >>> score(sample("news_merger"), sample("news_merger")).interval("muc")
        Interval(value=1.0, low=1.0, high=1.0)
        """
        return interval(self.resampled(metric, measure))

    def gain_over(self, other: "Report", metric: str = "conll", measure: str = "f1") -> Interval:
        """This system minus another, on the same resampled documents.

        Args:
            other: The other system's report on the same key.
            metric: Such as `muc`, `bcub` or `conll`.
            measure: `recall`, `precision` or `f1`.

        >>> from corefnb import sample
        >>> key = sample("news_merger")
        >>> score(key, key).gain_over(score(key, key.with_chains([]))).value
        1.0
        """
        if not isinstance(other, Report):
            raise CorefError(f"expected a report from score, not {type(other).__name__}")
        if list(self.ids) != list(other.ids):
            raise CorefError("a paired comparison needs the same documents in the same order")
        return interval(self.resampled(metric, measure) - other.resampled(metric, measure))

    @property
    def conventions(self) -> str:
        """How mentions were matched and documents added up, in words."""
        how = "counts pooled over" if self.average == "pooled" else "scores averaged over"
        kept = "kept as in the files" if self.singletons == "keep" else "dropped"
        size = f"{len(self.ids)} document{'s' * (len(self.ids) != 1)}"
        return f"{self.match} matching; singletons {kept}; {how} {size}"

    def _rows(self) -> dict[str, dict[str, float]]:
        return {metric: self[metric] for metric in self.metrics if metric != "conll"}

    def to_dict(self) -> dict[str, Any]:
        """What `corefnb score --format json` prints.

        >>> from corefnb import sample
        >>> score(sample("news_merger"), sample("news_merger")).to_dict()["conll"]
        1.0
        """
        said = {name: getattr(self, name) for name in CHOICES} | {"documents": len(self.ids)}
        return {**self._rows(), "conll": self.conll, "conventions": said, "notes": list(self.notes)}

    def to_frame(self) -> "pd.DataFrame":
        """A table with one row a metric.

        >>> from corefnb import sample
        >>> list(score(sample("news_merger"), sample("news_merger")).to_frame())
        ['recall', 'precision', 'f1']
        """
        import pandas as pd

        return pd.DataFrame(self._rows()).T

    def _summary(self) -> str:
        return f"{'conll':<29}{100 * self.conll:10.2f}"

    def __repr__(self) -> str:
        head = f"{'':<9}{'recall':>10}{'precision':>10}{'F1':>10}"
        rows = [
            f"{name:<9}" + "".join(f"{100 * value:10.2f}" for value in row.values())
            for name, row in self._rows().items()
        ]
        return "\n".join([head, *rows, self._summary(), self.conventions, *self.notes])


class GapReport(Report):
    """GAP's own measure, in place of the metrics for chains."""

    metrics = ("overall", "masculine", "feminine")

    @property
    def ratio(self) -> float:
        """Feminine F1 over masculine F1."""
        masculine = self["masculine"]["f1"]
        return self["feminine"]["f1"] / masculine if masculine else 0.0

    @property
    def conventions(self) -> str:
        return (
            "GAP's name and pronoun pairs, pooled; "
            "a name matches a mention within it or headed by it"
        )

    def to_dict(self) -> dict[str, Any]:
        return {**self._rows(), "ratio": self.ratio, "conventions": self.conventions}

    def _summary(self) -> str:
        return f"feminine / masculine F1: {self.ratio:.2f}"


def _documents(given: Documents) -> Iterator[Document]:
    items = [given] if isinstance(given, Document) else given
    return (item if isinstance(item, Document) else item.document for item in items)


def score(
    key: Documents,
    response: Documents | None = None,
    match: str = "exact",
    singletons: str = "keep",
    average: str = "pooled",
) -> Report:
    """Score a response, a document at a time. The defaults are the reference scorer's conventions.

    With no `response`, each of the key's documents must hold a prediction too.
    """
    for name, value in zip(CHOICES, (match, singletons, average), strict=True):
        if value not in CHOICES[name]:
            raise CorefError(f"{name} must be {' or '.join(CHOICES[name])}, not {value!r}")
    keys = _documents(key)
    pairs = within(keys) if response is None else paired(keys, _documents(response))
    ids, counts, notes, kinds = [], [], Notes(match), set()
    for gold, answer in pairs:
        kinds.add(gap := is_gap(gold))
        if len(kinds) > 1:
            raise CorefError(f"document {gold.id}: the key mixes GAP's rows with other documents")
        ids.append(gold.id)
        if gap:
            masculine, feminine = gap_counts([gold], [replace(answer, id=gold.id)]).values()
            counts.append(np.array([masculine + feminine, masculine, feminine]))
        else:
            counter = corefud.count if is_corefud(gold, match) else count
            counts.append(counter(*aligned(gold, answer, match, singletons)))
            notes.add(gold, answer)
    if True in kinds:
        return GapReport(ids, np.array(counts), counted=GapReport.metrics)
    return Report(
        ids, np.array(counts), match, singletons, average, list(notes), COUNTED, notes.as_corefud
    )
