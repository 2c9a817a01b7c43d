"""Read a file as text, and write one so that it is never left half done."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from corefnb.errors import CorefError

MAX_BYTES = 1_000_000_000
_BINARY = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word file or other ZIP archive",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file",
    b"{\\rtf": "an RTF file",
}


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 (by its byte order mark) or Windows-1252, with line ends untouched."""
    kind = next((kind for magic, kind in _BINARY.items() if data.startswith(magic)), None)
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if kind or re.search("[\0-\x08]", text):
        raise CorefError(f"{name}: this is {kind or 'a binary file'}; save it as UTF-8 plain text")
    return text


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CorefError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes; split it")
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise CorefError(f"{path}: {error.strerror}") from error


def files_in(path: Path) -> list[Path]:
    """The path itself, or the files below a folder in name order, hidden ones left out."""
    if not path.is_dir():
        return [path]
    below = sorted(p.relative_to(path) for p in path.rglob("*") if p.is_file())
    if found := [path / p for p in below if not any(part[0] == "." for part in p.parts)]:
        return found
    raise CorefError(f"{path}: the folder has no files")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` only once it is complete."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            raise CorefError(f"{path}: exists and is not a regular file")
        with draft.open("w", encoding="utf-8", newline="") as file:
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
