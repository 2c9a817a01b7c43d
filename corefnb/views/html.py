"""Chains as highlighted text. No script is needed, so a notebook need not be trusted to show it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Protocol

from corefnb.document import Document, Span, reading_order
from corefnb.scoring.matching import chain_numbers, on_key_tokens
from corefnb.text.files import write_text

# Okabe and Ito's palette, which colour-blind readers can tell apart. It only tints and underlines:
# the text keeps the page's own colour, so it is legible in light and dark themes.
PALETTE = ("#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#F0E442")
HOVERABLE = 150  # the longest chains light up; a rule for each of a novel's would be slow
TIMELINE_FROM = 1500  # tokens
_STYLE = (
    ".cnb{white-space:pre-wrap;line-height:2;overflow-wrap:break-word;text-align:left}"
    ".cnb .m{border-radius:3px;padding:1px 2px}"
    ".cnb .lone{border-bottom:1px dotted #888}"
    ".cnb sub{font-size:.65em;font-weight:700;padding-left:1px;user-select:none}"
    ".cnb .wrong{outline:2px dashed #D55E00}"
    ".cnb-row{display:flex;flex-wrap:wrap;gap:.5em 2em}.cnb-row>div{flex:1 1 18em;min-width:0}"
)
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>:root{{color-scheme:light dark}}body{{font:17px/1.5 system-ui,sans-serif;max-width:60em;\
margin:2em auto;padding:0 1em}}</style>
{body}
"""


class Shown(Protocol):
    """All that a view needs: chains of spans, a name for each, and the links' probabilities."""

    @property
    def document(self) -> Document: ...
    @property
    def names(self) -> Sequence[str]: ...
    @property
    def probabilities(self) -> Mapping[Span, float]: ...


class View(str):
    """HTML that shows itself in a notebook."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<chains as HTML>"

    def save_html(self, path: str | Path, title: str = "Coreference chains") -> None:
        write_text(Path(path), page(self, title))


def page(body: str, title: str) -> str:
    return _PAGE.format(title=escape(title), body=body)


def _inert(text: str) -> str:
    """Escaped. A `$` gets its own element, so that MathJax cannot pair it with another."""
    return escape(text).replace("$", "<span>$</span>")


def _numbers(doc: Document) -> dict[int, int]:
    """From a chain's index to the number shown. Chains of one mention have none."""
    linked = [index for index, chain in enumerate(doc.chains) if chain[1:]]
    return {index: number for number, index in enumerate(linked, 1)}


def _marked_up(result: Shown, errors: Mapping[Span, str]) -> str:
    doc, numbers = result.document, _numbers(result.document)
    marks = [(span, index) for index, chain in enumerate(doc.chains) for span in chain]
    events: dict[int, list[str]] = defaultdict(list)
    around: list[Span] = []
    for span, index in sorted(marks, key=lambda mark: reading_order(mark[0])):
        around = [outer for outer in around if outer.end > span.start]
        # HTML must nest, so a mention that crosses another is cut at the other's end.
        shown = Span(span.start, min([span.end, *(outer.end for outer in around)]))
        around.append(shown)
        number, error = numbers.get(index), errors.get(span)
        chance = result.probabilities.get(span)
        tip = [result.names[index], f"link probability {chance:.1f}" if chance else "", error]
        classes, style = ("m lone", "") if number is None else (f"m c{number}", _tint(number))
        start, end = doc.characters(shown)
        title = escape("; ".join(filter(None, tip)))
        events[start].append(
            f'<span class="{classes}{" wrong" * bool(error)}"{style} title="{title}">'
        )
        label = f"{number or ''}{' ✗' * bool(error)}"
        events[end].insert(0, f"<sub>{label}</sub></span>" if label else "</span>")
    places = sorted({0, *events})
    return "".join(
        "".join(events[at]) + _inert(doc.text[at:until])
        for at, until in zip(places, [*places[1:], len(doc.text)], strict=True)
    )


def _colour(number: int) -> str:
    return PALETTE[(number - 1) % len(PALETTE)]


def _tint(number: int) -> str:
    return f' style="background:{_colour(number)}38;border-bottom:2px solid {_colour(number)}"'


def _longest(doc: Document, count: int) -> list[tuple[int, int]]:
    return sorted(_numbers(doc).items(), key=lambda item: -len(doc.chains[item[0]]))[:count]


def highlighted(result: Shown, errors: Mapping[Span, str] | None = None) -> View:
    """The text with its chains marked; a long one has a timeline above it."""
    doc = result.document
    hover = ",".join(f".cnb:has(.c{n}:hover) .c{n}" for _, n in _longest(doc, HOVERABLE))
    style = _STYLE + (f"{hover}{{box-shadow:0 0 0 2px currentColor}}" if hover else "")
    above = timeline(result) if len(doc.tokens) >= TIMELINE_FROM else ""
    body = _marked_up(result, errors or {})
    return View(
        f'<style>{style}</style>{above}<div class="cnb tex2jax_ignore mathjax_ignore">{body}</div>'
    )


def timeline(result: Shown, top: int = 10) -> View:
    """Where in the text the most mentioned entities appear."""
    doc, rows = result.document, []
    for index, number in _longest(doc, top):
        chain = doc.chains[index]
        places = sorted({round(100 * doc.characters(span)[0] / len(doc.text), 1) for span in chain})
        ticks = "".join(
            f'<span style="position:absolute;left:{x}%;width:3px;height:100%;'
            'background:currentColor"></span>'
            for x in places
        )
        rows.append(
            '<div style="display:flex;gap:1em;align-items:center">'
            '<div style="width:15em;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">'
            f"<b>{number}</b> {_inert(result.names[index])} ({len(chain)})</div>"
            f'<div style="flex:1;position:relative;height:1.1em;background:#8882">'
            f"{ticks}</div></div>"
        )
    return View(f'<div style="margin-bottom:1em">{"".join(rows)}</div>')


def disagreements(doc: Document, other: Document) -> dict[Span, str]:
    """The mentions whose link backwards `other` does not make. Mentions match by head."""
    move = on_key_tokens(other, doc)
    theirs = dict(
        zip(doc.mentions, chain_numbers(other, [*map(move, doc.mentions)], "head"), strict=True)
    )
    return {
        span: "the other side does not link this to the mention before it"
        for chain in doc.chains
        for before, span in zip(chain, chain[1:], strict=False)
        if theirs[span] is None or theirs[span] != theirs[before]
    }


def side_by_side(left: Shown, right: Shown, titles: tuple[str, str]) -> View:
    columns = ""
    for one, other, title in zip((left, right), (right, left), titles, strict=True):
        marked = highlighted(one, disagreements(one.document, other.document))
        columns += f"<div><b>{_inert(title)}</b>{marked}</div>"
    legend = "✗ marks a link to the previous mention that the other side lacks."
    return View(f'<div class="cnb-row">{columns}</div><p><small>{legend}</small></p>')
