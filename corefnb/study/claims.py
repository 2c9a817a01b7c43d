"""The claims, judged on each body of evidence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from corefnb.scoring.report import interval
from corefnb.study import evidence
from corefnb.study.paper_tables import PROTOCOL_1999, SCORING_2004
from corefnb.study.statements import CLAIMS, Claim
from corefnb.study.table import Table

EVIDENCE = {
    "stand-ins": evidence.on_stand_ins,
    "GUM": evidence.on_gum,
    "LitBank": evidence.on_litbank,
}
_COLOURS = {"holds": "#1f7fc0", "fails": "#d55e00", "inconclusive": "inherit"}
_CAPTIONS = {
    1999: f"Stand-in: news-formal, and bio as the other genre. {PROTOCOL_1999}",
    2004: "Stand-ins: news-formal and bio. Each figure is two parts MUC-6's protocol (singleton "
    f"chains dropped) to one part DUC's (innermost mentions). {SCORING_2004}",
}


def verdict(low: float, high: float, margin: float = 0) -> str:
    """From a 95% interval around a claim's difference."""
    return "holds" if low > -margin else "fails" if high < -margin else "inconclusive"


def judge(claims: Iterable[Claim], ours: evidence.Evidence) -> pd.DataFrame:
    """A row for each claim that `ours` can test. An effect that holds is `smaller` if its whole
    interval lies below half of the published one."""
    rows = {}
    for claim in claims:
        if np.isnan(resampled := claim.difference(ours)).any():
            continue
        paper = float(claim.difference(evidence.in_the_papers()))
        value, low, high = interval(resampled)
        found = verdict(low, high, claim.margin)
        smaller = found == "holds" and claim.margin <= 0 and high < paper / 2
        rows[claim.statement] = (paper, value, low, high, found, smaller)
    columns = ["published", "ours", "low", "high", "verdict", "smaller"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns)


@cache
def judged(year: int, on: str = "GUM") -> pd.DataFrame:
    return judge(CLAIMS[year], EVIDENCE[on]())


def _signed(value: float) -> str:
    return "–" if np.isnan(value) else f"{round(value, 1) + 0:+.1f}".replace("-", "−")


def _lines(table: pd.DataFrame, claim: Claim) -> list[str]:
    if claim.statement not in table.index:
        return ["–"]
    row: Any = table.loc[claim.statement]
    size = ["far smaller"] if row.smaller else []
    return [row.verdict, *size, _signed(row.ours), f"[{_signed(row.low)}, {_signed(row.high)}]"]


def _rule(claim: Claim) -> str:
    return claim.subtraction + (f"; must exceed {_signed(-claim.margin)}" if claim.margin else "")


@dataclass(frozen=True, repr=False)
class VerdictTable(Table):
    """`frame` has the verdicts on GUM. Each claim is shown above its verdicts, to fit a phone."""

    claims: Iterable[Claim] = ()
    on: Mapping[str, pd.DataFrame] = field(default_factory=dict)

    def _columns(self, claim: Claim) -> dict[str, list[str]]:
        paper = {"paper": [_signed(self.frame.published[claim.statement])]}
        return {name: _lines(table, claim) for name, table in self.on.items()} | paper

    def __repr__(self) -> str:
        lines = []
        for claim in self.claims:
            lines.append(f"{claim.statement} ({_rule(claim)})")
            lines += [f"  {on}: {', '.join(said)}" for on, said in self._columns(claim).items()]
        return "\n".join([*lines, self.caption])

    def _repr_html_(self) -> str:
        style = 'style="text-align:left;vertical-align:top;padding:0.3em;white-space:normal"'
        rows = []
        for claim in self.claims:
            cells = []
            for on, (first, *rest) in self._columns(claim).items():
                said = (
                    f'<b style="color:{_COLOURS[first]}">{first}</b>'
                    if first in _COLOURS
                    else first
                )
                cells.append(f"<td {style}>{'<br>'.join([f'<i>{on}</i>', said, *rest])}</td>")
            heading = f"<b>{escape(claim.statement)}</b><br>{escape(_rule(claim))}"
            rows.append(f'<tr><td colspan="{len(cells)}" {style}>{heading}</td></tr>')
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return f"<table>{''.join(rows)}</table><p><small>{escape(self.caption)}</small></p>"


def verdicts(year: int) -> VerdictTable:
    """One paper's claims, judged on its stand-ins, on GUM and, where it can, on LitBank."""
    on = {name: table for name in EVIDENCE if len(table := judged(year, name))}
    caption = (
        "Differences in points, with 95% paired bootstrap intervals over documents; a dash where "
        f"there is no figure. GUM: every document but the dry run's. {_CAPTIONS[year]}"
    )
    return VerdictTable(on["GUM"], caption, claims=CLAIMS[year], on=on)


def by_genre(statement: str) -> pd.DataFrame:
    """One claim, judged on each of GUM's genres alone."""
    claim = [c for claims in CLAIMS.values() for c in claims if c.statement == statement]
    rows = {genre: judge(claim, found).iloc[0] for genre, found in evidence.on_each_genre().items()}
    table = pd.DataFrame(rows).T.infer_objects().drop(columns=["published", "smaller"])
    return table.sort_values("ours", ascending=False)
