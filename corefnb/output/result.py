"""What resolving a text gives."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from corefnb import formats
from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.features.tagged import Tagged
from corefnb.output import rewrite
from corefnb.output.explain import Explanation, explain
from corefnb.output.naming import representative, spelled
from corefnb.resolver.run import Run
from corefnb.views.html import View, highlighted

if TYPE_CHECKING:
    import pandas as pd


class Reference(NamedTuple):
    """A mention in a result: `text[start:end]`. `probability` is that of its link backwards."""

    text: str
    start: int
    end: int
    probability: float | None = None


class Chain(tuple[Reference, ...]):
    """The mentions of one entity, in reading order, with a representative `name`."""

    name: str

    def __repr__(self) -> str:
        return f"Chain({self.name!r}: {[mention.text for mention in self]})"


@dataclass(frozen=True, repr=False)
class Result:
    """`document` holds the chains as token spans. `run` is how they were found, if known."""

    document: Document
    method: str = ""
    probabilities: Mapping[Span, float] = field(default_factory=dict)
    run: Run | None = field(default=None, compare=False)
    known_tags: Tagged | None = field(default=None, compare=False)

    @classmethod
    def of(cls, text: Tagged, method: str, run: Run, least: int) -> "Result":
        """What a method found, keeping the chains of at least `least` mentions."""
        found = run.clustering
        probabilities = {
            found.mentions[merge.later].span: round(merge.probability, 3)
            for merge in reversed(found.merges)  # of two links, keep the first made
            if not isnan(merge.probability)
        }
        return cls(text.doc.with_chains(found.spans(least)), method, probabilities, run, text)

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def tagged(self) -> Tagged:
        return self.known_tags or Tagged(self.document)

    @cached_property
    def names(self) -> list[str]:
        text = self.tagged
        return [spelled(text, representative(text, spans)[0]) for spans in self.document.chains]

    @cached_property
    def chains(self) -> list[Chain]:
        doc, chains = self.document, []
        for spans, name in zip(doc.chains, self.names, strict=True):
            chain = Chain(
                Reference(doc.quote(s), *doc.characters(s), self.probabilities.get(s))
                for s in spans
            )
            chain.name = name
            chains.append(chain)
        return chains

    def __iter__(self) -> Iterator[Chain]:
        return iter(self.chains)

    def to_frame(self) -> "pd.DataFrame":
        """One row a mention."""
        import pandas as pd

        rows = [(n, chain.name, *m) for n, chain in enumerate(self.chains, 1) for m in chain]
        return pd.DataFrame(rows, columns=["chain", "name", *Reference._fields])

    def to_json(self) -> str:
        """One line, which `Result.from_json` and `corefnb.read` both load."""
        record = formats.native.record(self.document)
        for mentions, chain in zip(record["chains"], self.chains, strict=True):
            for mention, found in zip(mentions, chain, strict=True):
                if found.probability is not None:
                    mention["probability"] = found.probability
        record |= {"method": self.method, "names": [chain.name for chain in self.chains]}
        return json.dumps(record, ensure_ascii=False)

    @classmethod
    def from_json(cls, line: str) -> "Result":
        docs = formats.parse(line, "json")
        if len(docs) != 1 or (docs[0].chains and not docs[0].tokens):
            raise CorefError("expected one document, with its text")
        doc, (_, record) = docs[0], next(formats.records.records(line))
        known = {
            (m["start"], m["end"]): m.get("probability")
            for c in record.get("chains", ())
            for m in c
        }
        found = {s: p for s in doc.mentions if (p := known.get(doc.characters(s))) is not None}
        return cls(replace(doc, labels={}), record.get("method", ""), found)

    def edits(self, nouns: bool = False) -> list[rewrite.Edit]:
        """The replacements that `resolved` makes."""
        return rewrite.edits(self.tagged, self.document.chains, nouns)

    def resolved(self, nouns: bool = False) -> str:
        """The text with third-person pronouns, and optionally `the ...` phrases, as names."""
        return rewrite.apply(self.text, self.edits(nouns))

    def explain(self, first: Any, second: Any) -> Explanation:
        """Why two mentions are, or are not, in one chain.

        Give each as a mention from `chains`, a character offset, or its words (first occurrence).
        """
        if self.run is None:
            raise CorefError(
                "this result carries no distances; resolve its text again to explain it"
            )
        return explain(self.run, *sorted(self._find(self.run, which) for which in (first, second)))

    def _find(self, run: Run, which: Any) -> int:
        mentions = run.clustering.mentions
        places: Sequence[tuple[int, int]] = [self.document.characters(m.span) for m in mentions]
        if isinstance(which, str):
            same = [i for i, m in enumerate(mentions) if m.text == which]
            near = [
                i
                for i, m in enumerate(mentions)
                if re.search(rf"(?<!\w){re.escape(which)}(?!\w)", m.text)
            ]
            found = same or sorted(near, key=lambda i: len(mentions[i].text))
        else:
            start, end = (which.start, which.end) if hasattr(which, "end") else (which, which + 1)
            around = [i for i, place in enumerate(places) if place[0] <= start and end <= place[1]]
            found = sorted(around, key=lambda i: len(mentions[i].text))
        if not found:
            raise CorefError(f"no mention was found at {which!r}")
        return found[0]

    def save_html(self, path: str | Path) -> None:
        """The notebook view, as one self-contained page."""
        self._repr_html_().save_html(path, self.document.id)

    def _repr_html_(self) -> View:
        return highlighted(self)

    def __repr__(self) -> str:
        return (
            "\n".join(
                f"{n}. " + " | ".join(" ".join(m.text.split()) for m in c)
                for n, c in enumerate(self, 1)
            )
            or "No chains."
        )
