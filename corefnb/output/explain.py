"""Why these two, and why not those?"""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from math import isnan
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from corefnb.clustering import Merge
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.metric.distances import Distances, explanation
from corefnb.resolver.run import Run
from corefnb.resolver.terms import TERMS
from corefnb.text.tokens import as_read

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


def explain(doc: Document, run: Run, first: Any, second: Any) -> Explanation:
    """Each of the two is a mention with `start` and `end`, a character offset, or words."""
    i, j = sorted(_find(doc, run, which) for which in (first, second))
    if i == j:
        raise CorefError(
            "both are the same mention; give a character offset for a later occurrence"
        )
    cite = _citer(doc, run)
    links = _path(run.clustering.merges, i, j)
    steps = "; ".join(f"{cite(m.later)} to {cite(m.earlier)} ({_because(m)})" for m in links)
    reason = f"Linked: {steps}." if links else f"Not linked: {_obstacle(run, i, j, cite)}."
    if links[2:] and not any(isnan(m.probability) for m in links):
        weakest = min(links, key=lambda m: m.probability)
        reason += f" The weakest link is {cite(weakest.later)} to {cite(weakest.earlier)}."
    return Explanation(bool(links), reason, links, _terms(run, i, j))


def _find(doc: Document, run: Run, which: Any) -> int:
    """The first mention that is these words, or else the shortest around the words or place."""
    mentions = run.clustering.mentions
    if isinstance(which, str):
        inside = re.compile(rf"(?<!\w){re.escape(which)}(?!\w)")
        found = [i for i, m in enumerate(mentions) if which and inside.search(m.text)]
    else:
        if isinstance(which, Integral):
            start, end = int(which), int(which) + 1
        elif hasattr(which, "start") and hasattr(which, "end"):
            start, end = which.start, which.end
        else:
            raise CorefError(f"expected a mention, an offset or words, not {type(which).__name__}")
        places = (doc.characters(m.span) for m in mentions)
        found = [i for i, place in enumerate(places) if place[0] <= start and end <= place[1]]
    if not found:
        raise CorefError(f"no mention was found at {which!r}")
    return min(found, key=lambda i: len(mentions[i].text))


def _citer(doc: Document, run: Run) -> Callable[[int], str]:
    """A mention's words and its character offset, with its line if the text has several."""
    breaks = [match.end() for match in re.finditer(r"\r\n?|\n", doc.text.rstrip())]

    def cite(i: int) -> str:
        span = run.clustering.mentions[i].span
        start = doc.characters(span)[0]
        line = f", line {bisect_right(breaks, start) + 1}" if breaks else ""
        return f"“{as_read(doc, span)}” at {start}{line}"

    return cite


def _terms(run: Run, i: int, j: int) -> "pd.DataFrame | None":
    if run.distances is None:
        return None
    table = explanation(run.distances.rows(i, j))
    if not isinstance(run.distances, Distances):
        table["notices"] = [TERMS[name].notices if name in TERMS else "" for name in table.index]
    return table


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


def _obstacle(run: Run, i: int, j: int, cite: Callable[[int], str]) -> str:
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
                return f"{cite(a)} and {cite(b)} are infinitely far apart ({', '.join(filters)})"
        return f"no filter forbids it, but at distance {d.matrix[i, j]:.2f} no merge joined them"
    left, right = ({k: v for m in side for k, v in run.facts[m].items()} for side in (ours, theirs))
    if clash := [fact for fact in left if right.get(fact, left[fact]) != left[fact]]:
        return f"their chains differ in {clash[0]}"
    chosen = next((merge for merge in clustering.merges if merge.later == j), None)
    outcome = (
        f"went to {cite(chosen.earlier)} ({_because(chosen)})"
        if chosen
        else "had no chain over the threshold"
    )
    return f"{cite(j)} {outcome}" + (
        "" if d.is_candidate(i, j) else f"; {cite(i)} was too far back to be a candidate"
    )
