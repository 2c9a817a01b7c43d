"""A document's words as the feature extractors see them: normalised and tagged."""

from functools import cached_property

from corefnb.document import Document, Span
from corefnb.features.lexicon import PRONOUNS, Pronoun, first_name, noun, title
from corefnb.features.tagger import Tagger, tagger
from corefnb.text.tokens import plain

LONGEST_SENTENCE = 120  # longer ones are cut, so that text without punctuation stays linear


def _tags(words: list[str], used: Tagger) -> list[str]:
    """The tagger takes verbs such as `lives` and `works` for plural nouns. So in a sentence left
    with no finite verb, the first plural that follows a possible subject is the verb."""
    tags = used.tag(words)
    if words[-1] == "." and {"VBZ", "VBD", "VBP", "MD", "VB"}.isdisjoint(tags):
        for i in range(1, len(words) - 2):
            if tags[i] == "NNS" and tags[i - 1] in ("NNP", "NN", "PRP") and words[i].islower():
                return [*tags[:i], "VBZ", *tags[i + 1 :]]
    return tags


def _is_headline(tokens: list[str]) -> bool:
    """All in capitals; or with a capital to each long word, and no closing punctuation."""
    words = [token for token in tokens if token.isalpha()]
    long = [word for word in words if len(word) > 3]
    titled = len(long) > 2 and tokens[-1][-1].isalnum() and all(word[0].isupper() for word in long)
    return titled or (len(words) > 1 and "".join(tokens).isupper())


def _is_common(word: str) -> bool:
    """A lower-case word that WordNet or the tagger knows as such."""
    if word == "i" or (
        noun(word.capitalize()) and not noun(word) and word not in tagger().unambiguous
    ):
        return False
    return bool(noun(word)) or word in tagger().unambiguous or f"i word {word}" in tagger().rows


class Tagged:
    """Parallel lists, one entry a token. Gold tags, parses and chains are never consulted.

    Each list ends with a blank, so that looking one token past either end is safe.
    """

    def __init__(self, doc: Document, other: Tagger | None = None) -> None:
        """`other` is a tagger to use in place of the shipped one."""
        self.doc = doc
        self.sentences = [
            Span(at, min(at + LONGEST_SENTENCE, end))
            for start, end in doc.sentences
            for at in range(start, end, LONGEST_SENTENCE)
        ]
        self.sentence = [n for n, span in enumerate(self.sentences) for _ in range(*span)]
        self.words = [*map(plain, doc.tokens), ""]
        self.lower = [word.lower() for word in self.words]
        self._restore_case()
        used = other or tagger()
        self.tags = [tag for s, e in self.sentences for tag in _tags(self.words[s:e], used)] + [""]

    def _restore_case(self) -> None:
        """Give each word of a headline the case that it has in running text."""
        inside = {
            i for s, e in self.sentences if _is_headline(self.words[s:e]) for i in range(s, e)
        }
        if not inside:
            return
        usual: dict[str, str] = {}
        for i, word in enumerate(self.words[:-1]):
            if i not in inside and (i > self.bounds(i).start or not _is_common(self.lower[i])):
                usual.setdefault(self.lower[i], word)
        for i in inside:
            word, low = self.words[i], self.lower[i]
            name = word.capitalize() if word.isupper() else word
            self.words[i] = usual.get(low, low if _is_common(low) and not first_name(low) else name)

    @cached_property
    def surnames(self) -> set[str]:
        """The words that follow a first name or a title."""
        pairs = (i for i in range(1, len(self.sentence)) if self.is_name(i) and self.is_name(i - 1))
        return {
            self.words[i]
            for i in pairs
            if first_name(self.words[i - 1]) or title(self.words[i - 1])
        }

    @cached_property
    def curly(self) -> bool:
        return "’" in self.doc.text

    @cached_property
    def hurried(self) -> bool:
        """Does the writer mostly type `i` for `I`?"""
        return self.words.count("i") > self.words.count("I")

    def bounds(self, i: int) -> Span:
        return self.sentences[self.sentence[i]]

    def pronoun(self, i: int) -> Pronoun | None:
        """Capitals rule out `US` and `IT`; the tag rules out `a mine` and `World War I`."""
        lets = self.lower[i] == "'s" and self.lower[i - 1] == "let"
        pronoun = PRONOUNS.get("us" if lets else self.lower[i])
        if pronoun is None or self.words[i] in ("US", "IT"):
            return None
        if self.words[i] == "i" and (self.hurried or self.tags[i + 1].startswith(("VB", "MD"))):
            formal = self.words[i + 1] in tuple(").=,") or self.lower[i - 1] in ("(", "the", "each")
            return None if formal else pronoun  # it may number an item, or be a variable
        if self.lower[i] in ("mine", "i") and self.tags[i] in ("NN", "CD", "NNP", "LS"):
            return None
        return pronoun

    def is_name(self, i: int) -> bool:
        """Capitalised, and not merely because it opens a sentence or a quotation."""
        if not self.words[i][:1].isupper() or self.pronoun(i):
            return False
        if self.tags[i].startswith("NNP"):
            return True
        opens = i == self.bounds(i).start or self.words[i - 1] in '":('
        if not opens:
            return self.tags[i] not in ("DT", "IN", "CC")
        low = self.lower[i]
        before_verb = self.tags[i + 1] in ("VBD", "VBZ", "MD", "POS")
        return (not _is_common(low) and self.tags[i] != "VBG") or bool(
            first_name(low) and before_verb
        )
