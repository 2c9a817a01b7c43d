"""Calibrate link probabilities and choose the threshold, on development documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.resolver.cast import link
from corefnb.resolver.linking import likeliest
from corefnb.resolver.pair_distances import Calibration, SparseDistances
from corefnb.scoring.matching import chain_numbers
from corefnb.scoring.report import score
from corefnb.study.corpora import load

CORPORA = {"ontonotes": "ontogum", "gum": "gum"}
PULL = 2
THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
Measured = tuple[Sequence[Document], Sequence[SparseDistances]]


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


def _line(links: list[tuple[float, bool]]) -> list[float]:
    """Logistic regression from the claimed log odds to being right, pulled towards no change."""
    odds, right = np.array(links).T

    def loss(w: np.ndarray) -> float:
        misfit = np.logaddexp(0, (1 - 2 * right) * (w[0] * odds + w[1])).sum()
        return misfit + PULL * ((w[0] - 1) ** 2 + w[1] ** 2)

    return minimize(loss, [1, 0]).x.round(3).tolist()


def calibration(docs: Sequence[Document], measured: Sequence[SparseDistances]) -> Calibration:
    """A link counts as right if the heads of its two mentions are in one key chain."""
    links = defaultdict(list)
    for doc, d in zip(docs, measured, strict=True):
        chain = chain_numbers(doc, [m.span for m in d.mentions], "head")
        measured_links = (merge for merge in likeliest(d, 0.1).merges if merge.distance > -np.inf)
        for i, j, _, _, p in measured_links:
            right = chain[i] is not None and chain[i] == chain[j]
            links[d.mentions[j].sort].append((logit(min(p, 1 - 1e-6)), right))
    return {sort: _line(links[sort]) for sort in sorted(links)}


def _scores(corpus: Measured, fitted: Calibration, scheme: str) -> list[float]:
    """The CoNLL score at each threshold."""
    docs, texts = corpus[0], [*map(Tagged, corpus[0])]
    calibrated = [Remembered(d.mentions, d.weigh, fitted) for d in corpus[1]]

    def conll(threshold: float) -> float:
        runs = (link(text, d, threshold) for text, d in zip(texts, calibrated, strict=True))
        chains = (run.clustering.spans(2 - (scheme == "gum")) for run in runs)
        response = [replace(doc, chains=c) for doc, c in zip(docs, chains, strict=True)]
        return score(docs, response, singletons="keep" if scheme == "gum" else "drop").conll

    return [*map(conll, THRESHOLDS)]


def tune(scheme: str, own: Measured, *others: Measured) -> dict[str, Any]:
    """The calibration on the scheme's own corpus, and the threshold that is best over all."""
    docs, measured = own
    fitted = calibration(docs, [Remembered(d.mentions, d.weigh) for d in measured])
    scores = [_scores(corpus, fitted, scheme) for corpus in (own, *others)]
    *_, threshold, best = max(zip(np.sum(scores, 0), THRESHOLDS, scores[0], strict=True))
    return {"calibration": fitted, "threshold": threshold, "dev": round(best, 4)}
