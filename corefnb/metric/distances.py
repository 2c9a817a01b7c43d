"""A metric is a table of weighted terms. `distances` applies one to every pair of mentions."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, isinf, nan
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from corefnb.errors import CorefError, check_number
from corefnb.mention import Mention, Mentions
from corefnb.metric import terms
from corefnb.term import Metric, Term, TermTable, check_metric, evaluate

if TYPE_CHECKING:
    import pandas as pd

MAX_MENTIONS = 5_000

CARDIE_WAGSTAFF = TermTable({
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
})  # fmt: skip
"""Cardie and Wagstaff's Table 2, as a `TermTable`."""

ANGHELUTA = TermTable({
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
})  # fmt: skip
"""Angheluta et al.'s Table 1, as a `TermTable`."""


class Contribution(NamedTuple):
    """What one term adds to the distance between two mentions."""

    term: str
    value: float
    weight: float
    distance: float


def explanation(rows: list[Contribution]) -> "pd.DataFrame":
    import pandas as pd

    table = pd.DataFrame(rows).set_index("term").rename_axis(None).round(3)
    return table.astype({"value": object, "weight": object}).fillna("")


@dataclass(frozen=True, repr=False)
class Distances:
    """A symmetric matrix, with what it was computed from."""

    mentions: Mentions[Mention]
    matrix: np.ndarray
    metric: Metric
    radius: float

    def weight(self, term: str) -> float:
        """The named term's weight as a number, with the radius for `"r"`."""
        weight = self.metric[term].weight
        return self.radius if weight == "r" else weight

    def rows(self, i: int, j: int) -> list[Contribution]:
        """What each term adds to the distance between mentions i and j, and then the total."""
        count = len(self.mentions)
        if not all(isinstance(k, int | np.integer) and -count <= k < count for k in (i, j)):
            raise CorefError(f"give two mentions by index, from 0 to {count - 1}")
        pair, rows = np.sort(np.array([i, j]) % count), []
        for name, term in self.metric.items():
            value = float(evaluate(name, term.function, self.mentions, pair)[0, -1])
            weight = self.weight(name)
            rows.append(Contribution(name, value, weight, weight * value if value else 0))
        return [*rows, Contribution("total", nan, nan, self.matrix[i, j])]

    def explain(self, i: int, j: int) -> "pd.DataFrame":
        """The distance between mentions i and j, term by term."""
        return explanation(self.rows(i, j))


def distances(
    mentions: Iterable[Mention], metric: Metric = CARDIE_WAGSTAFF, radius: float = 4
) -> Distances:
    """Sum the weighted terms for every pair. Infinity beats minus infinity (section 3.2).

    Args:
        mentions: From `extract_mentions`; at most 5,000.
        metric: `CARDIE_WAGSTAFF`, `ANGHELUTA`, or any dictionary from names to terms.
        radius: How close two mentions must be for `greedy` to link them, and the weight `"r"`.

    >>> from corefnb import extract_mentions
    >>> d = distances(extract_mentions("The chairman spoke with Ms. White yesterday. He left."))
    >>> d.matrix[0].tolist()
    [0.0, 13.5, 5.0]
    >>> d.explain(0, 1).distance[["words", "head noun", "position"]].tolist()
    [10.0, 1.0, 2.5]
    """
    mentions = _checked_mentions(mentions)
    check_metric(metric)
    check_number("the radius", radius)
    check_size(n := len(mentions))
    result = Distances(mentions, np.zeros((n, n)), metric, radius)
    if n > 1:
        upper = np.triu(_weighted_sum(result), 1)
        np.add(upper, upper.T, out=result.matrix)
    return result


def _weighted_sum(d: Distances) -> np.ndarray:
    total = np.zeros_like(d.matrix)
    masks = {-inf: np.zeros_like(total, bool), inf: np.zeros_like(total, bool)}
    for name, term in d.metric.items():
        if (weight := d.weight(name)) == 0:
            continue
        values = evaluate(name, term.function, d.mentions, np.arange(len(d.mentions)))
        if isinf(weight):
            masks[weight] |= values > 0  # a mask, because 0 * inf is not 0
        else:
            with np.errstate(invalid="ignore"):
                total += float(weight) * values
    for weight, mask in masks.items():
        total[mask] = weight
    total[np.isnan(total)] = inf  # terms that themselves gave both infinities
    return total


def _checked_mentions(given: Iterable[Mention]) -> Mentions[Mention]:
    if isinstance(given, Mentions):
        return given
    if isinstance(given, list | tuple) and all(isinstance(m, Mention) for m in given):
        return Mentions(given)
    raise CorefError(f"expected mentions, from extract_mentions(text), not {type(given).__name__}")


def check_size(count: int) -> None:
    if count > MAX_MENTIONS:
        raise CorefError(
            f"too long for the papers' methods, which compare every pair of mentions and take at "
            f"most {MAX_MENTIONS:,}; the default method, learned, has no such limit"
        )


def check_distances(d: Distances) -> None:
    """What every algorithm asks first."""
    if not isinstance(d, Distances):
        raise CorefError(f"expected the result of distances(mentions), not {type(d).__name__}")
