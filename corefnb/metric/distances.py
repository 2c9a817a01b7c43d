"""A metric is a table of weighted terms. `distances` applies one to every pair of mentions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf, isfinite, isinf, nan
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from corefnb.errors import CorefError
from corefnb.mention import Mentions, Side
from corefnb.metric import terms

if TYPE_CHECKING:
    import pandas as pd

MAX_MENTIONS = 5_000


class Term(NamedTuple):
    weight: float | Literal["r"]  # "r" is the radius
    function: Callable[[Side, Side], terms.Values]


Metric = Mapping[str, Term]

CARDIE_WAGSTAFF = {
    "words": Term(10, terms.wild_words),
    "head noun": Term(1, terms.wild_head_noun),
    "position": Term(5, terms.position),
    "pronoun": Term("r", terms.pronoun),
    "article": Term("r", terms.article),
    "substring": Term(-inf, terms.substring),
    "appositive": Term(-inf, terms.appositive),
    "number": Term(inf, terms.number),
    "proper name": Term(inf, terms.proper_name),
    "semantic class": Term(inf, terms.semantic_class),
    "gender": Term(inf, terms.gender),
    "animacy": Term(inf, terms.animacy),
}
ANGHELUTA = {
    "words": Term(10, terms.words),
    "head noun": Term(1, terms.head_noun),
    "position": Term(5, terms.position),
    "pronoun": Term(5, terms.one_pronoun),
    "article": Term(5, terms.article),
    "substring": Term(-inf, terms.substring),
    "appositive": Term(-inf, terms.appositive),
    "number": Term(inf, terms.number),
    "proper name": Term(inf, terms.proper_name),
    "gender": Term(inf, terms.gender),
    "semantic class": Term(inf, terms.semantic_class),
    "left alone": Term(inf, terms.left_alone),  # not in Table 1: the end of section 3.4
}


class Row(NamedTuple):
    term: str
    value: float
    weight: float
    distance: float


def explanation(rows: list[Row]) -> "pd.DataFrame":
    import pandas as pd

    table = pd.DataFrame(rows).set_index("term").rename_axis(None).round(3)
    return table.astype({"value": object, "weight": object}).fillna("")


@dataclass(frozen=True, repr=False)
class Distances:
    """A symmetric matrix, with what it was computed from."""

    mentions: Mentions
    matrix: np.ndarray
    metric: Metric
    radius: float

    def weight(self, term: str) -> float:
        weight = self.metric[term].weight
        return self.radius if weight == "r" else weight

    def rows(self, i: int, j: int) -> list[Row]:
        a, b = (Side(self.mentions, np.array([k])) for k in sorted((i, j)))
        rows = []
        for name, term in self.metric.items():
            value, weight = float(np.ravel(term.function(a, b))[0]), self.weight(name)
            rows.append(Row(name, value, weight, weight * value if value else 0))
        return [*rows, Row("total", nan, nan, self.matrix[i, j])]

    def explain(self, i: int, j: int) -> "pd.DataFrame":
        """The distance between mentions i and j, term by term."""
        return explanation(self.rows(i, j))


def check_size(count: int) -> None:
    if count > MAX_MENTIONS:
        raise CorefError(
            f"too long for the papers' methods, which compare every pair of mentions and take at "
            f"most {MAX_MENTIONS:,}; the default method, learned, has no such limit"
        )


def distances(mentions: Mentions, metric: Metric = CARDIE_WAGSTAFF, radius: float = 4) -> Distances:
    """Sum the weighted terms for every pair. Infinity beats minus infinity (section 3.2)."""
    check_size(n := len(mentions))
    if not (isfinite(radius) and radius >= 0):
        raise CorefError(f"the radius must be a number from 0 upwards, not {radius}")
    result = Distances(mentions, np.zeros((n, n)), metric, radius)
    if n > 1:
        a, b = Side(mentions, np.arange(n)[:, None]), Side(mentions, np.arange(n)[None, :])
        upper = np.triu(_weighted_sum(result, a, b), 1)
        np.add(upper, upper.T, out=result.matrix)
    return result


def _weighted_sum(d: Distances, a: Side, b: Side) -> np.ndarray:
    total = np.zeros_like(d.matrix)
    masks = {-inf: np.zeros_like(total, bool), inf: np.zeros_like(total, bool)}
    for name, term in d.metric.items():
        if isinf(weight := d.weight(name)):
            masks[weight] |= term.function(a, b) > 0  # a mask, because 0 * inf is not 0
        else:
            total += weight * term.function(a, b)
    for weight, mask in masks.items():
        total[mask] = weight
    return total
