"""Tables and weights that ship with the package. Each is rebuilt by a script in `scripts/`."""

import gzip
from pathlib import Path

FOLDER = Path(__file__).parent


def table(name: str) -> dict[str, str]:
    """A compressed, tab-separated table: the first column, to the rest of its line."""
    lines = gzip.decompress((FOLDER / name).read_bytes()).decode().split("\n")
    return dict(line.split("\t", 1) for line in lines)


def store(name: str, text: str) -> None:
    (FOLDER / name).write_bytes(gzip.compress(text.encode(), mtime=0))
