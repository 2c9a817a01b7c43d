"""The comparisons of two mentions that are too long for a line of the table of terms.

They share nothing with the papers' terms, which a reader is invited to edit.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from corefnb.mention import shared
from corefnb.resolver.mention import RichSide

Values = Any  # an array with one value a pair, each between 0 and 1
Comparison = Callable[[RichSide, RichSide], Values]


def same(x: Values, y: Values) -> Values:
    return (x == y) & (x != "")


def conflict(x: Values, y: Values, unknown: str = "") -> Values:
    return (x != y) & (x != unknown) & (y != unknown)


def nouns(a: RichSide, b: RichSide) -> Values:
    return (a.family == "") & (b.family == "")


def same_head(a: RichSide, b: RichSide) -> Values:
    return (a.head == b.head) & ~b.conjoined & nouns(a, b)


def _once(compare: Comparison) -> Comparison:
    """Several terms ask this of the same pairs, so their later side keeps the answer."""

    @wraps(compare)
    def remembered(a: RichSide, b: RichSide) -> Values:
        if (known := vars(b).get(compare.__name__)) is None or known[0] is not a:
            known = vars(b)[compare.__name__] = a, compare(a, b)
        return known[1]

    return remembered


@_once
def _words_in_common(a: RichSide, b: RichSide) -> Values:
    return shared(a, b, lambda m: m.vocabulary)


def other_words(a: RichSide, b: RichSide) -> Values:
    longer = np.maximum(a.vocabulary_size, b.vocabulary_size)
    return (1 - _words_in_common(a, b) / longer) * nouns(a, b)


def no_new_word(a: RichSide, b: RichSide) -> Values:
    return (_words_in_common(a, b) == b.vocabulary_size) & nouns(a, b)


@_once
def new_modifier(a: RichSide, b: RichSide) -> Values:
    return same_head(a, b) & (shared(a, b, lambda m: m.modifiers) < b.modifier_count)


def genders_clash(a: RichSide, b: RichSide) -> Values:
    """EITHER matches MASC and FEM, but not NEUTER."""
    unsettled = (a.gender == "EITHER") | (b.gender == "EITHER")
    neuter = (a.gender == "NEUTER") | (b.gender == "NEUTER")
    return conflict(a.gender, b.gender, "ANY") & (neuter | ~unsettled)


@_once
def one_name(a: RichSide, b: RichSide) -> Values:
    """The later name is the earlier, or a person's first or last name alone."""
    personal = (a.entity == "PERSON") | (a.entity == "UNKNOWN")
    part = same(a.name_start, b.full_name) | same(a.name_end, b.full_name)
    return same(a.full_name, b.full_name) | (personal & part)


def fading(gap: Values, limit: int, a: RichSide, b: RichSide) -> Values:
    """A gap matters less and less as it grows, and not at all when a name comes back."""
    return np.log1p(np.clip(gap, 0, limit)) / np.log1p(limit) * ~one_name(a, b)


def acronym(a: RichSide, b: RichSide) -> Values:
    def letters(m: Values) -> tuple[str, ...]:
        return (m.head.replace(".", ""),) if m.kind == "name" else ()

    def initials(m: Values) -> tuple[str, ...]:
        return tuple(m.initials)

    return shared(a, b, initials, letters) + shared(a, b, letters, initials) > 0


def quotations_apart(a: RichSide, b: RichSide, gap: int) -> Values:
    return a.quoted & b.quoted & (b.quotation - a.quotation == gap)
