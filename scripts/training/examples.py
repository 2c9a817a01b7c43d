"""Training examples from GUM, OntoGUM, LitBank, GAP and generated texts, labelled by head word."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from corefnb.document import Document, Span
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.study.corpora import load
from training.generate import generate


@dataclass
class Example:
    """`chains` and `spans` have an entry for each scheme, keyed by head word."""

    doc: Document
    source: str
    chains: list[dict[int, int]]
    spans: list[dict[int, Span]] = field(default_factory=lambda: [{}, {}])
    # GAP says only whether a pronoun is each of two names: (pronoun, name, verdict).
    questions: list[tuple[int, int, bool]] = field(default_factory=list)

    @cached_property
    def text(self) -> Tagged:
        return Tagged(self.doc)

    @cached_property
    def heads(self) -> set[int]:
        return {*self.chains[0], *self.chains[1], *(i for q in self.questions for i in q[:2])}

    @cached_property
    def anonymous(self) -> "Example":
        """Without its speakers, which users rarely give."""
        return replace(self, doc=self.doc.without_speakers()) if self.doc.speakers else self

    def crop(self, first: int, last: int) -> "Example":
        """Sentences `first` to `last` as a document of their own."""
        doc, kept = self.doc, self.doc.sentences[first:last]
        low, high = kept[0].start, kept[-1].end

        def moved(span: Span) -> Span:
            return Span(span.start - low, span.end - low)

        part = Document(
            doc.id, doc.text, doc.tokens[low:high], doc.offsets[low:high], [*map(moved, kept)],
            doc.speakers[low:high], tags=doc.tags[low:high],
            parents=[parent - low for parent in doc.parents[low:high]],
        )  # fmt: skip
        chains = [{h - low: c for h, c in one.items() if low <= h < high} for one in self.chains]
        spans = [
            {h - low: moved(s) for h, s in one.items() if low <= h < high} for one in self.spans
        ]
        return Example(part, self.source, chains, spans)


def parsed_head(doc: Document, span: Span) -> int:
    """The parse's head, moved to the `and` of a coordination or to the end of a name."""
    head = doc.parsed_head(span)
    if not doc.tags[head].startswith("VB"):
        for i in range(head + 1, span.end):
            if doc.tags[i] == "CC" and doc.parents[i] > i and doc.parents[doc.parents[i]] == head:
                return i
    last = head
    while (
        last + 1 < span.end
        and doc.tags[last + 1].startswith("NNP")
        and doc.parents[last + 1] == head
    ):
        last += 1
    return last


def from_gum(split: str) -> Iterator[Example]:
    for onto, gum in zip(load(f"ontogum-{split}"), load(f"gum-{split}"), strict=True):
        example = Example(gum, "gum", [{}, {}])
        for chains, spans, doc in zip(example.chains, example.spans, (onto, gum), strict=True):
            numbered = [(span, n) for n, chain in enumerate(doc.chains) for span in chain]
            for span, number in sorted(numbered, key=lambda pair: pair[0].end - pair[0].start):
                if (head := parsed_head(gum, span)) not in chains:
                    chains[head], spans[head] = number, span
        yield example


def from_litbank() -> Iterator[Example]:
    for doc in load("litbank-train"):
        text = Tagged(doc)
        chains = {head_of(text, span): n for n, chain in enumerate(doc.chains) for span in chain}
        yield Example(doc, "litbank", [chains, chains])


def from_gap() -> Iterator[Example]:
    for doc in load("gap-train"):
        spans = {label.type: span for span, label in doc.labels.items()}
        own = next(chain for chain in doc.chains if spans["Pronoun"] in chain)
        if len(spans) == 3:
            questions = [(spans["Pronoun"].start, spans[r].end - 1, spans[r] in own) for r in "AB"]
            yield Example(doc, "gap", [{}, {}], questions=questions)


def generated(rng: random.Random) -> Example:
    """Labels ending in `g` are linked in GUM's scheme alone."""
    doc = generate(rng)
    chains: list[dict[int, int]] = [{}, {}]
    for span, label in doc.labels.items():
        chains[1][span.end - 1] = ord(label.type[0])
        if not label.type.endswith("g"):
            chains[0][span.end - 1] = ord(label.type[0])
    return Example(doc, "generated", chains)


def pieces_of(example: Example, sentences: tuple[int, int], rng: random.Random) -> list[Example]:
    """Cut a document into runs of a random number of sentences."""
    parts, at = [], 0
    while at < len(example.doc.sentences):
        size = rng.randint(*sentences)
        parts.append(example.crop(at, at + size))
        at += size
    return parts


def annotated() -> list[Example]:
    """The training splits. LitBank's long excerpts come in parts, which makes steps more even."""
    rng = random.Random(0)
    novels = [part for book in from_litbank() for part in pieces_of(book, (25, 60), rng)]
    return [*from_gum("train"), *novels, *from_gap()]
