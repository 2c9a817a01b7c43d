"""Each empirical claim of the two papers, as a difference that should be positive.

A claim is one formula. Given the published figures it yields the paper's evidence; given ours
under each bootstrap resample, it yields our estimate and interval.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from corefnb.scoring.report import interval
from corefnb.study.counts import STAND_INS, counts
from corefnb.study.paper_tables import PROTOCOL_1999, PROTOCOL_2004
from corefnb.study.papers import RADII, SYSTEMS
from corefnb.study.table import Table, published

ROLES = ("dryrun", "formal", "biographies")
HC_C, FC_B = ([name for name in SYSTEMS if name.startswith(kind)] for kind in ("HC-C", "FC-B"))
NEW = ["FC-P", "HC-V"]


class Figures:
    """Looks up scores in percent: published numbers, or our arrays of resampled ones."""

    def __init__(self, corpora: Mapping[str, str] | None = None) -> None:
        self.corpora = corpora

    def get(self, role: str, condition: str, system: str, metric: str, measure: str) -> Any:
        if self.corpora is None:
            return published(role, condition, system, metric, measure)
        year, average = (
            ("1999", "pooled") if condition in ("official", "adjusted") else ("2004", "document")
        )
        return 100 * counts(year, self.corpora[role]).report(condition, system, average).resampled(
            metric, measure
        )

    def muc(
        self, system: str, role: str = "formal", measure: str = "f1", condition: str = "official"
    ) -> Any:
        return self.get(role, condition, system, "muc", measure)

    def mean(
        self,
        systems: Iterable[str],
        condition: str = "all",
        measure: str = "f1",
        metric: str = "bcub",
        roles: Iterable[str] = ROLES,
    ) -> Any:
        """The mean over systems and over the three corpora."""
        return np.mean(
            [self.get(r, condition, s, metric, measure) for s in systems for r in roles], 0
        )

    def best(self, systems: Iterable[str], **how: Any) -> Any:
        return np.max([self.mean([system], **how) for system in systems], 0)

    def corrected(self, systems: list[str], **how: Any) -> Any:
        return self.mean(systems, "corrected", **how) - self.mean(systems, **how)

    def radius_four(self, role: str) -> Any:
        return self.muc("r = 4", role) - np.max([self.muc(f"r = {r}", role) for r in RADII], 0)

    def retuning(self) -> Any:
        """What HC-C gains on the formal half by choosing its threshold there."""
        dry, formal = (np.array([self.mean([s], roles=[role]) for s in HC_C]) for role in ROLES[:2])
        return formal.max(0) - np.take_along_axis(formal, dry.argmax(0)[None], 0)[0]


class Claim(NamedTuple):
    statement: str
    difference: Callable[[Figures], Any]
    margin: float = 0  # a claim of "no worse than" holds if the difference is above -margin


_CW = "cardie-wagstaff"
_ACCURACY: Any = {"condition": "pronouns", "metric": "accuracy", "measure": "recall"}
CLAIMS = {
    1999: [
        Claim("Clustering beats one class", lambda f: f.muc(_CW) - f.muc("one-class")),
        Claim("Clustering beats matching any word", lambda f: f.muc(_CW) - f.muc("any-word")),
        Claim("Clustering beats matching heads", lambda f: f.muc(_CW) - f.muc("head-match")),
        Claim(
            "Base phrases hold the score down",
            lambda f: f.muc(_CW, condition="adjusted") - f.muc(_CW),
        ),
        Claim(
            "A larger radius raises recall",
            lambda f: f.muc("r = 10", "dryrun", "recall") - f.muc("r = 1", "dryrun", "recall"),
        ),
        Claim(
            "A larger radius lowers precision",
            lambda f: (
                f.muc("r = 1", "dryrun", "precision") - f.muc("r = 10", "dryrun", "precision")
            ),
        ),
        Claim("r = 4 is near the best on the dry run", lambda f: f.radius_four("dryrun"), 1),
        Claim("r = 4 carries over to the formal half", lambda f: f.radius_four("formal"), 1),
        Claim("r = 4 carries over to another genre", lambda f: f.radius_four("biographies"), 1),
    ],
    2004: [
        Claim("FC-P is on top", lambda f: f.mean(["FC-P"]) - f.best(HC_C + FC_B)),
        Claim("HC-V is on top", lambda f: f.mean(["HC-V"]) - f.best(HC_C + FC_B)),
        Claim("FC-P and HC-V beat linking nothing", lambda f: f.mean(NEW) - f.mean(["BL1"])),
        Claim("HC-C is better at a low threshold", lambda f: f.mean(HC_C[:1]) - f.mean(HC_C[-1:])),
        Claim("FC-B is better at a low threshold", lambda f: f.mean(FC_B[:1]) - f.mean(FC_B[-1:])),
        Claim("The best threshold depends on the corpus", Figures.retuning, -0.5),
        Claim(
            "FC-P and HC-V have more precision than recall",
            lambda f: f.mean(NEW, measure="precision") - f.mean(NEW, measure="recall"),
        ),
        Claim(
            "MUC rewards one big cluster", lambda f: f.mean(["BL2"], metric="muc") - f.mean(["BL2"])
        ),
        Claim(
            "Corrected classes raise recall",
            lambda f: f.corrected(NEW + HC_C + FC_B, measure="recall"),
        ),
        Claim(
            "Corrected classes lower HC-C's precision",
            lambda f: -f.corrected(HC_C, measure="precision"),
        ),
        Claim("Corrected classes raise the others' F", lambda f: f.corrected(NEW + FC_B)),
        Claim(
            "Correction helps news more than biographies",
            lambda f: (
                f.corrected(NEW + FC_B, roles=ROLES[:2]) - f.corrected(NEW + FC_B, roles=ROLES[2:])
            ),
        ),
        Claim(
            "Pronouns: HC-C is better at a high threshold",
            lambda f: f.mean(HC_C[-1:], "pronouns") - f.mean(HC_C[:1], "pronouns"),
        ),
        Claim(
            "Pronouns: FC-B is better at a high threshold",
            lambda f: f.mean(FC_B[-1:], "pronouns") - f.mean(FC_B[:1], "pronouns"),
        ),
        Claim(
            "Pronouns: fuzzy beats hard (FC-P over HC-V) in F",
            lambda f: f.mean(["FC-P"], "pronouns") - f.mean(["HC-V"], "pronouns"),
        ),
        Claim(
            "Pronouns: but HC-V is the more accurate",
            lambda f: f.mean(["HC-V"], **_ACCURACY) - f.mean(["FC-P"], **_ACCURACY),
        ),
        Claim(
            "Pronouns: FC-P's F is competitive",
            lambda f: f.mean(["FC-P"], "pronouns") - f.best(HC_C + FC_B, condition="pronouns"),
            1,
        ),
        Claim(
            "Pronouns: FC-P is more accurate than HC-C and FC-B",
            lambda f: f.mean(["FC-P"], **_ACCURACY) - f.best(HC_C + FC_B, **_ACCURACY),
        ),
    ],
}


def verdict(low: float, high: float, margin: float = 0) -> str:
    return "holds" if low > -margin else "fails" if high < -margin else "inconclusive"


def verdicts(year: int) -> Table:
    ours, rows = Figures(dict(zip(ROLES, STAND_INS, strict=True))), {}
    for statement, difference, margin in CLAIMS[year]:
        value, low, high = interval(difference(ours))
        rows[statement] = (difference(Figures()), value, low, high, verdict(low, high, margin))
    frame = pd.DataFrame.from_dict(
        rows, "index", columns=["published", "ours", "low", "high", "verdict"]
    )
    corpus = "news-formal, unless the claim is about the dry run, the radius or another genre (bio)"
    how = (
        f"{corpus}. {PROTOCOL_1999}"
        if year == 1999
        else f"the mean of {', '.join(STAND_INS)}. {PROTOCOL_2004}"
    )
    return Table(
        frame,
        f"Differences in points, with 95% paired bootstrap intervals over documents. Ours: {how}",
    )
