"""A mention is a span with features. Terms read features a column at a time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast, overload

import numpy as np

from corefnb.document import Span

if TYPE_CHECKING:
    import pandas as pd

Gender = Literal["MASC", "FEM", "EITHER", "NEUTER", "ANY"]
Number = Literal["SING", "PLURAL", "ANY"]
Case = Literal["NOM", "ACC", "POSS", "AMB", "NONE"]
Article = Literal["DEF", "INDEF", "NONE"]
Animacy = Literal["ANIM", "INANIM", "ANY"]


@dataclass(slots=True)
class Located:
    """Where a mention is and what it says. Words are in lower case."""

    span: Span
    head_index: int
    text: str
    words: tuple[str, ...]
    head: str
    index: int  # among the document's mentions, from 0
    sentence: int = field(default=0, kw_only=True)  # among the document's sentences, from 0

    @property
    def position(self) -> int:
        """The papers' Position feature, which numbers a document's mentions from 1."""
        return self.index + 1

    @property
    def start(self) -> int:
        return self.span.start

    @property
    def end(self) -> int:
        return self.span.end

    @property
    def length(self) -> int:
        return len(self.words)


@dataclass(slots=True)
class Mention(Located):
    """The eleven features of Cardie and Wagstaff's section 3.1. ANY matches every value."""

    pronoun: Case
    article: Article
    appositive: bool
    number: Number
    proper_name: bool
    semantic_class: str
    gender: Gender
    animacy: Animacy

    @property
    def difficult(self) -> bool:
        """A first- or second-person pronoun, or a form of *it*."""
        return self.pronoun != "NONE" and self.gender in ("EITHER", "NEUTER")


FEATURES = (
    "head", "position", "pronoun", "article", "appositive",
    "number", "proper_name", "semantic_class", "gender", "animacy",
)  # fmt: skip

M = TypeVar("M", bound=Located, covariant=True)  # the papers' mentions, or the resolver's


class Mentions(Sequence[M]):
    """A document's mentions in reading order.

    `length` is the number of mentions in the whole document, where these are only a fragment.
    """

    def __init__(self, mentions: Iterable[M], length: int | None = None) -> None:
        self._mentions = list(mentions)
        self.length = len(self._mentions) if length is None else length
        self.codes: dict[str, int] = {"": 0}
        self._columns: dict[str, np.ndarray] = {}

    @overload
    def __getitem__(self, index: int | np.integer) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[M]: ...
    def __getitem__(self, index: int | np.integer | slice) -> M | Sequence[M]:
        return self._mentions[index]

    def __iter__(self) -> Iterator[M]:
        return iter(self._mentions)

    def __len__(self) -> int:
        return len(self._mentions)

    def __repr__(self) -> str:
        return f"Mentions({[mention.text for mention in self]})"

    def column(self, feature: str) -> np.ndarray:
        """One feature of every mention. Strings become unsigned codes, to compare quickly."""
        if feature not in self._columns:
            values = [getattr(mention, feature) for mention in self]
            self._columns[feature] = (
                np.array([self.codes.setdefault(v, len(self.codes)) for v in values], np.uint32)
                if values and isinstance(values[0], str)
                else np.array(values)
            )
        return self._columns[feature]

    def to_frame(self, features: Sequence[str] = FEATURES) -> "pd.DataFrame":
        """A table with one row a mention, and one column for each of `features`."""
        import pandas as pd

        rows = [[getattr(mention, feature) for feature in features] for mention in self]
        return pd.DataFrame(rows, [m.text for m in self], list(features))


def from_phrases(phrases: Sequence[str]) -> Mentions[Mention]:
    """Mentions with words and positions, for experiments by hand. No other feature objects."""

    def mention(i: int, phrase: str) -> Mention:
        words = tuple(phrase.lower().split())
        return Mention(
            Span(i, i + 1), i, phrase, words, words[-1], i,
            pronoun="NONE", article="NONE", appositive=False, number="ANY", proper_name=False,
            semantic_class="ANY", gender="ANY", animacy="ANY",
        )  # fmt: skip

    return Mentions(mention(i, phrase) for i, phrase in enumerate(phrases))


class Strings:
    """A column of strings that supports `==` and `!=`, with a string or another column."""

    def __init__(self, values: np.ndarray, codes: dict[str, int]) -> None:
        self.values, self.codes = values, codes

    def __eq__(self, other: "str | Strings") -> np.ndarray:  # type: ignore[override]
        if isinstance(other, Strings):
            return self.values == other.values
        return self.values == self.codes.get(other, len(self.codes))

    def __ne__(self, other: "str | Strings") -> np.ndarray:  # type: ignore[override]
        return ~(self == other)

    def __bool__(self) -> bool:
        raise TypeError("a column of strings is neither true nor false")


class Side(Generic[M]):
    """The earlier, or the later, mentions of many pairs. Each attribute is a feature's column."""

    def __init__(self, mentions: Mentions[M], index: np.ndarray) -> None:
        self.mentions, self.index = mentions, index

    def __getattr__(self, feature: str) -> Any:
        values = self._column(feature)[self.index]
        column = Strings(values, self.mentions.codes) if values.dtype == np.uint32 else values
        setattr(self, feature, column)
        return column

    def _column(self, feature: str) -> np.ndarray:
        return self.mentions.column(feature)

    @cached_property
    def distinct(self) -> tuple[list[M], np.ndarray]:
        """The mentions on this side, once each, and where in that list each pair's mention is."""
        values, inverse = np.unique(self.index, return_inverse=True)
        return [self.mentions[i] for i in values.tolist()], inverse.reshape(self.index.shape)


Items = Callable[[M], Iterable[Hashable]]


def shared(a: Side[M], b: Side[M], of_a: Items[M], of_b: Items[M] | None = None) -> np.ndarray:
    """For each pair, how many items `of_a(mention)` and `of_b(mention)` have in common."""
    of_b = of_b or of_a
    if isinstance(a, Located):  # one pair: a plain Python term has called a vectorised one
        return np.array(len(set(of_a(cast(M, a))) & set(of_b(cast(M, b)))))
    (rows, row_of), (columns, column_of) = a.distinct, b.distinct
    holders: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for column, later in enumerate(columns):
        for item in of_b(later):
            holders[item][1].append(column)
    for row, earlier in enumerate(rows):
        for item in of_a(earlier):
            if item in holders:
                holders[item][0].append(row)
    counts = np.zeros((len(rows), len(columns)), np.int16)
    for some_rows, some_columns in holders.values():
        if some_rows:
            counts[np.array(some_rows)[:, None], some_columns] += 1
    return counts[row_of, column_of]
