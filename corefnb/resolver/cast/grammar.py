"""Pairs of mentions that grammar keeps apart, whatever their distance.

Each rule gives its mentions different values of one fact, and no chain may hold two values.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.resolver.cast.usage import NARRATOR, Form
from corefnb.resolver.cast.utterances import Dialogue
from corefnb.resolver.mention import RichMention

Fact = tuple[RichMention, str, str]  # a mention, the fact, and its value
# After these, a phrase may be the subject over again.
_LINKING = frozenset(
    "be is am are was were been being 's 're 'm become becomes became becoming remain remains "
    "remained seem seems seemed play plays played playing portray portrays portrayed portraying "
    "mean means meant signed signs".split()
)
_SEXED = {
    **dict.fromkeys(
        "father papa son brother uncle nephew husband boy gentleman sir".split(), "MASC"
    ),
    **dict.fromkeys(
        "mother mama mamma daughter sister aunt niece wife girl woman lady ladyship madam".split(),
        "FEM",
    ),
}
_LASTING = ("gender", "number", "animacy", "alias", "speaker")  # the rest hold for one sentence
_ENDS_OBJECT = ("IN", "TO", "DT", "CC", "RP", ".", ",", ":")


def facts(dialogue: Dialogue) -> list[dict[str, str]]:
    """Each mention's facts: its own, and those that its place in a sentence gives it."""
    text, mentions = dialogue.text, dialogue.mentions
    found = [dict(m.facts) for m in mentions]
    rules = (rule(text, mentions) for rule in (_agreement, _lists, _arguments, _selves))
    for m, fact, value in chain(*rules, _conjuncts(dialogue), _callers(dialogue)):
        found[m.index][fact] = value
    return found


def overrule(own: Sequence[dict[str, str]]) -> None:
    """These are the facts of one person's names. Where the whole text shows that, one sentence
    that seems to part them was misread, and must not split the person in two."""
    first: dict[str, str] = {}
    for known in own:
        for fact in [fact for fact in known if fact not in _LASTING]:
            if first.setdefault(fact, known[fact]) != known[fact]:
                del known[fact]


def narration(dialogue: Dialogue, forms: Iterable[Form]) -> Iterator[Fact]:
    """Outside quotations, a narrator who says *I* is never *he* or *she*."""
    for form in forms:
        if form.name == NARRATOR:
            yield from ((m, "person in the narration", "first") for m in form.mentions)
            for m in dialogue.mentions:
                if m.family in ("he", "she") and not m.quoted:
                    yield m, "person in the narration", "third"


def _agreement(text: Tagged, mentions: Sequence[RichMention]) -> Iterator[Fact]:
    """*They* and *we* are never *he* or *she*, and an *aunt* is never *he*."""
    for m in mentions:
        if m.family in ("they", "we"):
            yield m, "number", "they or we"
        elif m.family in ("he", "she"):
            yield m, "number", "he or she"
        elif m.family == "it":
            yield m, "animacy", "thing"
        elif m.head in _SEXED and m.kind == "nominal" and not m.compound:
            yield m, "gender", _SEXED[m.head]


def _lists(text: Tagged, mentions: Sequence[RichMention]) -> Iterator[Fact]:
    """In `Una, Carl and Wim`, each is someone else, and a *they* nearby is none of them."""
    names = {m.end: m for m in mentions if m.kind == "name" and m.end == m.head_index + 1}
    for last in names.values():
        if text.lower[last.start - 1] != "and" or text.lower[last.end] in ("'s", "'"):
            continue
        members, at = [last], last.start - 1 - (text.words[last.start - 2] == ",")
        while at in names and len(members) < 30:
            members.append(names[at])
            at = names[at].start - 1 if text.words[names[at].start - 1] == "," else -1
        if len({m.name for m in members}) < max(len(members), 2):
            continue
        fact = f"place in the list in sentence {last.sentence + 1}"
        yield from ((m, fact, m.phrase) for m in members)
        if all(m.entity in ("PERSON", "UNKNOWN") and "gender" not in m.facts for m in members):
            for m in mentions[last.index : last.index + 20]:
                if m.family == "they" and m.sentence <= last.sentence + 1:
                    yield m, fact, "all"


def _arguments(text: Tagged, mentions: Sequence[RichMention]) -> Iterator[Fact]:
    """`Ann saw her` and `She saw Ann` are about two people. Only the plainest clauses count:
    a subject that opens its clause, verbs, and an object."""
    for m in mentions:
        if m.subject < 0 or m.reflexive or m.role == "possessor" or m.embedded:
            continue
        subject = mentions[m.subject]
        pronoun = m.head in ("him", "them") or (
            m.head == "her" and text.tags[m.end] in _ENDS_OBJECT
        )
        name = m.kind == "name" and subject.family in ("he", "she") and not m.compound
        if (pronoun or name) and _opens_clause(text, subject) and _acts(text, subject.end, m.start):
            fact = f"role in the clause “{' '.join(text.words[subject.start : m.end])}”"
            yield subject, f"{fact} in sentence {m.sentence + 1}", "subject"
            yield m, f"{fact} in sentence {m.sentence + 1}", "object"


def _selves(text: Tagged, mentions: Sequence[RichMention]) -> Iterator[Fact]:
    """Whoever says *I* is not named as a subject in the next breath."""
    for m in mentions:
        if m.kind == "name" and m.role == "subject" and text.tags[m.end] in ("VBD", "VBZ"):
            for other in mentions[max(m.index - 6, 0) : m.index + 7]:
                near = abs(other.sentence - m.sentence) < 2 and other.questions == m.questions
                if other.family == "i" and near and other.speaker == m.speaker and not m.joint:
                    fact = f"person in sentence {m.sentence + 1}"
                    yield from ((m, fact, "third"), (other, fact, "first"))


def _conjuncts(dialogue: Dialogue) -> Iterator[Fact]:
    """`The boy and he` are two people."""
    for both in dialogue.mentions:
        if both.conjoined and both.head == "and":
            inside = {m.span: m for m in dialogue.within(both.start, both.end)}
            one = inside.get(Span(both.start, both.head_index))
            other = inside.get(Span(both.head_index + 1, both.end))
            if one and other and one.family != other.family:
                fact = f"place in “{both.text}” in sentence {both.sentence + 1}"
                yield from ((one, fact, "first"), (other, fact, "second"))


def _callers(dialogue: Dialogue) -> Iterator[Fact]:
    """In `"Come in, Bo," he said`, he is not Bo."""
    for number, utterance in enumerate(dialogue.utterances, 1):
        tag = utterance.tag
        if tag and tag.family in ("he", "she") and utterance.is_reported:
            for m in utterance.called:
                fact = f"part in calling “{m.text}” in utterance {number}"
                yield from ((tag, fact, "caller"), (m, fact, "called"))


def _opens_clause(text: Tagged, subject: RichMention) -> bool:
    first = subject.start == text.bounds(subject.start).start
    return subject.pronoun == "NOM" or (first and not subject.conjoined)


def _acts(text: Tagged, start: int, end: int) -> bool:
    """The words are a verb group in the active voice, such as `soon came to resent`."""
    words, tags = text.lower[start:end], text.tags[start:end]
    if words[-2:-1] == ["to"]:  # which the tagger is apt to take for a preposition
        tags[-2:] = "TO", "VB"
    if not 0 < len(tags) < 7 or not all(tag.startswith(("VB", "MD", "RB", "TO")) for tag in tags):
        return False
    passive = tags[-1] in ("VBN", "VBD") and not _LINKING.isdisjoint(words)
    finite = sum(tag in ("VBD", "VBZ", "MD") for tag in tags)
    return tags[-1].startswith("VB") and words[-1] not in _LINKING and not passive and finite < 2
