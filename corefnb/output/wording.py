"""A mention's words, as they would stand if it were mentioned again in mid-sentence."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.lexicon import first_name, noun
from corefnb.features.tagged import Tagged
from corefnb.output.phrases import Heads, core, entity, is_plural, opens
from corefnb.resolver.mention import Phrase
from corefnb.text.code import is_code
from corefnb.text.tokens import as_written

LONGEST = 9  # tokens; a longer description loses its modifiers
_VAGUE = frozenset(
    "this that these those there here who which what one ones other others another each all both "
    "some any many most few several none either neither someone somebody something anyone anybody "
    "anything everyone everybody everything nobody nothing else".split()
)
_AMOUNTS = frozenset(
    "some many most all both few several lot lots number couple majority half percent % bunch "
    "dozens hundreds thousands millions plenty group pair set series variety range".split()
)
_QUANTIFIERS = frozenset(
    "a an some each every one any many several few most all both such more much various certain "
    "nearly almost about only even just also especially at least over around".split()
)
_BODIES = frozenset(
    "company firm business corporation bank airline government administration ministry agency "
    "department council committee board jury union university team club band".split()
)
_KIN = frozenset(  # which may stand alone, as names do
    "mother mama mamma mom mum mummy father papa dad daddy grandma granny grandpa grandmother "
    "grandfather aunt auntie uncle baby man woman".split()
)
_FILLERS = frozenset("uh um er erm like mm".split())
# Nouns that need no article. Any other singular that opens a sentence without one is a name.
_UNCOUNTED = frozenset(
    "water air food money time life love work music art science history nature health energy power "
    "research evidence knowledge data software hardware code memory light heat rain snow ice fire "
    "coffee tea milk bread rice sugar salt wine beer meat cheese oil gas coal gold silver iron "
    "steel glass paper plastic wood sleep stress fear anger pain death war peace crime trade "
    "business industry language culture climate weather traffic advice news cancer exercise "
    "growth trust change success failure freedom religion law policy privacy democracy".split()
)
_ABSTRACT = ("ness", "ity", "tion", "sion", "ing", "ism", "ogy", "ment", "ance", "ence", "ship")


class Wording(NamedTuple):
    """`short` lacks what follows the noun, since `the man in black's hat` is clumsy."""

    words: str
    short: str
    name: bool = True
    entity: str = "PERSON"
    plural: bool = False
    conjoined: bool = False
    owner: Span | None = None  # the `her` of `her boat`, which the words give as `the boat`

    def possessive(self, text: Tagged, personal: bool = False) -> str:
        """`the boys'`, but `James's` if it is known to be one person."""
        mark = "’" if text.curly else "'"
        if self.short.endswith(("'s", "’s")):
            return self.short
        bare = self.plural and not personal and self.short.endswith("s")
        return self.short + (mark if bare else f"{mark}s")

    def owned_by(self, owner: str) -> "Wording":
        words, short = (owner + form.removeprefix("the") for form in self[:2])
        return self._replace(words=words, short=short)

    def suits(self, family: str) -> bool:
        """Whether it agrees with a pronoun. An organisation may be *they*, but one person never."""
        if family == "they":
            body = self.entity == "GROUP" if self.name else self.short.split()[-1] in _BODIES
            return self.plural or body
        if family == "it":
            return not self.conjoined and (
                self.name or not (self.plural or self.entity == "PERSON")
            )
        the_family = self.plural and (not self.name or self.words.startswith("the "))
        impersonal = not self.name and self.entity in ("GROUP", "PLACE", "TIME")
        return not (self.conjoined or the_family or impersonal)


class Wordings:
    """Finds the wording of a text's mentions."""

    def __init__(self, text: Tagged, heads: Heads) -> None:
        self.text, self.heads = text, heads

    def of(self, span: Span) -> Wording | None:
        """None for a mention that cannot be repeated: a clause, code, `someone`, `no man`."""
        text = self.text
        phrase = core(text, span, self.heads)
        (start, end), head = phrase
        if is_code(text.doc.tokens[head]) or not self._is_noun_phrase(phrase):
            return None
        if text.lower[head] in ("and", "&", "or"):
            return self._list(phrase)
        for i in range(start, min(head + 1, span.end - 2)):
            if text.lower[i + 1] == "of" and (self._is_amount(i) or text.lower[i] in _VAGUE):
                return self._part(i, Span(i + 2, span.end))
        number = text.tags[head] == "CD" or not text.words[head][0].isalpha()
        if text.lower[head] in _VAGUE or (number and not text.is_name(start)):
            return None
        return (self._name if text.is_name(head) else self._description)(phrase, span)

    def _is_amount(self, i: int) -> bool:
        word = self.text.words[i] if self.text.is_name(i + 2) else self.text.lower[i]
        return word in _AMOUNTS or (self.text.tags[i] == "CD" and self.text.lower[i] != "one")

    def _part(self, amount: int, rest: Span) -> Wording | None:
        """`some of the boys` are `those boys`. `one of the boys` has no short form."""
        whole = self._is_amount(amount) and self.of(rest)
        if not whole or not whole.plural or whole.name or whole.conjoined:
            return None
        words, short = (re.sub("^(the |these |those )?", "those ", form) for form in whole[:2])
        return whole._replace(words=words, short=short, owner=None)

    def _is_noun_phrase(self, phrase: Phrase) -> bool:
        text, ((start, end), head) = self.text, phrase
        if text.pronoun(head) or text.lower[start] in ("no", "neither", "whose", "what", "which"):
            return False
        subject = text.tags[end].startswith(("VB", "MD", "POS"))
        if text.is_name(start) or (end - start == 1 and text.words[start].istitle() and subject):
            return True
        if text.tags[start].startswith(("TO", "W")) or text.lower[head] in ("be", "do", "have"):
            return False
        known = bool(noun(text.lower[head]))
        if text.tags[head].startswith(("VB", "MD")):  # a noun after all, if anything leads up to it
            return known and text.tags[start] in ("DT", "PRP$", "JJ")
        return known or head > start or text.tags[head].startswith("NN")

    def _list(self, phrase: Phrase) -> Wording | None:
        text, ((start, end), head) = self.text, phrase
        start += text.lower[start] == "both"
        if any(map(text.pronoun, range(start, end))) or text.lower[head] == "or":
            return None
        if end - start > 2 * LONGEST or not self._is_tidy(start, end, ","):
            return None
        words = re.sub(r"(?<!\S)an? ", "the ", self._spelled(Span(start, end), head - 1))
        if text.lower[head] == "&":
            return Wording(words, words, True, "GROUP")
        return Wording(words, words, text.is_name(end - 1), "GROUP", plural=True, conjoined=True)

    def _name(self, phrase: Phrase, mention: Span) -> Wording | None:
        """`the Bank of England` and `Apollo 11` are whole. `Acme in Leeds` is `Acme`."""
        text, ((first, end), head) = self.text, phrase
        article, start, owner = self._article(first, head)
        whole = text.lower[head + 1] in ("of", "for") and text.is_name(end - 1)
        if not (whole or text.words[head + 1][:1].isdigit()):
            end = head + 1
        if mention.end == end + 1 and text.lower[end] == "'s":
            end += text.tags[end + 1] in ("VBD", "VBZ", "MD", "IN")  # `McDonald's is`
        if not self._is_tidy(start, end):
            return None
        words = article + self._spelled(Span(start, end), head)
        return Wording(words, words, True, entity(text, phrase), is_plural(text, head), owner=owner)

    def _description(self, phrase: Phrase, mention: Span) -> Wording:
        """Modifiers are kept if they are few and tidy. What loses any needs an article."""
        text, ((first, end), head) = self.text, phrase
        article, start, owner = self._article(first, head)
        if not self._is_tidy(start, head + 1) or head - start >= LONGEST - 2:
            compound = text.tags[head - 1][:2] == "NN" and self._is_tidy(head - 1, head)
            article, start, owner = "the ", head - compound, None
        needed = text.lower[head + 1] == "of" or (text.lower[first] == "the" and end - head <= 4)
        if not (needed and self._is_tidy(head + 1, end) and end - start <= LONGEST):
            end = head + 1
        kind, plural, word = entity(text, phrase), is_plural(text, head), text.words[head]
        # In `they made him captain`, a role has no article only because of where it stands.
        role = kind == "PERSON" and not plural and word.islower() and word not in _KIN

        def up_to(stop: int) -> str:
            cut = mention.end > stop + (text.tags[stop] == "POS")
            added = "the " * ((cut or role) and self._takes_article(start, head))
            return (article or added) + self._spelled(Span(start, stop), head)

        words = up_to(end)
        name = start == head and words[0].isupper()  # `Python is`, which the tagger missed
        kind = "UNKNOWN" if name else kind
        return Wording(words, up_to(head + 1), name, kind, plural, owner=owner)

    def _takes_article(self, start: int, head: int) -> bool:
        text = self.text
        return (
            text.tags[start] != "DT"
            and "POS" not in text.tags[start:head]
            and (text.lower[start] != "that")
        )

    def _article(self, start: int, head: int) -> tuple[str, int, Span | None]:
        """What stands for the determiners on a second mention, the token after them, and the
        pronoun that was among them."""
        text, first = self.text, start
        if owners := [i for i in range(start, head) if text.pronoun(i)]:
            start = owners[-1] + 1
            return (
                "the ",
                start + (text.lower[start] == "own" and start < head),
                Span(start - 1, start),
            )
        while start < head and text.lower[start] in _QUANTIFIERS and not text.is_name(start):
            start += 1
        if start < head and text.lower[start] in ("the", "another"):
            return "the " + "other " * (text.lower[start] == "another"), start + 1, None
        counted = start < head and text.tags[start] == "CD" and is_plural(text, head)
        changed = (start > first or counted) and text.tags[start] != "DT"
        return "the " * changed, start, None

    def _is_tidy(self, start: int, end: int, *allowed: str) -> bool:
        """Free of punctuation, hesitations and code."""
        words = self.text.lower[start:end]
        marks = any(
            not w[0].isalnum() and w not in ("-", "'s", "'", "&", ".", *allowed) for w in words
        )
        code = any(map(is_code, self.text.doc.tokens[start:end]))
        return not marks and not code and _FILLERS.isdisjoint(words)

    def _spelled(self, span: Span, head: int) -> str:
        """As written, but for the capitals of a headline, or one that only opens a sentence."""
        text, words = self.text, as_written(self.text.doc, span)
        for i in range(*span):
            if (token := text.doc.tokens[i]) != text.words[i] and token.lower() == text.lower[i]:
                words = words.replace(token, text.words[i], 1)
        first = span.start
        if text.words[first].istitle() and opens(text, first) and self._is_common(first, head):
            return words[0].lower() + words[1:]
        return words

    def _is_common(self, i: int, head: int) -> bool:
        text, word = self.text, self.text.lower[i]
        if text.tags[i] in ("DT", "CD", "PDT") or word in _QUANTIFIERS:
            return True
        if i < head and text.is_name(i + 1):
            return False
        lower, capital = self._usage[word], self._usage[text.words[i]]
        if lower != capital and (i < head or capital or word in _UNCOUNTED or is_plural(text, i)):
            return lower > capital
        if i < head:
            return not text.is_name(i) or (bool(noun(word)) and not first_name(word))
        if is_plural(text, i) and text.tags[i + 1] != "VBZ":
            return bool(noun(word)) or text.tags[i] == "NNS" or text.tags[i + 1] == "VBP"
        return (
            word in _UNCOUNTED
            or lower > 1
            or (word.endswith(_ABSTRACT) and bool(noun(word)) and not first_name(word))
        )

    @cached_property
    def _usage(self) -> Counter[str]:
        """How the text spells each word where no rule calls for a capital."""
        return Counter(
            word for i, word in enumerate(self.text.words[:-1]) if not opens(self.text, i)
        )
