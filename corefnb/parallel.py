"""Parallel work, through joblib, so that any of its backends can take it."""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, TypeVar

from corefnb.errors import CorefError

T = TypeVar("T")


def in_parallel(
    function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], jobs: int
) -> Generator[T, None, None]:
    """Results in input order, as they are ready. `jobs=-1` uses every core."""
    if jobs == 0:
        raise CorefError("jobs must be at least 1, or -1 for every core")
    if jobs == 1:
        yield from (function(*given) for given in arguments)
        return
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    calls = (delayed(function)(*given) for given in arguments)
    if get_active_backend()[0].supports_return_generator:
        yield from Parallel(jobs, return_as="generator")(calls)
    else:
        while batch := list(islice(calls, 1000)):
            yield from Parallel(jobs)(batch)
