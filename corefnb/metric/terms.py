"""The incompatibility functions of Cardie and Wagstaff's Table 2.

`a` is the earlier mention and `b` the later. Each stands for many mentions at once, so a term is
written as for one pair, with `&`, `|` and `~` for and, or and not. A term of your own may be plain
Python instead: see `corefnb.Term`.
"""

from typing import Any

import numpy as np

from corefnb.mention import Mention, Side, Strings, shared

Values = Any  # an array with one value a pair, each between 0 and 1


def words(a: Side[Mention], b: Side[Mention]) -> Values:
    """Mismatching words, as a share of the longer phrase."""
    longer = np.maximum(a.length, b.length)
    return (longer - shared(a, b, _counted)) / longer


def head_noun(a: Side[Mention], b: Side[Mention]) -> Values:
    """The head nouns differ."""
    return a.head != b.head


def position(a: Side[Mention], b: Side[Mention]) -> Values:
    """How far apart they are, as a share of the document."""
    return abs(b.position - a.position) / max(a.mentions.length - 1, 1)


def pronoun(a: Side[Mention], b: Side[Mention]) -> Values:
    """A pronoun comes before a full noun phrase."""
    return (a.pronoun != "NONE") & (b.pronoun == "NONE")


def article(a: Side[Mention], b: Side[Mention]) -> Values:
    """The later phrase is indefinite, and no appositive."""
    return (b.article == "INDEF") & ~b.appositive


def substring(a: Side[Mention], b: Side[Mention]) -> Values:
    """The earlier phrase contains all of the later one."""
    return (shared(a, b, _runs, lambda m: [m.words[:_LONGEST]]) > 0) & ~either_is_pronoun(a, b)


def appositive(a: Side[Mention], b: Side[Mention]) -> Values:
    """The later phrase is an appositive, straight after the earlier."""
    return b.appositive & (b.start == a.end + 1)


def number(a: Side[Mention], b: Side[Mention]) -> Values:
    """One is singular and the other plural."""
    return differ(a.number, b.number)


def proper_name(a: Side[Mention], b: Side[Mention]) -> Values:
    """Both are names, with no word in common."""
    return a.proper_name & b.proper_name & (shared(a, b, _name_words) == 0)


def semantic_class(a: Side[Mention], b: Side[Mention]) -> Values:
    """They are different kinds of thing."""
    return differ(a.semantic_class, b.semantic_class)


def gender(a: Side[Mention], b: Side[Mention]) -> Values:
    """The genders clash. EITHER matches MASC and FEM, but not NEUTER."""
    unsettled = (a.gender == "EITHER") | (b.gender == "EITHER")
    neuter = (a.gender == "NEUTER") | (b.gender == "NEUTER")
    return differ(a.gender, b.gender) & (neuter | ~unsettled)


def animacy(a: Side[Mention], b: Side[Mention]) -> Values:
    """One is alive and the other is not."""
    return differ(a.animacy, b.animacy)


def wild_words(a: Side[Mention], b: Side[Mention]) -> Values:
    """The share of words that differ. Pronouns are wild cards, and match any."""
    return words(a, b) * np.logical_not(either_is_pronoun(a, b))


def wild_head_noun(a: Side[Mention], b: Side[Mention]) -> Values:
    """The head nouns differ, and neither is a pronoun."""
    return head_noun(a, b) & ~either_is_pronoun(a, b)


def one_pronoun(a: Side[Mention], b: Side[Mention]) -> Values:
    """Exactly one is a pronoun: the 2004 reading of the Pronoun term."""
    return (a.pronoun == "NONE") != (b.pronoun == "NONE")


def left_alone(a: Side[Mention], b: Side[Mention]) -> Values:
    """One is a pronoun that the 2004 system does not try to resolve: I, we, you or it."""
    return a.difficult | b.difficult


def either_is_pronoun(a: Side[Mention], b: Side[Mention]) -> Values:
    return (a.pronoun != "NONE") | (b.pronoun != "NONE")


def differ(x: Strings, y: Strings) -> Values:
    """They are unequal, and neither is the wild card."""
    return (x != y) & (x != "ANY") & (y != "ANY")


_LONGEST = 30  # given mentions can be whole sentences; only this many words are compared


def _counted(m: Mention) -> list[tuple[str, int]]:
    """Each word with how often it has occurred so far, so that repeats count."""
    return [(word, m.words[:i].count(word)) for i, word in enumerate(m.words)]


def _name_words(m: Mention) -> tuple[str, ...] | set[str]:
    return set(m.words) if m.proper_name else ()


def _runs(m: Mention) -> set[tuple[str, ...]]:
    n = len(m.words)
    return {m.words[i:j] for i in range(n) for j in range(i + 1, min(n, i + _LONGEST) + 1)}
