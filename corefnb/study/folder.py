"""The study's output folder. A later run replaces what an earlier one wrote, and nothing else."""

import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat

from corefnb.errors import CorefError
from corefnb.text.files import check_targets, replacing, write_text

RECORD = ".corefnb.sha256"  # the checksum and the path of each file that was written
# How each page of release 0.1.0 begins. Its folders have no record.
_UNRECORDED_PAGE = re.compile(
    rb'<!doctype html>\n<html lang="en">.*\n<title>.*</title><style>\n'
    rb"body\{font:17px/1\.6 system-ui,sans-serif;color:#1c1c1c;background:#fff;max-width:52em;\n"
)


def fingerprint(notebook: Any) -> str:
    """Of the cells' sources alone, so a reader may run a notebook without making it theirs."""
    return sha256("".join(cell.source for cell in notebook.cells).encode()).hexdigest()


def _line(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {name}"


def _recorded(out: Path) -> set[str]:
    path = out / RECORD
    return set(path.read_text(encoding="utf-8").splitlines()) if path.exists() else set()


def _record(out: Path, lines: Iterable[str]) -> None:
    write_text(out / RECORD, "".join(f"{line}\n" for line in sorted(lines)))


def _is_ours(name: str, content: bytes, recorded: set[str]) -> bool:
    if not name.endswith(".ipynb"):
        return _line(name, content) in recorded or bool(_UNRECORDED_PAGE.match(content))
    try:
        notebook = nbformat.reads(content.decode(), 4)
        return bool(notebook.metadata.get("corefnb") == fingerprint(notebook))
    except (ValueError, AttributeError, nbformat.ValidationError):
        return False


def check(out: Path, names: Iterable[str]) -> None:
    """Refuse to go on if one of these files is a reader's, or cannot be replaced."""
    recorded = _recorded(out)

    def ours(path: Path) -> bool:
        return _is_ours(path.relative_to(out).as_posix(), path.read_bytes(), recorded)

    try:
        check_targets([out / name for name in names], ours=ours)
    except CorefError as error:
        raise CorefError(f"{error}; move it, or give another folder with --out") from error


def publish(out: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and remove those of the last run that are untouched and no longer used."""
    check(out, files)
    before, now = _recorded(out), {_line(*file) for file in files.items()}
    _record(out, before | now)  # so that a run stopped halfway leaves a folder that is still ours
    for name, content in files.items():
        with replacing(out / name) as file:
            file.buffer.write(content)
    for line in before - now:
        name = line.partition("  ")[2]
        if (out / name).is_file() and _line(name, (out / name).read_bytes()) == line:
            (out / name).unlink()
    _record(out, now)
