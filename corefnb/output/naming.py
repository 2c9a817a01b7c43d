"""What a chain is called: its usual name in a clean, full form, and never a fragment."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from corefnb.document import Span
from corefnb.features.lexicon import first_name
from corefnb.features.tagged import Tagged
from corefnb.output.phrases import Heads, core, pronoun_in
from corefnb.resolver.mention import Phrase
from corefnb.resolver.names import parsed
from corefnb.text.code import is_code
from corefnb.text.tokens import as_read

RARE = 20  # a form of a name that is this many times rarer than the usual one may be a stray


def full_phrases(text: Tagged, chain: Sequence[Span], heads: Heads) -> list[Phrase]:
    """The cores of the mentions that are neither pronouns nor code."""
    cores = (core(text, span, heads) for span in chain if not pronoun_in(text, span))
    return [
        phrase
        for phrase in cores
        if not text.pronoun(phrase.head) and not is_code(text.doc.tokens[phrase.head])
    ]


def proper_names(text: Tagged, phrases: Sequence[Phrase]) -> dict[Phrase, int]:
    """One example of each form of a name, with how often it occurs. The commonest is first."""
    forms = defaultdict(list)
    for (start, end), head in phrases:
        if text.is_name(head) and not any(map(text.pronoun, range(start, head))):
            start += text.words[start] in ("a", "an")
            forms[" ".join(text.lower[start:end]).removeprefix("the ")].append(
                Phrase(Span(start, end), head)
            )
    return {
        min(same, key=lambda phrase: as_read(text.doc, phrase.span).isupper()): len(same)
        for same in sorted(forms.values(), key=len, reverse=True)
    }


def name_of(text: Tagged, chain: Sequence[Span], heads: Heads) -> str:
    """A proper name; or the speaker of its *I*; or its usual description; or its first mention."""
    phrases, doc = full_phrases(text, chain, heads), text.doc
    nouns = Counter(text.lower[phrase.head] for phrase in phrases)
    names, usual = proper_names(text, phrases), max(nouns.values(), default=1)
    if not all(_is_stray(text, name.span, count / usual) for name, count in names.items()):
        personal = any(pronoun_in(text, span) in ("he", "she") for span in chain)
        return as_read(doc, _fullest(text, names, personal).span)
    speakers = (doc.speakers[s.start] for s in chain if doc.speakers and pronoun_in(text, s) == "i")
    said = Counter(filter(None, speakers))
    if len(said) == 1 and not phrases:
        return next(iter(said))

    def merit(phrase: Phrase) -> tuple[bool, int]:
        return text.tags[phrase.head] != "DT", nouns[text.lower[phrase.head]]

    if phrases:
        return as_read(doc, max(phrases, key=merit).span)
    subjects = [s for s in chain if text.lower[s.start] == pronoun_in(text, s)]
    return as_read(doc, (subjects or chain)[0])


def _is_stray(text: Tagged, name: Span, share: float) -> bool:
    """`share` is its count over the usual noun's. One that is only called out needs more."""
    called = text.words[name.start - 1] in ('"', ",") and text.words[name.end] in ",.!?"
    return share <= (4 if called else 1) / RARE


def _fullest(text: Tagged, names: dict[Phrase, int], personal: bool) -> Phrase:
    """`Holmes` is `Sherlock Holmes`, but `Mr. Collins` stays so if `William Collins` is rare."""
    usual = next(iter(names))
    if title := parsed(text, Span(usual.head, usual.head + 1)).title:  # `the Doctor`
        titled = ((phrase, parsed(text, phrase.span)) for phrase in names)
        usual = next((p for p, name in titled if name.title == title and name.words), usual)
    short = parsed(text, usual.span)

    def extends(phrase: Phrase) -> bool:
        full = parsed(text, phrase.span)
        if not set(short.words) <= set(full.words):
            return False
        if names[phrase] * RARE >= names[usual]:
            return True
        credible = personal and first_name(text.words[phrase.span.start])
        return not short.title and not short.words[1:] and (names[phrase] > 2 or bool(credible))

    def merit(phrase: Phrase) -> tuple[int, int]:
        span = Span(phrase.span.start, phrase.head + 1)
        capitals = sum(map(text.is_name, range(*span)))
        return min(len(parsed(text, span).words), capitals, 2), names[phrase]

    return max(filter(extends, names), key=merit, default=usual)
