"""The head word of a phrase, found without a parser."""

from corefnb.document import Span
from corefnb.features.tagged import Tagged

_NOMINAL = ("NN", "PRP", "CD")
_AFTER_HEAD = ("IN", "TO", ",", ":", "W", "-LRB-", "VB", "RB", "MD", "DT", "PRP")


def head_of(text: Tagged, span: Span, coordination: bool = True) -> int:
    """The last noun before any modifier that follows it. `Ada and Bo` is headed by `and`."""
    head = None
    for i in range(*span):
        tag = text.tags[i]
        if head is not None and text.tags[i - 1] not in ("POS", "HYPH", "PRP$"):
            if tag == "CC" and coordination and i + 1 < span.end:
                return i
            if tag.startswith(_AFTER_HEAD):
                break
        if tag.startswith(_NOMINAL) or text.is_name(i):
            head = i
    return span.end - 1 if head is None else head
