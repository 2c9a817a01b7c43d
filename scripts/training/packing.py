"""Lay windows out in rows of a few fixed sizes.

PyTorch compiles a kernel for each new size of matrix, which takes longer than a short text does.
"""

from typing import NamedTuple

import torch
from torch import Tensor

STEP, FULL = 16, 160  # a row's size is a multiple of STEP; short windows share one up to FULL


class Row(NamedTuple):
    """Subwords that attention takes together. `apart` keeps its windows from seeing each other."""

    size: int
    apart: Tensor | None = None


def packed(lengths: list[int]) -> tuple[list[Row], list[int]]:
    """The rows, and the length of each window and then of the padding after it, in turn."""
    groups: list[list[int]] = [[]]
    for length in lengths:
        if groups[-1] and sum(groups[-1]) + length > FULL:
            groups.append([])
        groups[-1] += [length, 0]
    rows = []
    for group in groups:
        group[-1] = -sum(group) % STEP
        owner = torch.arange(len(group)).repeat_interleave(torch.tensor(group))
        rows.append(Row(len(owner), (-1e4 * (owner[:, None] != owner)).bfloat16()))
    return rows, [size for group in groups for size in group]
