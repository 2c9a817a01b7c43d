"""Text of many kinds for the teachers to label. NOTICE.md gives each source's licence."""

import hashlib
import json
import random
import re
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from corefnb.document import Document
from corefnb.formats import parse
from corefnb.study import corpora
from corefnb.text.tokens import tokenize
from training.examples import Example, pieces_of

HOST = "https://github.com"
SENTENCES = (15, 60)  # in a passage
RUN = 10  # a passage is dropped if it shares this many words in a row with a scored document
SCORED = ("gum", "litbank", "gap")
SCORED_NOVELS = ("DaisyMiller", "Emma", "OliverTwist")  # LitBank's dev and test have their openings


def _plain(text: str) -> Document:
    return tokenize(text, markup="plain")


def prose(text: str) -> Iterator[Document]:
    yield _plain(text)


def gutenberg(text: str) -> Iterator[Document]:
    """Without the licence at either end."""
    yield _plain(re.split(r"\*\*\* ?(?:START|END) OF.*", text)[1])


def markdown(text: str) -> Iterator[Document]:
    yield tokenize(re.sub(r"(?s)\A---.*?---|<!--.*?-->|\{\{.*?\}\}", "", text), markup="markdown")


def treebank(text: str) -> Iterator[Document]:
    yield from parse(text, "conllu")


def meeting(text: str) -> Iterator[Document]:
    turns = [
        (turn["speaker"], _plain(re.sub(r"\{\w+\}", "", turn["content"])))
        for turn in json.loads(text)["meeting_transcripts"]
    ]
    sentences = [turn.tokens[start:end] for _, turn in turns for start, end in turn.sentences]
    yield Document.from_tokens(sentences, speakers=[who for who, t in turns for _ in t.tokens])


def encyclopedia(text: str) -> Iterator[Document]:
    for article in json.loads(text):
        yield Document.from_tokens([[w for w in s if w.strip()] for s in article["sents"]])


def stories(text: str) -> Iterator[Document]:
    return (_plain(json.loads(line)["document"]) for line in text.splitlines())


class Source(NamedTuple):
    repository: str
    commit: str
    files: str  # patterns
    checksum: str  # the start of the SHA-256 of those files, end to end
    read: Callable[[str], Iterator[Document]]
    words: int  # how much of it is used


SOURCES = [
    Source("UniversalDependencies/UD_English-EWT", "15d613d8447b3478787d4c278730a1e48a945efb",
           "not-to-release/sources/*.conllu", "1902b17e6a4e78b3", treebank, 220_000),
    Source("Yale-LILY/QMSum", "83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e",
           "data/Committee/val/* data/Product/val/* data/Academic/val/Be*",
           "5556b77a8b36a081", meeting, 150_000),
    Source("nishkalavallabhi/OneStopEnglishCorpus", "37f8db3945cd2f3cc0caafe45674147b224349be",
           "Texts-SeparatedByReadingLevel/Adv-Txt/*.txt", "06afa9b23cb1bc57", prose, 170_000),
    Source("tonytan48/Re-DocRED", "ccfb54f5ddf5836027c87badda10f6dfc56efaac",
           "data/dev_revised.json data/test_revised.json",
           "afd51e8e5150e1d5", encyclopedia, 170_000),
    Source("GITenberg/English-Fairy-Tales_7439", "3194dc00b8f7b4e3d364ee5b3d7625b47a6be9d1",
           "7439-0.txt", "deef11602e7230a7", gutenberg, 50_000),
    Source("GITenberg/Andersen-s-Fairy-Tales_1597", "7061c8473942cec0e218a97ef9b10e4389a4ab01",
           "1597-0.txt", "694271fa06569b61", gutenberg, 60_000),
    Source("GITenberg/The-Wonderful-Wizard-of-Oz_55", "d19a4315b7c6f4471de8840a1a81609b34841dff",
           "55.txt", "18274f31ae11aea0", gutenberg, 40_000),
    Source("nyu-mll/SQuALITY", "dc08d4f574639d773bc64ef3ab3527043108fb4e",
           "data/v1-1/dev.jsonl", "2e8ef43f9cc3066f", stories, 70_000),
    Source("github/site-policy", "12992597c5d9d8cfc006693c54b9609d9993bc99",
           "Policies/*.md", "fa502fb9e0889f18", markdown, 45_000),
    Source("rust-lang/book", "917544888a55e4da7109bdba8c88c893c0da70f4",
           "src/ch*.md", "594297bdaa894fb0", markdown, 45_000),
]  # fmt: skip
NOVEL_WORDS = 480_000


def contents(source: Source, folder: Path) -> list[bytes]:
    """The source's files, from a clone in `folder` that is fetched if it is not there."""
    clone = folder / source.repository.replace("/", "+")

    def git(*arguments: str) -> bytes:
        return subprocess.check_output(["git", "--git-dir", clone, *arguments])

    if not clone.exists():
        partial = clone.with_name(clone.name + ".part")
        subprocess.check_call(["git", "init", "--quiet", "--bare", partial])
        address = f"{HOST}/{source.repository}"
        subprocess.check_call(["git", "-C", partial, "fetch", "--depth=1", address, source.commit])
        partial.rename(clone)
    listed = git("ls-tree", "-rz", "--name-only", source.commit).decode().split("\0")
    wanted = [p for p in listed if any(fnmatch(p, pattern) for pattern in source.files.split())]
    found = [git("show", f"{source.commit}:{path}") for path in wanted]
    if (checksum := hashlib.sha256(b"".join(found)).hexdigest()[:16]) != source.checksum:
        raise SystemExit(f"{source.repository}: wrong checksum {checksum}")
    return found


def _runs(doc: Document) -> Iterator[int]:
    words = re.findall(r"[a-z]+", " ".join(doc.tokens).lower())
    return (hash(tuple(words[i : i + RUN])) for i in range(len(words) - RUN + 1))


def _sample(docs: Iterator[Document], words: int, barred: set[int]) -> Iterator[Example]:
    rng = random.Random(0)
    whole = (Example(replace(doc, tags=(), parents=()), "unlabelled", [{}, {}]) for doc in docs)
    parts = [part for example in whole for part in pieces_of(example, SENTENCES, rng)]
    rng.shuffle(parts)
    for part in parts:
        if words > 0 and len(part.doc.tokens) >= 30 and barred.isdisjoint(_runs(part.doc)):
            words -= len(part.doc.tokens)
            yield part


def passages(folder: Path) -> list[Example]:
    """A fixed sample of every source. PDNC gives its novels' words, and none of its labels."""
    scored = (corpora.load(f"{name}-{split}") for name in SCORED for split in ("dev", "test"))
    barred = {run for docs in scored for doc in docs for run in _runs(doc)}
    novels = (
        _plain(path.read_text(encoding="utf-8"))
        for path in corpora.fetch("pdnc-dev")
        if path.suffix == ".txt" and path.parent.name not in SCORED_NOVELS
    )
    found = list(_sample(novels, NOVEL_WORDS, barred))
    for source in SOURCES:
        texts = (raw.decode("utf-8-sig", "replace") for raw in contents(source, folder))
        found += _sample((doc for t in texts for doc in source.read(t)), source.words, barred)
    return found
