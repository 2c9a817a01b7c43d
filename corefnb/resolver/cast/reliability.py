"""The fitted numbers behind names and speakers, from `scripts/training/fit_cast.py`."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from corefnb import resources
from corefnb.resolver.linking import Constrained
from corefnb.resolver.pair_distances import platt


@cache
def fitted() -> dict[str, Any]:
    """`likeness` weighs names, `cues` and `turn-taking` speakers, and `reasons` each rule."""
    return dict(json.loads((resources.FOLDER / "cast.json").read_text(encoding="utf-8")))


def trust(reason: str, belief: float = 0.5) -> float:
    """How often a link made for this reason is right, given the rule's own belief if it has one."""
    return platt(belief, *fitted()["reasons"][reason])


@dataclass(frozen=True)
class Rules:
    """Makes the links that come from rules, each only if it is as sure as the threshold asks."""

    classes: Constrained
    threshold: float

    def join(self, i: int, j: int, reason: str, belief: float = 0.5) -> bool:
        """Are the two in one class now?"""
        probability = trust(reason, belief)
        return probability >= self.threshold and self.classes.join(i, j, reason, probability)

    def chain(self, indices: list[int], reason: str) -> None:
        """Join each to the one before, passing over any that a fact keeps out."""
        last = indices[0] if indices else 0
        for i in indices[1:]:
            last = i if self.join(last, i, reason) else last
