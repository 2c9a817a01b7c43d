"""Tables and weights that ship with the package. Each is rebuilt by a script in `scripts/`."""

import gzip
from pathlib import Path

FOLDER = Path(__file__).parent


def text(name: str) -> str:
    return gzip.decompress((FOLDER / name).read_bytes()).decode()


def table(name: str) -> dict[str, str]:
    """A compressed, tab-separated table: the first column, to the rest of its line."""
    return dict(line.split("\t", 1) for line in text(name).split("\n"))


def store(name: str, content: str) -> None:
    (FOLDER / name).write_bytes(gzip.compress(content.encode(), mtime=0))
