"""Chains as highlighted text, with a timeline, or two sets side by side. No script is used."""

from collections.abc import Mapping
from html import escape
from itertools import groupby
from os import PathLike
from pathlib import Path

from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.text.files import write_text
from corefnb.views import differences
from corefnb.views.differences import DIFFERS, MISSED, WRONG, Remark
from corefnb.views.highlights import COLOURS, GREY, Highlights, Shown, inert, tint

TIMELINE_FROM = 1500  # tokens
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>:root{{color-scheme:light dark}}body{{font:17px/1.5 system-ui,sans-serif;max-width:60em;\
margin:2em auto;padding:0 1em}}\
@media screen{{.cnb>div+.cnb-text{{max-height:max(28em,100vh - 22em)!important}}}}</style>
{body}
"""


class View(str):
    """HTML that shows itself in a notebook."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<chains as HTML>"

    def save_html(self, path: str | Path, title: str = "Coreference chains") -> None:
        if not isinstance(path, str | PathLike):
            raise CorefError(f"expected a path, not {type(path).__name__}")
        write_text(Path(path), page(self, title))


def page(body: str, title: str) -> str:
    return _PAGE.format(title=escape(title), body=body)


def highlighted(result: Shown, remarks: Mapping[Span, Remark] | None = None) -> View:
    """The text with its chains marked; a long one has a timeline above it."""
    is_long = len(result.document.tokens) >= TIMELINE_FROM
    return _view(Highlights(result, remarks or {}), len(COLOURS) if is_long else 0)


def timeline(result: Shown, top: int = 10) -> View:
    """Where the `top` most mentioned entities appear. Each tick leads into the text below."""
    return _view(Highlights(result, {}), top)


def _view(shown: Highlights, top: int) -> View:
    ticks = {chain: _ticks(shown.doc, chain) for chain in shown.longest[:top]}
    rows = "".join(_row(shown, chain, ticks[chain]) for chain in ticks)
    text = shown.text({(chain, spans[0]) for chain in ticks for spans in ticks[chain].values()})
    style = "white-space:pre-wrap;line-height:2;overflow-wrap:break-word"
    if rows:  # the text scrolls by itself, so that the timeline stays at hand
        style += ";max-height:28em;overflow:auto;margin:1em 0;border:1px solid gray"
    return View(
        f'{shown.style()}<div class="cnb tex2jax_ignore mathjax_ignore" style="text-align:left">'
        f'{rows}<div class="cnb-text" style="{style}">{text}</div></div>'
    )


def _ticks(doc: Document, chain: int) -> dict[int, list[Span]]:
    """A chain's mentions in each hundredth of the text."""
    parts = groupby(doc.chains[chain], lambda s: 100 * doc.characters(s)[0] // len(doc.text))
    return {part: list(spans) for part, spans in parts}


def _row(shown: Highlights, chain: int, ticks: dict[int, list[Span]]) -> str:
    """Margins place the ticks, since an untrusted notebook drops `position` and `left`."""
    n, colour, mentions = shown.numbers[chain], shown.colours.get(chain, GREY), shown.doc.chains
    most, bar = max(map(len, ticks.values())), ""
    for before, part in zip([-1, *ticks], ticks, strict=False):
        count = len(ticks[part])
        bar += (
            f'<a class="c{n}" href="#{shown.anchor(chain, ticks[part][0])}" tabindex="-1" '
            f'title="{count} at {part}% of the text" style="width:1%;background:{colour};'
            f'margin-left:{part - before - 1}%;opacity:{0.3 + 0.7 * count / most:.2f}"></a>'
        )
    return (
        f'<div class="own{n}" style="display:flex;flex-wrap:wrap;align-items:center;margin:2px 0">'
        f'<a class="c{n}" href="#{shown.anchor(chain, mentions[chain][0])}" style="width:15em;'
        "color:inherit;text-decoration:none;overflow:hidden;white-space:nowrap;"
        f'text-overflow:ellipsis"><b>{n}</b> {inert(shown.result.names[chain])} '
        f"({len(mentions[chain])})</a>"
        f'<div style="flex:1 1 16em;display:flex;height:1.2em;{tint(GREY)}">{bar}</div></div>'
    )


def side_by_side(left: Shown, right: Shown, titles: tuple[str, str]) -> View:
    """Against a key, the other side's mistakes are marked. Otherwise, each side's own links."""
    sides = (left, right)
    # An annotated document outranks a result that names no method, which outranks a method's.
    trust = [{"key": 2, "": 1}.get(side.method, 0) for side in sides]
    if trust[0] == trust[1]:
        remarks = [differences.differences(a.document, b.document) for a, b in (sides, sides[::-1])]
        legend = f"{DIFFERS} marks a link backwards that only this side makes."
    else:
        response, key = sides if trust[0] < trust[1] else sides[::-1]
        found = differences.mistakes(response.document, key.document)
        remarks = [found if side is response else {} for side in sides]
        legend = f"{WRONG} marks a wrong link backwards, and “{MISSED}” one that only the key has."
    columns = "".join(
        f'<div style="flex:1 1 18em;min-width:0;margin:0 1em .5em 0"><b>{inert(title)}</b>'
        f"{highlighted(side, marked)}</div>"
        for side, marked, title in zip(sides, remarks, titles, strict=True)
    )
    legend = f"{legend} Point at it for the reason." if any(remarks) else "The links agree."
    return View(
        f'<div style="display:flex;flex-wrap:wrap">{columns}</div><p><small>{legend}</small></p>'
    )
