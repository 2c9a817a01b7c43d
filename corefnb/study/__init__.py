"""The experiments: corpora, counts, tables, verdicts, and running the notebooks."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries `data/` and `notebooks/` inside the package; a checkout keeps them beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"
NOTEBOOKS = ROOT / "notebooks"
