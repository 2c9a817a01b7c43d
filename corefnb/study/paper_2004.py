"""The 2004 paper's experiments: the key's own mentions, and B-cubed with singletons."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from corefnb.algorithms import baselines
from corefnb.algorithms.fuzzy_chains import fuzzy_chains
from corefnb.algorithms.greedy import greedy
from corefnb.algorithms.hard_variant import hard_variant
from corefnb.algorithms.medoids import medoid
from corefnb.algorithms.progressive import progressive
from corefnb.clustering import Clustering
from corefnb.document import Document, Label
from corefnb.features import angheluta
from corefnb.features.angheluta import Names
from corefnb.mention import Mention
from corefnb.metric import terms
from corefnb.metric.distances import ANGHELUTA, Distances, Term, distances
from corefnb.scoring.metrics import Overlap, bcub, muc
from corefnb.study.diagnostics import diagnostics
from corefnb.study.rows import CountRow, overlap
from corefnb.study.subsets import tagged

PUBLISHED_RADII = (8, 11.5, 16, 20)
FINE_RADII = (*range(1, 12), 11.5, 12, 13, 14, 16, 18, 20)


def hc_c(radius: float, d: Distances) -> Clustering[Mention]:
    return greedy(replace(d, radius=radius))  # no 2004 weight depends on the radius


SYSTEMS: dict[str, Callable[[Distances], Clustering[Mention]]] = {
    "BL1": lambda d: baselines.singletons(d.mentions),
    "BL2": lambda d: baselines.one_class(d.mentions),
    "FC-P": progressive,
    "HC-V": hard_variant,
    **{f"HC-C {radius}": partial(hc_c, radius) for radius in PUBLISHED_RADII},
    **{f"FC-B {t}": partial(fuzzy_chains, threshold=t) for t in (0.2, 0.5)},
}


def results(doc: Document, names: Names = "head") -> Iterator[CountRow]:
    """Tables 2 to 4, the figures given in the prose, and HC-C on a finer grid of thresholds."""
    text = tagged(doc)
    d = distances(angheluta.describe(text, doc.mentions, names=names), ANGHELUTA)
    for system, cluster in SYSTEMS.items():
        o = overlap(doc, found := cluster(d))
        yield "all", system, "bcub", bcub(o)
        yield "all", system, "muc", muc(o)
        yield from _pronouns(doc, system, found)
    for radius in FINE_RADII:
        if radius not in PUBLISHED_RADII:
            yield "all", f"HC-C {radius}", "bcub", bcub(overlap(doc, hc_c(radius, d)))
    yield from diagnostics(text, d)
    types = {span: doc.labels.get(span, Label()).type for span in doc.mentions}
    if any(types.values()):
        people = {span: kind == "person" for span, kind in types.items()}
        corrected = distances(angheluta.describe(text, doc.mentions, people, names), ANGHELUTA)
        for system, cluster in SYSTEMS.items():
            yield "corrected", system, "bcub", bcub(overlap(doc, cluster(corrected)))


def _pronouns(doc: Document, system: str, clustering: Clustering[Mention]) -> Iterator[CountRow]:
    """Table 4: pronouns with their immediate antecedents, and the accuracy of the medoids."""
    mentions = clustering.mentions
    pronouns = {m.span for m in mentions if m.pronoun != "NONE"}
    if not pronouns:
        return
    kept = pronouns | {a for chain in doc.chains for a, b in pairwise(chain) if b in pronouns}
    sides = (
        [part for chain in chains if (part := [span for span in chain if span in kept])]
        for chains in (doc.chains, clustering.spans())
    )
    yield "pronouns", system, "bcub", bcub(Overlap(*sides))
    chain_of, right = {span: chain for chain in doc.chains for span in chain}, 0
    person = not system.startswith(("FC-P", "HC-V"))
    for members in clustering.classes:
        centre = mentions[medoid(mentions, members, person=person)].span
        if members[1:] and centre not in pronouns:
            spans = (mentions[i].span for i in members)
            right += len(pronouns.intersection(chain_of[centre], spans))
    yield "pronouns", system, "accuracy", (right, len(pronouns)) * 2


def _alternatives(d: Distances) -> Iterator[tuple[str, Clustering[Mention]]]:
    wild = {"words": Term(10, terms.wild_words), "head noun": Term(1, terms.wild_head_noun)}
    first = {"pronoun": Term(5, terms.pronoun)}
    changes = {"adopted": {}, "wild cards": wild, "pronoun first only": first, "both": wild | first}
    for name, change in changes.items():
        changed = distances(d.mentions, ANGHELUTA | change)
        for radius in PUBLISHED_RADII:
            yield f"HC-C {radius}: {name}", hc_c(radius, changed)
    for scale in ("document", "weights", "row"):
        for threshold in (0.2, 0.5):
            yield f"FC-B {threshold}: {scale}", fuzzy_chains(d, threshold, scale)
    for merging in ("people", "all"):
        yield f"HC-V: {merging}", hard_variant(d, merging)


def readings(doc: Document, names: Names = "head") -> Iterator[CountRow]:
    """The alternatives wherever the paper had to be interpreted."""
    d = distances(angheluta.describe(tagged(doc), doc.mentions, names=names), ANGHELUTA)
    for system, found in _alternatives(d):
        yield "all", system, "bcub", bcub(overlap(doc, found))
        yield from _pronouns(doc, system, found)


def sensitivity(doc: Document) -> Iterator[CountRow]:
    """Each threshold of HC-C and FC-B, and HC-C at 8 without each term in turn."""
    d = distances(angheluta.describe(tagged(doc), doc.mentions), ANGHELUTA)
    for radius in FINE_RADII:
        yield "HC-C", str(radius), "bcub", bcub(overlap(doc, hc_c(radius, d)))
    for threshold in (0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.5, 0.7):
        yield "FC-B", str(threshold), "bcub", bcub(overlap(doc, fuzzy_chains(d, threshold)))
    for removed in ("nothing", *ANGHELUTA):
        rest = {name: term for name, term in ANGHELUTA.items() if name != removed}
        yield "without", removed, "bcub", bcub(overlap(doc, greedy(distances(d.mentions, rest, 8))))
