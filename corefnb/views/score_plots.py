"""Pictures of how a score is made."""

from collections.abc import Sequence

from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from corefnb.views.plots import BLUE, GREY, ORANGE, PHONE, figure, show

_EMPTY, _SHARED, _ONE_SIDE = "white", "#BFDDF0", "#F7D9BF"


def _spelled(mentions: set[str]) -> str:
    return "".join(sorted(mentions))


def overlaps(key: Sequence[set[str]], response: Sequence[set[str]]) -> None:
    """Key chains by response chains. Each cell holds the mentions (letters) that the two share."""
    cells = [[k & r for r in response] + [k.difference(*response)] for k in key]
    cells.append([r.difference(*key) for r in response] + [set()])
    rows = [*map(_spelled, key), "not in\nthe key"]
    columns = [*map(_spelled, response), "not in the\nresponse"]
    fig, ax = figure(max(PHONE - 0.8, 1 + 0.8 * len(columns)), 1.3 + 0.5 * len(rows))
    kinds, told = [[0] * len(columns) for _ in rows], []
    for y, row in enumerate(rows):
        for x, column in enumerate(columns):
            if letters := _spelled(cells[y][x]):
                kinds[y][x] = 1 if y < len(key) and x < len(response) else 2
                ax.text(x, y, letters, ha="center", va="center", fontsize=13)
                told.append(f"row {row}, column {column}: {letters}".replace("\n", " "))
    colours = ListedColormap([_EMPTY, _SHARED, _ONE_SIDE])
    ax.pcolor(range(len(columns)), range(len(rows)), kinds, cmap=colours, vmin=0, vmax=2, ec=GREY)
    ax.set_xticks(range(len(columns)), columns)
    ax.set_yticks(range(len(rows)), rows)
    ax.set(xlabel="response chain", ylabel="key chain", ylim=(len(rows) - 0.5, -0.5))
    legend = [
        Patch(color=_SHARED, label="shared"),
        Patch(color=_ONE_SIDE, label="on one side only"),
    ]
    fig.legend(handles=legend, loc="outside lower center", ncols=2, frameon=False)
    show(fig, f"A grid of key chains by response chains. Its mentions: {'; '.join(told)}.")


def draws(values: Sequence[float], low: float, high: float, label: str) -> None:
    """A histogram of a bootstrap's results, with its interval and with zero in view."""
    fig, ax = figure(PHONE, 2.9)
    ax.axvspan(low, high, color=ORANGE, alpha=0.2, lw=0, label="the middle 95%")
    ax.hist(values, 30, color=BLUE, label="draws")
    ax.axvline(0, color="black", linestyle="--", label="no difference")
    ax.set(xlabel=label, ylabel="number of draws")
    fig.legend(loc="outside lower center", ncols=3, frameon=False)
    show(
        fig,
        f"A histogram of {len(values)} draws of {label}. The middle 95% runs from {low:.1f} to "
        f"{high:.1f}, which {'includes' if low <= 0 <= high else 'excludes'} zero.",
    )
