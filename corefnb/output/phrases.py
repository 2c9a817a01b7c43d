"""The part of a mention that says who or what it is."""

from collections.abc import Mapping

from corefnb.document import Span
from corefnb.features.heads import head_of
from corefnb.features.lexicon import first_name, noun
from corefnb.features.tagged import Tagged
from corefnb.resolver.entity_types import common_entity, named_entity
from corefnb.resolver.mention import Phrase
from corefnb.resolver.names import name_in, parsed

Heads = Mapping[Span, int]  # each mention's head word, where the method found it

_BREAKS = (",", "(", "[", ":", ";", "—", "–", "--", '"', "...", "…")
_LONGEST_TAIL = 7
_CONJUNCTIONS = ("and", "&", "or")
_EMPHATIC = ("both", "all", "each", "alone", "too")


def pronoun_in(text: Tagged, span: Span) -> str:
    """The family of a mention such as `her`, `they both` or `he himself`, or else nothing."""
    pronoun, rest = text.pronoun(span.start), text.lower[span.start + 1 : span.end]
    alone = not rest or (not rest[1:] and (rest[0] in _EMPHATIC or rest[0].endswith("self")))
    return pronoun.family if pronoun and alone else ""


def opens(text: Tagged, i: int) -> bool:
    """Whether any word at token `i` might have a capital."""
    return i == text.bounds(i).start or text.words[i - 1] in ('"', "'", ":", "(", "—", "--")


def core(text: Tagged, span: Span, heads: Heads) -> Phrase:
    """A mention without its appositive, clause or possessive ending; a name without its epithets.

    A list, such as `Ada, Bo and Cy`, is whole, and its head is the conjunction.
    """
    start, end = span
    while end - start > 1 and not text.words[start][0].isalnum() and text.words[start] != "$":
        start += 1
    head = heads[span] if heads.get(span, -1) >= start else _head(text, Span(start, end))
    head -= head > start and text.lower[head] in ("'s", "'", "s")
    if text.words[start:head].count('"') % 2:  # `the "Jolly Cricketers`
        start = text.words.index('"', start) + 1
    while head + 1 < end and text.is_name(head) and text.is_name(head + 1):
        head += 1
    if text.is_name(head) and head + 2 == end and text.words[head + 1][0].isdigit():
        return Phrase(Span(start, end), head)  # `Apollo 11`
    if text.lower[head] in _CONJUNCTIONS and head + 1 < end:
        return Phrase(Span(start, core(text, Span(head + 1, end), heads).span.end), head)
    if not text.is_name(head) and (apposed := _apposed_name(text, head, end)):
        return apposed  # `its founder, Jane Doe`
    end = _end(text, head, end)
    name = name_in(text, Span(start, end), head)
    if name and (text.lower[start] in ("poor", "dear") or _is_personal(text, name, start)):
        of_arc = text.lower[head + 1] == "of" and end == head + 3 and name.start == head
        return Phrase(Span(name.start, end if of_arc and text.is_name(end - 1) else head + 1), head)
    return Phrase(Span(start, end), head)


def _head(text: Tagged, span: Span) -> int:
    """A guess from the tags, for chains that were annotated or saved without heads."""
    stop = next((i for i in range(span.start + 1, span.end) if text.words[i] in "([—–"), span.end)
    head = head_of(text, Span(span.start, stop))
    while head + 1 < stop and _continues(text, head + 1, stop):
        head += 1
    last = next((i for i in range(head, min(stop, head + 16)) if text.lower[i] == "and"), head)
    if text.words[head + 1] == "," and last > head + 2:
        items = [i for i in range(head + 1, last) if text.words[i] != ","]
        plain = all(text.tags[i][:2] in ("NN", "JJ", "DT") or text.is_name(i) for i in items)
        alike = text.is_name(head) == text.is_name(items[-1])
        return last if plain and alike else head
    return head


def _continues(text: Tagged, i: int, end: int) -> bool:
    """A mention cannot end in an adjective or a present tense, so the tagger has missed a noun."""
    last = i + 1 == end or text.lower[i + 1] in ("of", "'s")
    missed = last and text.tags[i] in ("VB", "VBP", "VBZ", "JJ") and bool(noun(text.lower[i]))
    return missed and text.lower[i] not in ("is", "are", "has", "have", "do")


def _apposed_name(text: Tagged, head: int, end: int) -> Phrase | None:
    name = Span(head + 2, end - (text.words[end - 1] in (",", "'s")))
    if text.words[head + 1] == "," and name.start < name.end:
        words = range(*name)
        if all(map(text.is_name, words)) and is_person(text, Phrase(name, words[-1])):
            return Phrase(name, words[-1])
    return None


def _end(text: Tagged, head: int, end: int) -> int:
    """After the head, only whole prepositional phrases are kept, and only a few words of them."""
    if text.tags[head + 1] not in ("IN", "TO", "CD"):
        return head + 1
    for i in range(head + 1, end):
        if text.tags[i] in ("VB", "VBP", "VBZ") and not text.is_name(i):  # perhaps a noun
            return head + 1
        clause = text.tags[i].startswith(("W", "VB", "MD")) or text.lower[i] == "that"
        if text.words[i] in _BREAKS or text.pronoun(i) or (clause and not text.is_name(i)):
            end = i
            break
    while end - 1 > head and not (text.is_name(end - 1) or text.tags[end - 1][:2] in ("NN", "CD")):
        end -= 1
    return end if end - head <= _LONGEST_TAIL else head + 1


def _is_personal(text: Tagged, name: Span, start: int) -> bool:
    """`the Hudson River` and `the Smiths` need their article; `the late Mr. Hale` does not."""
    if "the" not in text.lower[start : name.start]:
        return is_person(text, Phrase(name, name.end - 1))
    described = text.lower[name.start - 1] != "the" or text.lower[name.start] in ("mr.", "mrs.")
    return (
        described
        and not is_plural(text, name.end - 1)
        and is_person(text, Phrase(name, name.end - 1))
    )


def entity(text: Tagged, phrase: Phrase) -> str:
    """PERSON, GROUP, PLACE, THING and so on, by the words alone."""
    name = name_in(text, *phrase)
    if name is None:
        return common_entity(text.lower[phrase.head])[0]
    if parsed(text, name).title:
        return "PERSON"
    return named_entity(text, list(range(*name)), "")[0]


def is_person(text: Tagged, phrase: Phrase) -> bool:
    return entity(text, phrase) == "PERSON"


def is_plural(text: Tagged, head: int) -> bool:
    word = text.lower[head]
    if word in ("and", "people", "police", "cattle", "children", "feet", "teeth", "mice"):
        return True
    if word.endswith(("men", "s")) and not word.endswith(("ss", "us", "is", "'s")):
        if text.is_name(head) or text.words[head] in text.surnames:
            return text.lower[head - 1] == "the" or _is_plural_name(text, head)
        return text.tags[head] != "NN" or noun(word) == noun(word[:-1])
    return text.tags[head] == "NNS" and word.endswith(("a", "i", "ae"))


def _is_plural_name(text: Tagged, head: int) -> bool:
    """`Democrats` are several people, and `Jones` is one."""
    word = text.words[head]
    if first_name(word) or word in text.surnames or text.tags[head] not in ("NNS", "NNPS"):
        return False
    agrees = text.tags[head + 1] == "VBP" or text.lower[head + 1] == "were"
    return agrees or bool(noun(word.lower()) or (noun(word[:-1]) and not first_name(word[:-1])))
