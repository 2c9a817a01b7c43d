"""`refined`: the rich terms, with one learned weight for each kind of later mention."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from corefnb import resources
from corefnb.mention import Mentions
from corefnb.resolver.mention import RichMention, RichSide
from corefnb.resolver.pair_distances import Calibration, SparseDistances
from corefnb.resolver.terms import TERMS, columns

KINDS = ("speech", "pronoun", "name", "nominal")


@cache
def fitted() -> dict[str, Any]:
    """Weights, calibration and threshold, for each scheme."""
    return dict(json.loads((resources.FOLDER / "refined.json").read_text(encoding="utf-8")))


def kind_of(side: RichSide) -> np.ndarray:
    return np.argmax([side.kind == kind for kind in KINDS], axis=0)


def weighted(
    mentions: Mentions[RichMention],
    weights: Mapping[str, Sequence[float]],
    calibration: Calibration | None = None,
) -> SparseDistances:
    """A term that `weights` leaves out weighs nothing."""
    table = np.zeros((len(KINDS), len(TERMS)))
    table[:, columns(weights, "refined")] = np.transpose(list(weights.values()))

    def weigh(
        a: RichSide, b: RichSide, values: np.ndarray, _: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        per_pair = table[kind_of(b)]
        return np.einsum("pt,pt->p", values, per_pair), per_pair

    return SparseDistances(mentions, weigh, calibration or {})
