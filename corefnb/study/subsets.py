"""Which GUM documents each result rests on, and which tagger may read them."""

from functools import cache
from pathlib import PurePath

from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.features.tagger import Tagger
from corefnb.study import DATA, corpora

GUM = ("gum-train", "gum-dev", "gum-test")
# The papers' licensed corpora, and the open ones that play their parts.
ROLES = ("dryrun", "formal", "biographies")
STAND_INS = ("news-dryrun", "news-formal", "bio")
FOLDS = 2
TAGGERS = DATA / "taggers"


def genre(id: str) -> str:
    """GUM names a document as in `GUM_news_afghan`."""
    return id.split("_")[1]


def _ids(*names: str) -> set[str]:
    return {PurePath(path).stem for name in names for path in corpora.registry()[name]}


@cache
def subsets() -> dict[str, set[str]]:
    """Readings are chosen on the dry run. `gum-wide` is the rest of GUM, which verdicts use."""
    named = {name: _ids(name) for name in (*GUM, *STAND_INS)}
    return named | {"gum-wide": _ids(*GUM) - _ids("news-dryrun")}


def load(corpus: str) -> list[Document]:
    """A subset of GUM, or anything that `corpora.load` takes."""
    if corpus in subsets() and corpus not in corpora.registry():
        return [doc for split in GUM for doc in corpora.load(split) if doc.id in subsets()[corpus]]
    return corpora.load(corpus)


@cache
def folds() -> dict[str, int]:
    """The documents that the shipped tagger was trained on, dealt into folds in name order."""
    seen = sorted(_ids("gum-train") - _ids(*STAND_INS))
    return {id: number % FOLDS for number, id in enumerate(seen)}


@cache
def _without(fold: int) -> Tagger:
    return Tagger(TAGGERS / f"without-fold-{fold}.npz")


def tagged(doc: Document) -> Tagged:
    """The document, tagged by a tagger that was not trained on it."""
    return Tagged(doc, _without(folds()[doc.id]) if doc.id in folds() else None)
