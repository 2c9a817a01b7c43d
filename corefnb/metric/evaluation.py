"""Apply one term to pairs of mentions, whether it is vectorised or plain Python.

A term is first given whole columns of features. If it asks them for what only one mention has,
as `and`, `if` and `a.head.endswith("s")` do, it is called once for each pair instead.
"""

import dis
from collections.abc import Callable
from contextlib import suppress
from math import isnan
from typing import Any

import numpy as np

from corefnb.errors import CorefError
from corefnb.mention import Mention, Mentions, Side

TermFunction = Callable[[Any, Any], Any]  # over two mentions, or two `Side`s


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

    Only those above the diagonal mean anything.
    """
    with suppress(Exception), np.errstate(all="ignore"):  # a real fault recurs below
        a, b = _Columns(mentions, index[:, None]), _Columns(mentions, index[None, :])
        values = np.asarray(function(a, b))
        if values.ndim == 2 and values.dtype.kind in "buif":
            values = np.broadcast_to(values, (len(index), len(index)))
            if values.dtype.kind != "f" or not _undefined(values):
                return values
    return _pair_by_pair(name, function, [mentions[i] for i in index])


def _undefined(values: np.ndarray) -> bool:
    missing = np.isnan(values)
    return bool(missing.any() and np.triu(missing, 1).any())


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
