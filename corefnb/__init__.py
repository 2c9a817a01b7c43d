"""Noun phrase coreference as clustering.

>>> import corefnb
>>> corefnb.resolve("Ada sold her boat.")
1. Ada | her

`resolve` and `resolve_many` find chains; `read`, `write`, `score` and `compare` work with them.
The papers' three steps are `extract_mentions`, `distances`, and one of `greedy`, `fuzzy_chains`,
`progressive` and `hard_variant`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = [
    "resolve", "resolve_many", "Result",
    "read", "write", "sample", "Document", "score", "compare",
    "extract_mentions", "distances", "Term", "CARDIE_WAGSTAFF", "ANGHELUTA",
    "greedy", "fuzzy_chains", "progressive", "hard_variant",
    "CorefError", "CorefWarning",
]  # fmt: skip

if TYPE_CHECKING:  # what editors and type checkers see
    from corefnb.algorithms.fuzzy_chains import fuzzy_chains
    from corefnb.algorithms.greedy import greedy
    from corefnb.algorithms.hard_variant import hard_variant
    from corefnb.algorithms.progressive import progressive
    from corefnb.api import extract_mentions, resolve, resolve_many
    from corefnb.api.annotation import compare, read, sample, score, write
    from corefnb.document import Document
    from corefnb.errors import CorefError, CorefWarning
    from corefnb.metric.distances import ANGHELUTA, CARDIE_WAGSTAFF, distances
    from corefnb.output.result import Result
    from corefnb.term import Term
else:  # each name is imported on first use, so that `import corefnb` loads no heavy library
    _HOMES = {
        "algorithms.fuzzy_chains": "fuzzy_chains",
        "algorithms.greedy": "greedy",
        "algorithms.hard_variant": "hard_variant",
        "algorithms.progressive": "progressive",
        "api": "extract_mentions resolve resolve_many",
        "api.annotation": "compare read sample score write",
        "document": "Document",
        "errors": "CorefError CorefWarning",
        "metric.distances": "ANGHELUTA CARDIE_WAGSTAFF distances",
        "output.result": "Result",
        "term": "Term",
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"corefnb.{module}"), name)
        raise AttributeError(f"module 'corefnb' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
