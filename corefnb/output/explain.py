"""Why these two, and why not those?"""

from collections import defaultdict, deque
from dataclasses import dataclass
from html import escape
from math import isnan
from typing import TYPE_CHECKING

import numpy as np

from corefnb.clustering import Merge
from corefnb.errors import CorefError
from corefnb.metric.distances import Distances, explanation
from corefnb.resolver.run import Run

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Explanation:
    """`links` are the merges that join the two; `terms` add up to their direct distance."""

    linked: bool
    reason: str
    links: list[Merge]
    terms: "pd.DataFrame | None"

    def __repr__(self) -> str:
        return self.reason + ("" if self.terms is None else f"\n{self.terms.to_string()}")

    def _repr_html_(self) -> str:
        table = "" if self.terms is None else self.terms.to_html(border=0)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.reason)}</p>{table}</div>'
        )


def explain(run: Run, i: int, j: int) -> Explanation:
    if i == j:
        raise CorefError(
            "both are the same mention; give a character offset for a later occurrence"
        )
    words = [f"“{' '.join(m.text.split())}”" for m in run.clustering.mentions]
    links = _path(run.clustering.merges, i, j)
    steps = "; ".join(f"{words[m.later]} to {words[m.earlier]} ({_because(m)})" for m in links)
    reason = f"Linked: {steps}." if links else f"Not linked: {_obstacle(run, i, j, words)}."
    return Explanation(
        bool(links), reason, links, run.distances and explanation(run.distances.rows(i, j))
    )


def _because(merge: Merge) -> str:
    measure = (
        f"distance {merge.distance:.2f}"
        if isnan(merge.probability)
        else f"probability {merge.probability:.2f}"
    )
    return f"{merge.reason}, {measure}"


def _path(merges: list[Merge], start: int, goal: int) -> list[Merge]:
    """The merges form a forest, so there is at most one path."""
    touching = defaultdict(list)
    for merge in merges:
        touching[merge.earlier].append((merge.later, merge))
        touching[merge.later].append((merge.earlier, merge))
    came: dict[int, tuple[int, Merge]] = {}
    queue = deque([goal])
    while queue:
        for other, merge in touching[here := queue.popleft()]:
            if other != goal and other not in came:
                came[other] = here, merge
                queue.append(other)
    path = []
    while start in came:
        start, merge = came[start]
        path.append(merge)
    return path


def _obstacle(run: Run, i: int, j: int, words: list[str]) -> str:
    d, clustering = run.distances, run.clustering
    ours, theirs = (next(members for members in clustering.classes if k in members) for k in (i, j))
    if d is None:
        return "the baseline's rule does not join them"
    if isinstance(d, Distances):
        for a, b in [
            (i, j),
            *(
                (ours[x], theirs[y])
                for x, y in np.argwhere(d.matrix[np.ix_(ours, theirs)] == np.inf)[:1]
            ),
        ]:
            if filters := [row.term for row in d.rows(a, b)[:-1] if row.distance == np.inf]:
                return f"{words[a]} and {words[b]} are infinitely far apart ({', '.join(filters)})"
        return f"no filter forbids it, but at distance {d.matrix[i, j]:.2f} no merge joined them"
    left, right = (
        {k: v for m in side for k, v in d.mentions[m].facts.items()} for side in (ours, theirs)
    )
    if clash := [fact for fact in left if right.get(fact, left[fact]) != left[fact]]:
        return f"their chains differ in {clash[0]}"
    chosen = next((merge for merge in clustering.merges if merge.later == j), None)
    outcome = (
        f"went to {words[chosen.earlier]} ({_because(chosen)})"
        if chosen
        else "had no chain over the threshold"
    )
    return f"{words[j]} {outcome}" + (
        "" if d.is_candidate(i, j) else f"; {words[i]} was too far back to be a candidate"
    )
