"""The markup of a text's mentions, which has to read well in three places.

- With no CSS, as on GitHub, a mention is underlined and followed by its chain's number.
- A notebook that is not yet trusted keeps simple `style` attributes too, so colours go there.
- Everywhere else the style sheet lights up a chain under the pointer, and pins the one in focus.

Class `c3` is on each mention of chain 3. Class `own3` is on the words that are its own, and not
those of a mention inside it, since a pointer over the inner mention is over the outer one too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from typing import Protocol

from corefnb.document import Document, Span, reading_order
from corefnb.views.differences import Remark

# Okabe and Ito's colours, which colour-blind readers can tell apart, and three more. They only tint
# and underline: the text keeps the page's own colour, so it is legible in light and dark themes.
COLOURS = "#E69F00 #56B4E9 #009E73 #CC79A7 #0072B2 #D55E00 #F0E442 #8A4FFF #86C31B #E5194B".split()
GREY = "#888888"  # for every smaller chain, so that a colour always means one entity
BLOCK = 4000  # characters; the browser lays out only the blocks that are in sight
_STYLE = (
    ".cnb u{text-decoration:none;border-bottom:2px solid #888;border-radius:3px;padding:1px 2px;"
    "cursor:pointer;scroll-margin-top:12em}"
    # The browser's search reads across a number that CSS draws, but not across one in the text.
    ".cnb sub{display:none}"
    ".cnb [data-n]::after{content:attr(data-n);font:700 .65em/1 sans-serif;vertical-align:-.3em;"
    "margin-left:3px;padding:0 2px;border:1px solid #888;border-radius:.5em;white-space:nowrap}"
    ".cnb-text>div{padding:0 4px}"
    ".cnb-text>div+div{content-visibility:auto;contain-intrinsic-height:auto 80em}"
    "@media print{.cnb-text{max-height:none!important}}"
)
_LIT = "box-shadow:0 0 0 1.5px currentColor"
_PINNED = "outline:3px solid currentColor"


class Shown(Protocol):
    """All that a view needs: chains of spans, a name for each, and the links' probabilities."""

    @property
    def document(self) -> Document: ...
    @property
    def method(self) -> str: ...
    @property
    def names(self) -> Sequence[str]: ...
    @property
    def probabilities(self) -> Mapping[Span, float]: ...


@dataclass
class _Mark:
    span: Span
    chain: int | None  # its index; None for words that have only a remark
    end: int  # the token at which it is closed
    has_inner: bool = False


def inert(text: str) -> str:
    """Escaped. A `$` gets its own element, so that MathJax cannot pair it with another."""
    return escape(text, quote=False).replace("$", "<span>$</span>")


def tint(colour: str) -> str:
    """In `rgba`, since an untrusted notebook drops a colour of eight hexadecimal digits."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"background:rgba({red},{green},{blue},.{15 if colour == GREY else 3})"


class Highlights:
    """One text's chains, numbered and coloured. Chains of one mention are neither."""

    def __init__(self, result: Shown, remarks: Mapping[Span, Remark]) -> None:
        self.result, self.doc, self.remarks = result, result.document, remarks
        chains = self.doc.chains
        linked = [index for index, chain in enumerate(chains) if chain[1:]]
        self.numbers = {index: number for number, index in enumerate(linked, 1)}
        self.longest = sorted(linked, key=lambda index: -len(chains[index]))
        self.colours = dict(zip(sorted(self.longest[: len(COLOURS)]), COLOURS, strict=False))
        # A page may hold many views, and each must come out the same every time it is made.
        self._name = sha256(ascii((self.doc.text, chains)).encode()).hexdigest()[:6]

    def anchor(self, chain: int, span: Span) -> str:
        return f"m{self._name}-{chain}-{span.start}-{span.end}"

    def style(self) -> str:
        rules = [
            f".cnb u.k{k}{{border-color:{colour}}}"
            for k, colour in enumerate(self.colours.values())
        ]
        numbers = list(self.numbers.values())
        for at in range(0, len(numbers), 200):  # browsers cut a long list of selectors short
            some = numbers[at : at + 200]
            rules.append(",".join(f".cnb:has(.own{n}:hover) u.c{n}" for n in some) + f"{{{_LIT}}}")
            rules.append(",".join(f".cnb:has(.c{n}:focus) u.c{n}" for n in some) + f"{{{_PINNED}}}")
        return f"<style>{_STYLE}{''.join(rules)}</style>"

    def text(self, anchored: Collection[tuple[int, Span]] = ()) -> str:
        """The whole text. Links can lead to the mentions that are `anchored`."""
        doc, starting = self.doc, defaultdict(list)
        places = {0, *(breaks := set(self._breaks()))}
        for mark in self._nested():
            start, end = doc.characters(Span(mark.span.start, mark.end))
            starting[start].append((mark, end))
            places |= {start, end}
        pieces = ["<div>"]
        around: list[tuple[_Mark, int]] = []
        ordered = sorted(places)
        for at, until in zip(ordered, [*ordered[1:], len(doc.text)], strict=True):
            while around and around[-1][1] == at:
                pieces.append(self._closing(around.pop()[0]))
            if at in breaks and not around:
                pieces.append("</div><div>")
            for mark, end in starting.get(at, ()):
                pieces.append(self._opening(mark, (mark.chain, mark.span) in anchored))
                around.append((mark, end))
            words = inert(doc.text[at:until])
            if around and (owner := around[-1][0]).has_inner and (n := self._number(owner)):
                words = f'<span class="own{n}">{words}</span>'
            pieces.append(words)
        return "".join(pieces) + "</div>"

    def _nested(self) -> list[_Mark]:
        """HTML must nest, so a mention that crosses another is cut at the other's end."""
        marks = [_Mark(s, i, s.end) for i, chain in enumerate(self.doc.chains) for s in chain]
        marks += [_Mark(s, None, s.end) for s in self.remarks.keys() - {m.span for m in marks}]
        marks.sort(key=lambda mark: reading_order(mark.span))
        around: list[_Mark] = []
        for mark in marks:
            while around and around[-1].end <= mark.span.start:
                around.pop()
            if around:
                around[-1].has_inner, mark.end = True, min(mark.end, around[-1].end)
            around.append(mark)
        return marks

    def _breaks(self) -> Iterator[int]:
        """Where blocks begin: at a line that opens a sentence, or within a very long line."""
        doc, last = self.doc, 0
        for sentence in doc.sentences[1:]:
            gap, start = doc.offsets[sentence.start - 1][1], doc.offsets[sentence.start][0]
            line = doc.text.rfind("\n", gap, start) + 1
            if start - last > (BLOCK if line else 5 * BLOCK):
                yield (last := line or start)

    def _number(self, mark: _Mark) -> int | None:
        return None if mark.chain is None else self.numbers.get(mark.chain)

    def _label(self, mark: _Mark) -> str:
        remark = self.remarks.get(mark.span)
        return f"{self._number(mark) or ''} {remark.sign if remark else ''}".strip()

    def _opening(self, mark: _Mark, anchored: bool) -> str:
        span, chain, n = mark.span, mark.chain, self._number(mark)
        remark, chance = self.remarks.get(span), self.result.probabilities.get(span)
        tip = [
            "" if chain is None else self.result.names[chain],
            f"link probability {chance:.1f}" if chance else "",
            remark.reason if remark else "",
        ]
        tag, classes, style, more = "span", "lone", "border-bottom:1px dotted gray", ""
        if chain is not None and n:
            colour = self.colours.get(chain, GREY)
            tag, style = "u", tint(colour)
            classes = f"c{n}" if mark.has_inner else f"c{n} own{n}"
            classes += "" if colour == GREY else f" k{COLOURS.index(colour)}"
            # A click can give any mention the focus, but Tab stops just once for each chain.
            more = f' tabindex="{0 if span == self.doc.chains[chain][0] else -1}"'
            more += f' id="{self.anchor(chain, span)}"' if anchored else ""
        if remark:
            classes, style = f"{classes} wrong", f"{style};border:2px dashed #D55E00"
        if (label := self._label(mark)) and not mark.has_inner:
            more += f' data-n="{label}"'
        title = escape("; ".join(filter(None, tip)))
        return f'<{tag} class="{classes}" style="{style}" title="{title}"{more}>'

    def _closing(self, mark: _Mark) -> str:
        n, label = self._number(mark), self._label(mark)
        written = f"<sub>[{label}]</sub>" if label else ""
        if label and mark.has_inner:
            written += f'<span class="own{n or 0}" data-n="{label}"></span>'
        return written + ("</u>" if n else "</span>")
