"""The bake-off: FC-B with one more term, designed by the student."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from math import inf

from corefnb.algorithms.fuzzy_chains import fuzzy_chains
from corefnb.document import Document, Span
from corefnb.features import angheluta
from corefnb.features.tagged import Tagged
from corefnb.mention import Mention
from corefnb.metric.distances import ANGHELUTA, distances
from corefnb.scoring.report import score
from corefnb.study.corpora import load

POINTS, NEEDED = 3, 1.0  # for gaining this many points of B-cubed on the held-back documents
StudentTerm = Callable[[Mention, Mention], float]
Answer = list[list[list[Span]]]  # each document's chains


def held_back(corpus: str | None = None) -> list[Document]:
    """The instructor's documents, or else the half of the samples not used for practice."""
    return load(corpus) if corpus else load("samples")[1::2]


def answer(term: StudentTerm, docs: list[Document]) -> Answer:
    found = []
    for doc in docs:
        d = distances(angheluta.describe(Tagged(doc), doc.mentions), ANGHELUTA)
        for (i, a), (j, b) in combinations(enumerate(d.mentions), 2):
            parts = (float(d.matrix[i, j]), float(term(a, b)))
            d.matrix[i, j] = d.matrix[j, i] = inf if inf in parts else sum(parts)
        found.append(fuzzy_chains(d, scale="weights").spans())
    return found


def f1(docs: list[Document], found: Answer) -> float:
    chains = (tuple(tuple(Span(*span) for span in chain) for chain in one) for one in found)
    response = [replace(doc, chains=c) for doc, c in zip(docs, chains, strict=True)]
    return 100 * score(docs, response, average="document")["bcub"]["f1"]


def baseline(docs: list[Document]) -> float:
    return f1(docs, answer(lambda a, b: 0, docs))


def practise(term: StudentTerm) -> None:
    """Print the score on the practice half of the samples, with and without the term."""
    docs = load("samples")[::2]
    try:
        yours = f1(docs, answer(term, docs))
        print(f"B-cubed F1: {yours:.1f} with your term, {baseline(docs):.1f} without.")
    except NotImplementedError:
        print("… my_term is not written yet.")
