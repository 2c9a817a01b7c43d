"""The papers' baselines, which need no distances."""

from collections.abc import Callable, Hashable, Iterable

from corefnb.clustering import Clustering, Partition
from corefnb.mention import Mention, Mentions


def singletons(mentions: Mentions[Mention]) -> Clustering[Mention]:
    """Link nothing (2004's BL1)."""
    return Partition(mentions).clustering()


def one_class(mentions: Mentions[Mention]) -> Clustering[Mention]:
    """Link everything (1999's All One Class, 2004's BL2)."""
    return _link_by(mentions, lambda m: ["anything"])


def any_word(mentions: Mentions[Mention]) -> Clustering[Mention]:
    """Link phrases that share a word (1999's Match Any Word)."""
    return _link_by(mentions, lambda m: m.words)


def head_match(mentions: Mentions[Mention], pronouns: bool = True) -> Clustering[Mention]:
    """Link phrases with the same head (1999's Match Head Noun): `he` to `he` too, if `pronouns`."""
    return _link_by(mentions, lambda m: [m.head] if pronouns or m.pronoun == "NONE" else [])


def _link_by(
    mentions: Mentions[Mention], keys: Callable[[Mention], Iterable[Hashable]]
) -> Clustering[Mention]:
    classes = Partition(mentions)
    latest: dict[Hashable, int] = {}
    for j, mention in enumerate(mentions):
        for key in keys(mention):
            classes.merge(latest.get(key, j), j, 0, f"shares {key}")
            latest[key] = j
    return classes.clustering()
