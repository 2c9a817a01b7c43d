"""Fit the signs that two finished chains are one, and add them to `resources/cast.json`.

    cd scripts && python -m training.fit_rejoining

The network knows OntoGUM's training documents too well to split their chains as it would others',
so the development documents stand in for them, beside LitBank's training documents.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from corefnb.document import Document
from corefnb.resolver import network
from corefnb.resolver.cast import Casting, rejoining
from corefnb.scoring.matching import chain_numbers
from corefnb.study.corpora import load
from training.fit_cast import logistic, measured, save


def examples(doc: Document, complete: bool) -> Iterator[tuple[dict[str, float], bool]]:
    """Two chains are one if most of each lies in one key chain. Unless the key is `complete`,
    it says nothing of two chains that it leaves out."""
    text, d, _ = measured(doc.without_speakers())
    casting = Casting(text, d)
    classes, _ = casting.linked(network.settings()["ontonotes"]["threshold"])
    key = chain_numbers(doc, [m.span for m in d.mentions], "head")

    @cache
    def entity(label: int) -> int | None:
        votes = Counter(key[i] for i in classes.members[label] if key[i] is not None)
        return max(votes, key=votes.__getitem__, default=None)

    for pair in rejoining.pairs(classes, casting.all_choices(classes)):
        one, other = (entity(classes.label[i]) for i in (pair.earlier, pair.later))
        if complete or (one, other) != (None, None):
            yield pair.signs, one == other and one is not None


def main() -> None:
    corpora = {"litbank-train": False, "ontogum-dev": True}
    found = [x for name in corpora for doc in load(name) for x in examples(doc, corpora[name])]
    save(rejoining=logistic(found))


if __name__ == "__main__":
    main()
