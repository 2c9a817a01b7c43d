"""Who talks to whom, as a picture."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from matplotlib.patches import FancyArrowPatch

from corefnb.views import plots

_BLUE = "#0072B2"
_BEND = 0.16  # so that an arrow and its answer do not overlap
_ALONG = 0.28  # where an arrow has its number: short of the middle, where arrows cross
_LABEL = {"ha": "center", "va": "center", "size": 9, "parse_math": False}


def conversations(talks: Mapping[tuple[str, str], int], top: int = 8) -> None:
    """Draw the `top` busiest people in a ring. `talks` counts each (speaker, addressee)."""
    busy: Counter[str] = Counter()
    for pair, count in talks.items():
        busy.update(dict.fromkeys(pair, count))
    people = [name for name, _ in busy.most_common(top)]
    shown = {(a, b): n for (a, b), n in talks.items() if a != b and {a, b} <= set(people)}
    if not shown:
        print("No quotation has both a speaker and an addressee.")
        return
    angles = np.linspace(0, 2 * np.pi, len(people), endpoint=False)
    places = {
        name: np.array([np.sin(a), np.cos(a)]) for name, a in zip(people, angles, strict=True)
    }
    fig, ax = plots.figure(plots.PHONE, 4.4)
    box = {"boxstyle": "round,pad=0.35", "facecolor": "#E8F1F8", "edgecolor": _BLUE}
    boxes = {}
    for name, place in places.items():
        label = name if len(name) < 19 else f"{name[:17]}…"
        boxes[name] = ax.text(*place, label, **_LABEL, bbox=box).get_bbox_patch()
    for (speaker, addressee), count in shown.items():
        start, end = places[speaker], places[addressee]
        arrow = FancyArrowPatch(
            tuple(start), tuple(end), connectionstyle=f"arc3,rad={_BEND}", arrowstyle="-|>",
            mutation_scale=14, shrinkA=4, shrinkB=6, color=_BLUE,
            patchA=boxes[speaker], patchB=boxes[addressee],
            linewidth=0.8 + 3.2 * count / max(shown.values()),
        )  # fmt: skip
        ax.add_patch(arrow)
        (dx, dy), backing = end - start, {"facecolor": "white", "edgecolor": "none", "pad": 1}
        bulge = 2 * _ALONG * (1 - _ALONG) * _BEND * np.array([dy, -dx])
        ax.text(*start + _ALONG * (end - start) + bulge, str(count), **_LABEL, bbox=backing)
    ax.set(xlim=(-1.4, 1.4), ylim=(-1.15, 1.15))
    ax.axis("off")
    fig.supxlabel("Arrows go from speaker to addressee. Width and number: quotations.", size=9)
    lines = (f"{a} to {b}, {count}" for (a, b), count in Counter(shown).most_common())
    plots.show(fig, f"Who talks to whom, in quotations: {'; '.join(lines)}.")
