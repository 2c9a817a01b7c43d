"""What a reader should know before trusting a score."""

from collections import Counter
from collections.abc import Iterator

from corefnb.document import Document
from corefnb.scoring.matching import declares_heads, is_corefud


class Notes:
    """Gathered a pair of documents at a time."""

    def __init__(self, match: str) -> None:
        self.match = match
        self.as_corefud = False
        self.seen = Counter[str]()

    def add(self, key: Document, response: Document) -> None:
        sides = []
        for side, doc in (("key", key), ("response", response)):
            mentions = [m for chain in doc.full_chains or doc.chains for m in chain]
            sides.append(set(mentions))
            self.seen[side] += len(mentions)
            self.seen[f"{side} repeats"] += len(mentions) - len(sides[-1])
        if response.unit == "token" and response.tokens in ((), key.tokens):
            shorter = {(start, end - 1) for chain in response.chains for start, end in chain}
            self.seen["equal"] += len(sides[0] & sides[1])
            self.seen["one longer"] += len(sides[0] & shorter)
        self.seen["guessed"] += not key.parents and not all(map(declares_heads, (key, response)))
        self.as_corefud |= is_corefud(key, self.match)
        self.seen["irregular"] += bool(key.full_chains and not response.full_chains)

    def __iter__(self) -> Iterator[str]:
        seen = self.seen
        scorer = "CorefUD" if self.as_corefud else "reference"
        for side in ("key", "response"):
            if repeats := seen[f"{side} repeats"]:
                yield f"The {side} repeats {repeats} span(s), handled as the {scorer} scorer does."
            if not seen[side]:
                yield f"The {side} has no mentions."
        if seen["one longer"] > max(2 * seen["equal"], 1):
            yield (
                f"The response's spans look half-open: {seen['one longer']} are one token longer "
                f"than a key mention, and {seen['equal']} equal one. Ends must be inclusive."
            )
        if self.match != "exact" and seen["guessed"]:
            yield "The key has no parse, so heads that it does not give were guessed from tags."
        if seen["irregular"]:
            yield (
                "The key has mentions that are discontinuous, or are not among its words (empty "
                "nodes, header fields). They count, though the response has none like them."
            )
