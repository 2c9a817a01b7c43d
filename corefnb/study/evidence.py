"""The figures that a claim is tested on: the papers' own, or ours under each bootstrap resample."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from corefnb.scoring.report import MEASURES, RESAMPLES
from corefnb.study.counts import CountTable, counts
from corefnb.study.subsets import ROLES
from corefnb.study.table import published

# From a condition, system, metric and measure to a score in percent, or to NaN if there is none.
Scores = Callable[[str, str, str, str], Any]


class Evidence(NamedTuple):
    """One body of results. Its lists of corpora serve the claims that compare corpora."""

    of_1999: Scores
    corpora_1999: Sequence[Scores]
    of_2004: Sequence[Scores]  # in the places of the dry run, the formal half and DUC
    corpora_2004: Sequence[Scores]


@cache
def draws(ids: tuple[str, ...]) -> np.ndarray:
    """How often each document is drawn: once each in row 0, then in each bootstrap resample.

    The documents seed the draws. So systems on one corpus are paired, and two corpora are
    independent even if they are of one size.
    """
    random = np.random.RandomState(crc32(" ".join(ids).encode()))  # a frozen stream
    drawn = random.randint(len(ids), size=(RESAMPLES, len(ids)))
    return np.array([np.ones(len(ids)), *(np.bincount(row, minlength=len(ids)) for row in drawn)])


def resampled(found: CountTable, year: int) -> Scores:
    systems = cache(found.systems)

    @cache
    def scores(condition: str, system: str, metric: str, measure: str) -> Any:
        if system not in systems(condition):
            return np.nan
        pooled = year == 1999 or condition == "diagnostics"
        report = found.report(condition, system, "pooled" if pooled else "document")
        if metric not in report.counted:
            return np.nan
        column = MEASURES.index("recall" if measure == "share" else measure)
        return 100 * report.weighted(metric, draws(tuple(report.ids)))[:, column]

    return scores


def _nothing(*_: str) -> float:
    return np.nan


def _paper_1999(condition: str, system: str, metric: str, measure: str) -> float:
    role = "dryrun" if system.startswith("r = ") else "formal"  # only Table 5 varies the radius
    return published(role, condition, system, metric, measure)


def in_the_papers() -> Evidence:
    corpora: list[Scores] = [lambda *key, role=role: published(role, *key) for role in ROLES]
    return Evidence(_paper_1999, [], corpora, corpora)


def _of(old: CountTable | None, muc: CountTable, duc: CountTable) -> Evidence:
    """MUC-6's protocol counts twice, as it does in the paper's three corpora."""
    twice = [resampled(muc, 2004)] * 2
    return Evidence(
        resampled(old, 1999) if old else _nothing, [], [*twice, resampled(duc, 2004)], []
    )


def _tables(corpus: str) -> list[CountTable]:
    return [counts(experiment, corpus) for experiment in ("1999", "2004-muc", "2004-duc")]


def on_stand_ins() -> Evidence:
    """The dry run chose the readings, so the formal half speaks for the news."""
    (old, muc, _), (other, _, duc) = _tables("news-formal"), _tables("bio")
    found = _of(old, muc, duc)
    return found._replace(corpora_1999=[resampled(other, 1999)], corpora_2004=found.of_2004[1:])


@cache
def on_each_genre() -> dict[str, Evidence]:
    old, muc, duc = (table.by_genre() for table in _tables("gum-wide"))
    return {genre: _of(old[genre], muc[genre], duc[genre]) for genre in old}


def on_gum() -> Evidence:
    """Every document but the dry run's, under each protocol. Its corpora are its genres."""
    genres = on_each_genre()
    return _of(*_tables("gum-wide"))._replace(
        corpora_1999=[found.of_1999 for genre, found in genres.items() if genre != "news"],
        corpora_2004=[found.of_2004[0] for found in genres.values()],
    )


def on_litbank() -> Evidence:
    """LitBank marks a few kinds of entity only, so it cannot judge mentions found in the text."""
    return _of(None, counts("2004-muc", "litbank"), counts("2004-duc", "litbank"))
