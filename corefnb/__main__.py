"""The `corefnb` command, as a process of its own."""

import sys

from corefnb.cli import main


def run() -> int:
    # NLTK loads scipy.stats if it can. That is half of our start-up time, and we use none of it.
    sys.modules.setdefault("scipy.stats", None)  # type: ignore[arg-type]
    return main()


if __name__ == "__main__":
    raise SystemExit(run())
