"""What the user knows about a text: aliases, genders and speakers. These win."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from corefnb.document import Document, Span, reading_order
from corefnb.errors import CorefError
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.resolver import attributes, speakers
from corefnb.resolver.mention import Phrase, RichMention
from corefnb.text.tokens import plain, tokenize

Aliases = Mapping[str, Iterable[str]] | Iterable[Iterable[str]]
GENDERS = {
    **dict.fromkeys(("he", "male", "masculine"), "MASC"),
    **dict.fromkeys(("she", "female", "feminine"), "FEM"),
    **dict.fromkeys(("it", "neuter"), "NEUTER"),
    **dict.fromkeys(("they", "nonbinary"), "THEY"),
}
_ALIASES = 'aliases needs groups of names, as in {"Robert": ["Bob", "Bobby"]}'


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


def _groups(aliases: Aliases) -> list[list[str]]:
    """Each entity's names as typed, its key first."""
    if not isinstance(aliases, Iterable):
        raise CorefError(_ALIASES)
    groups = list(aliases)
    if isinstance(aliases, Mapping):
        groups = [
            [name, *(rest if isinstance(rest, list | tuple | set) else [rest])]
            for name, rest in aliases.items()
        ]
    for group in groups:
        if not isinstance(group, list | tuple | set) or not all(isinstance(n, str) for n in group):
            raise CorefError(_ALIASES)
    return [list(group) for group in groups if group]


def _alias_table(aliases: Aliases) -> dict[str, str]:
    """From each alias to its group's key."""
    table: dict[str, str] = {}
    for group in _groups(aliases):
        for key in filter(None, map(_key, group)):
            if table.setdefault(key, group[0]) != group[0]:
                raise CorefError(f"the alias {key!r} is given for two entities")
    return table


def _gender_table(genders: Mapping[str, str] | None) -> dict[str, str]:
    if not isinstance(given := genders or {}, Mapping) or not all(
        isinstance(name, str) for name in given
    ):
        raise CorefError('genders needs names with their pronouns, as in {"Sam": "she"}')
    if unknown := [gender for gender in given.values() if str(gender).lower() not in GENDERS]:
        raise CorefError(f"{unknown[0]!r} is not a gender; use {', '.join(GENDERS)}")
    return {_key(name): GENDERS[gender.lower()] for name, gender in given.items()}


def absent(
    doc: Document, aliases: Aliases = (), genders: Mapping[str, str] | None = None
) -> list[str]:
    """The names, as typed, of the hints that can have no effect, since they occur nowhere.

    One alias of a group is enough. Its key need not occur, for it may be a mere label.
    """
    _gender_table(genders)
    hints = [group[1:] or group for group in _groups(aliases)] + [[name] for name in genders or ()]
    words = f" {' '.join(plain(token).lower() for token in doc.tokens)} " if hints else ""
    return [names[0] for names in hints if not any(f" {_key(name)} " in words for name in names)]


def describe(
    text: Tagged,
    phrases: list[Phrase],
    complete: bool,
    aliases: Aliases = (),
    genders: Mapping[str, str] | None = None,
) -> Mentions[RichMention]:
    """Rich features with the user's facts. Unless `complete`, speaker labels and the names that
    the user gave become mentions if they were missed."""
    table, known = _alias_table(aliases), _gender_table(genders)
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
