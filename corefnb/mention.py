"""A mention is a span with features. Terms read features a column at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from corefnb.document import Span

if TYPE_CHECKING:
    import pandas as pd

Gender = Literal["MASC", "FEM", "EITHER", "NEUTER", "ANY"]
Number = Literal["SING", "PLURAL", "ANY"]


@dataclass(slots=True)
class Located:
    """Where a mention is and what it says. Words are in lower case."""

    span: Span
    head_index: int
    text: str
    words: tuple[str, ...]
    head: str
    index: int  # among the document's mentions, from 0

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

    pronoun: Literal["NOM", "ACC", "POSS", "AMB", "NONE"]
    article: Literal["DEF", "INDEF", "NONE"]
    appositive: bool
    number: Number
    proper_name: bool
    semantic_class: str
    gender: Gender
    animacy: Literal["ANIM", "INANIM", "ANY"]

    @property
    def difficult(self) -> bool:
        """A first- or second-person pronoun, or a form of *it*."""
        return self.pronoun != "NONE" and self.gender in ("EITHER", "NEUTER")


FEATURES = (
    "head", "position", "pronoun", "article", "appositive",
    "number", "proper_name", "semantic_class", "gender", "animacy",
)  # fmt: skip


class Mentions(Sequence[Any]):
    """A document's mentions in reading order.

    `length` is the number of mentions in the whole document, where these are only a fragment.
    """

    def __init__(self, mentions: Sequence[Located], length: int | None = None) -> None:
        self._mentions = list(mentions)
        self.length = len(mentions) if length is None else length
        self.codes: dict[str, int] = {"": 0}
        self._columns: dict[str, np.ndarray] = {}

    def __getitem__(self, index: Any) -> Any:
        return self._mentions[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._mentions)

    def __len__(self) -> int:
        return len(self._mentions)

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
        import pandas as pd

        rows = [[getattr(mention, feature) for feature in features] for mention in self]
        return pd.DataFrame(rows, [m.text for m in self], list(features))


def from_phrases(phrases: Sequence[str]) -> Mentions:
    """Mentions that have words and positions and nothing else, for experiments by hand."""
    split = [tuple(phrase.lower().split()) for phrase in phrases]
    return Mentions(
        [Located(Span(i, i + 1), i, phrases[i], w, w[-1], i) for i, w in enumerate(split)]
    )


class Strings:
    """A column of strings that supports `==` and `!=`, with a string or another column."""

    def __init__(self, values: np.ndarray, codes: dict[str, int]) -> None:
        self.values, self.codes = values, codes

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Strings):
            return self.values == other.values
        return self.values == self.codes.get(other, len(self.codes))

    def __ne__(self, other: Any) -> Any:
        return ~(self == other)

    __hash__ = None  # type: ignore[assignment]


class Side:
    """The earlier, or the later, mentions of many pairs. Each attribute is a feature's column."""

    def __init__(self, mentions: Mentions, index: np.ndarray) -> None:
        self.mentions, self.index = mentions, index

    def __getattr__(self, feature: str) -> Any:
        values = self.mentions.column(feature)[self.index]
        column = Strings(values, self.mentions.codes) if values.dtype == np.uint32 else values
        setattr(self, feature, column)
        return column


def shared(a: Side, b: Side, of_a: Any, of_b: Any = None) -> np.ndarray:
    """For each pair, how many items `of_a(mention)` and `of_b(mention)` have in common."""
    (rows, row_of), (columns, column_of) = _distinct(a), _distinct(b)
    holders = defaultdict(list)
    for column, j in enumerate(columns):
        for item in (of_b or of_a)(b.mentions[j]):
            holders[item].append(column)
    places = {item: np.array(found) for item, found in holders.items()}
    counts = np.zeros((len(rows), len(columns)), np.int16)
    for row, i in zip(counts, rows, strict=True):
        for item in of_a(a.mentions[i]):
            if item in places:
                row[places[item]] += 1
    return counts[row_of, column_of]


def _distinct(side: Side) -> tuple[list[int], np.ndarray]:
    if "_distinct" not in vars(side):
        values, inverse = np.unique(side.index, return_inverse=True)
        vars(side)["_distinct"] = values.tolist(), inverse.reshape(side.index.shape)
    return vars(side)["_distinct"]
