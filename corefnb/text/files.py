"""Read a file as text, and write one without losing anything of the user's."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TextIO

from corefnb.errors import CorefError

STDIN = Path("-")
MAX_HELD = 250_000_000  # characters in a line, or in a file that is read whole
_BINARY = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word or Excel file, or another ZIP archive",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a compressed file",
}
_NOT_TEXT = re.compile("[\0-\x08\udc80-\udcff]")  # a byte that does not decode is a surrogate


def _as_windows(error: Any) -> tuple[str, int]:
    """Byte by byte, since a guess for the whole file would let one stray byte garble the rest."""
    return error.object[error.start : error.end].decode("cp1252", "surrogateescape"), error.end


codecs.register_error("corefnb.windows", _as_windows)


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, one at a time, their ends untouched."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
            yield from _lines(file, name_of(path), encoding)
    except OSError as error:
        raise CorefError(f"{name_of(path)}: {error.strerror}") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    text = io.StringIO(newline="")
    for line in read_lines(path, encoding):
        if text.tell() + len(line) > MAX_HELD:
            raise CorefError(f"{name_of(path)}: over the limit of {MAX_HELD:,} characters")
        text.write(line)
    return text.getvalue()


def _lines(file: Any, name: str, encoding: str | None) -> Iterator[str]:
    buffer = io.BufferedReader(file)
    opening = buffer.peek()
    try:
        for magic, kind in _BINARY.items():
            if opening.startswith(magic):
                raise CorefError(f"{name}: this is {kind}; save it as plain text")
        codec = encoding or json.detect_encoding(opening)  # UTF-8, -16 or -32
        errors = "surrogateescape" if encoding or "utf-8" not in codec else "corefnb.windows"
        text = io.TextIOWrapper(buffer, codec, errors, newline="")
        for number, line in enumerate(iter(lambda: text.readline(MAX_HELD), ""), 1):
            if len(line) == MAX_HELD:
                raise CorefError(f"{name}: line {number}: over {MAX_HELD:,} characters long")
            if bad := _NOT_TEXT.search(line):
                raise CorefError(
                    f"{name}: line {number}, column {bad.start() + 1}: the byte "
                    f"{ord(bad[0]) & 0xFF:#04x} is not text; "
                    "this is a binary file, or needs another --encoding"
                )
            yield line.removeprefix("\ufeff") if number == 1 else line
    except LookupError as error:
        raise CorefError(f"{name}: there is no text encoding called {encoding}") from error
    except UnicodeError as error:
        raise CorefError(f"{name}: this is not {codec} text; give --encoding") from error
    finally:
        buffer.detach()  # or it would close standard input


def files_in(path: Path) -> list[Path]:
    """The path itself, or the files below a folder in name order, hidden ones left out."""
    if not path.is_dir():
        return [path]
    below = sorted(p.relative_to(path) for p in path.rglob("*") if p.is_file())
    if found := [path / p for p in below if not any(part[0] == "." for part in p.parts)]:
        return found
    raise CorefError(f"{path}: the folder has no files")


def identity(file: Path | int) -> tuple[int, int] | None:
    """What all the names and descriptors of one file share. None if there is no such file."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def check_targets(
    paths: Iterable[Path], keep: Iterable[Path] = (), ours: Callable[[Path], bool] | None = None
) -> None:
    """Refuse to write where that would destroy something.

    `keep` has the inputs, as files or folders. `ours` says whether corefnb wrote a file that is
    already there; without it, any ordinary file that was named may be replaced.
    """
    inputs = {identity(file) for path in keep for file in (path, *path.rglob("*"))}
    streams = {identity(descriptor) for descriptor in (0, 1, 2)}
    for path in paths:
        target = Path(os.path.realpath(path))  # `nowhere/../a.txt` is `a.txt`
        if not (same := identity(target) or identity(path)):
            continue
        if not target.is_file() or path.parent.resolve() == Path("/dev/fd").resolve():
            raise CorefError(f"{path}: exists and is not a regular file")
        if same in inputs:
            raise CorefError(f"{path}: this is an input, and would be overwritten")
        if same in streams:
            raise CorefError(f"{path}: this is standard input or output, and would be overwritten")
        if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise CorefError(f"{path}: this file is read-only, and would be overwritten")
        if ours and not ours(path):
            raise CorefError(f"{path}: this is your own or edited file, and would be overwritten")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` once it is complete, if `check_targets` allows."""
    check_targets([path])
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        draft.replace(target)
    except OSError as error:
        raise CorefError(f"{path}: cannot write: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)
