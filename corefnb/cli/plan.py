"""Which files `resolve` and `convert` read, and where the output of each one goes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corefnb import formats
from corefnb.cli import FORMATS
from corefnb.errors import CorefError
from corefnb.study import corpora
from corefnb.text.files import STDIN, check_targets, files_in, identity
from corefnb.text.markup import markup_of

_ENDINGS = {"text": ".chains.txt", "characters": ".characters.csv", "quotes": ".quotes.csv"}
_TABLES = ("csv", "tsv", "jsonl")
_NEVER_TEXT = "xlsx xls ods docx doc odt rtf pdf parquet feather pkl sqlite db gz bz2 xz zip png"


class Job(NamedTuple):
    path: Path
    name: Path  # relative to the folder that was given
    target: Path | None = None  # or else standard output


def output_format(format: str | None, output: str | None, default: str | None) -> str:
    """The format that was asked for, or else the one that the ending of `-o` gives."""
    ending = "" if not output or _is_folder(output) else formats.format_named_by(output)
    if ending in _NEVER_TEXT.split():
        raise CorefError(f"{output}: cannot write .{ending} files; try .csv, .json or .html")
    if chosen := format or {"htm": "html"}.get(ending, ending if ending in FORMATS else None):
        return chosen
    if ending not in ("", "txt"):
        raise CorefError(f"{output}: no format has the ending .{ending}; choose one with --format")
    if not default:
        raise CorefError("say which format to write, with --format")
    return default


def plan(inputs: list[str], output: str | None, format: str, hints: Path | None) -> list[Job]:
    """Each input file with its target. Nothing is read until every target is known to be safe."""
    folder = Path(output) if output and _is_folder(output) else None
    jobs = [job for given in inputs for job in _files(given, folder)]
    if output is None or output == "-" or _is_standard_output(Path(output), jobs):
        return jobs
    targets = [folder / _named(job.name, format) if folder else Path(output) for job in jobs]
    if folder and len(set(targets)) < len(jobs):
        raise CorefError(f"{output}: two inputs have one name, so one would overwrite the other")
    check_targets(set(targets), keep=[job.path for job in jobs] + ([hints] if hints else []))
    return [job._replace(target=target) for job, target in zip(jobs, targets, strict=True)]


def _is_folder(output: str) -> bool:
    return Path(output).is_dir() or output.endswith(("/", "\\"))


def _is_standard_output(path: Path, jobs: list[Job]) -> bool:
    """So that `-o /dev/stdout >> log` adds to the log."""
    same = identity(path)
    return bool(same) and same == identity(1) and all(same != identity(job.path) for job in jobs)


def _files(given: str, output_folder: Path | None) -> Iterator[Job]:
    path = Path(given)
    if path == STDIN:
        yield Job(path, Path("stdin"))
    elif path.is_dir():
        out = output_folder.resolve() if output_folder else None
        nested = out and path.resolve() in out.parents  # then it holds an earlier run's output
        for file in files_in(path):
            if not (nested and out in file.resolve().parents):
                yield Job(file, file.relative_to(path))
    elif corpora.is_name(given):
        yield from (Job(file, corpora.name_of(file)) for file in corpora.paths(given))
    else:
        yield Job(path, Path(path.name))


def _named(name: Path, format: str) -> Path:
    """Resolved text is still a page, a mail or a table, and keeps that ending."""
    ending = _ENDINGS.get(format, f".{format}")
    if format == "resolved":
        kept = markup_of(name) or formats.format_named_by(name.name) in _TABLES
        ending += name.suffix if kept else ".txt"
    return name.with_name(name.stem + ending)
