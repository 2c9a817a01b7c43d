"""Try a student's function on examples, and show the smallest one that it gets wrong."""

from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import Any

import numpy as np

from corefnb.course.tasks import TASKS, Example
from corefnb.errors import CorefError


def examples(name: str, seed: int = 0) -> list[Example]:
    rng = Random(seed)
    return sorted((TASKS[name].example(rng) for _ in range(150)), key=lambda e: len(str(e[0])))


def is_right(name: str, answer: Any, expected: Any) -> bool:
    try:
        if TASKS[name].unordered:
            return bool(sorted(map(sorted, answer)) == expected)
        if isinstance(expected, str) or answer is None:
            return bool(answer == expected)
        return np.shape(answer) == np.shape(expected) and bool(np.allclose(answer, expected))
    except (TypeError, ValueError):
        return False


def check(function: Callable[..., Any]) -> None:
    """Print whether a function passes and, if not, an example and a hint."""
    name = function.__name__
    if name not in TASKS:
        raise CorefError(f"no task is called {name}; keep the function's name as it was given")
    for arguments, expected in examples(name):
        try:
            answer = function(*deepcopy(arguments))
        except NotImplementedError:
            return print(f"… {name} is not written yet.")
        except Exception as error:
            answer = error
        if not is_right(name, answer, expected):
            call = f"{name}({', '.join(map(repr, arguments))})"
            wanted = expected.item() if isinstance(expected, np.generic) else expected
            return print(
                f"✗ {call}\n  gave {answer!r}\n  should give {wanted!r}\n  Hint: {TASKS[name].hint}"
            )
    return print(f"✓ {name} passes ({TASKS[name].points} points).")
