"""Pictures of results. Each draws a table from `corefnb.study`, which is what the tests check."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from corefnb.views.plots import BLUE, GREEN, GREY, ORANGE, figure

_VERDICTS = {"holds": (BLUE, "o"), "fails": (ORANGE, "X"), "inconclusive": (GREY, "s")}


def curves(panels: Mapping[str, pd.DataFrame], ylabel: str) -> None:
    """One panel a table, and one line a column."""
    _, axes = figure(1.5 + 4 * len(panels), 3.2, len(panels), sharey=True)
    for ax, (title, table) in zip(np.atleast_1d(axes), panels.items(), strict=True):
        for column, colour, mark in zip(table, (BLUE, ORANGE, GREEN, GREY), "os^d", strict=False):
            ax.plot(table.index, table[column], marker=mark, ms=4, color=colour, label=column)
        ax.set(title=title, xlabel=table.index.name)
        ax.grid(alpha=0.25)
    np.atleast_1d(axes)[0].set_ylabel(ylabel)
    np.atleast_1d(axes)[0].legend(frameon=False)
    plt.show()


def forest(table: pd.DataFrame, xlabel: str) -> None:
    """A row's `ours`, its interval from `low` to `high`, and any `published` figure."""
    _, ax = figure(9.5, 1.2 + 0.3 * len(table))
    for y, (_, row) in enumerate(table.iterrows()):
        colour, mark = _VERDICTS[
            row.get(
                "verdict", "holds" if row.low > 0 else "fails" if row.high < 0 else "inconclusive"
            )
        ]
        ax.plot([row.low, row.high], [y, y], color=colour, lw=2)
        ax.plot(row.ours, y, mark, color=colour, label=row.get("verdict"))
    if "published" in table:
        ax.plot(
            table.published,
            range(len(table)),
            "D",
            mfc="none",
            mec="black",
            ms=5,
            label="published",
        )
        ax.set_xscale("symlog", linthresh=5, linscale=1.5)
        ticks = [-20, -10, -5, -2, 0, 2, 5, 10, 20, 50]
        ax.set_xticks(ticks, list(map(str, ticks)))
        legend = dict(zip(*reversed(ax.get_legend_handles_labels()), strict=True))
        ax.figure.legend(legend.values(), legend, loc="outside upper right", ncols=4, frameon=False)
    ax.axvline(0, color="black", lw=0.8)
    ax.set_yticks(range(len(table)), table.index, fontsize=9)
    ax.set(xlabel=xlabel, ylim=(len(table) - 0.4, -0.6))
    ax.grid(alpha=0.2)
    plt.show()
