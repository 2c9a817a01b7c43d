"""A chain's representative name: a whole name if it has one, and never a fragment."""

from collections.abc import Sequence

from corefnb.document import Span
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged


def core(text: Tagged, span: Span) -> tuple[Span, int]:
    """A mention without its appositive, clause or possessive ending, and its head."""
    head = head_of(text, span)
    end = span.end
    apposed = Span(head + 2, end - (text.words[end - 1] in (",", "'s")))
    if (
        text.words[head + 1] == ","
        and apposed.end - apposed.start > 1
        and all(map(text.is_name, range(*apposed)))
    ):
        described = text.tags[span.start] in ("DT", "PRP$") or not text.is_name(head)
        if described:  # `its founder, Jane Doe`
            return apposed, apposed.end - 1
    for i in range(head + 1, span.end):
        clause = text.tags[i].startswith(("W", "VB")) or text.lower[i] == "that"
        if text.words[i] in (",", "(", ":", "—", "--") or (clause and not text.is_name(i)):
            end = i
            break
    while end - 1 > head and (
        text.tags[end - 1] in ("POS", "IN", "TO", "PRP", "RB") or text.lower[end - 1] == "'s"
    ):
        end -= 1
    return Span(span.start, end), head


def representative(text: Tagged, chain: Sequence[Span]) -> tuple[Span, int]:
    """The core and head of the fullest name, or else of the first description."""

    def merit(found: tuple[Span, int]) -> tuple[bool, bool, int, bool]:
        span, head = found
        capitals = sum(map(text.is_name, range(*span))) if text.is_name(head) else 0
        shouted = text.doc.quote(span).isupper()
        return not text.pronoun(head), text.tags[head] != "DT", min(capitals, 3), not shouted

    return max((core(text, span) for span in chain), key=merit)


def spelled(text: Tagged, span: Span) -> str:
    """A span's words as written, without line breaks or markup between them."""
    doc, pieces = text.doc, []
    for i in range(*span):
        gap = doc.text[doc.offsets[i - 1][1] : doc.offsets[i][0]] if i > span.start else ""
        pieces.append(" " * any(map(str.isspace, gap)) + doc.tokens[i])
    return "".join(pieces)
