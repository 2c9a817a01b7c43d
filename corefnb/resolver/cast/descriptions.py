"""Descriptions of people. Who `the girl` is depends on the scene, and who `her sister` is on whose
she is, so the same words far back may mean someone else."""

from collections.abc import Sequence
from functools import partial

from corefnb.resolver.linking import Choices, Constrained, without
from corefnb.resolver.mention import RichMention

_SCENE, _NEAR = 800, 300  # tokens


def _is_description(m: RichMention) -> bool:
    return m.entity == "PERSON" and m.kind == "nominal"


def is_relative(m: RichMention) -> bool:
    return _is_description(m) and m.determiner == "possessive"


def by_scene(mentions: Sequence[RichMention], choices: Choices) -> Choices:
    """`the girl` looks no further back than her scene. Whole chains may be rejoined later."""

    def is_far(m: RichMention, i: int) -> bool:
        return m.start - mentions[i].start > _SCENE

    people = (m for m in mentions if _is_description(m) and m.index in choices)
    definite = (m for m in people if m.determiner in ("the", "this", "bare"))
    return choices | {m.index: without(choices[m.index], partial(is_far, m)) for m in definite}


def by_owner(classes: Constrained, choices: Choices) -> Choices:
    """The relatives' choices, once their owners are linked. `her sister` is not she, and does not
    go back to a far `her sister` unless the two `her`s are one person."""
    mentions = classes.mentions

    def owner(i: int) -> int:
        inner = min(i + 1, len(mentions) - 1)
        return classes.label[inner if mentions[inner].start < mentions[i].head_index else i]

    def is_anothers(j: int, i: int) -> bool:
        if classes.label[i] == owner(j) != classes.label[j]:
            return "own" not in mentions[j].words  # `his own master`
        far = mentions[j].start - mentions[i].start > _NEAR
        return far and is_relative(mentions[i]) and owner(i) != owner(j)

    relatives = (j for j in choices if is_relative(mentions[j]))
    return {j: without(choices[j], partial(is_anothers, j)) for j in relatives}
