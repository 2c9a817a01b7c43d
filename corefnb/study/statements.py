"""Each empirical claim of the two papers, as a difference that should be positive.

A claim is one formula. Given the published figures it yields the paper's evidence; given ours
under each bootstrap resample, it yields our estimate and interval.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from corefnb.study.evidence import Evidence, Scores
from corefnb.study.paper_1999 import RADII
from corefnb.study.paper_2004 import FINE_RADII, SYSTEMS

HC_C, FC_B = ([name for name in SYSTEMS if name.startswith(kind)] for kind in ("HC-C", "FC-B"))
NEW, RIVALS = ["FC-P", "HC-V"], HC_C + FC_B


class Claim(NamedTuple):
    statement: str
    subtraction: str  # the difference, in words
    difference: Callable[[Evidence], Any]
    margin: float = 0  # the claim is that the difference exceeds -margin


def _mean(values: Iterable[Any]) -> Any:
    return np.mean(found, 0) if (found := list(values)) else np.nan


def _muc(e: Evidence, system: str = "cardie-wagstaff", measure: str = "f1") -> Any:
    return e.of_1999("official", system, "muc", measure)


def _four_minus_best(scores: Scores) -> Any:
    at = {r: scores("official", f"r = {r}", "muc", "f1") for r in RADII}
    return at[4] - np.max(list(at.values()), 0)


def _score(
    e: Evidence,
    systems: Sequence[str],
    condition: str = "all",
    metric: str = "bcub",
    measure: str = "f1",
) -> Any:
    """The mean over systems, and over the three corpora."""
    return _mean(corpus(condition, s, metric, measure) for s in systems for corpus in e.of_2004)


def _best(e: Evidence, systems: Sequence[str], *how: str) -> Any:
    return np.max([_score(e, [system], *how) for system in systems], 0)


def _correction(e: Evidence, systems: Sequence[str], measure: str = "f1") -> Any:
    return _score(e, systems, "corrected", "bcub", measure) - _score(e, systems, measure=measure)


def _retuning(e: Evidence) -> Any:
    """What HC-C loses on one corpus by using another's best threshold."""
    grids = []
    for corpus in e.corpora_2004:
        scores = (corpus("all", f"HC-C {radius}", "bcub", "f1") for radius in FINE_RADII)
        grids.append(np.array([f for f in scores if not np.isnan(f).any()]))
    return _mean(
        here.max(0) - np.take_along_axis(here, np.expand_dims(there.argmax(0), 0), 0)[0]
        for here, there in permutations(grids, 2)
    )


def _correction_where_needed(e: Evidence) -> Any:
    wrong = [
        np.ravel(c("diagnostics", "corpus", "wrong class", "share"))[0] for c in e.corpora_2004
    ]
    gains = [_correction(e._replace(of_2004=[corpus]), NEW + FC_B) for corpus in e.corpora_2004]
    many = [share > _mean(wrong) for share in wrong]
    above, below = (
        _mean(gain for gain, more in zip(gains, many, strict=True) if more == side)
        for side in (True, False)
    )
    return above - below


_ACCURACY = ("pronouns", "accuracy", "recall")
_OF_1999 = [
    Claim(
        "Clustering beats one class",
        "its F − the baseline's",
        lambda e: _muc(e) - _muc(e, "one-class"),
    ),
    Claim(
        "Clustering beats matching any word",
        "its F − the baseline's",
        lambda e: _muc(e) - _muc(e, "any-word"),
    ),
    Claim(
        "Clustering beats matching heads",
        "its F − the baseline's",
        lambda e: _muc(e) - _muc(e, "head-match"),
    ),
    Claim(
        "Complex phrases would raise the score",
        "F with the key's complex phrases added − F with base phrases alone",
        lambda e: _muc(e, "complex phrases") - _muc(e),
    ),
    Claim(
        "Better semantic classes would raise it",
        "F with the key's entity types as classes − F with WordNet's",
        lambda e: _muc(e, "gold classes") - _muc(e),
    ),
    Claim(
        "A larger radius raises recall",
        "recall at r = 10 − recall at r = 1",
        lambda e: _muc(e, "r = 10", "recall") - _muc(e, "r = 1", "recall"),
    ),
    Claim(
        "A larger radius lowers precision",
        "precision at r = 1 − precision at r = 10",
        lambda e: _muc(e, "r = 1", "precision") - _muc(e, "r = 10", "precision"),
    ),
    Claim(
        "r = 4 is near the best",
        "F at r = 4 − the highest F from r = 1 to 10",
        lambda e: _four_minus_best(e.of_1999),
        margin=1,
    ),
    Claim(
        "r = 4 suits other genres",
        "F at r = 4 − the genre's own highest F, averaged over the genres other than news",
        lambda e: _mean(map(_four_minus_best, e.corpora_1999)),
        margin=1,
    ),
]
_OF_2004 = [
    Claim(
        "FC-P beats the older algorithms",
        "its F − the highest F of HC-C and FC-B at their six thresholds",
        lambda e: _score(e, ["FC-P"]) - _best(e, RIVALS),
    ),
    Claim(
        "HC-V beats the older algorithms",
        "its F − the highest F of HC-C and FC-B at their six thresholds",
        lambda e: _score(e, ["HC-V"]) - _best(e, RIVALS),
    ),
    Claim(
        "FC-P and HC-V beat linking nothing",
        "their mean F − BL1's",
        lambda e: _score(e, NEW) - _score(e, ["BL1"]),
    ),
    Claim(
        "HC-C is better at a low threshold",
        "F at 8 − F at 20",
        lambda e: _score(e, HC_C[:1]) - _score(e, HC_C[-1:]),
    ),
    Claim(
        "FC-B is better at a low threshold",
        "F at 0.2 − F at 0.5",
        lambda e: _score(e, FC_B[:1]) - _score(e, FC_B[-1:]),
    ),
    Claim(
        "A threshold tuned on one corpus loses on another",
        "HC-C's F at a corpus's own best threshold − its F at another's, averaged over all pairs",
        _retuning,
        margin=-0.5,
    ),
    Claim(
        "FC-P and HC-V have more precision than recall",
        "their mean precision − their mean recall",
        lambda e: _score(e, NEW, measure="precision") - _score(e, NEW, measure="recall"),
    ),
    Claim(
        "MUC ranks one big cluster first",
        "BL2's MUC F − the highest MUC F of the four algorithms, at any of their thresholds",
        lambda e: _score(e, ["BL2"], "all", "muc") - _best(e, NEW + RIVALS, "all", "muc"),
    ),
    Claim(
        "Corrected classes raise recall",
        "the algorithms' mean recall after correction − before",
        lambda e: _correction(e, NEW + RIVALS, "recall"),
    ),
    Claim(
        "Corrected classes lower HC-C's precision",
        "its mean precision before correction − after",
        lambda e: -_correction(e, HC_C, "precision"),
    ),
    Claim(
        "Corrected classes raise the others' F",
        "the mean F of FC-P, HC-V and FC-B after correction − before",
        lambda e: _correction(e, NEW + FC_B),
    ),
    Claim(
        "Correction helps most where most classes are wrong",
        "that gain on the corpora with more wrong classes than average − on the rest",
        _correction_where_needed,
    ),
    Claim(
        "Pronouns: HC-C is better at a high threshold",
        "F at 20 − F at 8",
        lambda e: _score(e, HC_C[-1:], "pronouns") - _score(e, HC_C[:1], "pronouns"),
    ),
    Claim(
        "Pronouns: FC-B is better at a high threshold",
        "F at 0.5 − F at 0.2",
        lambda e: _score(e, FC_B[-1:], "pronouns") - _score(e, FC_B[:1], "pronouns"),
    ),
    Claim(
        "Pronouns: fuzzy beats hard in F",
        "FC-P's F − HC-V's",
        lambda e: _score(e, ["FC-P"], "pronouns") - _score(e, ["HC-V"], "pronouns"),
    ),
    Claim(
        "Pronouns: but hard is the more accurate",
        "HC-V's accuracy − FC-P's",
        lambda e: _score(e, ["HC-V"], *_ACCURACY) - _score(e, ["FC-P"], *_ACCURACY),
    ),
    Claim(
        "Pronouns: FC-P's F is competitive",
        "its F − the highest F of HC-C and FC-B at their six thresholds",
        lambda e: _score(e, ["FC-P"], "pronouns") - _best(e, RIVALS, "pronouns"),
        margin=1,
    ),
    Claim(
        "Pronouns: FC-P is more accurate than HC-C and FC-B",
        "its accuracy − the highest accuracy at their six thresholds",
        lambda e: _score(e, ["FC-P"], *_ACCURACY) - _best(e, RIVALS, *_ACCURACY),
    ),
]
CLAIMS = {1999: _OF_1999, 2004: _OF_2004}
