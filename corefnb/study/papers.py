"""The two papers' experiments. Each turns one annotated document into rows of counts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from corefnb.algorithms import baselines
from corefnb.algorithms.fuzzy_chains import fuzzy_chains
from corefnb.algorithms.greedy import greedy
from corefnb.algorithms.hard_variant import hard_variant
from corefnb.algorithms.medoids import medoid
from corefnb.algorithms.progressive import progressive
from corefnb.clustering import Clustering
from corefnb.document import Document, Label
from corefnb.features import angheluta, cardie
from corefnb.features.tagged import Tagged
from corefnb.metric import terms
from corefnb.metric.distances import ANGHELUTA, CARDIE_WAGSTAFF, Distances, Term, distances
from corefnb.scoring import metrics
from corefnb.scoring.matching import aligned

Row = tuple[str, str, str, Sequence[float]]  # condition, system, metric, four counts
Algorithm = Callable[[Distances], Clustering]
RADII = range(1, 11)
BASELINES = {
    "one-class": baselines.one_class,
    "any-word": baselines.any_word,
    "head-match": baselines.head_match,
}


def hc_c(radius: float, d: Distances) -> Clustering:
    return greedy(replace(d, radius=radius))  # no 2004 weight depends on the radius


SYSTEMS: dict[str, Algorithm] = {
    "BL1": lambda d: baselines.singletons(d.mentions),
    "BL2": lambda d: baselines.one_class(d.mentions),
    "FC-P": progressive,
    "HC-V": hard_variant,
    **{f"HC-C {radius}": partial(hc_c, radius) for radius in (8, 11.5, 16, 20)},
    **{f"FC-B {t}": partial(fuzzy_chains, threshold=t) for t in (0.2, 0.5)},
}


def overlap(
    doc: Document, clustering: Clustering, match: str = "exact", singletons: str = "keep"
) -> metrics.Overlap:
    return metrics.Overlap(*aligned(doc, doc.with_chains(clustering.spans()), match, singletons))


def study_1999(doc: Document, radius: float = 4) -> Iterator[Row]:
    """Tables 4 and 5: base phrases from the text, minimum-span matching and MUC scores."""
    mentions = cardie.describe(Tagged(doc))
    found = {f"r = {r}": greedy(distances(mentions, radius=r)) for r in RADII}
    found["cardie-wagstaff"] = greedy(distances(mentions, radius=radius))
    found |= {name: link(mentions) for name, link in BASELINES.items()}
    # The adjusted score asks only for the links that base phrases could make: those that
    # putting all of them in one class does make.
    reachable = metrics.muc(overlap(doc, found["one-class"], "min")).recall_num
    for system, clustering in found.items():
        official = metrics.muc(overlap(doc, clustering, "min"))
        yield "official", system, "muc", official
        if not system.startswith("r ="):
            yield "adjusted", system, "muc", official._replace(recall_den=reachable)


def _both_ways(doc: Document, system: str, clustering: Clustering) -> Iterator[Row]:
    """All mentions (Table 2), and pronouns with their immediate antecedents (Table 4)."""
    o = overlap(doc, clustering)
    yield "all", system, "bcub", metrics.bcub(o)
    if system == "BL2":
        yield "all", system, "muc", metrics.muc(o)
    mentions = clustering.mentions
    pronouns = {m.span for m in mentions if m.pronoun != "NONE"}
    if not pronouns:
        return
    kept = pronouns | {
        a for c in doc.chains for a, b in zip(c, c[1:], strict=False) if b in pronouns
    }
    sides = (
        [[s for s in c if s in kept] for c in chains] for chains in (doc.chains, clustering.spans())
    )
    yield (
        "pronouns",
        system,
        "bcub",
        metrics.bcub(metrics.Overlap(*([c for c in side if c] for side in sides))),
    )
    chain_of, right = {span: chain for chain in doc.chains for span in chain}, 0
    for members in clustering.classes:
        centre = mentions[
            medoid(mentions, members, person=not system.startswith(("FC-P", "HC-V")))
        ].span
        if centre not in pronouns:
            right += len(
                pronouns.intersection(chain_of[centre], (mentions[i].span for i in members))
            )
    yield "pronouns", system, "accuracy", (right, len(pronouns)) * 2


def study_2004(doc: Document) -> Iterator[Row]:
    """Tables 2 to 4: the key's own mentions, and B-cubed with singletons."""
    text = Tagged(doc)
    d = distances(angheluta.describe(text, doc.mentions), ANGHELUTA)
    for system, cluster in SYSTEMS.items():
        yield from _both_ways(doc, system, cluster(d))
    types = {span: doc.labels.get(span, Label()).type for span in doc.mentions}
    if any(types.values()):
        people = {span: kind == "person" for span, kind in types.items()}
        corrected = distances(angheluta.describe(text, doc.mentions, people), ANGHELUTA)
        for system, cluster in SYSTEMS.items():
            yield "corrected", system, "bcub", metrics.bcub(overlap(doc, cluster(corrected)))


def readings(doc: Document) -> Iterator[Row]:
    """The alternatives wherever the 2004 paper had to be interpreted."""
    mentions = angheluta.describe(Tagged(doc), doc.mentions)
    wild = {"words": Term(10, terms.wild_words), "head noun": Term(1, terms.wild_head_noun)}
    changes = {
        "adopted": {},
        "wild cards": wild,
        "pronoun first only": {"pronoun": Term(5, terms.pronoun)},
    }
    for name, change in changes.items():
        d = distances(mentions, ANGHELUTA | change)
        for radius in (8, 11.5, 16, 20):
            yield from _both_ways(doc, f"HC-C {radius}: {name}", hc_c(radius, d))
    d = distances(mentions, ANGHELUTA)
    for scale in ("document", "weights", "row"):
        for threshold in (0.2, 0.5):
            yield from _both_ways(
                doc, f"FC-B {threshold}: {scale}", fuzzy_chains(d, threshold, scale)
            )
    for merging in ("people", "all"):
        yield from _both_ways(doc, f"HC-V: {merging}", hard_variant(d, merging))


def sensitivity(doc: Document) -> Iterator[Row]:
    """Threshold sweeps and each term's ablation, on the key's mentions."""
    text = Tagged(doc)
    old, new = cardie.describe(text, doc.mentions), angheluta.describe(text, doc.mentions)
    d = distances(new, ANGHELUTA)
    for radius in (1, 2, 4, 6, 8, 10, 12, 16, 20):
        yield "HC-C", str(radius), "bcub", metrics.bcub(overlap(doc, hc_c(radius, d)))
    for threshold in (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7):
        yield "FC-B", str(threshold), "bcub", metrics.bcub(overlap(doc, fuzzy_chains(d, threshold)))
    for year, mentions, metric, radius in (
        ("1999", old, CARDIE_WAGSTAFF, 4),
        ("2004", new, ANGHELUTA, 8),
    ):
        for removed in ("nothing", *metric):
            rest = {name: term for name, term in metric.items() if name != removed}
            yield (
                year,
                removed,
                "bcub",
                metrics.bcub(overlap(doc, greedy(distances(mentions, rest, radius)))),
            )
