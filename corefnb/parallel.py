"""Parallel work: many documents in joblib's processes, or one long document in threads."""

import gc
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from corefnb.errors import CorefError

T = TypeVar("T")
SHARED, WATCHED = 3_000, 20_000  # tokens from which one document gets threads, and a progress bar


class Allowance(NamedTuple):
    """What the work on one document may use."""

    cores: int = -1
    progress: bool = True


_allowance = ContextVar("allowance", default=Allowance())  # noqa: B039 (a tuple cannot change)


def check_jobs(jobs: object) -> None:
    if jobs is not None and (not isinstance(jobs, int) or jobs == 0):
        raise CorefError(f"jobs must be a whole number from 1, or -1 for every core, not {jobs!r}")


def within(allowance: Allowance, function: Callable[..., T], *arguments: Any) -> T:
    before = _allowance.set(allowance)
    try:
        return function(*arguments)
    finally:
        _allowance.reset(before)


def on_cores(jobs: int | None, function: Callable[..., T], *arguments: Any) -> T:
    """With no `jobs`, the work keeps the allowance that its caller has."""
    allowed = _allowance.get()
    return within(allowed._replace(cores=jobs or allowed.cores), function, *arguments)


def in_parallel(
    function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], jobs: int | None
) -> Generator[T, None, None]:
    """Results in input order, as they are ready, from `jobs` processes; -1 is one a core.

    With no `jobs`, or only one piece of work, it stays in this process and may use threads.
    """
    check_jobs(jobs)
    waiting = iter(arguments)
    first = [] if jobs in (None, 1) else list(islice(waiting, 2))
    if len(first) < 2:
        for given in chain(first, waiting):
            yield on_cores(jobs, function, *given)
        return
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    alone = Allowance(1, progress=False)
    calls = (delayed(within)(alone, function, *given) for given in chain(first, waiting))
    if get_active_backend()[0].supports_return_generator:
        results = Parallel(jobs, return_as="generator")(calls)
        try:
            yield from chain(results)  # which, unlike a generator, is not closed with this one
        except BaseException:
            _stop(results)
            raise
    else:
        while batch := list(islice(calls, 1000)):
            yield from Parallel(jobs)(batch)


def _stop(results: Generator[Any, None, None]) -> None:
    """End the workers, and wait for the thread that fed them. It releases their semaphores, and a
    process that exits halfway through that is told that it leaked one."""
    with warnings.catch_warnings(action="ignore"):  # stopping early is no mistake
        results.close()
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(1)  # no longer: it may be writing to a worker that has gone


@contextmanager
def uncollected(tokens: int) -> Iterator[None]:
    """A long document makes millions of objects and next to no cycles. Python's collector would
    search them again and again, and every thread would wait for it."""
    paused = tokens >= SHARED and gc.isenabled()
    if paused:
        gc.disable()
    try:
        yield
    finally:
        if paused:
            gc.enable()


def _ahead(function: Callable[..., T], parts: Iterable[tuple[Any, ...]], cores: int) -> Iterator[T]:
    """This thread makes the parts and uses the results, while the others keep a few parts ahead."""
    with ThreadPoolExecutor(cores) as pool:
        running: deque[Future[T]] = deque()
        for part in parts:
            running.append(pool.submit(function, *part))
            if len(running) > 2 * cores:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def in_threads(
    function: Callable[..., T],
    parts: Iterable[tuple[Any, ...]],
    count: int,
    tokens: int,
    doing: str,
) -> Iterator[T]:
    """Results for the `count` parts of one document, in order. `parts` is read one at a time.

    Threads pay because onnxruntime lets go of Python's lock while it works.
    """
    cores, progress = _allowance.get()
    results: Iterator[T] = (function(*part) for part in parts)
    if tokens >= SHARED and cores != 1:
        from joblib import effective_n_jobs

        results = _ahead(function, parts, effective_n_jobs(cores))
    if tokens >= WATCHED and progress:
        from tqdm import tqdm

        pause, layout = 0.2 if sys.stderr.isatty() else 2, "{l_bar}{bar}| {remaining} left"
        return iter(tqdm(results, doing, count, leave=False, mininterval=pause, bar_format=layout))
    return results
