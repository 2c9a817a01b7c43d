"""What every reader shares. A reader takes a file's lines, and gives one document at a time."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.text.tokens import MAX_CHARACTERS, check_length

MAX_LINES = 2_000_000  # of one document in a column format
T = TypeVar("T")
Found = Document | CorefError  # a reader yields a bad document's error, and raises a bad file's


class Request(NamedTuple):
    name: str  # for documents that have none
    file: str
    column: str | None = None  # a table's text
    annotated: bool = False  # the documents are to be scored


def attempt(read: Callable[..., T], *arguments: Any, line: int = 0) -> T | CorefError:
    """What `read` gives, or else its error, so that the rest of the file can still be read."""
    try:
        return read(*arguments)
    except CorefError as error:
        return CorefError(f"line {line}: {error}") if line else error


def check_lines(first: int, line: int) -> None:
    if line - first >= MAX_LINES:
        raise CorefError(f"line {first}: a document of over {MAX_LINES:,} lines; split it")


def whole(lines: Iterable[str], limit: int = MAX_CHARACTERS) -> str:
    """The text of a file that is one document. Reading stops at the limit."""
    held, size = [], 0
    for line in lines:
        held.append(line)
        check_length(size := size + len(line), limit)
    return "".join(held)
