"""papermill only warns of a parameter that a notebook lacks. This makes it an error."""

import re
from collections.abc import Mapping
from typing import Any

from corefnb.errors import CorefError


def refuse_unknown(namespace: Mapping[str, Any]) -> None:
    """Call with `globals()`, after a notebook's first cell has set its default parameters."""
    cells = [cell for cell in namespace["In"] if cell]
    first = cells[0] if cells else ""  # nbval keeps no history
    injected = "\n".join(cell for cell in cells if cell.startswith("# Parameters\n"))
    known, given = (re.findall(r"^(\w+) =", code, re.M) for code in (first, injected))
    if unknown := [name for name in given if name not in known]:
        raise CorefError(f"there is no parameter {unknown[0]!r}; they are {', '.join(known)}")
