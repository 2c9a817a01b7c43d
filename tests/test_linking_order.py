"""The linker's order of work, on distances that are set by hand."""

from dataclasses import replace
from math import log

import numpy as np
import pytest

import corefnb as cn
from corefnb.resolver.linking import likeliest


@pytest.mark.parametrize(
    ("he", "she", "winner"),
    [(0.55, 0.99, "She"), (0.55, 0.7, "She"), (0.8, 0.95, "She"), (0.99, 0.55, "He")],
)
def test_the_surer_link_is_made_first_wherever_it_stands(he, she, winner):
    """The doctor can be only one of them. In reading order, He would always win."""
    d = cn.resolve("The doctor smiled. He waited. She laughed.", "refined").run.distances
    assert [m.text for m in d.mentions] == ["The doctor", "He", "She"]
    table = np.full((3, 3), 50.0)
    table[0, 1:] = [-log(p / (1 - p)) for p in (he, she)]
    by_hand = replace(d, weigh=lambda a, b, x, _: (table[a.index, b.index], x), calibration={})
    assert f"{{The doctor, {winner}}}" in repr(likeliest(by_hand, threshold=0.5))
