"""Distances for candidate pairs only, with weights that were learned."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, exp, inf, log

import numpy as np

from corefnb.mention import Mentions, Side
from corefnb.metric.distances import Contribution
from corefnb.parallel import in_threads
from corefnb.resolver import candidates, terms
from corefnb.resolver.mention import RichMention, RichSide

# From pairs and their terms' values to their distances and, if asked, each term's weight in each.
Weigher = Callable[[RichSide, RichSide, np.ndarray, bool], tuple[np.ndarray, np.ndarray]]
Calibration = Mapping[str, Sequence[float]]  # a slope and an intercept for each sort of mention
Block = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


def platt(probability: float, slope: float, intercept: float) -> float:
    """Platt scaling: a straight line on the log odds."""
    p = min(max(probability, 1e-6), 1 - 1e-6)
    return 1 / (1 + exp(-(slope * log(p / (1 - p)) + intercept)))


@dataclass(frozen=True)
class SparseDistances:
    """A distance is minus the log odds of an antecedent, against having none."""

    mentions: Mentions[RichMention]
    weigh: Weigher
    calibration: Calibration = field(default_factory=dict)

    def blocks(self) -> Iterator[Block]:
        """Earlier mentions, later mentions, their distances, and whether they are namesakes."""
        namesakes = list(terms.TERMS).index("name comes back")

        def block(a: RichSide, b: RichSide, values: np.ndarray) -> Block:
            return a.index, b.index, self.weigh(a, b, values, False)[0], values[:, namesakes] > 0

        parts = ((a, b, terms.values(a, b)) for a, b in candidates.pairs(self.mentions))
        count = ceil(len(self.mentions) / candidates.BLOCK)
        return in_threads(block, parts, count, self.mentions[-1].end if count else 0, "Linking")

    def calibrate(self, probability: float, later: int) -> float:
        """How often a link with this probability, from a mention like this, was right on dev."""
        return platt(probability, *self.calibration.get(self.mentions[later].sort, (1, 0)))

    def uncalibrated(self, probability: float) -> list[float]:
        """The inverse of `calibrate`, for each mention."""
        if not 0 < probability < 1:
            return [inf if probability else 0] * len(self.mentions)
        raw = {s: platt(probability, 1 / a, -b / a) for s, (a, b) in self.calibration.items()}
        return [raw.get(m.sort, probability) for m in self.mentions]

    def is_candidate(self, i: int, j: int) -> bool:
        return any(
            ((a.index == i) & (b.index == j)).any() for a, b in candidates.pairs(self.mentions)
        )

    def rows(self, i: int, j: int) -> list[Contribution]:
        """The terms that apply to a pair, heaviest first, and their total."""
        a, b = (Side(self.mentions, np.array([k])) for k in sorted((i, j)))
        values = terms.values(a, b)
        (distance,), (weights,) = self.weigh(a, b, values, True)
        rows = [
            Contribution(name, float(value), float(weight), float(value * weight))
            for name, value, weight in zip(terms.TERMS, values[0], weights, strict=True)
            if value * weight
        ]
        context = float(distance) - sum(row.distance for row in rows)
        if abs(context) > 1e-4:
            rows.append(Contribution("context (the encoder)", np.nan, np.nan, context))
        rows.sort(key=lambda row: -abs(row.distance))
        return [*rows, Contribution("total", np.nan, np.nan, float(distance))]
