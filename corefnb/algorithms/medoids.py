"""What FC-P and HC-V share: clusters of full noun phrases, each with a central medoid."""

from collections.abc import Sequence

import numpy as np

from corefnb.clustering import Clustering, Filtered
from corefnb.mention import Mention, Mentions
from corefnb.metric.distances import Distances, check_distances

DIGITS = 10  # sums are rounded, so that a tie in exact arithmetic is a tie here


def medoid(mentions: Mentions[Mention], members: Sequence[int], person: bool = False) -> int:
    """The earliest proper name (or person's name), or else the earliest mention."""
    names = [i for i in members if mentions[i].proper_name]
    if person:
        names = [i for i in names if mentions[i].semantic_class == "HUMAN"]
    return min(names or members)


class PronounDistances:
    """The paper's dist1, with a row for each cluster and a column for each pronoun."""

    def __init__(self, d: Distances, pronouns: np.ndarray, alive: np.ndarray) -> None:
        self.d, self.pronouns = d, pronouns
        position_weight = d.weight("position") if "position" in d.metric else 0
        self.step = position_weight / max(d.mentions.length - 1, 1)  # for each mention between
        every = np.arange(len(d.mentions))[:, None]
        self.nearest = abs(every - pronouns)  # how many steps away the nearest member is
        self.dist1 = self._measure(every, self.nearest)
        self.totals = _finite_sum(self.dist1[alive])  # equation 2's denominators

    def _measure(self, central: np.ndarray | int, nearest: np.ndarray) -> np.ndarray:
        """The distance from the central medoid, but with position from the nearest member."""
        steps_saved = self.pronouns - central - nearest
        distance = self.d.matrix[central, self.pronouns] - self.step * steps_saved
        distance = np.maximum(distance, 0).round(DIGITS)
        return np.where(central < self.pronouns, distance, np.inf)  # a later medoid is barred

    def merge(self, i: int, j: int, central: int) -> None:
        """Row i becomes that of clusters i and j together."""
        self.nearest[i] = np.minimum(self.nearest[i], self.nearest[j])
        merged = self._measure(central, self.nearest[[i]])
        self.totals += _finite_sum(merged) - _finite_sum(self.dist1[[i, j]])
        self.dist1[i] = merged[0]


def _finite_sum(rows: np.ndarray) -> np.ndarray:
    return np.where(rows < np.inf, rows, 0).sum(0)


class Clusters:
    """A cluster is known by its first mention. Pronouns belong to none until `finish`."""

    def __init__(self, d: Distances) -> None:
        check_distances(d)
        self.d = d
        self.partition = Filtered(d.mentions, d.matrix)
        self.alive = np.array([m.pronoun == "NONE" for m in d.mentions], bool)  # opens a cluster
        self.cluster_of = np.arange(len(d.mentions))  # for each mention
        self.central = np.arange(len(d.mentions))  # for each cluster
        self.pronouns = np.flatnonzero(~self.alive)
        self.to_pronouns = PronounDistances(d, self.pronouns, self.alive)

    def members(self, cluster: int) -> list[int]:
        return self.partition.members[self.partition.label[cluster]]

    def merge(self, i: int, j: int, distance: float, reason: str) -> None:
        """MERGE, for clusters i < j."""
        self.cluster_of[self.members(j)] = i
        self.alive[j] = False
        self.partition.merge(i, j, distance, reason)
        self.central[i] = medoid(self.d.mentions, [self.central[i], self.central[j]])
        self.to_pronouns.merge(i, j, self.central[i])

    def merge_appositives(self) -> None:
        """An appositive joins the phrase that ends one comma before it."""
        ending = {m.end + 1: i for i, m in enumerate(self.d.mentions) if self.alive[i]}
        for j, m in enumerate(self.d.mentions):
            i = ending.get(m.start)
            if self.alive[j] and m.appositive and i is not None and self.d.matrix[i, j] == -np.inf:
                self.merge(self.cluster_of[i], j, -np.inf, "appositive")

    def merge_forced(self) -> None:
        """Central medoids at 0 or minus infinity merge, compatible or not."""
        for i in range(len(self.alive)):
            while self.alive[i] and (j := self._next_forced(i)) is not None:
                self.merge(i, j, -np.inf, "forced")

    def _next_forced(self, i: int) -> int | None:
        forced = self.alive & (self.d.matrix[self.central[i], self.central] <= 0)
        forced[: i + 1] = False
        return int(forced.argmax()) if forced.any() else None

    def fuzziness(self) -> np.ndarray:
        """Equation 2, as clusters by pronouns. 0 is certain, and infinity impossible."""
        return self.to_pronouns.dist1[self.alive] / self.to_pronouns.totals.clip(1e-9)

    def finish(self, fuzzy: bool) -> Clustering[Mention]:
        """DEFUZZIFY: each pronoun joins its nearest cluster, if any is at a finite distance."""
        medoids = self.central[self.alive]
        dist1, fuzziness = self.to_pronouns.dist1[self.alive], self.fuzziness()
        for column, pronoun in enumerate(self.pronouns.tolist()):
            if (dist1[:, column] < np.inf).any():
                best = dist1[:, column].argmin()
                distance = (fuzziness if fuzzy else dist1)[best, column]
                self.partition.merge(medoids[best], pronoun, distance, "pronoun")
        return self.partition.clustering(self._memberships(fuzziness) if fuzzy else None)

    def _memberships(self, fuzziness: np.ndarray) -> np.ndarray:
        """Mentions by classes. Only pronouns are fuzzy; the others are in one class for certain."""
        labels = np.array(self.partition.clustering().labels, int)
        memberships = np.where(labels[:, None] == np.unique(labels), 0, np.inf)
        memberships[np.ix_(self.pronouns, labels[self.alive])] = fuzziness.T
        return memberships
