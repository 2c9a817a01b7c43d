"""The loop that FC-P and HC-V share: merge the closest two clusters, until none may merge."""

from collections.abc import Callable

import numpy as np

from corefnb.algorithms.medoids import DIGITS, Clusters

Gap = Callable[[int, np.ndarray], np.ndarray]  # from one cluster to several others


def closest_pair_first(clusters: Clusters, gap: Gap, reason: str, among: np.ndarray) -> None:
    """Merge the compatible pair with the least finite gap, of the clusters that `among` marks.

    Merging two clusters may widen the gap between others but must never narrow it. Old gaps
    are then lower bounds, and only the least has to be measured again.
    """
    ids = np.flatnonzero(clusters.alive & among)

    def measure(row: int, columns: slice) -> np.ndarray:
        others = ids[columns]
        possible = clusters.alive[others] & clusters.partition.compatible_with(ids[row], others)
        found = np.full(len(others), np.inf)
        found[possible] = gap(ids[row], others[possible]).round(DIGITS)
        return found

    gaps = _Gaps(len(ids), measure)
    while pair := gaps.closest():
        row, column = pair
        clusters.merge(ids[row], ids[column], gaps.table[row, column], reason)
        gaps.merge(row, column)


class _Gaps:
    """The last known gap of each pair, above the diagonal, and the least in each row."""

    def __init__(self, size: int, measure: Callable[[int, slice], np.ndarray]) -> None:
        self.measure = measure
        self.table = np.full((size, size), np.inf)
        for row in range(size):
            self.table[row, row + 1 :] = measure(row, slice(row + 1, None))
        self.least = self.table.min(1, initial=np.inf)

    def closest(self) -> tuple[int, int] | None:
        """Measure the seemingly closest pair again, until one turns out not to have widened."""
        while self.least.min(initial=np.inf) < np.inf:
            row = int(self.least.argmin())
            column = int(self.table[row].argmin())
            if self.table[row, column] < np.inf:
                self.table[row, column] = self.measure(row, slice(column, column + 1))[0]
            if self.table[row, column] <= self.least[row]:
                return row, column
            self.least[row] = self.table[row].min()
        return None

    def merge(self, kept: int, gone: int) -> None:
        """Strike out one cluster, and measure the one that took it in against all the others."""
        self.table[gone] = self.table[:, gone] = self.least[gone] = np.inf
        fresh = self.measure(kept, slice(None))
        self.table[:kept, kept] = fresh[:kept]
        self.table[kept, kept + 1 :] = fresh[kept + 1 :]
        self.least[:kept] = np.minimum(self.least[:kept], fresh[:kept])
        self.least[kept] = self.table[kept].min()
