"""Noun phrase coreference as clustering. Start with `resolve("Ada sold her boat.")`."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use, so that `import corefnb` loads no heavy library.
_HOMES = {
    "api": "resolve resolve_many compare extract_mentions",
    "output.result": "Result",
    "document": "Document",
    "errors": "CorefError CorefWarning",
    "formats": "read write",
    "scoring.report": "score",
    "metric.distances": "distances Term CARDIE_WAGSTAFF ANGHELUTA",
    "algorithms.greedy": "greedy",
    "algorithms.fuzzy_chains": "fuzzy_chains",
    "algorithms.progressive": "progressive",
    "algorithms.hard_variant": "hard_variant",
    "study.corpora": "sample",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'corefnb' has no attribute {name!r}")
    return getattr(import_module(f"corefnb.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
