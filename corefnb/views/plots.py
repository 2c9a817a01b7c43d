"""Pictures of distances, merges and memberships."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from corefnb.algorithms.progressive import replay
from corefnb.clustering import Clustering
from corefnb.mention import Mentions
from corefnb.metric.distances import Distances

BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#8c8c8c"


def figure(width: float, height: float, columns: int = 1, **options: Any) -> tuple[Any, Any]:
    fig, axes = plt.subplots(
        1, columns, figsize=(width, height), dpi=90, layout="constrained", **options
    )
    for ax in np.atleast_1d(axes):
        ax.spines[["top", "right"]].set_visible(False)
    return fig, axes


def _names(mentions: Mentions) -> list[str]:
    texts = (" ".join(m.text.split()).replace("$", r"\$") for m in mentions)
    return [f"{i} {text if len(text) < 22 else text[:20] + '…'}" for i, text in enumerate(texts)]


def _grid(
    ax: Any, values: np.ndarray, rows: Sequence[str], columns: Sequence[str], top: float
) -> None:
    """Darker is closer. Infinity is grey, and minus infinity darkest."""
    shades = np.ma.masked_where(values == np.inf, values.clip(0, top))
    ax.imshow(
        shades,
        plt.get_cmap("Blues_r").with_extremes(bad="#e6e6e6"),
        vmin=0,
        vmax=top,
        aspect="auto",
    )
    ax.set_xticks(range(len(columns)), columns, rotation=40, ha="right", fontsize=9)
    ax.set_yticks(range(len(rows)), rows, fontsize=9)
    for (row, column), value in np.ndenumerate(values if len(columns) < 20 else values[:0]):
        label = f"{value:.{1 if top > 1 else 2}f}".replace("-inf", "−∞").replace("inf", "∞")
        colour = GREY if value == np.inf else "white" if value < 0.45 * top else "black"
        ax.text(
            column,
            row,
            label,
            ha="center",
            va="center",
            fontsize=11 if abs(value) == np.inf else 8.5,
            color=colour,
        )


def distance_matrix(d: Distances) -> None:
    names = _names(d.mentions)
    _, ax = figure(min(2.2 + 0.5 * len(names), 10), min(1.6 + 0.33 * len(names), 8))
    _grid(ax, d.matrix, names, names, top=22)
    ax.set_title("Distances (darker is closer; ∞ is forbidden)", fontsize=11)
    plt.show()


def merges(clustering: Clustering) -> None:
    """One row a merge: the new link, the class it makes, and the links made before it."""
    names, log = _names(clustering.mentions), clustering.merges
    _, ax = figure(3 + 0.55 * len(names), 1.5 + 0.42 * len(log))
    for step, merge in enumerate(log, 1):
        joined = next(c for c in clustering.after(step).classes if merge.later in c)
        ax.scatter(range(len(names)), [step] * len(names), 12, "#cccccc")
        ax.scatter(joined, [step] * len(joined), 60, BLUE, zorder=3)
        arrow = {"arrowstyle": "->", "color": ORANGE, "lw": 1.6, "shrinkA": 5, "shrinkB": 5}
        ax.annotate("", (merge.earlier, step), (merge.later, step), arrowprops=arrow)
    steps = [
        f"{n}. {m.reason}, {m.distance:.2f}".replace("-inf", "−∞") for n, m in enumerate(log, 1)
    ]
    ax.set_yticks(range(1, len(log) + 1), steps, fontsize=9)
    ax.set_xticks(range(len(names)), names, rotation=40, ha="right", fontsize=9)
    ax.set_ylim(len(log) + 0.6, 0.4)
    ax.set_title("Merges in order (arrow: the link; dots: the class it makes)", fontsize=11)
    plt.show()


def dendrogram(clustering: Clustering, label: str = "distance") -> None:
    """Each class as a tree. A branch's length is the distance at which it merged."""
    leaves = {i: [i] for i in range(len(clustering.mentions))}
    for merge in clustering.merges:  # in this order, no branches cross
        joined = leaves[merge.earlier] + leaves[merge.later]
        leaves.update(dict.fromkeys(joined, joined))
    order = [i for members in clustering.classes for i in leaves[members[0]]]
    _, ax = figure(7, 1 + 0.27 * len(order))
    tips = {i: (0.0, float(order.index(i))) for i in order}
    for step, merge in enumerate(clustering.merges, 1):
        (x1, y1), (x2, y2) = tips[merge.earlier], tips[merge.later]
        x = max(merge.distance, x1, x2)
        ax.plot(
            [x1, x, x, x2], [y1, y1, y2, y2], color=ORANGE if merge.reason == "pronoun" else BLUE
        )
        joined = next(c for c in clustering.after(step).classes if merge.later in c)
        tips.update(dict.fromkeys(joined, (x, (y1 + y2) / 2)))
    ax.set_yticks(range(len(order)), [_names(clustering.mentions)[i] for i in order], fontsize=9)
    ax.set(xlabel=label, ylim=(len(order) - 0.5, -0.5))
    plt.show()


def memberships(clusterings: dict[str, Clustering]) -> None:
    """Each mention's membership of each chain, for several fuzzy clusterings."""
    widths = [len(c.classes) + 1 for c in clusterings.values()]
    names = _names(next(iter(clusterings.values())).mentions)
    _, axes = figure(
        min(2 + 0.45 * sum(widths), 11),
        2 + 0.28 * len(names),
        len(widths),
        width_ratios=widths,
        sharey=True,
    )
    for ax, (title, c) in zip(np.atleast_1d(axes), clusterings.items(), strict=True):
        _grid(
            ax,
            np.asarray(c.memberships),
            names,
            [names[members[0]] for members in c.classes],
            top=1,
        )
        ax.set_title(title, fontsize=11)
    plt.show()


def fuzziness(d: Distances, clustering: Clustering, steps: Sequence[int]) -> None:
    """FC-P's pronouns against its clusters, after each of several numbers of merges."""
    names, states = _names(d.mentions), [replay(d, clustering, step) for step in steps]
    widths = [state.alive.sum() + 1 for state in states]
    _, axes = figure(
        min(1.5 + 0.48 * sum(widths), 11.5),
        1.9 + 0.33 * len(states[0].pronouns),
        len(steps),
        width_ratios=widths,
        sharey=True,
    )
    for ax, step, state in zip(np.atleast_1d(axes), steps, states, strict=True):
        columns = [names[i] for i in state.central[state.alive]]
        _grid(ax, state.fuzziness().T, [names[i] for i in state.pronouns], columns, top=1)
        ax.set_title(f"after {step} merge{'s' * (step != 1)}", fontsize=11)
    plt.show()
