"""Pictures of distances, merges and memberships. Each has a key and describes itself in words."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from io import BytesIO
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython
from IPython.display import display
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from corefnb.algorithms.progressive import replay
from corefnb.clustering import Clustering
from corefnb.mention import Located, Mention, Mentions
from corefnb.metric.distances import Distances

BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#8c8c8c"
PHONE = 5.2  # inches: 10-point text on a figure this wide can still be read on a phone
MOST = 30  # rows or columns in a grid. A longer text shows its opening, and the title says so
TALLEST = 300  # mentions in a picture of merges, which needs a row for each
_FORBIDDEN, _DEMANDED = "#e6e6e6", "#F0C24B"


def figure(
    width: float, height: float, columns: int = 1, rows: int = 1, **options: Any
) -> tuple[Any, Any]:
    """A figure and its axes, with sizes in inches. Finish it with `show`."""
    fig, axes = plt.subplots(
        rows, columns, figsize=(width, height), layout="constrained", **options
    )
    for ax in np.ravel(axes):
        ax.spines[["top", "right"]].set_visible(False)
    return fig, axes


def show(fig: Any, alt: str) -> None:
    """Display a figure, with `alt` as the text that stands for it.

    JupyterLab drops the alternative text of a PNG output, so the picture is sent as HTML. Its own
    white ground keeps it legible in a dark theme. On a narrow screen it shrinks by a third at
    most, and then scrolls.
    """
    if get_ipython() is None:
        plt.show()
        return
    png, width = BytesIO(), round(96 * fig.get_figwidth())
    fig.savefig(png, format="png", dpi=144, facecolor="white", metadata={"Software": None})
    plt.close(fig)
    html = (
        f'<div class="corefnb-plot" style="overflow-x:auto"><img alt="{escape(alt)}" '
        f'width="{width}" style="max-width:100%;min-width:{width * 2 // 3}px;height:auto" '
        f'src="data:image/png;base64,{b64encode(png.getvalue()).decode()}"></div>'
    )
    display({"text/html": html, "text/plain": alt}, raw=True)


def _names(mentions: Mentions[Located]) -> list[str]:
    texts = (" ".join(m.text.split()) for m in mentions)
    return [f"{i} {text if len(text) < 22 else text[:20] + '…'}" for i, text in enumerate(texts)]


def _literal(labels: Sequence[str]) -> list[str]:
    """Matplotlib would read two dollar signs as a formula."""
    return [label.replace("$", r"\$") for label in labels]


def _number(value: float, digits: int) -> str:
    return f"{value:.{digits}f}".replace("-", "−").replace("inf", "∞")


def _key(fig: Any, handles: Sequence[Any]) -> None:
    if handles:
        fig.legend(handles=handles, loc="outside lower center", ncols=2, frameon=False)


def _nothing(why: str) -> None:
    print(f"Nothing to draw: {why}.")


class _Grid(NamedTuple):
    values: np.ndarray
    rows: Sequence[str]
    columns: Sequence[str]


def _draw_grid(ax: Any, title: str, grid: _Grid, top: float) -> Any:
    values = grid.values[:MOST, :MOST]
    colours = plt.get_cmap("Blues_r").with_extremes(bad=_FORBIDDEN, under=_DEMANDED)
    shades = np.where(values == -np.inf, -top, values.clip(0, top))
    image = ax.imshow(
        np.ma.masked_where(values == np.inf, shades), colours, vmin=0, vmax=top, aspect="auto"
    )
    ax.set_xticks(range(values.shape[1]), _literal(grid.columns[:MOST]))
    ax.set_yticks(range(values.shape[0]), _literal(grid.rows[:MOST]))
    cut = f"\n(the first {MOST} of {max(grid.values.shape)})" * (values.size < grid.values.size)
    ax.set_title(title + cut, fontsize=11)
    for (row, column), value in np.ndenumerate(values):
        ax.text(
            column,
            row,
            _number(value, 1 if top > 1 and values.shape[1] > 6 else 2),
            ha="center",
            va="center",
            fontsize=11 if np.isinf(value) else 9,
            color="white" if -np.inf < value < 0.4 * top else "#222222",
            in_layout=False,
        )
    return image


def _grids(panels: Mapping[str, _Grid], top: float, measure: str, across: str, alt: str) -> None:
    """Grids one above another, shaded from 0 (darkest) to `top`."""
    heights = [min(len(grid.rows), MOST) for grid in panels.values()]
    columns = min(max(len(grid.columns) for grid in panels.values()), MOST)
    size = max(PHONE - 0.6, 1.6 + 0.36 * columns), 1.3 + sum(0.6 + 0.25 * n for n in heights)
    fig, axes = figure(*size, rows=len(panels), height_ratios=heights, squeeze=False)
    for ax, (title, grid) in zip(axes.flat, panels.items(), strict=True):
        image = _draw_grid(ax, title, grid, top)
    ax.set_xlabel(across)
    fig.colorbar(image, ax=ax, location="bottom", aspect=30, label=f"{measure} (darker is closer)")
    extremes = {np.inf: (_FORBIDDEN, "∞: forbidden"), -np.inf: (_DEMANDED, "−∞: demanded")}
    _key(
        fig,
        [
            Patch(color=colour, label=label)
            for value, (colour, label) in extremes.items()
            if any((grid.values == value).any() for grid in panels.values())
        ],
    )
    show(fig, alt)


def distance_matrix(d: Distances) -> None:
    """The distance between every two mentions. A column has the number of its mention's row."""
    if not (names := _names(d.mentions)):
        return _nothing("the text has no mentions")
    pairs = sorted((d.matrix[i, j], i, j) for j in range(min(len(names), MOST)) for i in range(j))
    closest = [f"{names[i]} and {names[j]}, {_number(x, 2)}" for x, i, j in pairs[:5] if x < np.inf]
    alt = (
        f"A grid of the distances between {len(names)} mentions. Of the {len(pairs)} pairs shown, "
        f"{sum(x == np.inf for x, _, _ in pairs)} are forbidden. "
        f"The closest: {'; '.join(closest) or 'none'}."
    )
    grid = _Grid(d.matrix, names, [str(i) for i in range(len(names))])
    _grids({"Distances between mentions": grid}, 22, "distance", "mention, by its number", alt)


def memberships(clusterings: Mapping[str, Clustering[Mention]]) -> None:
    """Each mention's fuzziness for each chain, for several fuzzy clusterings of one text."""
    if not (names := _names(next(iter(clusterings.values())).mentions)):
        return _nothing("the text has no mentions")
    panels = {
        title: _Grid(np.asarray(c.memberships), names, [str(chain[0]) for chain in c.classes])
        for title, c in clusterings.items()
    }
    chains = " ".join(f"With {title}, the chains are {c!r}." for title, c in clusterings.items())
    alt = f"Grids of each mention's fuzziness for each chain. {chains}"
    _grids(panels, 1, "fuzziness", "chain, by the number of its first mention", alt)


def fuzziness(d: Distances, clustering: Clustering[Mention], steps: Sequence[int]) -> None:
    """FC-P's clusters against its pronouns, after each of several numbers of merges."""
    names, panels, told = _names(d.mentions), {}, []
    made = sum(merge.reason != "pronoun" for merge in clustering.merges)
    for step in sorted({min(step, made) for step in steps}):
        state, title = replay(d, clustering, step), f"After {step} merge{'s' * (step != 1)}"
        medoids = [names[i] for i in state.central[state.alive]]
        pronouns = [names[i] for i in state.pronouns]
        if not (medoids and pronouns):
            return _nothing("FC-P's memberships need both a pronoun and a noun")
        values = state.fuzziness()
        panels[title] = _Grid(values, medoids, [name.replace(" ", "\n") for name in pronouns])
        choices = zip(pronouns, np.isfinite(values).sum(0), strict=True)
        told.append(f"{title}: {', '.join(f'{pronoun} has {n}' for pronoun, n in choices)}.")
    alt = f"Grids of each pronoun's fuzziness for each cluster. Clusters open: {' '.join(told)}"
    _grids(panels, 1, "fuzziness", "pronoun (rows are clusters, named by medoid)", alt)


def _in_words(clustering: Clustering[Located]) -> str:
    names = _names(clustering.mentions)
    told = "; ".join(
        f"{names[m.later]} joins {names[m.earlier]} at {_number(m.distance, 2)}"
        for m in clustering.merges[:MOST]
    )
    return f"{told or 'Nothing merges'}. The result is {clustering!r}."


def _reasons(clustering: Clustering[Located]) -> tuple[dict[str, Any], list[Any]]:
    """A line style for each reason that the log gives, and the key to them."""
    styles = [(BLUE, "-"), (ORANGE, "--"), (GREEN, "-."), ("black", ":")]
    reasons = dict.fromkeys(merge.reason for merge in clustering.merges)
    lines: dict[str, Any] = {
        reason: dict(zip(("color", "linestyle"), styles[k % len(styles)], strict=True))
        for k, reason in enumerate(reasons)
    }
    return lines, [Line2D([], [], label=f"link: {r}", **style) for r, style in lines.items()]


def merges(clustering: Clustering[Located]) -> None:
    """One column a merge: the link that was made, and the class that it makes."""
    if not (log := clustering.merges[:MOST]):
        return _nothing("no two mentions were merged")
    if len(clustering.mentions) > TALLEST:
        return _nothing(f"the text has more than {TALLEST} mentions")
    names, (styles, key) = _names(clustering.mentions), _reasons(clustering)
    fig, ax = figure(max(PHONE - 0.6, 1.6 + 0.45 * len(log)), 1.8 + 0.26 * len(names))
    for step, merge in enumerate(log, 1):
        joined = next(c for c in clustering.after(step).classes if merge.later in c)
        ax.scatter([step] * len(names), range(len(names)), 10, "#cccccc")
        dots = ax.scatter([step] * len(joined), joined, 45, "#333333", label="the class it makes")
        bend = f"arc3,rad={0.7 / (1 + merge.later - merge.earlier)}"
        arrow = {
            "arrowstyle": "-|>",
            "lw": 1.6,
            "shrinkA": 4,
            "shrinkB": 4,
            "connectionstyle": bend,
        }
        ends = (step, merge.earlier), (step, merge.later)
        ax.annotate("", *ends, arrowprops=arrow | styles[merge.reason])
    steps = [f"{n}\n{_number(merge.distance, 2)}" for n, merge in enumerate(log, 1)]
    ax.set_xticks(range(1, len(log) + 1), steps, fontsize=9)
    ax.set_yticks(range(len(names)), _literal(names))
    ax.set(xlim=(0.5, len(log) + 0.6), ylim=(len(names) - 0.5, -0.5))
    ax.set_xlabel("merge, and the distance at which it was made")
    cut = f" (the first {MOST})" * (len(log) < len(clustering.merges))
    ax.set_title(f"Merges in order{cut}", fontsize=11)
    _key(fig, [*key, dots])
    show(fig, f"The merges in order, as arrows between mentions. {_in_words(clustering)}")


def dendrogram(
    clustering: Clustering[Located], label: str = "distance", cut: float | None = None
) -> None:
    """Each class as a tree. Branches join at the distance of their merge, and −∞ is drawn at 0.
    `cut` marks a threshold."""
    if not 0 < len(names := _names(clustering.mentions)) <= TALLEST:
        return _nothing(f"a tree needs from 1 to {TALLEST} mentions")
    leaves, branches = {i: [i] for i in range(len(names))}, []
    for merge in clustering.merges:  # in this order, no branches cross
        branches.append(leaves[merge.earlier] + leaves[merge.later])
        leaves.update(dict.fromkeys(branches[-1], branches[-1]))
    order = [i for members in clustering.classes for i in leaves[members[0]]]
    fig, ax = figure(PHONE, 1.5 + 0.26 * len(order))
    tips, (styles, key) = {i: (0.0, float(y)) for y, i in enumerate(order)}, _reasons(clustering)
    for merge, joined in zip(clustering.merges, branches, strict=True):
        (x1, y1), (x2, y2) = tips[merge.earlier], tips[merge.later]
        x = max(merge.distance, x1, x2)
        ax.plot([x1, x, x, x2], [y1, y1, y2, y2], **styles[merge.reason])
        tips.update(dict.fromkeys(joined, (x, (y1 + y2) / 2)))
    if cut is not None:
        key.append(ax.axvline(cut, color=GREY, linestyle=":", label=f"a cut at {cut}"))
    ax.set_yticks(range(len(order)), _literal([names[i] for i in order]))
    ax.set(xlabel=label, ylim=(len(order) - 0.5, -0.5))
    _key(fig, key)
    show(fig, f"A tree of merges by {label}. {_in_words(clustering)}")
