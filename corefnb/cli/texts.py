"""`corefnb resolve` and `corefnb convert`: many files in, one stream or one folder out."""

import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from corefnb import api, formats, methods
from corefnb.cli import say
from corefnb.cli.plan import Job, output_format, plan
from corefnb.cli.rendering import Rendered, in_place, rendered
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.output.result import Result
from corefnb.parallel import in_parallel
from corefnb.resolver.hints import absent
from corefnb.text.files import name_of, read_text, replacing

Options = dict[str, Any]


class Piece(NamedTuple):
    """One document's output, or the reason that there is none."""

    job: Job
    output: Rendered | None = None
    notes: tuple[str, ...] = ()
    error: str = ""
    absent: frozenset[str] | None = None  # the hints whose names it lacks


@dataclass(frozen=True)
class Work:
    """What is done to each document, perhaps in another process."""

    format: str
    resolving: Options = field(default_factory=dict)  # none, to convert
    hints: Options = field(default_factory=dict)
    rewriting: Options = field(default_factory=dict)

    def __call__(self, index: int, job: Job, doc: Document | CorefError, several: bool) -> Piece:
        if isinstance(doc, CorefError):
            return Piece(job, error=str(doc))
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                output = rendered(self.result(doc), self.format, index, several, **self.rewriting)
        except CorefError as error:
            cause = str(error).removeprefix(f"document {doc.id}: ")
            place = name_of(job.path) + f": document {doc.id}" * (doc.id != _id(job))
            keeps_row = doc.row and self.format == "resolved"  # so that the table stays whole
            kept = in_place(doc, doc.text, several) if keeps_row else None
            return Piece(job, kept, error=f"{place}: {cause}")
        notes = tuple(f"{name_of(job.path)}: {warning.message}" for warning in caught)
        return Piece(job, output, notes, absent=frozenset(absent(doc, **self.hints)))

    def result(self, doc: Document) -> Result:
        if self.resolving:
            return api.resolve_document(doc, **self.resolving, **self.hints)
        formats.require_text(doc)
        return Result(doc)


def resolve(
    method: str,
    scheme: str | None,
    gold_mentions: bool,
    radius: float | None,
    threshold: float | None,
    hints: Path | None,
    confidence: float | None,
    dialogue: bool,
    nouns: bool,
    format: str | None,
    **files: Any,
) -> int:
    format = output_format(format, files["output"], "text")
    options, known = _given(radius=radius, threshold=threshold), _hints(hints) if hints else {}
    methods.check(method, scheme, options | known)
    rewriting = _given(confidence=confidence, dialogue=dialogue, nouns=nouns)
    if rewriting and format != "resolved":
        raise CorefError(f"--{next(iter(rewriting))} needs --format resolved")
    options |= {"method": method, "scheme": scheme, "gold_mentions": gold_mentions}
    return _run(Work(format, options, known, rewriting), hints=hints, **files)


def convert(format: str | None, **files: Any) -> int:
    return _run(Work(output_format(format, files["output"], None)), **files)


def _given(**options: Any) -> Options:
    return {k: value for k, value in options.items() if value is not None and value is not False}


def _hints(path: Path) -> Options:
    text = read_text(path)
    try:
        hints = json.loads(text)
        if not isinstance(hints, dict) or not hints.keys() <= {"aliases", "genders"}:
            raise CorefError('expected an object with "aliases", "genders" or both')
        absent(Document(""), **hints)  # which checks them, once for all documents
    except json.JSONDecodeError as error:
        raise CorefError(f"{path}: line {error.lineno}: not valid JSON: {error.msg}") from error
    except CorefError as error:
        raise CorefError(f"{path}: {error}") from error
    return hints


def _run(
    work: Work,
    inputs: list[str],
    output: str | None,
    jobs: int | None = None,
    hints: Path | None = None,
    **reading: Any,
) -> int:
    planned = plan(inputs, output, work.format, hints)
    shared = len(planned) > 1 and len({job.target for job in planned}) == 1
    tasks = (task for job in planned for task in _tasks(job, shared, **reading))
    outcome = Outcome()
    with closing(in_parallel(work, ((n, *task) for n, task in enumerate(tasks)), jobs)) as pieces:
        shown = tqdm(pieces, unit=" documents", delay=2, disable=None, leave=False)
        for target, group in groupby(outcome.outputs(shown), lambda pair: pair[0]):
            _write(target, (output for _, output in group))
    if outcome.absent:
        raise CorefError(f"{hints}: no text has the name {min(outcome.absent)!r}")
    return int(outcome.failed)


def _id(job: Job) -> str:
    """The id of a file that is one document. It keeps `a/x.txt` and `b/x.txt` apart."""
    return job.name.with_name(job.name.stem).as_posix()


def _tasks(
    job: Job, shared: bool, **reading: Any
) -> Iterator[tuple[Job, Document | CorefError, bool]]:
    """Each document or error of a file, and whether its output will stand among others."""
    found = _documents(job, **reading)
    first = list(islice(found, 2))
    for item in chain(first, found):
        if isinstance(item, Document) and item.id == job.path.stem:
            item = replace(item, id=_id(job))
        yield job, item, shared or len(first) > 1


def _documents(job: Job, source: str | None, **reading: Any) -> Iterator[Document | CorefError]:
    errors: list[CorefError] = []
    try:
        for doc in formats.stream(job.path, source, report=errors.append, **reading):
            yield from errors
            errors.clear()
            yield doc
    except CorefError as error:
        errors.append(error)
    yield from errors


@dataclass
class Outcome:
    """What went wrong so far. A hint is absent if every document lacks its name."""

    failed: bool = False
    absent: frozenset[str] | None = None

    def outputs(self, pieces: Iterable[Piece]) -> Iterator[tuple[Path | None, Rendered]]:
        """Each output with its target. Notes and errors are reported on the way."""
        for piece in pieces:
            for message in filter(None, (*piece.notes, piece.error)):
                with tqdm.external_write_mode(sys.stderr):
                    say(message)
            self.failed |= bool(piece.error)
            if piece.absent is not None:
                self.absent = piece.absent if self.absent is None else self.absent & piece.absent
            if piece.output:
                yield piece.job.target, piece.output


def _write(target: Path | None, outputs: Iterable[Rendered]) -> None:
    with replacing(target) if target else nullcontext(sys.stdout) as file:
        for opening, group in groupby(outputs, lambda output: output.opening):
            file.writelines(chain([opening], (output.text for output in group)))
