"""A mention's head word, for files and scores that need one where none was given."""

from collections.abc import Callable
from functools import cache

from corefnb.document import Document, Span


def head_finder(doc: Document, universal: bool = False) -> Callable[[Span], int]:
    """From the document's parse, or else a guess from our own tags.

    A `universal` guess follows Universal Dependencies, where a coordination is headed by its first
    member, and a person's name by the given name.
    """
    if doc.parents:
        return cache(doc.parsed_head)
    from corefnb.features.heads import head_of  # the tagger is slow to load, and seldom needed
    from corefnb.features.lexicon import first_name, title
    from corefnb.features.tagged import Tagged

    tagged = cache(lambda: Tagged(doc))

    @cache
    def guess(span: Span) -> int:
        if span.end - span.start == 1:
            return span.start
        head = head_of(text := tagged(), span)
        if not universal:
            return head
        if text.tags[head] == "CC" and head > span.start:
            return guess(Span(span.start, head))
        first = head
        while first > span.start and text.is_name(first) and text.is_name(first - 1):
            first -= 1
        given = (i for i in range(first, head) if first_name(text.lower[i]))
        return next((i for i in given if not title(text.lower[i])), head)

    return guess
