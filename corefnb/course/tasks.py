"""What each assignment asks for. Expected answers come from the package's own code."""

from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from typing import Any, NamedTuple

import numpy as np

from corefnb.algorithms.fuzzy_chains import fuzzy_chains
from corefnb.algorithms.greedy import greedy
from corefnb.features import cardie
from corefnb.mention import from_phrases
from corefnb.metric import terms
from corefnb.metric.distances import Distances, Term, distances
from corefnb.scoring import metrics
from corefnb.scoring.report import fractions

Example = tuple[list[Any], Any]  # arguments, and the right answer


class Task(NamedTuple):
    points: int
    example: Callable[[Random], Example]
    hint: str
    unordered: bool = False  # the answer is a partition


def _phrase(rng: Random) -> list[str]:
    opening = rng.choice(["", "", "the", "The", "a", "A", "An"]).split()
    return opening + rng.choices(
        "new annual theatre Prime Corp. John Q. Simon".split(), k=rng.randint(1, 3)
    )


def _article(rng: Random) -> Example:
    words = _phrase(rng)
    return [words], cardie.article([word.lower() for word in words])


def _number(rng: Random) -> Example:
    pairs = "shares:PART boss:HUMAN pay:PAYMENT 1986:NUMBER million:MONEY %:PERCENT children:HUMAN"
    head, kind = rng.choice(pairs.split()).split(":")
    return [head, kind], cardie.number(head, kind)


def _name(rng: Random) -> Example:
    words = _phrase(rng)
    return [words], cardie.is_proper_name(words)


def _appositive(rng: Random) -> Example:
    words, follows = _phrase(rng), rng.random() < 0.7
    before, after = rng.choice([",", ",", "of"]), rng.choice([",", ",", ".", "said"])
    has_article = cardie.article([word.lower() for word in words]) != "NONE"
    return [follows, before, words, after], follows and before == after == "," and has_article


def _words(rng: Random) -> Example:
    a, b = (rng.choices("the The very old chairman".split(), k=rng.randint(1, 4)) for _ in "ab")
    d = distances(from_phrases([" ".join(a), " ".join(b)]), {"words": Term(1, terms.words)})
    return [a, b], d.matrix[0, 1]


def _constant(value: float, a: object, b: object) -> float:
    return value


def _total(rng: Random) -> Example:
    weights = rng.sample([10, 1, 5, inf, -inf], rng.randint(2, 4))
    values = [rng.choice([0, 1] if abs(weight) == inf else [0, 0.5, 1]) for weight in weights]
    metric = {str(w): Term(w, partial(_constant, v)) for w, v in zip(weights, values, strict=True)}
    return [weights, values], distances(from_phrases("ab"), metric).matrix[0, 1]


def _matrix(rng: Random, values: list[float]) -> Distances:
    n = rng.randint(2, 5)
    upper = np.triu([rng.choices(values, k=n) for _ in range(n)], 1).astype(float)
    return Distances(from_phrases("abcde"[:n]), upper + upper.T, {"all": Term(1, terms.words)}, 4)


def _compatible(rng: Random) -> Example:
    matrix = _matrix(rng, [1, 9, 9, -inf, inf]).matrix
    order, cut = rng.sample(range(len(matrix)), len(matrix)), rng.randrange(1, len(matrix))
    return [matrix.tolist(), order[:cut], order[cut:]], bool(
        matrix[np.ix_(order[:cut], order[cut:])].max() < inf
    )


def _cluster(rng: Random) -> Example:
    d = _matrix(rng, [1, 3, 4, 9, -inf, inf, inf])
    return [d.matrix.tolist(), 4], greedy(d).classes


def _chains(rng: Random) -> Example:
    d = _matrix(rng, [0.1, 0.2, 0.6, 1, 1])
    return [d.matrix.tolist(), 0.2], fuzzy_chains(d, 0.2, "weights").classes


def _partition(rng: Random) -> list[list[str]]:
    chains: list[list[str]] = [[], [], []]
    for mention in sorted(rng.sample("abcdef", rng.randint(4, 6))):
        rng.choice(chains).append(mention)
    return [chain for chain in chains if chain]


def _recall(metric: Callable[[metrics.Overlap], metrics.Tally]) -> Callable[[Random], Example]:
    def example(rng: Random) -> Example:
        key, response = _partition(rng), _partition(rng)
        return [key, response], fractions(np.array(metric(metrics.Overlap(key, response)), float))[
            0
        ]

    return example


def _fuzziness(rng: Random) -> Example:
    row = rng.choices([16, 17, 20, inf], k=rng.randint(1, 4))
    return [row], [value / (sum(v for v in row if v < inf) or 1) for value in row]


def _similar(rng: Random) -> Example:
    x, y = (rng.choices([0.1, 0.25, 0.5, inf], k=3) for _ in "xy")
    apart = [abs(p - q) for p, q in zip(x, y, strict=True) if max(p, q) < inf]
    return [x, y], sum(apart) if apart else inf


ASSIGNMENTS = {
    "1_features": {
        "article": Task(2, _article, "Only the first word counts, whole, in upper or lower case."),
        "number": Task(2, _number, "Follow the paper even where it is wrong, and remember sums."),
        "is_proper_name": Task(
            3, _name, "The capitals must be adjacent, and an article is not one."
        ),
        "is_appositive": Task(3, _appositive, "All four conditions must hold, and only commas do."),
    },
    "2_distance": {
        "words_term": Task(
            2, _words, "Ignore case, count repeats, and divide by the longer phrase."
        ),
        "total_distance": Task(2, _total, "Skip terms whose value is 0, and let inf beat -inf."),
        "compatible": Task(
            2, _compatible, "Check every pair across the classes. -inf is no obstacle."
        ),
        "cluster": Task(
            4, _cluster, "Both loops run backwards, and the test is strictly d < r.", True
        ),
    },
    "3_scorers": {
        "muc_recall": Task(
            3, _recall(metrics.muc), "A mention that the response lacks is a piece of its own."
        ),
        "bcubed_recall": Task(
            3, _recall(metrics.bcub), "Average over the key's mentions; a missing one scores 0."
        ),
        "ceaf_recall": Task(
            4, _recall(metrics.ceafm), "Each chain has at most one partner. Try every pairing."
        ),
    },
    "4_fuzzy": {
        "fuzziness": Task(2, _fuzziness, "Leave inf out of the total, but keep it in the answer."),
        "similar": Task(2, _similar, "Use absolute differences, over pronouns finite in both."),
        "chains": Task(3, _chains, "Links are transitive, strict, and never vetoed.", True),
    },
}
TASKS = {name: task for tasks in ASSIGNMENTS.values() for name, task in tasks.items()}
