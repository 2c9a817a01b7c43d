"""A mention's head word, for files and scores that need one where none was given."""

from collections.abc import Callable
from functools import cache

from corefnb.document import Document, Span


def head_finder(doc: Document) -> Callable[[Span], int]:
    """From the document's parse, or else a guess from our own tags."""
    if doc.parents:
        return cache(doc.parsed_head)
    from corefnb.features.heads import head_of  # the tagger is slow to load, and seldom needed
    from corefnb.features.tagged import Tagged

    text = cache(lambda: Tagged(doc))
    return cache(lambda span: head_of(text(), span) if span.end - span.start > 1 else span.start)
