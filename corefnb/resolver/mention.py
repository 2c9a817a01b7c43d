"""The mentions of `refined` and `learned`."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from corefnb.document import Span
from corefnb.mention import Located, Side


class Phrase(NamedTuple):
    span: Span
    head: int


@dataclass(slots=True)
class RichMention(Located):
    """A mention with more features. Those that depend on other mentions are filled in last."""

    sentence: int
    kind: str = "nominal"  # speech (I, we, you), pronoun, name or nominal
    pronoun: str = "NONE"
    family: str = ""
    reflexive: bool = False
    pleonastic: bool = False
    determiner: str = "bare"  # the, a, this, possessive, quantifier or bare
    conjoined: bool = False
    verbal: bool = False
    compound: bool = False  # it modifies the next noun, as in `the Boston office`
    number: Any = "SING"
    gender: Any = "ANY"
    entity: str = "UNKNOWN"
    title: str = ""
    name: tuple[str, ...] = ()
    first_name: str = ""
    initials: tuple[str, ...] = ()
    modifiers: frozenset[str] = frozenset()
    qualifier: str = ""  # the word just before the head, unless it is a determiner
    owner: str = ""  # the `her` of `her room`, or the `ada` of `Ada's room`
    senses: tuple[str, ...] = ()
    hypernyms: tuple[str, ...] = ()
    role: str = "other"  # subject, object, possessor, oblique or other
    embedded: bool = False
    subject: int = -1  # the index of its clause's subject
    follows: int = -1  # the index of the phrase just before its comma, bracket or `is`
    joint: str = ""  # which of those three it was
    previous: int = -1  # the index of the last mention with this head, or this pronoun
    agreeing: int = -1  # the index of the last outermost mention that could be this pronoun
    questions: int = 0  # asked so far; an answer often comes from another speaker
    asks: bool = False  # its sentence is a question
    speaker: str = ""
    quoted: bool = False
    quotation: int = -1  # the number of the quotation that it is in, or that it reports
    certain: bool = False  # the speaker is given or labelled
    participant: str = ""  # the voice that this mention speaks with, or is
    facts: dict[str, str] = field(default_factory=dict)  # no chain has two values of one

    @property
    def sort(self) -> str:
        """Its kind, with *he* and *she* apart, since their links are the most often right."""
        return "he or she" if self.family in ("he", "she") else self.kind

    @property
    def phrase(self) -> str:
        return " ".join(self.words)

    @property
    def lower_case_word(self) -> bool:
        """A bare common noun, such as `hope`, which a fact about `Hope` does not concern."""
        return self.length == 1 and self.text.islower() and not self.family

    @property
    def stem(self) -> str:
        """Enough of the head to match `America` with `Americans`."""
        return self.head.removesuffix("s")[:5]

    @property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @property
    def vocabulary_size(self) -> int:
        return len(self.vocabulary)

    @property
    def full_name(self) -> str:
        return " ".join(self.name)

    @property
    def name_start(self) -> str:
        return self.name[0] if self.name else ""

    @property
    def name_end(self) -> str:
        return self.name[-1] if self.name else ""

    @property
    def modifier_count(self) -> int:
        return len(self.modifiers)


RichSide = Side[RichMention]  # the earlier, or the later, mentions of many pairs
