"""The 1999 paper's experiment: base phrases found in the text, minimum-span matching, and MUC."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from corefnb.algorithms import baselines
from corefnb.algorithms.greedy import greedy
from corefnb.clustering import Clustering
from corefnb.document import Document, Label, Span, reading_order
from corefnb.features import cardie
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.mention import Mention, Mentions
from corefnb.metric import terms
from corefnb.metric.distances import CARDIE_WAGSTAFF, Term, distances
from corefnb.scoring.matching import twins
from corefnb.scoring.metrics import muc
from corefnb.study.protocols import complex_phrases
from corefnb.study.rows import CountRow, matched, overlap
from corefnb.study.subsets import tagged

RADII = range(1, 11)
BASELINES = {
    "one-class": baselines.one_class,
    "any-word": baselines.any_word,
    "head-match": baselines.head_match,
}


def results(doc: Document, radius: float = 4) -> Iterator[CountRow]:
    """Tables 4 and 5; then other readings of the paper, and what the key's own knowledge buys."""
    text = tagged(doc)
    mentions = cardie.describe(text)
    twin = twins(doc, [m.span for m in mentions], "min")

    def cluster(described: Mentions[Mention], r: float = radius) -> Clustering[Mention]:
        return greedy(distances(described, radius=r))

    for r in RADII:
        yield "official", f"r = {r}", "muc", muc(matched(doc, cluster(mentions, r), twin))
    found = {"cardie-wagstaff": cluster(mentions)} | {n: f(mentions) for n, f in BASELINES.items()}
    scores = {system: muc(matched(doc, chains, twin)) for system, chains in found.items()}
    # The adjusted score asks only for the links that base phrases could make: those that
    # putting all of them in one class does make.
    reachable = scores["one-class"].recall_num
    for system, official in scores.items():
        yield "official", system, "muc", official
        yield "adjusted", system, "muc", official._replace(recall_den=reachable)

    tame_head = CARDIE_WAGSTAFF | {"head noun": Term(1, terms.head_noun)}
    others = {
        "head-match, pronouns left alone": baselines.head_match(mentions, pronouns=False),
        "it and they are objects": cluster(Mentions([*map(_as_object, mentions)])),
        "wild cards for Words only": greedy(distances(mentions, tame_head, radius)),
    }
    if any(label.type for label in doc.labels.values()):
        others["gold classes"] = cluster(Mentions([_gold_class(text, m, twin) for m in mentions]))
    for name, chains in others.items():
        yield "official", name, "muc", muc(matched(doc, chains, twin))
    whole = cluster(_with_complex_phrases(text, mentions))
    yield "official", "complex phrases", "muc", muc(overlap(doc, whole, "min"))


def _as_object(m: Mention) -> Mention:
    return replace(m, semantic_class="OBJECT") if m.semantic_class == "ANY" else m


def _gold_class(text: Tagged, m: Mention, twin: Mapping[Span, Span]) -> Mention:
    """A noun takes its class, and so its gender and animacy, from the key's entity type."""
    kind = text.doc.labels.get(twin.get(m.span, m.span), Label()).type
    if m.pronoun != "NONE" or not kind:
        return m
    return replace(
        m,
        semantic_class="HUMAN" if kind == "person" else kind.upper(),
        gender=cardie.gender(text, m.start, m.head_index) if kind == "person" else "NEUTER",
        animacy="ANIM" if kind in ("person", "animal") else "INANIM",
    )


def _with_complex_phrases(text: Tagged, base: Mentions[Mention]) -> Mentions[Mention]:
    """Add the key's phrases that contain another. Each replaces the base phrase at its head.

    The last word is no guide to a complex phrase, so it takes the features of that base phrase.
    """
    at = {i: m for m in base for i in range(*m.span)}
    grown: dict[Span, Mention] = {m.span: m for m in base}
    marked = set(text.doc.mentions)
    for span in sorted(complex_phrases(text.doc)):
        head = head_of(text, span, coordination=False)
        if (core := at.get(head)) and span.covers(core.span):
            if core.span not in marked:
                grown.pop(core.span, None)
            joined = head_of(text, span) != head
            grown[span] = replace(
                core,
                span=span,
                text=text.doc.quote(span),
                words=tuple(text.lower[span.start : span.end]),
                number="PLURAL" if joined else core.number,
            )
    ordered = sorted(grown, key=reading_order)
    return Mentions([replace(grown[span], index=i) for i, span in enumerate(ordered)])


def ablation(doc: Document) -> Iterator[CountRow]:
    """The score without each term in turn."""
    mentions = cardie.describe(tagged(doc))
    twin = twins(doc, [m.span for m in mentions], "min")
    for removed in ("nothing", *CARDIE_WAGSTAFF):
        rest = {name: term for name, term in CARDIE_WAGSTAFF.items() if name != removed}
        yield "without", removed, "muc", muc(matched(doc, greedy(distances(mentions, rest)), twin))
