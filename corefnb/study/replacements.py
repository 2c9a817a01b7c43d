"""How often resolved text is right, and how many of the pronouns it replaces."""

from collections.abc import Iterable, Iterator

from corefnb.api import resolve
from corefnb.document import Document, Span
from corefnb.features.heads import head_of
from corefnb.features.lexicon import PRONOUNS
from corefnb.features.tagged import Tagged
from corefnb.output.rewrite import Edit
from corefnb.text.tokens import plain, tokenize

LEVELS = (0, 0.5, 0.6, 0.7, 0.8, 0.9)
THIRD_PERSON = {
    word
    for word, pronoun in PRONOUNS.items()
    if pronoun.family in ("he", "she", "it", "they") and not pronoun.reflexive
}


def full_mentions(key: Document) -> dict[int, set[str]]:
    """From the offset of each pronoun that could be replaced, to the words of the mentions in its
    chain that are not pronouns."""
    words = [plain(token).lower() for token in key.tokens]
    found = {}
    for chain in key.chains:
        pronouns = {s for s in chain if s.end - s.start == 1 and words[s.start] in PRONOUNS}
        full = {words[i] for span in chain if span not in pronouns for i in range(*span)}
        for span in pronouns:
            if full and words[span.start] in THIRD_PERSON:
                found[key.characters(span)[0]] = full
    return found


def head_word(words: str) -> str:
    """The head of a replacement, from its words alone."""
    text = Tagged(tokenize(words.replace("-", " - ")))
    return text.lower[head_of(text, Span(0, len(text.sentence)))]


def is_right(edit: Edit, full: dict[int, set[str]]) -> bool:
    head = head_word(edit.new)
    return any(head == word or head in word.split("-") for word in full.get(edit.start, ()))


def tally(key: Document, edits: Iterable[Edit]) -> tuple[int, int, int, int]:
    """Coverage is the first count over the second; precision is the third over the fourth."""
    full = full_mentions(key)
    verdicts = [is_right(edit, full) for edit in edits]
    return sum(verdicts), len(full), sum(verdicts), len(verdicts)


def rows(doc: Document) -> Iterator[tuple[str, str, str, tuple[int, int, int, int]]]:
    """The default method's counts, at the default confidence and at others."""
    result = resolve(doc)
    yield "default", "learned", "replacements", tally(doc, result.edits())
    for level in LEVELS:
        yield f"{level}", "learned", "replacements", tally(doc, result.edits(confidence=level))
