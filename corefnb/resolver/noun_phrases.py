"""Full noun phrases, grown from base phrases by rule: the mentions of `refined`."""

from collections.abc import Collection, Iterator

from corefnb.document import Span, reading_order
from corefnb.features import lexicon
from corefnb.features.chunker import base_phrases
from corefnb.features.tagged import Tagged
from corefnb.resolver.mention import Phrase

RULES = ("full noun phrases", "conjoined plurals")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_STOPS = (",", ".", ":", "-RRB-", "''")


def full_phrases(text: Tagged, scheme: str, rules: Collection[str] = RULES) -> list[Phrase]:
    """With no rules, these are the base phrases of 1999."""
    phrases = [Phrase(span, span.end - 1) for span in base_phrases(text)]
    extra: list[Phrase] = []
    if "full noun phrases" in rules:
        extra = [*_name_modifiers(text, phrases), *_demonstratives(text, phrases)]
        phrases = _postmodified(text, _possessed(text, phrases))
    if "conjoined plurals" in rules:
        extra += _conjoined(text, phrases)
    if "full noun phrases" in rules and scheme == "ontonotes":
        phrases = _with_appositives(text, phrases)
    unique = {phrase.span: phrase for phrase in extra + phrases}
    return [unique[span] for span in sorted(unique, key=reading_order)]


def _longest_at(text: Tagged, phrases: list[Phrase]) -> dict[int, Phrase]:
    """The longest phrase that starts at each token, other than a sentence's first."""
    ordered = sorted(phrases, key=lambda phrase: phrase.span.end)
    return {p.span.start: p for p in ordered if text.bounds(p.head).start != p.span.start}


def _name_modifiers(text: Tagged, phrases: list[Phrase]) -> Iterator[Phrase]:
    """`Boston` in `the Boston office`."""
    for span, head in phrases:
        names = [i for i in range(span.start, head) if text.tags[i] == "NNP"]
        if names and not text.is_name(head) and names[-1] - names[0] == len(names) - 1:
            yield Phrase(Span(names[0], names[-1] + 1), names[-1])


def _demonstratives(text: Tagged, phrases: list[Phrase]) -> Iterator[Phrase]:
    starts = {phrase.span.start for phrase in phrases}
    for i, word in enumerate(text.lower):
        if word in ("this", "that", "these", "those") and text.tags[i] == "DT" and i not in starts:
            yield Phrase(Span(i, i + 1), i)


def _possessed(text: Tagged, phrases: list[Phrase]) -> list[Phrase]:
    """`Ada`, `boat` become `Ada's`, `Ada's boat`."""
    grown: list[Phrase] = []
    for (start, end), head in phrases:
        if grown and not text.pronoun(head) and text.tags[start] != "DT":
            owner = grown[-1].span
            gap = text.tags[owner.end : start]
            joined = text.sentence[owner.start] == text.sentence[start] and len(gap) < 3
            owns = text.tags[owner.end - 1] in ("POS", "PRP$") and start - owner.start < 12
            if joined and owns and all(tag.startswith(("VBG", "VBN", "RB", "JJ")) for tag in gap):
                start = owner.start
        marked = text.tags[end] == "POS" and end < text.bounds(head).end and not text.pronoun(head)
        grown.append(Phrase(Span(start, end + marked), head))
    return grown


def _postmodified(text: Tagged, phrases: list[Phrase]) -> list[Phrase]:
    """Attach what follows a noun, right to left: `of` phrases, some others, relative clauses."""
    longest: dict[int, int] = {}
    grown = []
    for (start, end), head in reversed(phrases):
        limit = text.bounds(head).end
        if not text.pronoun(head) and text.tags[end - 1] != "POS" and end + 1 < limit:
            named, subject = text.is_name(head), text.tags[start - 1] in ("", ".", ",", "``")
            if end + 1 in longest and _attaches(text, start, head, subject and not named):
                end = longest[end + 1]
            elif text.lower[end] in ("who", "which", "whose") or text.tags[end] == "WDT":
                end = _clause_end(text, end, limit)
            elif text.words[end] == "," and text.lower[end + 1] in (
                "who",
                "which",
                "whose",
                "where",
            ):
                end = _clause_end(text, end + 1, limit)
            elif text.lower[head] in _MONTHS and text.tags[end] == "CD":
                end += 1
        longest[start] = max(end, longest.get(start, 0))
        grown.append(Phrase(Span(start, end), head))
    return grown[::-1]


_MONTHS = (
    "january february march april may june july august september october november december".split()
)


def _attaches(text: Tagged, start: int, head: int, subject: bool) -> bool:
    word = text.lower[head + 1]
    if word == "of":
        return True
    if text.is_name(head):
        return word == "for" and text.lower[start] == "the" and text.is_name(head + 2)
    loose = ("in", "for", "on", "from", "with", "about", "between", "at", "to")
    return word in loose and (subject or (word in loose[:2] and text.lower[start] in ("a", "an")))


def _clause_end(text: Tagged, start: int, limit: int) -> int:
    """A relative clause ends at punctuation, or where a second finite verb resumes the sentence."""
    seen = False
    for i in range(start + 1, limit):
        finite = text.tags[i] in _FINITE
        resumes = seen and finite and text.tags[i - 1].startswith(("NN", "RB"))
        if text.tags[i] in _STOPS or resumes:
            return i
        seen |= finite
    return limit


def _conjoined(text: Tagged, phrases: list[Phrase]) -> Iterator[Phrase]:
    """`Ada and Bo`, unless the `and` joins two clauses."""
    longest = _longest_at(text, phrases)
    for (start, end), _ in phrases:
        if (
            text.lower[end] == "and"
            and end in range(*text.bounds(start))
            and (other := longest.get(end + 1))
        ):
            clauses = text.tags[other.span.end] in _FINITE and text.tags[start - 1].startswith(
                ("VB", "IN", "TO")
            )
            if not clauses:
                yield Phrase(Span(start, other.span.end), end)


def _with_appositives(text: Tagged, phrases: list[Phrase]) -> list[Phrase]:
    """OntoNotes makes one mention of `Ada, the captain` and of `the Port Authority (PA)`."""
    longest, inside = _longest_at(text, phrases), set()
    grown = []
    for phrase in phrases:
        (start, end), head = phrase
        other = longest.get(end + 1) if end < text.bounds(head).end else None
        if phrase in inside:
            continue
        if other and not text.pronoun(head) and not text.pronoun(other.head):
            closer = text.words[other.span.end]
            if text.words[end] == "(" and closer == ")" and other.span.end < text.bounds(head).end:
                end = other.span.end + 1
            elif text.words[end] == "," and closer in (",", ".") and _apposed(text, phrase, other):
                end = other.span.end
            inside |= {other} if end > phrase.span.end else set()
        grown.append(Phrase(Span(start, end), head))
    return grown


def _apposed(text: Tagged, left: Phrase, right: Phrase) -> bool:
    """A name beside a description, and no item of a list."""
    if text.lower[min(right.span.end + 1, len(text.lower) - 1)] in ("and", "or"):
        return False
    name, description = (left, right) if text.is_name(left.head) else (right, left)
    entry = lexicon.noun(text.lower[description.head])
    described = text.tags[description.span.start] in ("DT", "PRP$") or (
        entry and entry.domain == "person"
    )
    return text.is_name(name.head) and not text.is_name(description.head) and bool(described)
