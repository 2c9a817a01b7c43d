"""The bake-off: FC-B with one more term, designed by the student."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from math import inf, isnan
from typing import Any

from corefnb.algorithms.fuzzy_chains import fuzzy_chains
from corefnb.course.tasks import EDITION
from corefnb.course.trial import Trial
from corefnb.document import Document, Span
from corefnb.features import angheluta
from corefnb.features.tagged import Tagged
from corefnb.mention import Mention
from corefnb.metric.distances import ANGHELUTA, distances
from corefnb.scoring.report import score
from corefnb.study.corpora import load

StudentTerm = Callable[[Mention, Mention], float]
Answer = list[list[list[Span]]]  # each document's chains

POINTS, NEEDED = 3, 1.0  # for beating every rival by this many points of B-cubed
RIVALS: list[StudentTerm] = [
    lambda a, b: 0,
    lambda a, b: -inf if a.head == b.head else 0,
    lambda a, b: -inf if a.head == b.head else inf,
]
_ALLOWED = ("corefnb.mention", "corefnb.document", "corefnb.features")  # for a term to call


def held_back(corpus: str | None = None) -> list[Document]:
    """The instructor's documents, or else the half of the samples not used for practice."""
    return load(corpus) if corpus else load("samples")[1::2]


def answer(term: StudentTerm, docs: list[Document]) -> Answer:
    found = []
    for doc in docs:
        d = distances(angheluta.describe(Tagged(doc), doc.mentions), ANGHELUTA)
        for (i, a), (j, b) in combinations(enumerate(d.mentions), 2):
            if (added := term(a, b)) is None or isnan(added):
                raise ValueError(f"it gave {added}, not a number, for {a.text!r} and {b.text!r}")
            parts = (float(d.matrix[i, j]), float(added))
            d.matrix[i, j] = d.matrix[j, i] = inf if inf in parts else sum(parts)
        found.append(fuzzy_chains(d, scale="weights").spans())
    return found


def f1(docs: list[Document], found: Answer) -> float:
    chains = (tuple(tuple(Span(*span) for span in chain) for chain in one) for one in found)
    response = [replace(doc, chains=c) for doc, c in zip(docs, chains, strict=True)]
    return 100 * score(docs, response, average="document")["bcub"]["f1"]


def bar(docs: list[Document], edition: int = EDITION) -> float:
    """The score that earns the points. The first handouts promised them for beating no term."""
    rivals = RIVALS if edition > 1 else RIVALS[:1]
    return max(f1(docs, answer(rival, docs)) for rival in rivals) + NEEDED


def entry(term: StudentTerm, corpus: str | None) -> dict[str, Any]:
    """What the marker asks of a student's kernel."""
    docs = held_back(corpus)
    return Trial(term, _ALLOWED).report(lambda trial: answer(trial, docs))


def practise(term: StudentTerm) -> None:
    """Print the term's score on the practice half of the samples, and the score to reach."""
    docs, trial = load("samples")[::2], Trial(term, _ALLOWED)
    report = trial.report(lambda trial: answer(trial, docs))
    if report["problem"]:
        print(f"{trial.printed()}… my_term: {report['problem']}")
    elif trial.borrowed:
        print(f"✗ my_term calls {trial.borrowed}. To earn the points, write it yourself.")
    else:
        yours, needed = f1(docs, report["answers"]), bar(docs)
        print(
            f"{'✓' if yours >= needed else '✗'} B-cubed F1: {yours:.1f} with your term, "
            f"{f1(docs, answer(RIVALS[0], docs)):.1f} without. The bar here is {needed:.1f}."
        )
