"""The terms of `refined` and `learned`, in the groups in which the study adds them.

They are written like those of 1999, over `RichMention`. Their weights are learned, so a term need
not say whether it counts for a link or against it.
"""

from collections.abc import Callable

import numpy as np

from corefnb.mention import Side, shared
from corefnb.metric import terms
from corefnb.metric.terms import Values

Function = Callable[[Side, Side], Values]


def _same(x: Values, y: Values) -> Values:
    return (x == y) & (x != "")


def _conflict(x: Values, y: Values) -> Values:
    return (x != y) & (x != "") & (y != "")


def _nouns(a: Side, b: Side) -> Values:
    return (a.family == "") & (b.family == "")


def _same_head(a: Side, b: Side) -> Values:
    return (a.head == b.head) & ~b.conjoined & _nouns(a, b)


def _one_name(a: Side, b: Side) -> Values:
    """The later name is the earlier, or a person's first or last name alone."""

    def whole(m: Values) -> list[tuple[str, ...]]:
        return [m.name] if m.name else []

    def parts(m: Values) -> set[tuple[str, ...]]:
        person = m.entity in ("PERSON", "UNKNOWN")
        return {m.name, m.name[:1], m.name[-1:]} if m.name and person else set(whole(m))

    return shared(a, b, parts, whole) > 0


def _fading(gap: Values, limit: int, a: Side, b: Side) -> Values:
    """A gap matters less and less as it grows, and not at all when a name comes back."""
    return np.log1p(np.clip(gap, 0, limit)) / np.log1p(limit) * ~_one_name(a, b)


def _new_modifiers(a: Side, b: Side) -> Values:
    return shared(a, b, lambda m: m.modifiers) < b.modifier_count


def _acronym(a: Side, b: Side) -> Values:
    def letters(m: Values) -> tuple[str, ...]:
        return (m.head.replace(".", ""),) if m.kind == "name" else ()

    def initials(m: Values) -> tuple[str, ...]:
        return tuple(m.initials)

    return shared(a, b, initials, letters) + shared(a, b, letters, initials) > 0


def _is(side: str, feature: str, value: str) -> Function:
    return lambda a, b: getattr(a if side == "earlier" else b, feature) == value


def _each(
    feature: str, values: str, name: str, sides: str = "earlier later"
) -> dict[str, Function]:
    return {
        f"{side} {name.format(value.lower())}": _is(side, feature, value)
        for side in sides.split()
        for value in values.split()
    }


GROUPS: dict[str, dict[str, Function]] = {
    "learned weights": {
        "any link": lambda a, b: b.index >= 0,
        "words": terms.wild_words,
        "head noun": terms.wild_head_noun,
        "position": lambda a, b: _fading(b.index - a.index - 1, 200, a, b),
        "pronoun": terms.pronoun,
        "substring": terms.substring,
        "appositive": lambda a, b: (b.follows == a.index) & (b.joint == ","),
        "number": terms.number,
        "gender": terms.gender,
        "same pronoun": lambda a, b: _same(a.family, b.family),
        "other pronoun": lambda a, b: _conflict(a.family, b.family),
        **_each("determiner", "the a this possessive quantifier", "determiner: {}"),
        **_each("kind", "speech pronoun name", "kind: {}", "earlier"),
        **_each("family", "i we you it they", "pronoun: {}", "later"),
        **_each("number", "PLURAL", "is {}", "later"),
    },
    "reflexives": {
        "reflexive of its subject": lambda a, b: b.reflexive & (b.subject == a.index),
        "reflexive of another": lambda a, b: b.reflexive & (b.subject != a.index),
        "object of its own subject": lambda a, b: (
            ~b.reflexive & (b.subject == a.index) & ((b.role == "object") | (b.role == "oblique"))
        ),
        "owned by its subject": lambda a, b: (b.subject == a.index) & (b.role == "possessor"),
    },
    "pleonastic it": {
        "earlier is pleonastic": lambda a, b: a.pleonastic,
        "later is pleonastic": lambda a, b: b.pleonastic,
    },
    "role and salience": {
        **_each("role", "subject object possessor oblique", "role: {}"),
        "latest with that head": lambda a, b: b.previous == a.index,
        "head is new": lambda a, b: b.previous < 0,
        "nearest that agrees": lambda a, b: b.agreeing == a.index,
        "parallel roles": lambda a, b: a.role == b.role,
        "same sentence": lambda a, b: a.sentence == b.sentence,
        "previous sentence": lambda a, b: a.sentence + 1 == b.sentence,
        "sentences apart": lambda a, b: _fading(b.sentence - a.sentence, 30, a, b),
        "earlier is embedded": lambda a, b: a.embedded,
        "later is embedded": lambda a, b: b.embedded,
        "one inside the other": lambda a, b: b.start < a.end,
        "predicate": lambda a, b: (b.follows == a.index) & (b.joint == "is"),
        "later is a predicate": lambda a, b: b.joint == "is",
        "earlier is a predicate": lambda a, b: a.joint == "is",
        "earlier is a verb": lambda a, b: a.verbal,
    },
    "full noun phrases": {
        "same phrase": lambda a, b: (a.phrase == b.phrase) & _nouns(a, b),
        "same head, definite": lambda a, b: (
            _same_head(a, b) & ((b.determiner == "the") | (b.determiner == "this"))
        ),
        "same head, both bare": lambda a, b: (
            _same_head(a, b) & (a.determiner == "bare") & (b.determiner == "bare")
        ),
        "later modifies a noun": lambda a, b: b.compound,
        "earlier modifies a noun": lambda a, b: a.compound,
    },
    "acronyms": {
        "acronym": _acronym,
        "in brackets after": lambda a, b: (b.follows == a.index) & (b.joint == "("),
    },
    "speakers": {
        "same participant": lambda a, b: _same(a.participant, b.participant),
        "other participant": lambda a, b: _conflict(a.participant, b.participant),
        "other speaker": lambda a, b: a.speaker != b.speaker,
        "same pronoun, other speaker": lambda a, b: (
            _same(a.family, b.family) & (a.speaker != b.speaker)
        ),
        "is the speaker": lambda a, b: (a.participant == b.speaker) | (b.participant == a.speaker),
        "earlier is quoted": lambda a, b: a.quoted,
        "later is quoted": lambda a, b: b.quoted,
        "earlier is in a question": lambda a, b: a.asks,
        "later is in a question": lambda a, b: b.asks,
        "a question between": lambda a, b: a.questions != b.questions,
        "speakers are known": lambda a, b: b.certain,
    },
    "classes for names": {
        **_each("entity", "PERSON GROUP PLACE TIME NUMBER THING", "class: {}"),
        "same class": lambda a, b: (a.entity == b.entity) & (a.entity != "UNKNOWN"),
        "other class": lambda a, b: (
            (a.entity != b.entity) & (a.entity != "UNKNOWN") & (b.entity != "UNKNOWN")
        ),
        "same gender": lambda a, b: (
            (a.gender == b.gender) & ((b.gender == "MASC") | (b.gender == "FEM"))
        ),
        "a name and a common noun": lambda a, b: _same_head(a, b) & (a.kind != b.kind),
    },
    "WordNet": {
        "synonym": lambda a, b: (shared(a, b, lambda m: m.senses) > 0) & (a.head != b.head),
        "same stem": lambda a, b: (a.stem == b.stem) & (a.head != b.head) & _nouns(a, b),
        "hypernym": lambda a, b: shared(a, b, lambda m: m.hypernyms, lambda m: m.senses) > 0,
    },
    "conjoined plurals": {
        "earlier is conjoined": lambda a, b: a.conjoined,
        "later is conjoined": lambda a, b: b.conjoined,
        "conjoined, then they": lambda a, b: a.conjoined & (b.family == "they"),
    },
    "titles and first names": {
        "same title": lambda a, b: _same(a.title, b.title),
        "other title": lambda a, b: _conflict(a.title, b.title),
        "other first name": lambda a, b: _conflict(a.first_name, b.first_name),
        "shared name": lambda a, b: shared(a, b, lambda m: set(m.name)) > 0,
        "name comes back": _one_name,
        "same name": lambda a, b: shared(a, b, lambda m: [m.name] if m.name else []) > 0,
        "the title alone": lambda a, b: (
            shared(a, b, lambda m: m.words[:-1], lambda m: [m.head]) > 0
        ),
    },
    "conflicting modifiers": {
        "new modifier": lambda a, b: _same_head(a, b) & _new_modifiers(a, b),
        "conflicting modifiers": lambda a, b: (
            _same_head(a, b) & _new_modifiers(a, b) & (a.modifier_count > 0)
        ),
        "later has modifiers": lambda a, b: b.modifier_count > 0,
    },
    "singular they": {
        "singular they": lambda a, b: (
            (b.family == "they")
            & (a.number == "SING")
            & (a.entity == "PERSON")
            & (a.gender == "EITHER")
        ),
        "they for a group": lambda a, b: (b.family == "they") & (a.entity == "GROUP"),
    },
}
TERMS = {name: function for group in GROUPS.values() for name, function in group.items()}


def values(a: Side, b: Side) -> np.ndarray:
    """Pairs by terms."""
    table = np.empty((len(TERMS), len(a.index)), np.float32)
    for row, function in zip(table, TERMS.values(), strict=True):
        row[:] = function(a, b)
    return table.T
