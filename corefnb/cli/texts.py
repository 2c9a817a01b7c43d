"""`corefnb resolve` and `corefnb convert`: many files in, one stream or one folder out."""

import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from html import escape
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from corefnb import api, formats, methods
from corefnb.cli import FORMATS, say
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.output.result import Result
from corefnb.parallel import in_parallel
from corefnb.text.files import decode, files_in, read_text, replacing
from corefnb.views.html import page

_ENDINGS = {"text": ".chains.txt", "resolved": ".resolved.txt"}


class Input(NamedTuple):
    path: Path
    name: Path  # relative to the folder that was given


class Piece(NamedTuple):
    """One document's output, or the reason that there is none."""

    source: Input
    text: str = ""
    notes: tuple[str, ...] = ()
    error: str = ""


def resolve(
    method: str,
    scheme: str | None,
    gold_mentions: bool,
    hints: Path | None,
    radius: float | None,
    threshold: float | None,
    **files: Any,
) -> int:
    options = {k: v for k, v in {"radius": radius, "threshold": threshold}.items() if v is not None}
    options |= _hints(hints) if hints else {}
    methods.check(method, scheme, options)
    how = options | {"method": method, "scheme": scheme, "gold_mentions": gold_mentions}
    return convert(**files, how=how, hints=hints)


def _hints(path: Path) -> dict[str, Any]:
    try:
        hints = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise CorefError(f"{path}: line {error.lineno}: not valid JSON: {error.msg}") from error
    if not isinstance(hints, dict) or not hints.keys() <= {"aliases", "genders"}:
        raise CorefError(f'{path}: expected an object with "aliases", "genders" or both')
    return hints


def convert(
    inputs: list[str],
    format: str | None,
    source: str | None,
    output: str | None,
    jobs: int = 1,
    how: dict[str, Any] | None = None,
    hints: Path | None = None,
) -> int:
    """Write each input's documents, resolving them first if told `how`."""
    named = formats.format_named_by(output or "")
    if not (format or named in FORMATS or how):
        raise CorefError("say which format to write, with --format")
    format = format or (named if named in FORMATS else "text")
    found = [
        Input(file, file.relative_to(given) if file != given else Path(file.name))
        for given in map(Path, inputs)
        for file in files_in(given)
    ]
    targets = _targets(found, hints, output, format)
    several = len(found) > 1 and len(set(targets.values())) == 1
    work = (
        (*task, index, format, how) for index, task in enumerate(_tasks(found, source, several))
    )
    pieces = tqdm(
        in_parallel(_piece, work, jobs), unit=" documents", delay=2, disable=None, leave=False
    )
    failed: list[Piece] = []
    for target, group in groupby(_reported(pieces, failed), lambda piece: targets[piece.source]):
        _write(target, format, (piece.text for piece in group))
    return int(bool(failed))


def _targets(
    found: list[Input], hints: Path | None, output: str | None, format: str
) -> dict[Input, Path | None]:
    if output in (None, "-"):
        return dict.fromkeys(found)
    folder = Path(output).is_dir() or output.endswith(("/", "\\"))
    ending = _ENDINGS.get(format, f".{format}")
    targets = {
        one: Path(output) / f"{one.name.with_suffix('')}{ending}" if folder else Path(output)
        for one in found
    }

    def identity(path: Path) -> tuple[int, int]:
        return path.stat().st_dev, path.stat().st_ino

    sources = {identity(p) for p in (hints, *(one.path for one in found)) if p and p.exists()}
    if clash := [path for path in targets.values() if path.exists() and identity(path) in sources]:
        raise CorefError(f"{clash[0]}: this is an input, and would be overwritten")
    if folder and len(set(targets.values())) < len(found):
        raise CorefError(
            f"{output}: two inputs have the same name, so one would overwrite the other"
        )
    return dict(targets)


def _tasks(
    found: list[Input], source: str | None, several: bool
) -> Iterator[tuple[Input, Document | str, bool]]:
    """Each document, or a file's error, and whether the output needs a heading for it."""
    for one in found:
        name = "stdin" if str(one.path) == "-" else str(one.path)
        try:
            text = (
                decode(sys.stdin.buffer.read(), name)
                if str(one.path) == "-"
                else read_text(one.path)
            )
            docs = formats.parse(text, source, name)
        except CorefError as error:
            yield one, str(error), False
            continue
        for doc in docs:
            if doc.id == one.name.stem and one.name.parent.name:  # keep a/x and b/x apart
                doc = replace(doc, id=one.name.with_suffix("").as_posix())
            yield one, doc, several or len(docs) > 1


def _piece(
    source: Input,
    doc: Document | str,
    heading: bool,
    index: int,
    format: str,
    how: dict[str, Any] | None,
) -> Piece:
    if isinstance(doc, str):
        return Piece(source, error=doc)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            if not how:
                formats.require_text(doc)
            text = _rendered(
                api.resolve(doc, **how) if how else Result(doc), format, index, heading
            )
    except CorefError as error:
        return Piece(source, error=f"{source.path}: {error}")
    return Piece(source, text, tuple(f"{source.path}: {warning.message}" for warning in caught))


def _rendered(result: Result, format: str, index: int, heading: bool) -> str:
    title = result.document.id
    if format == "text":
        return f"# {title}\n{result!r}\n\n" if heading else f"{result!r}\n"
    if format == "resolved":
        text = result.resolved()
        return text.rstrip("\r\n") + "\n\n" if heading else text
    if format == "html":
        return f"<h2>{escape(title)}</h2>\n{result._repr_html_()}\n"
    if format == "json" and result.method:
        return result.to_json() + "\n"
    return formats.render(result.document, format, index)


def _reported(pieces: Iterable[Piece], failed: list[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        for message in filter(None, (*piece.notes, piece.error)):
            with tqdm.external_write_mode(sys.stderr):
                say(message)
        if piece.error:
            failed.append(piece)
        else:
            yield piece


def _write(target: Path | None, format: str, texts: Iterable[str]) -> None:
    opening = formats.table.HEADER if format == "csv" else ""
    if format == "html":
        opening = page("", "Coreference chains")
    with replacing(target) if target else nullcontext(sys.stdout) as file:
        file.writelines(chain([opening], texts))
