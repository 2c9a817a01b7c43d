"""A text's people and its quotations, as tables."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from corefnb.document import Chains, Span
from corefnb.features.tagged import Tagged
from corefnb.output.naming import full_phrases, name_of, proper_names
from corefnb.output.phrases import Heads, is_person, is_plural, pronoun_in
from corefnb.resolver.mention import Phrase
from corefnb.resolver.names import name_in, parsed
from corefnb.resolver.run import Quote
from corefnb.text.tokens import as_read

if TYPE_CHECKING:
    import pandas as pd

Party = tuple[int | None, str | None]  # a chain's number, from 1, and its name
_SITES = frozenset("street road avenue square river island county valley station railway".split())
_AIMED = re.compile("look|star[ei]|gaz|glanc|glar|laugh|smil|grin|nod|shout|angry|point|wink|peer")


class Cast:
    """Who is in a text, and who says what to whom. `names` has one name for each chain."""

    def __init__(
        self,
        text: Tagged,
        chains: Chains,
        heads: Heads,
        names: Sequence[str],
        quotes: Sequence[Quote],
    ) -> None:
        self.text, self.chains, self.names, self.spoken = text, chains, names, quotes
        self.heads = heads
        self.number = {span: n for n, chain in enumerate(chains, 1) for span in chain}

    def _party(self, mention: Span | None, given: str = "") -> Party:
        """Someone who is mentioned only once may be in no chain."""
        if mention in self.number:
            return self.number[mention], self.names[self.number[mention] - 1]
        return None, given or (name_of(self.text, [mention], {}) if mention else None)

    def _speaker(self, quote: Quote) -> Party:
        """A whole turn may have a speaker who is given with the text, and never mentioned."""
        doc, start = self.text.doc, quote.span.start
        turn = doc.speakers and self.text.words[start] not in ('"', "'")
        return self._party(quote.speaker, doc.speakers[start] if turn else "")

    def quotes(self) -> "pd.DataFrame":
        import pandas as pd

        doc, rows = self.text.doc, []
        for quote in self.spoken:
            (by, speaker), (to, addressee) = self._speaker(quote), self._party(quote.addressee)
            sure = quote.probability if speaker else None
            place = doc.characters(quote.span)
            rows.append((speaker, addressee, doc.quote(quote.span), *place, sure, by, to))
        columns = "speaker addressee text start end probability speaker_chain addressee_chain"
        whole = dict.fromkeys(("speaker_chain", "addressee_chain"), "Int64")
        return pd.DataFrame(rows, columns=columns.split()).astype(whole | {"probability": float})

    def characters(self) -> "pd.DataFrame":
        import pandas as pd

        said = Counter(map(self._speaker, self.spoken))
        rows: list[tuple[str, str, int, int, int | None]] = []
        for number, (chain, name) in enumerate(zip(self.chains, self.names, strict=True), 1):
            if said[number, name] or self._is_someone(chain):
                also = "; ".join(self._other_names(chain, name))
                rows.append((name, also, len(chain), said[number, name], number))
        alone = {quote.speaker for quote in self.spoken} - self.number.keys() - {None}
        mentions = Counter(self._party(span)[1] for span in alone)
        rows += [
            (name, "", mentions[name], count, None)
            for (number, name), count in said.items()
            if name and not number
        ]
        rows.sort(key=lambda row: (-row[2], -row[3]))
        columns = ["name", "other_names", "mentions", "quotations", "chain"]
        return pd.DataFrame(rows, columns=columns).astype({"chain": "Int64"})

    def _other_names(self, chain: Sequence[Span], name: str) -> list[str]:
        """The commonest first, without articles or epithets."""
        text, others = self.text, dict[str, str]()
        for phrase in proper_names(text, full_phrases(text, chain, self.heads)):
            words = as_read(text.doc, name_in(text, *phrase) or phrase.span)
            others.setdefault(words.lower(), words)
        own = name.lower().removeprefix("the ")
        return [words for key, words in others.items() if key.removeprefix("the ") != own]

    def _is_someone(self, chain: Sequence[Span]) -> bool:
        """One person, by most of the evidence. A bare *he* is nobody in particular, and a
        noun alone proves nothing: a rake is a tool more often than a man.
        """
        text = self.text
        families = Counter(pronoun_in(text, span) for span in chain)
        phrases = full_phrases(text, chain, self.heads)
        people = sum(is_person(text, p) and not is_plural(text, p.head) for p in phrases)
        personal = families["he"] + families["she"] + families["i"]
        places = sum(map(self._is_somewhere, phrases))
        if places > 1 and 6 * places >= len(phrases) and 2 * places > personal:
            return False  # though a country may be *she*, and Chelsea is a first name
        if personal:
            others = families["it"] + families["they"] + families["we"]
            return bool(phrases or families["i"]) and personal + people > others
        named = any(text.is_name(phrase.head) for phrase in phrases)
        return named and 2 * people > len(chain) - families["you"]

    def _is_somewhere(self, phrase: Phrase) -> bool:
        """`Russell Square`, `in Chelsea` and `at Hilton`; not `in Ada's boat` or `look at Ada`."""
        text, ((start, end), head) = self.text, phrase
        if not text.is_name(head) or text.lower[end] in ("'s", "'") or text.tags[end][:2] == "NN":
            return False
        if head > start:
            return text.lower[head] in _SITES and not parsed(text, phrase.span).title
        aimed = any(map(_AIMED.match, text.lower[max(start - 4, 0) : start]))
        return text.lower[start - 1] == "in" or (text.lower[start - 1] == "at" and not aimed)
