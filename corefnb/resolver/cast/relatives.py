"""Who `her sister` is depends on whose she is, so such phrases are linked after their owners."""

from functools import partial

from corefnb.resolver.linking import Choices, Constrained, without
from corefnb.resolver.mention import RichMention

_NEAR = 300  # tokens


def is_relative(m: RichMention) -> bool:
    return m.entity == "PERSON" and m.determiner == "possessive" and m.kind == "nominal"


def by_owner(classes: Constrained, waiting: Choices) -> Choices:
    """`her sister` is not she, and does not go back to a far `her sister` unless the two `her`s
    are one person."""
    mentions = classes.mentions

    def owner(i: int) -> int:
        inner = min(i + 1, len(mentions) - 1)
        return classes.label[inner if mentions[inner].start < mentions[i].head_index else i]

    def is_anothers(j: int, i: int) -> bool:
        if classes.label[i] == owner(j) != classes.label[j]:
            return "own" not in mentions[j].words  # `his own master`
        far = mentions[j].start - mentions[i].start > _NEAR
        return far and is_relative(mentions[i]) and owner(i) != owner(j)

    return {j: without(row, partial(is_anothers, j)) for j, row in waiting.items()}
