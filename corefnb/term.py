"""A term and a table of them; and how a term, vectorised or plain Python, is applied.

A term is first given whole columns of features. If it asks them for what only one mention has,
as `and`, `if` and `a.head.endswith("s")` do, it is called once for each pair instead.
"""

import dis
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isnan
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np

from corefnb.errors import CorefError
from corefnb.mention import Mention, Mentions, Side

TermFunction = Callable[[Any, Any], Any]  # over two mentions, or two sides
Weight = float | Literal["r"]


class Term(NamedTuple):
    """One row of a metric: a question about two mentions, and how much its answer matters.

    Args:
        weight: A number; `"r"` for the radius; `inf` to forbid a link, or `-inf` to demand one.
        function: From the earlier and the later mention to a number from 0 to 1, or a truth
            value. Write it in plain Python, or with `&`, `|` and `~`, which is faster.

    >>> from corefnb import CARDIE_WAGSTAFF, resolve
    >>> again = Term(-5, lambda a, b: a.head == b.head and b.article == "DEF")
    >>> text = "Ada bought a boat in the spring. The boat leaked."
    >>> metric = CARDIE_WAGSTAFF | {"mentioned again": again}
    >>> resolve(text, "cardie-wagstaff", scheme="ontonotes", metric=metric)
    1. a boat | The boat
    """

    weight: Weight
    function: TermFunction


Metric = Mapping[str, Term]


class TermTable(dict[str, Term]):
    """A paper's metric: a dictionary from names to terms.

    `|` makes a changed copy. A `Term` adds or replaces a row, and a bare weight reweighs one.

    >>> from corefnb import CARDIE_WAGSTAFF
    >>> lighter = CARDIE_WAGSTAFF | {"words": 5}
    >>> lighter["words"].weight, CARDIE_WAGSTAFF["words"].weight
    (5, 10)
    """

    def __or__(self, changes: Mapping[str, Term | Weight]) -> "TermTable":  # type: ignore[override]
        changed = TermTable(self)
        for name, change in changes.items():
            if isinstance(change, Term):
                changed[name] = change
            elif name in self and _is_weight(change):
                changed[name] = Term(change, self[name].function)
            else:
                raise CorefError(
                    f"the term {name!r} needs a Term(weight, function); a weight alone is enough "
                    f"only for {', '.join(self)}"
                )
        return changed


def _is_weight(weight: object) -> bool:
    return not isnan(weight) if isinstance(weight, Real) else weight == "r"


def check_metric(metric: Metric) -> None:
    if not isinstance(metric, Mapping):
        raise CorefError(f"a metric is a dictionary of Terms, not {type(metric).__name__}")
    for name, term in metric.items():
        if not (isinstance(term, Term) and _is_weight(term.weight) and callable(term.function)):
            raise CorefError(
                f"the term {name!r} must be a Term(weight, function), where the weight is a "
                f'number or "r"; to change a weight, write CARDIE_WAGSTAFF | {{"words": 5}}'
            )


class _Column(np.ndarray):
    """An array that behaves as one value would, or else raises: it never quietly differs."""

    def __bool__(self) -> bool:
        raise TypeError("a column is neither true nor false")

    def __add__(self, other: Any) -> Any:
        return np.add(1 * self, other)  # in Python, unlike NumPy, True + True is 2

    __radd__ = __iadd__ = __add__


class _Columns(Side[Mention]):
    def _column(self, feature: str) -> np.ndarray:
        column = self.mentions.column(feature)
        if column.ndim != 1:
            raise TypeError(f"{feature} has several values for each mention")
        return column.view(_Column)


def evaluate(
    name: str, function: TermFunction, mentions: Mentions[Mention], index: np.ndarray
) -> np.ndarray:
    """The term's values among the mentions at `index`, earlier by later.

    Only those above the diagonal mean anything. A term that reads one side alone gives a single
    row or column.
    """
    with suppress(Exception), np.errstate(all="ignore"):  # a real fault recurs below
        a, b = _Columns(mentions, index[:, None]), _Columns(mentions, index[None, :])
        values = np.asarray(function(a, b))
        if _is_complete(values, len(index)):
            return values
    return _pair_by_pair(name, function, [mentions[i] for i in index])


def _is_complete(values: np.ndarray, size: int) -> bool:
    """There is a number for every pair."""
    if values.shape not in ((size, size), (size, 1), (1, size)) or values.dtype.kind not in "buif":
        return False
    if values.dtype.kind != "f" or not np.isnan(values.max()):
        return True
    return not np.triu(np.isnan(np.broadcast_to(values, (size, size))), 1).any()


def _pair_by_pair(name: str, function: TermFunction, mentions: list[Mention]) -> np.ndarray:
    values = np.zeros((len(mentions), len(mentions)))
    for i, a in enumerate(mentions):
        values[i, i + 1 :] = [_one_pair(name, function, a, b) for b in mentions[i + 1 :]]
    if (values < 0).any() and _uses_tilde(function):  # in plain Python, ~True is -2
        raise CorefError(f"the term {name!r} is plain Python, so write `not` in place of `~`")
    return values


def _one_pair(name: str, function: TermFunction, a: Mention, b: Mention) -> float:
    try:
        value = function(a, b)
        if not isinstance(value, int | float | np.generic | np.ndarray) or isnan(value):
            raise ValueError(f"it gave {value!r}, where a number, True or False is needed")
    except Exception as error:
        raise CorefError(
            f"the term {name!r} failed on “{a.text}” and “{b.text}”: "
            f"{type(error).__name__}: {error}"
        ) from error
    return float(value)


def _uses_tilde(function: TermFunction) -> bool:
    code = getattr(function, "__code__", None)
    return bool(code) and "UNARY_INVERT" in {step.opname for step in dis.Bytecode(function)}
