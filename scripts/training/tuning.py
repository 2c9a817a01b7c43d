"""Calibrate link probabilities and choose the threshold, on development documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from corefnb.document import Document
from corefnb.resolver.linking import likeliest
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.scoring.matching import chain_numbers
from corefnb.scoring.report import score
from corefnb.study.corpora import load

CORPORA = {"ontonotes": "ontogum", "gum": "gum"}


def documents(scheme: str, split: str) -> list[Document]:
    return [doc.without_speakers() for doc in load(f"{CORPORA[scheme]}-{split}")]


@dataclass(frozen=True)
class Remembered(SparseDistances):
    """Distances that are computed once, however many thresholds are tried."""

    @cached_property
    def _blocks(self) -> list[Any]:
        return list(super().blocks())

    def blocks(self) -> Iterator[Any]:
        return iter(self._blocks)


def tune(
    docs: Sequence[Document], measured: Sequence[SparseDistances], scheme: str
) -> dict[str, Any]:
    """A link counts as right if the heads of its two mentions are in one key chain."""
    raw = [Remembered(d.mentions, d.weigh) for d in measured]
    links = []
    for doc, d in zip(docs, raw, strict=True):
        chain = chain_numbers(doc, [m.span for m in d.mentions], "head")
        measured_links = (merge for merge in likeliest(d, 0.1).merges if merge.distance > -np.inf)
        for i, j, _, _, p in measured_links:
            links.append((logit(min(p, 1 - 1e-6)), chain[i] is not None and chain[i] == chain[j]))
    odds, right = np.array(links).T
    fit = minimize(lambda w: np.logaddexp(0, (1 - 2 * right) * (w[0] * odds + w[1])).mean(), [1, 0])
    slope, intercept = fit.x.round(3).tolist()

    def conll(threshold: float) -> float:
        uncalibrated, least = expit((logit(threshold) - intercept) / slope), 2 - (scheme == "gum")
        chains = (likeliest(d, uncalibrated).spans(least) for d in raw)
        response = [replace(doc, chains=c) for doc, c in zip(docs, chains, strict=True)]
        return score(docs, response, singletons="keep" if scheme == "gum" else "drop").conll

    best, threshold = max((conll(t), t) for t in (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6))
    return {"calibration": [slope, intercept], "threshold": threshold, "dev": round(best, 4)}
