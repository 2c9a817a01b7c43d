"""A partition of mentions: as it grows, merge by merge, and as it ends."""

from dataclasses import dataclass
from math import nan
from typing import Generic, NamedTuple

import numpy as np

from corefnb.document import Span
from corefnb.mention import M, Mentions


class Merge(NamedTuple):
    """The classes of two mentions became one. `distance` is whatever the algorithm compared."""

    earlier: int
    later: int
    distance: float
    reason: str
    probability: float = nan


@dataclass(frozen=True)
class Clustering(Generic[M]):
    """Classes of mention indices, in order of first mention, and the merges that made them."""

    mentions: Mentions[M]
    classes: list[list[int]]
    merges: list[Merge]
    memberships: np.ndarray | None = None  # mentions by classes; lower is closer

    @property
    def labels(self) -> list[int]:
        label = {i: number for number, members in enumerate(self.classes) for i in members}
        return [label[i] for i in range(len(self.mentions))]

    def spans(self, least: int = 1) -> list[list[Span]]:
        """The classes of at least `least` mentions, as chains of spans."""
        return [[self.mentions[i].span for i in c] for c in self.classes if len(c) >= least]

    def after(self, steps: int) -> "Clustering[M]":
        """The state after the first `steps` merges."""
        partition = Partition(self.mentions)
        for merge in self.merges[:steps]:
            partition.merge(*merge)
        return partition.clustering()

    def __repr__(self) -> str:
        classes = (", ".join(self.mentions[i].text for i in members) for members in self.classes)
        return " ".join(f"{{{members}}}" for members in classes)


class Partition(Generic[M]):
    """A partition that grows by merges, from one class a mention. Any two are compatible."""

    def __init__(self, mentions: Mentions[M]) -> None:
        self.mentions = mentions
        self.label = list(range(len(mentions)))
        self.members = {i: [i] for i in self.label}
        self.merges: list[Merge] = []

    def compatible(self, i: int, j: int) -> bool:
        return True

    def can_merge(self, i: int, j: int) -> bool:
        return self.label[i] != self.label[j] and self.compatible(i, j)

    def merge(self, i: int, j: int, distance: float, reason: str, probability: float = nan) -> None:
        kept, gone = self.label[i], self.label[j]
        if kept == gone:
            return
        if len(self.members[kept]) < len(self.members[gone]):
            kept, gone = gone, kept
        for member in self.members[gone]:
            self.label[member] = kept
        self.members[kept] += self.members.pop(gone)
        self._absorb(kept, gone)
        self.merges.append(
            Merge(int(min(i, j)), int(max(i, j)), float(distance), reason, probability)
        )

    def _absorb(self, kept: int, gone: int) -> None:
        """Pool whatever decides compatibility."""

    def clustering(self, memberships: np.ndarray | None = None) -> Clustering[M]:
        classes = sorted(sorted(members) for members in self.members.values())
        return Clustering(self.mentions, classes, self.merges, memberships)


class Filtered(Partition[M]):
    """The papers' ALL_NPS_COMPATIBLE: no two members of a class are infinitely far apart."""

    def __init__(self, mentions: Mentions[M], matrix: np.ndarray) -> None:
        super().__init__(mentions)
        self.conflict = matrix == np.inf  # between classes, by label
        self._labels = np.arange(len(mentions))  # `label` as an array

    def compatible(self, i: int, j: int) -> bool:
        return not self.conflict[self.label[i], self.label[j]]

    def compatible_with(self, i: int, others: np.ndarray) -> np.ndarray:
        """`compatible`, for one mention and many others at once."""
        return ~self.conflict[self.label[i], self._labels[others]]

    def _absorb(self, kept: int, gone: int) -> None:
        self._labels[self._labels == gone] = kept
        self.conflict[kept] |= self.conflict[gone]
        self.conflict[:, kept] = self.conflict[kept]
