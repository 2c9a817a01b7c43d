"""The cast measure: does each character of a whole novel keep one chain of their own?

The key is the Project Dialogism Novel Corpus (PDNC; Vishnubhotla, Hammond and Hirst 2022).
"""

import csv
import re
from ast import literal_eval
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from corefnb.api import resolve
from corefnb.document import Document, Span
from corefnb.study import corpora

KINDS = ("names", "I", "you", "he, she")
MIXED = 0.1  # a chain holds a character if it has this share of their names
_CAPITALISED = r"(?:(?:Mrs?|Dr)\.|[A-Z][a-z]+\b)"
_RUN = re.compile(rf"\b{_CAPITALISED}(?:\s{_CAPITALISED})*")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]e|[Mm]y|[Mm]yself)\b")
_PRONOUNS = {
    **dict.fromkeys("you your yours yourself".split(), "you"),
    **dict.fromkeys("he him his himself she her hers herself".split(), "he, she"),
}


class Word(NamedTuple):
    at: int  # the offset of its last letter
    kind: str
    character: str


class Speech(NamedTuple):
    start: int
    end: int
    speaker: str
    addressees: list[str]


class Key(NamedTuple):
    """What PDNC says about a novel. Characters go by their main names."""

    importance: dict[str, str]  # major, intermediate or minor
    aliases: dict[str, str]  # those of one character only
    words: list[Word]
    speeches: list[Speech]


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_key(folder: Path, text: str) -> Key:
    cast = _table(folder / "character_info.csv")
    owners = defaultdict(set)
    for row in cast:
        for alias in (row["Main Name"], *literal_eval(row["Aliases"])):
            owners[alias].add(row["Main Name"])
    aliases = {alias: min(found) for alias, found in owners.items() if len(found) == 1}
    runs = ((run.end() - 1, " ".join(run[0].split())) for run in _RUN.finditer(text))
    words = [Word(at, "names", aliases[name]) for at, name in runs if name in aliases]
    speeches = []
    for row in _table(folder / "quotation_info.csv"):
        speaker = aliases.get(row["speaker"], row["speaker"])
        addressees = [aliases.get(name, name) for name in literal_eval(row["addressees"])]
        for start, end in literal_eval(row["quoteByteSpans"]):
            speeches.append(Speech(start, end, speaker, addressees))
            found = _FIRST_PERSON.finditer(text, start, end)
            words += [Word(word.end() - 1, "I", speaker) for word in found]
        words += _annotated_pronouns(row, aliases)
    return Key({row["Main Name"]: row["Category"] for row in cast}, aliases, words, speeches)


def _annotated_pronouns(row: dict[str, str], aliases: dict[str, str]) -> Iterator[Word]:
    columns = ("mentionTextsList", "mentionSpansList", "mentionEntitiesList")
    for part in zip(*(literal_eval(row[column]) for column in columns), strict=False):
        for word, (_, end), meant in zip(*part, strict=False):
            if word.lower() in _PRONOUNS and len(meant) == 1:
                yield Word(end - 1, _PRONOUNS[word.lower()], aliases.get(meant[0], meant[0]))


def chain_at(doc: Document, chains: Sequence[Sequence[Span]]) -> np.ndarray:
    """For each offset, the chain of the smallest mention around it, or -1."""
    found = np.full(len(doc.text), -1)
    mentions = [(doc.characters(span), n) for n, chain in enumerate(chains) for span in chain]
    for (start, end), n in sorted(mentions, key=lambda m: m[0][0] - m[0][1]):
        found[start:end] = n
    return found


def measure(key: Key, chain: np.ndarray) -> dict[str, tuple[int, int]]:
    """For each kind of word, how many lie in their character's chain, and how many there are.

    `mixed` is how many chains hold two major characters, and how many hold any.
    """
    words = [w for w in key.words if key.importance.get(w.character, "minor") != "minor"]
    shared = Counter((w.character, int(chain[w.at])) for w in words if chain[w.at] >= 0)
    characters, chains = sorted({c for c, _ in shared}), sorted({n for _, n in shared})
    table = np.array([[shared[c, n] for n in chains] for c in characters], ndmin=2)
    pairs = zip(*linear_sum_assignment(table, maximize=True), strict=True)
    own = {characters[row]: chains[column] for row, column in pairs}
    total = Counter(w.kind for w in words)
    right = Counter(w.kind for w in words if own.get(w.character) == chain[w.at])
    counts = {kind: (right[kind], total[kind]) for kind in KINDS}
    held = list(map(len, majors_held(key, chain).values()))
    mixed = sum(n > 1 for n in held), len(held)
    return counts | {"all": (right.total(), total.total()), "mixed": mixed}


def majors_held(key: Key, chain: np.ndarray) -> dict[int, list[str]]:
    names = [w for w in key.words if w.kind == "names" and key.importance[w.character] == "major"]
    total, held = Counter(w.character for w in names), defaultdict(list)
    for (character, n), count in Counter((w.character, int(chain[w.at])) for w in names).items():
        if n >= 0 and count >= MIXED * total[character]:
            held[n].append(character)
    return held


def rows(doc: Document) -> Iterator[tuple[str, str, str, Sequence[float]]]:
    """`doc` is one of PDNC's novels, as `corpora.load` gives it."""
    key = read_key(corpora.folder() / "pdnc" / "data" / doc.id, doc.text)
    chain = chain_at(doc, resolve(doc).document.chains)
    for kind, counts in measure(key, chain).items():
        yield "default", "learned", kind, counts * 2
