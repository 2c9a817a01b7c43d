"""Pictures of results. Each draws a table from `corefnb.study`, and describes it in words."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from corefnb.views.plots import BLUE, GREEN, GREY, ORANGE, PHONE, figure, show

_STYLES = ((BLUE, "o"), (ORANGE, "X"), (GREY, "s"))
_VERDICTS = ("holds", "fails", "inconclusive")
_SIGNS = ("a gain", "a loss", "may be either")
_TICKS = (-50, -20, -10, -5, -2, 0, 2, 5, 10, 20, 50)


def curves(panels: Mapping[str, pd.DataFrame], ylabel: str) -> None:
    """One panel a table, and one line a column."""
    fig, axes = figure(PHONE, 0.6 + 2.3 * len(panels), rows=len(panels), sharey=True)
    said, key = [], {}
    for ax, (title, table) in zip(np.atleast_1d(axes), panels.items(), strict=True):
        for column, colour, mark in zip(table, (BLUE, ORANGE, GREEN, GREY), "os^d", strict=False):
            line = table[column]
            (key[column],) = ax.plot(line.index, line, marker=mark, ms=4, color=colour)
            said.append(
                f"{title}, {column}: {line.iloc[0]:.0f} at {line.index[0]:g} and "
                f"{line.iloc[-1]:.0f} at {line.index[-1]:g}, highest at {line.idxmax():g}"
            )
        ax.set(title=title, xlabel=table.index.name, ylabel=ylabel)
        ax.grid(alpha=0.25)
    fig.legend(key.values(), key, loc="outside lower center", ncols=3, frameon=False)
    along = next(iter(panels.values())).index.name
    show(fig, f"Line chart of {ylabel} by {along}. {'. '.join(said)}.")


def forest(table: pd.DataFrame, xlabel: str) -> None:
    """A row's `ours`, its interval from `low` to `high`, and any `verdict` or `published`."""
    labels = [fill(str(name), 30) for name in table.index]
    pitch = 0.08 + 0.15 * max(label.count("\n") + 1 for label in labels)
    fig, ax = figure(PHONE, 1.5 + pitch * len(table))
    names = _VERDICTS if "verdict" in table else _SIGNS
    signs = np.select([table.low > 0, table.high < 0], names[:2], names[2])
    kinds = list(table.get("verdict", signs))
    styles, key = dict(zip(names, _STYLES, strict=True)), dict[str, Any]()
    for y, (kind, row) in enumerate(zip(kinds, table.itertuples(), strict=True)):
        colour, mark = styles[kind]
        ax.plot([row.low, row.high], [y, y], color=colour, lw=2)
        (key[kind],) = ax.plot(row.ours, y, mark, color=colour, ms=5)
    key = {name: key[name] for name in names if name in key}
    key["95% interval"] = Line2D([], [], color="black", lw=2)
    if "published" in table:
        places = range(len(table))
        (key["published"],) = ax.plot(table.published, places, "D", mfc="none", mec="black", ms=5)
        ax.set_xscale("symlog", linthresh=5, linscale=1.5)
        left, right = ax.get_xlim()
        ticks = [tick for tick in _TICKS if left <= tick <= right]
        ax.set_xticks(ticks, list(map(str, ticks)))
    ax.axvline(0, color="black", lw=0.8)
    ax.set_yticks(range(len(table)), labels, fontsize=9)
    ax.set(xlabel=fill(xlabel, 38), ylim=(len(table) - 0.4, -0.6))
    ax.grid(alpha=0.2)
    fig.legend(key.values(), key, loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    rows = zip(table.index, table.ours, kinds, strict=True)
    said = "; ".join(f"{name} {round(value, 1) + 0:+.1f} ({kind})" for name, value, kind in rows)
    show(fig, f"Estimates with 95% intervals. {xlabel}: {said}.")
