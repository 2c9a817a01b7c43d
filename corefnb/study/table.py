"""A results table that always shows how it was scored."""

from dataclasses import dataclass
from functools import cache
from html import escape

import pandas as pd

from corefnb.study import DATA


@dataclass(frozen=True, repr=False)
class Table:
    """The caption names corpus, metric, mentions, singletons and averaging."""

    frame: pd.DataFrame
    caption: str
    digits: int = 1

    @property
    def ours(self) -> pd.DataFrame:
        """Our columns alone, from a table that sets them beside the paper's."""
        return self.frame.xs("ours", axis=1, level=1)

    @property
    def paper(self) -> pd.DataFrame:
        return self.frame.xs("paper", axis=1, level=1)

    def _format(self, value: float) -> str:
        return f"{round(value, self.digits) + 0:.{self.digits}f}"

    def __repr__(self) -> str:
        return f"{self.frame.to_string(na_rep='–', float_format=self._format)}\n{self.caption}"

    def _narrow(self) -> pd.DataFrame:
        """Each group of rows gets a heading in place of a column, which a phone has no room for."""
        if self.frame.index.nlevels == 1:
            return self.frame
        rows = []
        for heading, group in self.frame.groupby(level=0, sort=False):
            figures = group.droplevel(0).map(self._format, na_action="ignore")
            rows.append(pd.DataFrame("", [f"{heading}:"], self.frame.columns))
            rows.append(figures.rename("· {}".format))
        return pd.concat(rows)

    def _repr_html_(self) -> str:
        body = self._narrow().to_html(na_rep="–", float_format=self._format, border=0)
        return f"{body}<p><small>{escape(self.caption)}</small></p>"


@cache
def _published() -> dict[tuple[str, ...], float]:
    rows = pd.read_csv(DATA / "published.csv")
    return dict(
        rows.set_index(["corpus", "condition", "system", "metric", "measure"]).percent.astype(float)
    )


def published(corpus: str, condition: str, system: str, metric: str, measure: str = "f1") -> float:
    """A figure from the papers, as a percentage, or NaN where they print none."""
    return _published().get((corpus, condition, system, metric, measure), float("nan"))
