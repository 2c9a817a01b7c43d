"""What resolving a text gives."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from corefnb import formats
from corefnb.document import Document, Span
from corefnb.errors import CorefError, check_number
from corefnb.features.tagged import Tagged
from corefnb.output import rewrite, saving
from corefnb.output.explain import Explanation, explain
from corefnb.output.links import Link, neighbours
from corefnb.output.naming import name_of
from corefnb.output.tables import Cast
from corefnb.resolver.quotations import quotations
from corefnb.resolver.run import Quote, Run
from corefnb.text.tokens import as_read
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
    """A text with its chains. `corefnb.resolve` returns one, and a notebook shows it highlighted.

    `Result(document)` wraps a document that is already annotated.

    Args:
        document: The text and its tokens, with the chains as token spans.
        method: The name of the method that found them.
        probabilities: For each mention that has one, the probability of its link backwards.
        run: How the chains were found, for `explain`. It stays in the process that made it.
        known_tags: The tagged text, if it is at hand; otherwise it is tagged when first needed.
        links: The links between mentions, if the method gives them probabilities.
        heads: For each mention, the token that the method took for its head word.
        quotations: The quotations, each with a mention of its speaker and of its addressee.
        given_names: Names that are settled, each under any mention of its chain.

    >>> import corefnb
    >>> corefnb.resolve("Ada sold her boat.")
    1. Ada | her
    """

    document: Document
    method: str = ""
    probabilities: Mapping[Span, float] = field(default_factory=dict)
    run: Run | None = field(default=None, compare=False)
    known_tags: Tagged | None = field(default=None, compare=False)
    links: tuple[Link, ...] = ()
    heads: Mapping[Span, int] = field(default_factory=dict)
    quotations: tuple[Quote, ...] = ()
    given_names: Mapping[Span, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.document, Document):
            kind = type(self.document).__name__
            raise CorefError(f"a Result wraps a Document, not {kind}; corefnb.resolve takes text")

    @classmethod
    def of(cls, text: Tagged, method: str, run: Run, least: int) -> "Result":
        """Wrap what a method found. This is the last step of `corefnb.resolve`.

        Args:
            text: The tagged text that the method was given.
            method: The method's name.
            run: What it returned.
            least: Chains of fewer mentions than this are left out.

        >>> import corefnb
        >>> found = corefnb.resolve("Ada sold her boat.")
        >>> Result.of(found.tagged, "learned", found.run, least=1)
        1. Ada | her
        2. her boat
        """
        found = run.clustering
        links = tuple(
            Link(found.mentions[i].span, found.mentions[j].span, round(float(p), 3))
            for i, j, _, _, p in found.merges
            if not isnan(p)
        )
        kept = (found.mentions[i] for c in found.classes if len(c) >= least for i in c)
        return cls(
            text.doc.with_chains(found.spans(least)),
            method,
            {link.later: link.probability for link in reversed(links)},  # of two, the first made
            run,
            text,
            links,
            {m.span: m.head_index for m in kept},
            tuple(q._replace(probability=round(float(q.probability), 3)) for q in run.quotes),
            dict(run.names),
        )

    @property
    def text(self) -> str:
        """The text, which every `start` and `end` indexes."""
        return self.document.text

    @cached_property
    def tagged(self) -> Tagged:
        """The words with their parts of speech."""
        return self.known_tags or Tagged(self.document)

    @cached_property
    def names(self) -> list[str]:
        """What each chain is called, which is your alias key, or else its usual name in full.

        >>> import corefnb
        >>> corefnb.resolve("Ada Marsh came. Marsh sold her boat.").names
        ['Ada Marsh']
        """
        given = self.given_names
        return [
            next((given[span] for span in chain if span in given), "")
            or name_of(self.tagged, chain, self.heads)
            for chain in self.document.chains
        ]

    @cached_property
    def chains(self) -> list[Chain]:
        """The chains in order of first mention. Each is a tuple of mentions, with a `name`.

        >>> import corefnb
        >>> (chain,) = corefnb.resolve("Ada sold her boat.").chains
        >>> chain.name, [(mention.text, mention.start, mention.end) for mention in chain]
        ('Ada', [('Ada', 0, 3), ('her', 9, 12)])
        """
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
        """One row a mention.

        >>> import corefnb
        >>> corefnb.resolve("Ada sold her boat.").to_frame().drop(columns="probability")
           chain name text  start  end
        0      1  Ada  Ada      0    3
        1      1  Ada  her      9   12
        """
        import pandas as pd

        rows = [(n, chain.name, *m) for n, chain in enumerate(self.chains, 1) for m in chain]
        return pd.DataFrame(rows, columns=["chain", "name", *Reference._fields])

    def characters(self) -> "pd.DataFrame":
        """One row a person, the most mentioned first.

        The columns are `name`, `other_names`, the numbers of `mentions` and of `quotations`, and
        `chain`, as `to_frame` numbers it.

        >>> import corefnb
        >>> cast = corefnb.resolve("Ada Marsh came. Marsh sold her boat.").characters()
        >>> cast[["name", "other_names", "mentions"]]
                name other_names  mentions
        0  Ada Marsh       Marsh         3
        """
        return self._cast.characters()

    def quotes(self) -> "pd.DataFrame":
        """One row a quotation, or a turn of a transcript, in reading order.

        The columns are `speaker`, `addressee`, `text`, `start`, `end`, the `probability` that the
        speaker is right, `speaker_chain` and `addressee_chain`. What is unknown is missing.

        >>> import corefnb
        >>> corefnb.resolve('"I sold my boat," said Ada.').quotes()[["speaker", "text"]]
          speaker               text
        0     Ada  "I sold my boat,"
        """
        return self._cast.quotes()

    @cached_property
    def _cast(self) -> Cast:
        """Where no speakers were sought, the quotation marks still show the quotations."""
        sought = self.links or self.quotations
        quotes = [] if sought else [Quote(span, None, None, 0) for span in quotations(self.tagged)]
        return Cast(
            self.tagged, self.document.chains, self.heads, self.names, self.quotations or quotes
        )

    def to_json(self) -> str:
        """One line, which `Result.from_json` and `corefnb.read` both load.

        >>> import corefnb, json
        >>> json.loads(corefnb.resolve("Ada sold her boat.").to_json())["chains"][0][0]
        {'start': 0, 'end': 3, 'text': 'Ada'}
        """
        record = formats.native.record(self.document)
        for mentions, chain in zip(record["chains"], self.chains, strict=True):
            for mention, found in zip(mentions, chain, strict=True):
                if found.probability is not None:
                    mention["probability"] = found.probability
        record |= {"method": self.method, "names": self.names}
        record |= saving.additions(self.document, self.heads, self.links, self.quotations)
        return json.dumps(record, ensure_ascii=False)

    @classmethod
    def from_json(cls, line: str) -> "Result":
        """Load a result. It does all that it did before, except `explain`.

        Args:
            line: What `to_json` or `corefnb resolve --format json` wrote for one document.

        >>> import corefnb
        >>> result = corefnb.resolve("Ada sold her boat.")
        >>> Result.from_json(result.to_json()) == result
        True
        """
        if not isinstance(line, str):
            raise CorefError(f"expected a string of JSON, not {type(line).__name__}")
        docs = formats.parse(line, "json")
        if len(docs) != 1 or (docs[0].chains and not docs[0].tokens):
            raise CorefError("expected one document, with its text")
        doc, (_, record) = docs[0], next(formats.records.records(line))
        return cls(
            replace(doc, labels={}),
            record.get("method", ""),
            saving.probabilities(record, doc),
            links=saving.links(record, doc),
            heads=saving.heads(record, doc),
            quotations=saving.quotes(record, doc),
            given_names=saving.names(record, doc),
        )

    def edits(
        self, nouns: bool = False, *, confidence: float | None = None, dialogue: bool = False
    ) -> list[rewrite.Edit]:
        """What `resolved` replaces, given the same `nouns`, `confidence` and `dialogue`.

        The edits are in reading order. Each has `start`, `end`, `old` and `new`, and unpacks as
        those. Its own `confidence` says how sure the links are between the pronoun and the words
        that replace it, and is never above the weakest of them.

        >>> import corefnb
        >>> (edit,) = corefnb.resolve("Ada sold her boat.").edits()
        >>> tuple(edit), edit.confidence > 0.9
        ((9, 12, 'her', "Ada's"), True)
        """
        least = rewrite.CONFIDENCE if confidence is None else confidence
        if not isinstance(nouns, bool):
            raise CorefError(f"nouns must be True or False; did you mean confidence={nouns!r}?")
        check_number("the confidence", least, 1)
        return self._rewriter.edits(least, nouns, dialogue)

    def resolved(
        self, nouns: bool = False, *, confidence: float | None = None, dialogue: bool = False
    ) -> str:
        """The text with *he*, *she*, *it* and *they* replaced, wherever that is safe.

        Args:
            nouns: Also replace phrases such as *the company*, with names.
            confidence: How sure a replacement must be, from 0 to 1. Higher makes fewer mistakes,
                and leaves more pronouns. The default is `corefnb.output.rewrite.CONFIDENCE`.
            dialogue: Also replace *I* and *you*, and make their verbs agree.

        >>> import corefnb
        >>> corefnb.resolve("Ada sold her boat.").resolved()
        "Ada sold Ada's boat."
        """
        return rewrite.apply(self.text, self.edits(nouns, confidence=confidence, dialogue=dialogue))

    @cached_property
    def _rewriter(self) -> rewrite.Rewriter:
        links = neighbours(self.document.chains, self.links, self.probabilities)
        return rewrite.Rewriter(
            self.tagged, self.document.mentions, self.heads, links, bool(self.probabilities)
        )

    def explain(self, first: Any, second: Any) -> Explanation:
        """Why two mentions are, or are not, in one chain.

        Args:
            first: A mention from `chains`, a character offset, or words (their first occurrence).
            second: The other mention, likewise.

        >>> import corefnb
        >>> corefnb.resolve("Ada sold her boat.").explain("Ada", "her").reason.split(" (")[0]
        'Linked: “her” at 9 to “Ada” at 0'
        """
        if self.run is None:
            raise CorefError(
                "this result carries no distances; resolve its text again to explain it"
            )
        return explain(self.document, self.run, first, second)

    def save_html(self, path: str | Path) -> None:
        """Save the highlighted text as one self-contained page.

        Args:
            path: The file to write.

        >>> import corefnb, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     corefnb.resolve("Ada sold her boat.").save_html(f"{folder}/ada.html")
        """
        self._repr_html_().save_html(path, self.document.id)

    def _repr_html_(self) -> View:
        return highlighted(self)

    def __repr__(self) -> str:
        doc = self.document
        chains = (" | ".join(as_read(doc, span) for span in chain) for chain in doc.chains)
        return "\n".join(f"{n}. {chain}" for n, chain in enumerate(chains, 1)) or "No chains."
