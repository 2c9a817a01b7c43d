"""Training examples from GUM, OntoGUM, LitBank, GAP and generated texts, labelled by head word."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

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

    @property
    def heads(self) -> set[int]:
        return {*self.chains[0], *self.chains[1], *(i for q in self.questions for i in q[:2])}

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


def corpora() -> dict[str, list[Example]]:
    return {"gum": [*from_gum("train")], "litbank": [*from_litbank()], "gap": [*from_gap()]}


def epoch(corpora: dict[str, list[Example]], rng: random.Random) -> list[Example]:
    """All of GUM, whole or in pieces, and a fresh share of everything else."""
    examples = []
    for example in corpora["gum"]:
        if rng.random() < 0.7:  # users rarely give speakers
            example = replace(example, doc=example.doc.without_speakers())
        examples += [example] if rng.random() < 0.8 else pieces_of(example, (2, 14), rng)
    novels = [part for book in corpora["litbank"] for part in pieces_of(book, (10, 45), rng)]
    examples += rng.sample(novels, len(novels) // 4) + rng.sample(corpora["gap"], 650)
    examples += [generated(rng) for _ in range(1000)]
    rng.shuffle(examples)
    return examples
