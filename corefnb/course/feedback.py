"""Try a student's function on examples, and show the smallest one that it gets wrong."""

import reprlib
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any

import numpy as np

from corefnb.course.examples import Example
from corefnb.course.tasks import TASKS
from corefnb.course.trial import Trial
from corefnb.errors import CorefError

EXAMPLES = 400
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = 20


@cache
def examples(name: str, seed: str = "practice") -> list[Example]:
    rng = Random(f"{seed} {name}")
    drawn = [TASKS[name].example(rng) for _ in range(EXAMPLES)]
    return sorted(drawn, key=lambda example: len(str(example[0])))


def is_right(name: str, answer: Any, expected: Any) -> bool:
    try:
        if TASKS[name].unordered:
            return bool(sorted(map(sorted, answer)) == expected)
        if isinstance(expected, str) or answer is None:
            return bool(answer == expected)
        return np.shape(answer) == np.shape(expected) and bool(np.allclose(answer, expected))
    except (TypeError, ValueError):
        return False


def call(name: str, arguments: list[Any]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def check(function: Callable[..., Any]) -> None:
    """Print whether a function passes and, if not, an example and a hint."""
    print(verdict(function))


def verdict(function: Callable[..., Any], seed: str = "practice") -> str:
    name = getattr(function, "__name__", "this")
    if name not in TASKS:
        raise CorefError(f"no task is called {name}; keep the function's name as it was given")
    trial = Trial(function)
    for arguments, expected in examples(name, seed):
        try:
            answer = trial(*deepcopy(arguments))
        except NotImplementedError:
            return f"… {name} is not written yet."
        except (Exception, SystemExit) as error:
            outcome = f"raised {trial.failure(error)}"
        else:
            if is_right(name, answer, expected):
                continue
            outcome = f"gave {_brief.repr(answer)}"
        return (
            f"{trial.printed()}✗ {call(name, arguments)}\n  {outcome}\n"
            f"  should give {expected!r}\n  Hint: {TASKS[name].hint}"
        )
    if trial.borrowed:
        return f"✗ {name} calls {trial.borrowed}. To earn the points, write it yourself."
    return f"✓ {name} passes ({TASKS[name].points} points)."
