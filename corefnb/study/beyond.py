"""The experiments that the papers could not run. Each turns a document into rows of counts."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from corefnb.api import resolve
from corefnb.clustering import Clustering
from corefnb.document import Document
from corefnb.features import angheluta
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.mention import Located, Side
from corefnb.methods import METHODS
from corefnb.resolver import attributes
from corefnb.resolver.linking import likeliest
from corefnb.resolver.mention import Phrase
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.terms import TERMS
from corefnb.scoring import metrics
from corefnb.scoring.gap import gap_counts
from corefnb.scoring.matching import chain_numbers
from corefnb.study.diagnostics import is_misclassed
from corefnb.study.ladder import climb
from corefnb.study.rows import CountRow, overlap

MODERN = ("refined", "learned")


def _conll(
    doc: Document,
    condition: str,
    system: str,
    found: Clustering[Located],
    match: str = "exact",
    singletons: str = "drop",
) -> Iterator[CountRow]:
    o = overlap(doc, found, match, singletons)
    for metric in (metrics.muc, metrics.bcub, metrics.ceafe):
        yield condition, system, metric.__name__, metric(o)


def every_method(doc: Document, scheme: str) -> Iterator[CountRow]:
    text = Tagged(doc)
    for name, method in METHODS.items():
        options = {"scheme": scheme} if name in MODERN else {}
        yield from _conll(doc, "given", name, method(text, doc.mentions, **options).clustering)
        found = method(text, None, **options).clustering
        yield from _conll(doc, "head", name, found, "head")
        yield from _conll(doc, "exact", name, found)
        if name in MODERN and scheme == "gum":
            yield from _conll(doc, "singletons", name, found, singletons="keep")


def ladder(doc: Document) -> Iterator[CountRow]:
    for step, found in climb(Tagged(doc)):
        yield from _conll(doc, "exact", step, found)


def confidence(doc: Document) -> Iterator[CountRow]:
    """What the threshold buys, and whether links are right as often as they claim to be."""
    run = METHODS["learned"](Tagged(doc), None)
    found, d = run.clustering, run.distances
    assert isinstance(d, SparseDistances)
    for threshold in (0.1, 0.3, 0.5, 0.7, 0.9):
        yield (
            f"{threshold}",
            "learned",
            "muc",
            metrics.muc(overlap(doc, likeliest(d, threshold), singletons="drop")),
        )
    chain = chain_numbers(doc, [m.span for m in found.mentions], "head")
    for i, j, _, _, p in found.merges:
        band = (
            "under 0.6"
            if p < 0.6
            else "0.6 to 0.8"
            if p < 0.8
            else "0.8 to 0.9"
            if p < 0.9
            else "over 0.9"
        )
        yield (
            band,
            "learned",
            "calibration",
            (chain[i] is not None and chain[i] == chain[j], 1, p, 1),
        )


def gap(doc: Document) -> Iterator[CountRow]:
    """From the raw text, so that the names' offsets cannot help the tokenizer."""
    for name in MODERN:
        answer = resolve(doc.text, name).document
        for gender, counts in gap_counts([doc], [answer]).items():
            yield "raw text", name, gender, counts.tolist()


def winobias(doc: Document) -> Iterator[CountRow]:
    """The share of pronouns whose chain has the right occupation and not the other."""
    kind = "type 1" if "type1" in doc.id else "type 2"
    condition = f"{kind}, {'anti' if 'not_stereotype' in doc.id else 'pro'}"
    for name in MODERN:
        answer = resolve(doc, name).document
        numbers = dict(
            zip(answer.mentions, chain_numbers(doc, answer.mentions, "head"), strict=True)
        )
        whole = [chain for chain in answer.chains if len(chain) == len(doc.chains[0])]
        right = any(all(numbers[span] == 0 for span in chain) for chain in whole)
        yield condition, name, "accuracy", (right, 1) * 2


def errors(doc: Document) -> Iterator[CountRow]:
    """With given mentions: which mentions find an antecedent, and what kind each miss is."""
    text = Tagged(doc)
    described = attributes.describe(
        text, [Phrase(span, head_of(text, span)) for span in doc.mentions]
    )
    index = {span: i for i, span in enumerate(doc.mentions)}
    earlier = {
        index[s]: [index[e] for e in chain[:k]] for chain in doc.chains for k, s in enumerate(chain)
    }
    classes = angheluta.describe(text, doc.mentions)
    misclassed = {m.index for m in classes if is_misclassed(text, m)}

    def cause(j: int) -> str:
        m, a, b = (
            described[j],
            Side(described, np.array(earlier[j])),
            Side(described, np.full(len(earlier[j]), j)),
        )
        tests = {
            "quoted speech": m.family and m.quoted,
            "I, we, you or it": classes[j].difficult,
            "wrong semantic class": j in misclassed or earlier[j][-1] in misclassed,
            "acronym": TERMS["acronym"](a, b).any(),
            "synonym or hypernym": (TERMS["synonym"](a, b) | TERMS["hypernym"](a, b)).any(),
            "other pronoun": m.family,
            "same head": (a.head == b.head).any(),
        }
        return next(
            (name for name, applies in tests.items() if applies), "world knowledge, and the rest"
        )

    causes = {j: cause(j) for j in earlier if earlier[j]}
    for name in ("cardie-wagstaff", "hc-c", "fc-b", "fc-p", "hc-v"):
        found = METHODS[name](text, doc.mentions).clustering
        labels, missed = found.labels, Counter[str]()
        for j, m in enumerate(described):
            right = any(labels[i] == labels[j] for i in earlier[j])
            yield "type", name, m.kind, (right, j in causes, right, found.classes[labels[j]][0] < j)
            missed.update([causes[j]] if j in causes and not right else [])
        for kind, count in missed.items():
            yield "cause", name, kind, (count, 0, 0, 0)
