"""What the user knows about a text: aliases, genders and speakers. These win."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from corefnb.document import Document, Span, reading_order
from corefnb.errors import CorefError
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.resolver import attributes, speakers
from corefnb.resolver.mention import Phrase
from corefnb.text.tokens import plain, tokenize

Aliases = Mapping[str, Iterable[str]] | Iterable[Iterable[str]]
GENDERS = {
    **dict.fromkeys(("he", "male", "masculine"), "MASC"),
    **dict.fromkeys(("she", "female", "feminine"), "FEM"),
    **dict.fromkeys(("it", "neuter"), "NEUTER"),
    **dict.fromkeys(("they", "nonbinary"), "THEY"),
}


def with_speakers(doc: Document, names: Sequence[str]) -> Document:
    """`names` has one speaker for each sentence."""
    if isinstance(names, str) or len(names) != len(doc.sentences):
        raise CorefError(f"speakers needs one name for each of the {len(doc.sentences)} sentences")
    each = zip(names, doc.sentences, strict=True)
    return replace(
        doc, speakers=tuple(str(name or "") for name, span in each for _ in range(*span))
    )


def _key(name: str) -> str:
    return " ".join(plain(token).lower() for token in tokenize(name).tokens)


def _alias_table(aliases: Aliases) -> dict[str, str]:
    """From each alias to the first name of its group."""
    groups: Iterable[Iterable[str]] = aliases
    if isinstance(aliases, Mapping):
        groups = [
            [name, *(rest if isinstance(rest, list | tuple | set) else [rest])]
            for name, rest in aliases.items()
        ]
    table: dict[str, str] = {}
    for group in groups:
        if not isinstance(group, list | tuple | set) or not all(isinstance(n, str) for n in group):
            raise CorefError('aliases needs groups of names, as in {"Robert": ["Bob", "Bobby"]}')
        keys = list(filter(None, map(_key, group)))
        for key in keys:
            if table.setdefault(key, keys[0]) != keys[0]:
                raise CorefError(f"the alias {key!r} is given for two entities")
    return table


def describe(
    text: Tagged,
    phrases: list[Phrase],
    complete: bool,
    aliases: Aliases = (),
    genders: Mapping[str, str] | None = None,
) -> Mentions:
    """Rich features with the user's facts. Unless `complete`, speaker labels and the names that
    the user gave become mentions if they were missed."""
    if not isinstance(aliases, Iterable) or not isinstance(genders or {}, Mapping):
        raise CorefError('give aliases as {"Robert": ["Bob"]} and genders as {"Sam": "she"}')
    table = _alias_table(aliases)
    if unknown := [g for g in (genders or {}).values() if str(g).lower() not in GENDERS]:
        raise CorefError(f"{unknown[0]!r} is not a gender; use {', '.join(GENDERS)}")
    known = {_key(name): GENDERS[gender.lower()] for name, gender in (genders or {}).items()}
    if not complete:
        phrases = _including(phrases, speakers.labels(text) + _occurrences(text, {*table, *known}))
    mentions = attributes.describe(text, phrases, known)
    for m in mentions if table else ():
        core = " ".join(text.lower[m.start : m.head_index + 1])
        keys = [m.phrase, core, " ".join(m.name)]
        if (
            alias := next((table[key] for key in keys if key in table), None)
        ) and not m.lower_case_word:
            m.facts["alias"] = alias
    return mentions


def _occurrences(text: Tagged, keys: set[str]) -> list[Span]:
    """Where the names occur, the longest first. A name of one word must have its capital."""
    longest = max((len(key.split()) for key in keys), default=0)
    found, start = [], 0
    while keys and start < len(text.sentence):
        ends = range(min(start + longest, text.bounds(start).end), start, -1)
        end = next((e for e in ends if " ".join(text.lower[start:e]) in keys), start)
        named = end - start > 1 or (end > start and text.words[start][0].isupper())
        if named and not (text.is_name(end) and end < text.bounds(start).end):
            found.append(Span(start, end))
        start = max(end, start + 1)
    return found


def _including(phrases: list[Phrase], spans: list[Span]) -> list[Phrase]:
    heads, taken = {phrase.head for phrase in phrases}, {phrase.span for phrase in phrases}
    added = {Phrase(s, s.end - 1) for s in spans if s.end - 1 not in heads and s not in taken}
    return sorted([*phrases, *added], key=lambda phrase: reading_order(phrase.span))
