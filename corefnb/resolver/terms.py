"""The terms of `refined` and `learned`, in the groups in which the study adds them.

They are written like those of 1999: `a` is the earlier mention and `b` the later. Their weights are
learned, so a term need not say whether it counts for a link or against it. Changing what a term
computes means training both methods again.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from corefnb.errors import CorefError
from corefnb.mention import shared
from corefnb.resolver import comparisons as c
from corefnb.resolver.comparisons import Values
from corefnb.resolver.mention import RichSide


@dataclass(frozen=True)
class Clue:
    """A term without a weight: what it notices, in words, and its value for each pair."""

    notices: str
    value: Callable[[RichSide, RichSide], Values]

    def __call__(self, a: RichSide, b: RichSide) -> Values:
        return self.value(a, b)


def _each(
    feature: str, name: str, notices: str, values: str, sides: str = "earlier later"
) -> dict[str, Clue]:
    """A term for each side and each value of one feature."""

    def clue(side: str, value: str) -> Clue:
        return Clue(
            f"The {side} {notices.format(value.lower())}",
            lambda a, b: getattr(a if side == "earlier" else b, feature) == value,
        )

    return {
        f"{side} {name.format(value.lower())}": clue(side, value)
        for side in sides.split()
        for value in values.split()
    }


def _either(feature: str, name: str, notices: str) -> dict[str, Clue]:
    """A term for each side of a feature that is true or false."""
    return {
        f"earlier {name}": Clue(f"The earlier {notices}", lambda a, b: getattr(a, feature)),
        f"later {name}": Clue(f"The later {notices}", lambda a, b: getattr(b, feature)),
    }


GROUPS: dict[str, dict[str, Clue]] = {
    "learned weights": {
        "any link": Clue("Always 1: the cost of linking at all", lambda a, b: b.index >= 0),
        "words": Clue("The share of words that differ, unless one is a pronoun", c.other_words),
        "head noun": Clue("The head nouns differ", lambda a, b: (a.head != b.head) & c.nouns(a, b)),
        "position": Clue(
            "How many mentions lie between",
            lambda a, b: c.fading(b.index - a.index - 1, 200, a, b),
        ),
        "pronoun": Clue(
            "A pronoun comes before a full phrase",
            lambda a, b: (a.family != "") & (b.family == ""),
        ),
        "substring": Clue("The earlier has every word of the later", c.no_new_word),
        "appositive": Clue(
            "Only a comma lies between", lambda a, b: (b.follows == a.index) & (b.joint == ",")
        ),
        "number": Clue(
            "One is singular and the other plural",
            lambda a, b: c.conflict(a.number, b.number, "ANY"),
        ),
        "gender": Clue("The genders clash", c.genders_clash),
        "same pronoun": Clue("Forms of one pronoun", lambda a, b: c.same(a.family, b.family)),
        "other pronoun": Clue(
            "Two different pronouns", lambda a, b: c.conflict(a.family, b.family)
        ),
        **_each(
            "determiner",
            "determiner: {}",
            "has a determiner like '{}'",
            "the a this possessive quantifier",
        ),
        **_each(
            "kind",
            "kind: {}",
            "is of the kind '{}' (speech is I, we and you)",
            "speech pronoun name",
            "earlier",
        ),
        **_each("family", "pronoun: {}", "is a form of '{}'", "i we you it they", "later"),
        **_each("number", "is {}", "is {}", "PLURAL", "later"),
    },
    "reflexives": {
        "reflexive of its subject": Clue(
            "A reflexive, and the subject of its clause",
            lambda a, b: b.reflexive & (b.subject == a.index),
        ),
        "reflexive of another": Clue(
            "A reflexive, and anything but its subject",
            lambda a, b: b.reflexive & (b.subject != a.index),
        ),
        "object of its own subject": Clue(
            "A subject, and an object in its clause that is no reflexive",
            lambda a, b: (
                ~b.reflexive
                & (b.subject == a.index)
                & ((b.role == "object") | (b.role == "oblique"))
            ),
        ),
        "owned by its subject": Clue(
            "A subject, and a possessor in its clause",
            lambda a, b: (b.subject == a.index) & (b.role == "possessor"),
        ),
    },
    "pleonastic it": _either("pleonastic", "is pleonastic", "is an empty 'it', as in 'it rains'"),
    "role and salience": {
        **_each(
            "role",
            "role: {}",
            "has the role '{}' in its clause",
            "subject object possessor oblique",
        ),
        "latest with that head": Clue(
            "The earlier is the last mention with this head", lambda a, b: b.previous == a.index
        ),
        "head is new": Clue("The later's head has not occurred yet", lambda a, b: b.previous < 0),
        "nearest that agrees": Clue(
            "The earlier is the nearest that agrees with this pronoun",
            lambda a, b: b.agreeing == a.index,
        ),
        "parallel roles": Clue("Both have the same role", lambda a, b: a.role == b.role),
        "same sentence": Clue("They are in one sentence", lambda a, b: a.sentence == b.sentence),
        "previous sentence": Clue(
            "They are in neighbouring sentences", lambda a, b: a.sentence + 1 == b.sentence
        ),
        "sentences apart": Clue(
            "How many sentences apart they are",
            lambda a, b: c.fading(b.sentence - a.sentence, 30, a, b),
        ),
        **_either("embedded", "is embedded", "lies inside another mention"),
        "one inside the other": Clue(
            "The later is part of the earlier", lambda a, b: b.start < a.end
        ),
        "predicate": Clue(
            "Only a form of 'be' lies between",
            lambda a, b: (b.follows == a.index) & (b.joint == "is"),
        ),
        **_each("joint", "{} a predicate", "follows a form of 'be'", "is"),
        "earlier is a verb": Clue(
            "The earlier is an event, not a noun phrase", lambda a, b: a.verbal
        ),
    },
    "full noun phrases": {
        "same phrase": Clue(
            "The same words in the same order", lambda a, b: (a.phrase == b.phrase) & c.nouns(a, b)
        ),
        "same head, definite": Clue(
            "One head, and the later has 'the' or 'this'",
            lambda a, b: c.same_head(a, b) & ((b.determiner == "the") | (b.determiner == "this")),
        ),
        "same head, both bare": Clue(
            "One head, and neither has a determiner",
            lambda a, b: c.same_head(a, b) & (a.determiner == "bare") & (b.determiner == "bare"),
        ),
        **_either("compound", "modifies a noun", "modifies a noun, as in 'the Boston office'"),
    },
    "acronyms": {
        "acronym": Clue("One is the other's initials", c.acronym),
        "in brackets after": Clue(
            "The later is in brackets straight after the earlier",
            lambda a, b: (b.follows == a.index) & (b.joint == "("),
        ),
    },
    "speakers": {
        "same participant": Clue(
            "Both stand for one speaker or hearer",
            lambda a, b: c.same(a.participant, b.participant),
        ),
        "other participant": Clue(
            "They stand for different speakers or hearers",
            lambda a, b: c.conflict(a.participant, b.participant),
        ),
        "other speaker": Clue(
            "They are in different voices or quotations", lambda a, b: a.speaker != b.speaker
        ),
        "same pronoun, other speaker": Clue(
            "One pronoun, in different voices or quotations",
            lambda a, b: c.same(a.family, b.family) & (a.speaker != b.speaker),
        ),
        "is the speaker": Clue(
            "One stands for whoever says the other",
            lambda a, b: (a.participant == b.speaker) | (b.participant == a.speaker),
        ),
        **_either("quoted", "is quoted", "is in a quotation"),
        "next quotation": Clue(
            "They are in neighbouring quotations", lambda a, b: c.quotations_apart(a, b, 1)
        ),
        "next quotation but one": Clue(
            "One quotation lies between theirs", lambda a, b: c.quotations_apart(a, b, 2)
        ),
        "reports the quotation": Clue(
            "One is quoted, and the other stands by that quotation's 'said'",
            lambda a, b: (a.quotation == b.quotation) & (a.quoted != b.quoted),
        ),
        **_either("asks", "is in a question", "is in a question"),
        "a question between": Clue(
            "A question ends between them", lambda a, b: a.questions != b.questions
        ),
        "speakers are known": Clue(
            "The later's speaker is given or labelled", lambda a, b: b.certain
        ),
    },
    "classes for names": {
        **_each("entity", "class: {}", "names a {}", "PERSON GROUP PLACE TIME NUMBER THING"),
        "same class": Clue(
            "The same kind of thing", lambda a, b: (a.entity == b.entity) & (a.entity != "UNKNOWN")
        ),
        "other class": Clue(
            "Different kinds of thing", lambda a, b: c.conflict(a.entity, b.entity, "UNKNOWN")
        ),
        "same gender": Clue(
            "Both masculine, or both feminine",
            lambda a, b: (a.gender == b.gender) & ((b.gender == "MASC") | (b.gender == "FEM")),
        ),
        "a name and a common noun": Clue(
            "One head, but only one is a name", lambda a, b: c.same_head(a, b) & (a.kind != b.kind)
        ),
    },
    "WordNet": {
        "synonym": Clue(
            "Different heads that share a sense",
            lambda a, b: (shared(a, b, lambda m: m.senses) > 0) & (a.head != b.head),
        ),
        "same stem": Clue(
            "Different heads that begin alike",
            lambda a, b: (a.stem == b.stem) & (a.head != b.head) & c.nouns(a, b),
        ),
        "hypernym": Clue(
            "The earlier is a kind of the later",
            lambda a, b: shared(a, b, lambda m: m.hypernyms, lambda m: m.senses) > 0,
        ),
    },
    "conjoined plurals": {
        **_either("conjoined", "is conjoined", "is joined by 'and'"),
        "conjoined, then they": Clue(
            "A phrase joined by 'and', then 'they'", lambda a, b: a.conjoined & (b.family == "they")
        ),
    },
    "titles and first names": {
        "same title": Clue("Both have one title", lambda a, b: c.same(a.title, b.title)),
        "other title": Clue("Their titles differ", lambda a, b: c.conflict(a.title, b.title)),
        "other first name": Clue(
            "Their first names differ", lambda a, b: c.conflict(a.first_name, b.first_name)
        ),
        "shared name": Clue(
            "Their names share a word", lambda a, b: shared(a, b, lambda m: set(m.name)) > 0
        ),
        "name comes back": Clue(
            "The later is the earlier's name, or its first or last", c.one_name
        ),
        "same name": Clue(
            "The same name, titles aside", lambda a, b: c.same(a.full_name, b.full_name)
        ),
        "the title alone": Clue(
            "The later's head is another word of the earlier",
            lambda a, b: shared(a, b, lambda m: m.words[:-1], lambda m: [m.head]) > 0,
        ),
    },
    "conflicting modifiers": {
        "new modifier": Clue("One head, and the later has a new modifier", c.new_modifier),
        "conflicting modifiers": Clue(
            "A new modifier, where the earlier had others",
            lambda a, b: c.new_modifier(a, b) & (a.modifier_count > 0),
        ),
        "other qualifier": Clue(
            "One head, after different words: 'the near bank', 'the far bank'",
            lambda a, b: c.same_head(a, b) & c.conflict(a.qualifier, b.qualifier),
        ),
        "same qualifier": Clue(
            "The same word comes before both heads", lambda a, b: c.same(a.qualifier, b.qualifier)
        ),
        "other owner": Clue(
            "One head, with different owners: 'my room', 'her room'",
            lambda a, b: c.same_head(a, b) & c.conflict(a.owner, b.owner),
        ),
        "later has modifiers": Clue("The later has a modifier", lambda a, b: b.modifier_count > 0),
    },
    "singular they": {
        "singular they": Clue(
            "One person of unknown gender, then 'they'",
            lambda a, b: (
                (b.family == "they")
                & (a.number == "SING")
                & (a.entity == "PERSON")
                & (a.gender == "EITHER")
            ),
        ),
        "they for a group": Clue(
            "An organisation, then 'they'",
            lambda a, b: (b.family == "they") & (a.entity == "GROUP"),
        ),
    },
}
TERMS = {name: clue for group in GROUPS.values() for name, clue in group.items()}


def columns(names: Iterable[str], owner: str) -> list[int]:
    """Where the terms that some weights were trained on now stand in `values`."""
    places = {name: place for place, name in enumerate(TERMS)}
    try:
        return [places[name] for name in names]
    except KeyError as error:
        raise CorefError(
            f"{owner} has a weight for the term {error}, which no longer exists; train it again"
        ) from None


def values(a: RichSide, b: RichSide) -> np.ndarray:
    """Pairs by terms."""
    table = np.empty((len(TERMS), len(a.index)), np.float32)
    for row, clue in zip(table, TERMS.values(), strict=True):
        row[:] = clue(a, b)
    return table.T
