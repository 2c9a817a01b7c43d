"""What FC-P and HC-V share: clusters of full noun phrases, each with a central medoid."""

from collections.abc import Callable, Sequence

import numpy as np

from corefnb.clustering import Clustering, Filtered
from corefnb.mention import Mention, Mentions
from corefnb.metric.distances import Distances

Gap = Callable[[int, np.ndarray], np.ndarray]  # from one cluster to several others
DIGITS = 10  # sums are rounded, so that a tie in exact arithmetic is a tie here


def medoid(mentions: Mentions[Mention], members: Sequence[int], person: bool = False) -> int:
    """The earliest proper name (or person's name), or else the earliest mention."""
    names = [i for i in members if mentions[i].proper_name]
    return min([i for i in names if not person or mentions[i].semantic_class == "HUMAN"] or members)


def _finite_sum(rows: np.ndarray) -> np.ndarray:
    return np.where(rows < np.inf, rows, 0).sum(0)


class Clusters:
    """A cluster is known by its first mention. Pronouns belong to none until `finish`."""

    def __init__(self, d: Distances) -> None:
        self.d, self.partition = d, Filtered(d.mentions, d.matrix)
        self.alive = np.array([m.pronoun == "NONE" for m in d.mentions], bool)
        self.pronouns = np.flatnonzero(~self.alive)
        self.central = np.arange(len(d.mentions))
        self.first = self.central.copy()  # each mention's cluster
        self.label = self.central.copy()  # each cluster's row in the partition's conflicts
        self.step = (
            d.weight("position") / max(d.mentions.length - 1, 1) if "position" in d.metric else 0
        )
        self.nearest = abs(self.central[:, None] - self.pronouns)
        self.dist1 = self._dist1(self.central)  # clusters by pronouns
        self.totals = _finite_sum(self.dist1[self.alive])  # equation 2's denominators

    def _dist1(self, clusters: np.ndarray) -> np.ndarray:
        """A pronoun's distance from the central medoid, with position from the nearest member.
        A medoid that comes after the pronoun is barred."""
        central = self.central[clusters][:, None]
        saved = self.step * (self.pronouns - central - self.nearest[clusters])
        distance = np.maximum(self.d.matrix[central, self.pronouns] - saved, 0).round(DIGITS)
        return np.where(central < self.pronouns, distance, np.inf)

    def members(self, cluster: int) -> list[int]:
        return self.partition.members[self.partition.label[cluster]]

    def merge(self, i: int, j: int, distance: float, reason: str) -> None:
        """MERGE, for clusters i < j."""
        self.first[self.members(j)] = i
        self.partition.merge(i, j, distance, reason)
        self.alive[j], self.label[i] = False, self.partition.label[i]
        self.central[i] = medoid(self.d.mentions, [self.central[i], self.central[j]])
        self.nearest[i] = np.minimum(self.nearest[i], self.nearest[j])
        merged = self._dist1(np.array([i]))
        self.totals += _finite_sum(merged) - _finite_sum(self.dist1[[i, j]])
        self.dist1[i] = merged[0]

    def merge_appositives(self) -> None:
        ending = {m.end + 1: i for i, m in enumerate(self.d.mentions) if self.alive[i]}
        for j, m in enumerate(self.d.mentions):
            i = ending.get(m.start)
            if self.alive[j] and m.appositive and i is not None and self.d.matrix[i, j] == -np.inf:
                self.merge(self.first[i], j, -np.inf, "appositive")

    def merge_forced(self) -> None:
        """Central medoids at 0 or minus infinity merge, compatible or not."""
        for i in range(len(self.alive)):
            while self.alive[i]:
                forced = self.alive & (self.d.matrix[self.central[i], self.central] <= 0)
                if not forced[i + 1 :].any():
                    break
                self.merge(i, i + 1 + int(forced[i + 1 :].argmax()), -np.inf, "forced")

    def closest_pair_first(self, gap: Gap, reason: str, among: np.ndarray) -> None:
        """Merge the compatible pair with the least finite gap, until there is none.

        Merging two clusters may widen the gap between others but must never narrow it. Old gaps
        are then lower bounds, and only the least has to be measured again.
        """
        ids = np.flatnonzero(self.alive & among)
        gaps = np.full((len(ids), len(ids)), np.inf)

        def measure(row: int, columns: np.ndarray) -> np.ndarray:
            others, found = ids[columns], np.full(len(columns), np.inf)
            possible = (
                self.alive[others]
                & ~self.partition.conflict[self.label[ids[row]], self.label[others]]
            )
            found[possible] = gap(ids[row], others[possible]).round(DIGITS)
            return found

        every = np.arange(len(ids))
        for row in range(len(ids)):
            gaps[row, row + 1 :] = measure(row, every[row + 1 :])
        least = gaps.min(1, initial=np.inf)
        while len(ids) and least[row := int(least.argmin())] < np.inf:
            column = gaps[row].argmin()
            if gaps[row, column] < np.inf:
                gaps[row, column] = measure(row, every[column : column + 1])[0]
            if gaps[row, column] <= least[row]:
                self.merge(ids[row], ids[column], gaps[row, column], reason)
                gaps[column] = gaps[:, column] = least[column] = np.inf
                fresh = measure(row, every)
                gaps[:row, row], gaps[row, row + 1 :] = fresh[:row], fresh[row + 1 :]
                least[:row] = np.minimum(least[:row], fresh[:row])
            least[row] = gaps[row].min()

    def fuzziness(self) -> np.ndarray:
        """Equation 2, as clusters by pronouns. 0 is certain, and infinity impossible."""
        return self.dist1[self.alive] / self.totals.clip(1e-9)

    def finish(self, fuzzy: bool) -> Clustering[Mention]:
        """DEFUZZIFY: each pronoun joins its nearest cluster, if any is at a finite distance."""
        ids, fuzziness = np.flatnonzero(self.alive), self.fuzziness()
        for pronoun, column, raw in zip(
            self.pronouns.tolist(), fuzziness.T, self.dist1[ids].T, strict=True
        ):
            if column.min(initial=np.inf) < np.inf:
                best = raw.argmin()
                distance = column[best] if fuzzy else raw[best]
                self.partition.merge(self.central[ids[best]], pronoun, distance, "pronoun")
        if not fuzzy:
            return self.partition.clustering()
        labels = np.array(self.partition.clustering().labels, int)
        memberships = np.where(labels[:, None] == np.unique(labels), 0, np.inf)
        memberships[self.pronouns[None, :], labels[ids][:, None]] = fuzziness
        return self.partition.clustering(memberships)
