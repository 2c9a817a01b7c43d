"""The eleven features of Cardie and Wagstaff (1999), section 3.1."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from corefnb.document import Span
from corefnb.features import lexicon
from corefnb.features.chunker import base_phrases
from corefnb.features.tagged import Tagged
from corefnb.mention import Article, Gender, Mention, Mentions, Number

NUMERIC = ("NUMBER", "MONEY", "PERCENT")
_ARTICLES: dict[str, Article] = {"a": "INDEF", "an": "INDEF", "the": "DEF"}
_PRONOUN_CLASSES = {"it": ("ANY", "INANIM"), "they": ("ANY", "ANY")}


def describe(text: Tagged, spans: Sequence[Span] | None = None) -> Mentions[Mention]:
    """The features of the given spans, or else of the text's base noun phrases."""
    spans = base_phrases(text) if spans is None else spans
    ends = {span.end for span in spans}
    return Mentions([_mention(text, span, i, ends) for i, span in enumerate(spans)])


def _mention(text: Tagged, span: Span, index: int, ends: set[int]) -> Mention:
    end = span.end - (span.end - span.start > 1 and text.tags[span.end - 1] == "POS")
    words, head = tuple(text.lower[span.start : end]), end - 1
    located = (span, head, text.doc.quote(span), words, words[-1], index)
    if len(words) == 1 and (pronoun := text.pronoun(head)):
        kind, animacy = _PRONOUN_CLASSES.get(pronoun.family, ("HUMAN", "ANIM"))
        case: Any = "POSS" if text.tags[head] == "PRP$" else pronoun.case
        features: Any = (case, "NONE", False, pronoun.number, False, kind, pronoun.gender, animacy)
        return Mention(*located, *features, sentence=text.sentence[head])
    kind = semantic_class(text, span.start, head)
    return Mention(
        *located,
        pronoun="NONE",
        article=article(words),
        appositive=article(words) != "NONE" and between(text, span, ends, closers=(",",)),
        number=number(words[-1], kind),
        proper_name=is_proper_name(text.words[span.start : end]),
        semantic_class=kind,
        gender=gender(text, span.start, head) if kind == "HUMAN" else "NEUTER",
        animacy="ANIM" if kind in ("HUMAN", "ANIMAL") else "INANIM",
        sentence=text.sentence[head],
    )


def article(words: Sequence[str]) -> Article:
    """The article that a phrase contains, as in `all the men`. Of several, the first counts."""
    return next((_ARTICLES[word] for word in words if word in _ARTICLES), "NONE")


def number(head: str, kind: str) -> Number:
    return "PLURAL" if head.endswith("s") or kind in NUMERIC else "SING"


def between(text: Tagged, span: Span, ends: set[int], closers: tuple[str, ...]) -> bool:
    """Another phrase and a comma come just before it, and one of `closers` just after."""
    opened = span.start - 1 in ends and text.words[span.start - 1] == ","
    return opened and text.words[span.end] in closers


def is_proper_name(words: Sequence[str]) -> bool:
    """Two capitalised words in a row. An initial counts as one; an article does not."""
    capitals = [word[0].isupper() and word not in ("The", "A", "An") for word in words]
    return any(left and right for left, right in pairwise(capitals))


def semantic_class(text: Tagged, start: int, head: int) -> str:
    """Patterns first, then titles and first names, then the head's first sense in WordNet."""
    word = text.lower[head]
    if word in ("%", "percent"):
        return "PERCENT"
    if not lexicon.MONEY_WORDS.isdisjoint((text.lower[start], word)):
        return "MONEY"
    if word.endswith("-year-old"):
        return "HUMAN"
    if text.tags[head] == "CD":
        return "NUMBER"
    if word.rstrip(".") in lexicon.COMPANY_WORDS:
        return "COMPANY"
    named = lexicon.noun(word.capitalize()) if text.is_name(head) else None
    if _name_gender(text, start, head) and not (named and named.semantic_class == "TIME"):
        return "HUMAN"
    entry = lexicon.noun(word)
    if named and (not entry or named.semantic_class != "HUMAN" or start == head):
        entry = named
    return entry.semantic_class if entry else "OBJECT"


def gender(text: Tagged, start: int, head: int) -> Gender:
    entry = None if text.is_name(head) and start == head else lexicon.noun(text.lower[head])
    return _name_gender(text, start, head) or (entry and entry.gender) or "EITHER"


def _name_gender(text: Tagged, start: int, head: int) -> Gender | None:
    """The gender of the title or first name in a person's name; None if there is neither."""
    first = head + 1
    while first > start and text.is_name(first - 1):
        first -= 1
    if first > head or text.lower[first - 1] == "the":
        return None
    clues = [lexicon.title(word) for word in text.words[first:head]]
    clues += [lexicon.first_name(word) for word in text.words[first : max(head, first + 1)]]
    return min(filter(None, clues), key=lambda clue: clue == "EITHER", default=None)
