"""How a whole text uses each form of a name: the evidence for who is who."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from corefnb.document import Span
from corefnb.features.lexicon import first_name
from corefnb.features.tagged import Tagged
from corefnb.resolver.cast.utterances import Dialogue, Utterance
from corefnb.resolver.linking import Choices
from corefnb.resolver.mention import RichMention
from corefnb.resolver.names import GENERATIONS, Name, name_in, parsed

NARRATOR = Name("", ("the narrator",))
_NAMING = frozenset('( " aka alias born called known name named née formerly'.split())
_ALSO_CALLED = re.compile(
    r'(?:[,(] |\( .* [;,] )(?:born|n[ée]e|formerly|alias|aka|a\.k\.a\.|(?:\w+ )?known as)(?: ")?'
)
_PLACES = frozenset(
    "abbey avenue bay beach bridge building castle center centre city college county court falls "
    "hospital hotel house island library lodge museum park place river road school square "
    "station street university valley".split()
)
_NEAR = 12  # tokens: two names this close, in one sentence, are hardly ever one person's
_SCENE = 80  # tokens of narration that may come between a remark and its answer
_PASSAGE = 100  # tokens within which two names meet
_USUAL = 3  # more uses as a name than as a noun
_FAINT = 0.01  # a probability that is not worth following


def _tally() -> Any:
    return field(default_factory=Counter)  # a count is 0 until it is set, and may be a fraction


@dataclass(eq=False)
class Form:
    """One way of writing a name."""

    name: Name
    mentions: list[RichMention] = field(default_factory=list)
    quoted: int = 0
    speeches: int = 0  # as a tag
    pronouns: dict[str, float] = _tally()  # expected he's and she's, by gender
    contrasts: dict["Form", float] = _tally()  # occasions that set two apart
    equals: dict["Form", float] = _tally()  # said to be the same person
    answers: dict["Form", float] = _tally()  # who answers when it is called
    answered: dict[int, "Form"] = field(default_factory=dict)  # and who each time, by mention
    links: dict["Form", float] = _tally()  # expected links, by the distances
    paths: dict["Form", float] = _tally()  # the same, directly or through pronouns
    meetings: dict["Form", float] = _tally()  # times that one soon follows the other
    facts: dict[str, str] = field(default_factory=dict)  # of any of its mentions


def forms(dialogue: Dialogue, antecedents: Choices) -> list[Form]:
    """The forms that seem to name a person, the narrator's *I* among them."""
    found: dict[Name, Form] = {}
    form_of: dict[int, Form] = {}
    for m, name in _names(dialogue):
        form = form_of[m.index] = found.get(name) or found.setdefault(name, Form(name))
        form.mentions.append(m)
        form.facts |= m.facts
        form.quoted += dialogue.voice[m.index] >= 0
    for j, row in antecedents.items():
        m = dialogue.mentions[j]
        if m.family in ("he", "she", "it") or j in form_of:
            for p, i, _ in row:
                if i in form_of and j in form_of:
                    form_of[j].links[form_of[i]] += p
                elif i in form_of:
                    form_of[i].pronouns[m.gender] += p
    _paths(dialogue, form_of, antecedents)
    _meetings(dialogue, form_of)
    _own_pronouns(dialogue, form_of)
    _neighbours(dialogue, form_of)
    _exchanges(dialogue, form_of)
    return _people(dialogue.text, list(found.values()))


def things(dialogue: Dialogue, people: Iterable[Form]) -> Iterator[RichMention]:
    """The mentions of names that the whole text shows to be no one's, such as `Monte Carlo`."""
    taken = {m.index for form in people for m in form.mentions}
    found = defaultdict(list)
    for m in dialogue.mentions:
        if m.name and m.determiner == "bare" and not m.title and m.index not in taken:
            found[m.name].append(m)
    for words, mentions in found.items():
        if len(mentions) >= _USUAL and _is_thing(dialogue.text, Form(Name("", words), mentions)):
            yield from mentions


def _names(dialogue: Dialogue) -> Iterator[tuple[RichMention, Name]]:
    text, tags = dialogue.text, [u.tag for u in dialogue.utterances if u.tag]
    own = sum(tag.family == "i" and not tag.certain for tag in tags)
    narrated = own >= max(3, len(tags) / 20)
    named = Counter(m.head for m in dialogue.mentions if m.kind == "name")
    named.subtract(m.head for m in dialogue.mentions if m.text[:1].islower() and not m.name)
    taken = -1  # the last word of a name that an outer mention stands for
    for m in dialogue.mentions:
        if m.family == "i" and narrated and dialogue.voice[m.index] < 0:
            yield m, NARRATOR
        elif m.kind == "name" and m.head_index != taken and (name := _whole_name(text, m)):
            yield m, name
        elif m.kind == "nominal" and m.entity == "PERSON" and (span := _apposed(text, m)):
            taken = span.end - 1
            yield m, parsed(text, span)
        elif m.kind == "nominal" and _is_bare_word(text, m) and named[m.head] >= _USUAL:
            yield m, parsed(text, Span(m.start, m.start + 1))


def _is_bare_word(text: Tagged, m: RichMention) -> bool:
    """As `Archer` is where it opens a sentence, and only the rest of the text shows a name."""
    alone = m.head_index == m.start and not m.compound
    return alone and text.words[m.start].istitle() and text.words[m.start + 1] != "of"


def _whole_name(text: Tagged, m: RichMention) -> Name | None:
    """Not the start of a longer name, nor a family's as in `the Bennet girls`."""
    if not (span := name_in(text, m.span, m.head_index, whole=True)):
        return None
    after = span.end if span.end < text.bounds(span.start).end else -1
    name = parsed(text, span)
    if (generation := text.lower[after].rstrip(".")) in GENERATIONS and span.end < m.end:
        return Name(name.title, (*name.words, generation))
    family = m.compound and text.lower[span.start - 1] == "the" and m.end == span.end
    goes_on = text.is_name(after) or (not name.words and text.lower[after] == "of")
    return None if family or goes_on else name


def _apposed(text: Tagged, m: RichMention) -> Span | None:
    """The name in `her niece, Wilhelmina`."""
    rest = Span(m.head_index + 2, m.end - (text.words[m.end - 1] == ","))
    if text.words[m.head_index + 1] != "," or m.number != "SING" or rest.start >= rest.end:
        return None
    return rest if name_in(text, rest, rest.end - 1) == rest else None


def _paths(dialogue: Dialogue, form_of: dict[int, Form], antecedents: Choices) -> None:
    """From each name, follow the antecedents back to the first name that they reach."""
    reached: dict[int, dict[Form, float]] = {i: {form: 1} for i, form in form_of.items()}
    for j, row in antecedents.items():
        if j in form_of or dialogue.mentions[j].entity == "PERSON":
            ends: dict[Form, float] = defaultdict(float)
            for p, i, _ in row:
                if p < _FAINT:
                    break
                for form, q in reached.get(i, {}).items():
                    ends[form] += p * q
            if j not in form_of:
                reached[j] = {form: p for form, p in ends.items() if p > _FAINT}
                continue
            for form, p in ends.items():
                form_of[j].paths[form] += p


def _meetings(dialogue: Dialogue, form_of: dict[int, Form]) -> None:
    """Names that are often near each other have had many chances to be contrasted."""
    latest: dict[Form, int] = {}  # of the forms just met
    for i, form in form_of.items():
        at = dialogue.mentions[i].start
        latest = {other: where for other, where in latest.items() if at - where <= _PASSAGE}
        for other, where in latest.items():
            if where > latest.get(form, -1):
                form.meetings[other] += 1
        latest[form] = at


def _own_pronouns(dialogue: Dialogue, form_of: dict[int, Form]) -> None:
    """`Berry shook his head` shows a gender whatever the list of first names says, and so
    whatever the distances say."""
    mentions = dialogue.mentions
    for i, form in form_of.items():
        m = mentions[i]
        if m.role == "subject" and m.start == dialogue.text.bounds(m.start).start:
            later = mentions[i + 1 : i + 4]
            other = next((x for x in later if x.entity in ("PERSON", "UNKNOWN")), m)
            own = other.reflexive or (other.role == "possessor" and other.subject == i)
            if own and other.family in ("he", "she") and other.sentence == m.sentence:
                form.pronouns[other.gender] += 2


def _contrast(one: Form | None, other: Form | None, weight: float = 1) -> None:
    if one and other and one is not other:
        one.contrasts[other] += weight
        other.contrasts[one] += weight


def _neighbours(dialogue: Dialogue, form_of: dict[int, Form]) -> None:
    """One voice does not call someone by two names in one breath, unless to equate them."""
    named = [dialogue.mentions[i] for i, form in form_of.items() if form.name != NARRATOR]
    for n, m in enumerate(named):
        for other in named[n + 1 : n + 4]:
            between = dialogue.text.lower[m.head_index + 1 : other.start][: _NEAR + 1]
            same_voice = dialogue.voice[m.index] == dialogue.voice[other.index]
            if not (same_voice and m.sentence == other.sentence and 0 < len(between) <= _NEAR):
                continue
            ours, theirs = form_of[m.index], form_of[other.index]
            if other.role != "possessor" and _equates(" ".join(between), ours.name, theirs.name):
                ours.equals[theirs] += 1
            elif between != [","] and _NAMING.isdisjoint(between):
                _contrast(ours, theirs, 0.4 if ";" in between else 1)


def _equates(between: str, one: Name, other: Name) -> bool:
    """As in `Ada King (born Augusta Byron)` or `Ada King (Augusta Ada King)`."""
    alike = not set(one.words).isdisjoint(other.words[:-1])
    return bool(_ALSO_CALLED.fullmatch(between)) or (between.endswith("(") and alike)


def _exchanges(dialogue: Dialogue, form_of: dict[int, Form]) -> None:
    """Speakers do not name themselves, or answer themselves. Those who are called do answer."""

    def tag(utterance: Utterance) -> Form | None:
        return form_of.get(utterance.tag.index) if utterance.tag else None

    for utterance in dialogue.utterances:
        if speaker := tag(utterance):
            speaker.speeches += 1
            for form in dict.fromkeys(form_of.get(m.index) for m in utterance.said):
                _contrast(speaker, form)
    for one, other in pairwise(dialogue.utterances):
        if other.start - one.end < _SCENE and dialogue.paragraphs_apart(one.end - 1, other.start):
            _contrast(tag(one), tag(other), 0.5 * (other.start - one.end < _NEAR))
            for caller, answerer in ((one, tag(other)), (other, tag(one))):
                called = {form_of[m.index]: m.index for m in caller.called if m.index in form_of}
                for form, i in called.items():
                    if answerer:
                        form.answers[answerer] += 1
                        form.answered[i] = answerer


def _people(text: Tagged, found: list[Form]) -> list[Form]:
    """A form names a person by its own showing, or by sharing a word with one that does."""
    sure = [form for form in found if _is_person(text, form)]
    sure += [other for form in sure for other in form.equals]
    words = {word for form in sure for word in form.name.words}
    chosen = set(sure)
    return [
        form
        for form in found
        if form in chosen
        or (len(form.name.words) == 1 and form.name.words[0] in words and not _is_thing(text, form))
    ]


def _is_person(text: Tagged, form: Form) -> bool:
    (title, words), count = form.name, len(form.mentions)
    if form.name == NARRATOR or "alias" in form.facts:
        return True
    if not words:  # `the General`, if the text keeps to it. `Mother` depends on who speaks.
        return sum(m.determiner == "the" for m in form.mentions) >= 5
    if words[-1].endswith("s") and 2 * sum(m.determiner == "the" for m in form.mentions) > count:
        return False  # `the Bennets`
    if not form.speeches and all(m.entity in ("GROUP", "PLACE", "TIME") for m in form.mentions):
        return form.pronouns["MASC"] + form.pronouns["FEM"] > max(1, count / 5)
    if not (title or words[1:] or form.speeches or _is_ever_plainly_a_name(text, form)):
        return False  # `"Hallo!"`
    gendered = form.pronouns["MASC"] + form.pronouns["FEM"]
    taken_up = gendered > max(0.5, count / 10, 3 * form.pronouns["NEUTER"])
    heard = form.speeches or sum(form.answers.values()) >= 3
    if title or form.speeches >= 2 or ((taken_up or heard) and not _is_thing(text, form)):
        return not words[1:] or words[-1] not in _PLACES or gendered > 0.5
    if _is_thing(text, form) or (words[1:] and words[-1] in _PLACES):
        return False
    return bool(first_name(words[0])) and any(m.entity == "PERSON" for m in form.mentions)


def _is_ever_plainly_a_name(text: Tagged, form: Form) -> bool:
    """Not only a word that opens a quotation and stands by itself."""
    return bool(first_name(form.name.words[0])) or any(
        text.words[m.start - 1] not in "\"'" or text.words[m.head_index + 1] not in ",!?."
        for m in form.mentions
    )


def _is_thing(text: Tagged, form: Form) -> bool:
    """It mostly follows *the*, *in* or *at*, or is sworn by, or is taken up by *it*."""
    signs = sum(
        m.determiner in ("the", "a")
        or text.lower[m.start - 1] in ("in", "at", "near")
        or (text.lower[m.start - 1] == "by" and not text.words[m.start - 2].isalpha() and m.quoted)
        for m in form.mentions
        if m.role != "possessor"
    )
    return signs + 2 * form.pronouns["NEUTER"] > 0.4 * len(form.mentions)
