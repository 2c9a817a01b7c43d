"""A random example of each task, with its answer: the package's own, wherever it has one.

There are far too many to learn by heart, and the cases that tell a right function from a nearly
right one are common. What a task accepts must go on suiting the handouts already given out.
"""

import re
from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from string import ascii_letters
from typing import Any

import numpy as np

from corefnb.algorithms.fuzzy_chains import fuzzy_chains
from corefnb.algorithms.greedy import greedy, one_antecedent
from corefnb.features import cardie
from corefnb.mention import from_phrases
from corefnb.metric import terms
from corefnb.metric.distances import Distances, Term, distances
from corefnb.scoring import metrics

Example = tuple[list[Any], Any]  # arguments, and the right answer

# Assignment 1


def _invented(rng: Random) -> str:
    return "".join(rng.choice(letters) for letters in ("bdfgklmprsv", "aeiou", "lmnrs", "dkot"))


def _phrase(rng: Random) -> list[str]:
    """An article comes only first, where `starts with` and the papers' `contains` agree."""
    opening = rng.choice(["", "", "", "the", "The", "a", "A", "an", "An", "An"]).split()
    words = "new annual another theatre these 1986 Prime Corp. John Q. Simon Theo Anna".split()
    words += [_invented(rng), _invented(rng), _invented(rng).title(), _invented(rng).title()]
    return opening + rng.choices(words, k=rng.choice([1, 1, 2, 2, 3, 4]))


def _article_of(words: list[str]) -> str:
    return cardie.article([word.lower() for word in words])


def article(rng: Random) -> Example:
    words = _phrase(rng)
    return [words], _article_of(words)


def number(rng: Random) -> Example:
    heads = {
        "HUMAN": "boss children sister lawyers hostess",
        "PAYMENT": "pay salary wages bonus",
        "NUMBER": "1986 six dozen",
        "MONEY": "million cent",
        "PERCENT": "% percent",
        "OBJECT": " ".join(_invented(rng) + ending for ending in ("", "", "s", "es")),
    }
    kind = rng.choice([*heads, "HUMAN", "OBJECT", "OBJECT"])
    head = rng.choice(heads[kind].split())
    return [head, kind], cardie.number(head, kind)


def is_proper_name(rng: Random) -> Example:
    words = _phrase(rng)
    return [words], cardie.is_proper_name(words)


def is_appositive(rng: Random) -> Example:
    """Mostly a true case, or one that fails just one of the four conditions."""
    words, spoilt = _phrase(rng), rng.choice(["", "", "follows", "before", "after"])
    before = rng.choice(["of", ";", "."]) if spoilt == "before" else ","
    after = rng.choice([".", ";", "said"]) if spoilt == "after" else ","
    return [spoilt != "follows", before, words, after], not spoilt and _article_of(words) != "NONE"


def noun_phrases(rng: Random) -> Example:
    letters = {"DT": "d", "JJ": "j", "NN": "n", "NNS": "n", "NNP": "n", "PRP": "p", "VBD": "v"}
    tags = rng.choices(list(letters), [3, 4, 2, 1, 1, 1, 2], k=rng.randint(1, 9))
    found = re.finditer("p|d?j*n+", "".join(letters[tag] for tag in tags))
    return [tags], [list(match.span()) for match in found]


def is_acronym(rng: Random) -> Example:
    words = [_invented(rng).title() for _ in range(rng.randint(1, 4))]
    initials = "".join(word[0] for word in words)
    words.insert(rng.randrange(len(words)), rng.choice(["", "of", "and", "for"]))
    words = [rng.choice(["", "", "the", "The"]), *words, rng.choice(["", "", "Corp.", "Inc."])]
    nearly = [initials[::-1], initials[:-1] or "X", initials + "C", initials.lower()]
    letters = rng.choice([initials] * 5 + nearly)
    short = ".".join(letters) + "." if rng.random() < 0.3 else letters
    return [short, [*filter(None, words)]], letters == initials and len(initials) > 1


# Assignment 2


def words_term(rng: Random) -> Example:
    words = ["the", "The", "very", "old", "chairman", _invented(rng)]
    a, b = (rng.choices(words, k=rng.randint(1, 5)) for _ in "ab")
    d = distances(from_phrases([" ".join(a), " ".join(b)]), {"words": Term(1, terms.words)})
    return [a, b], float(d.matrix[0, 1])


def _constant(value: float, a: object, b: object) -> float:
    return value


def total_distance(rng: Random) -> Example:
    weights = rng.sample([*rng.sample(range(1, 21), 3), inf, -inf], rng.randint(2, 5))
    values = [rng.choice([0, 1] if abs(w) == inf else [0, 0.25, 0.5, 1]) for w in weights]
    metric = {str(w): Term(w, partial(_constant, v)) for w, v in zip(weights, values, strict=True)}
    return [weights, values], float(distances(from_phrases("ab"), metric).matrix[0, 1])


def _matrix(rng: Random, values: list[float], radius: float = 4) -> Distances:
    n = rng.choice([2, 3, 4, 4, 5, 5, 6, 6])
    upper = np.triu([rng.choices(values, k=n) for _ in range(n)], 1).astype(float)
    matrix = upper + upper.T
    return Distances(from_phrases("abcdef"[:n]), matrix, {"all": Term(1, terms.words)}, radius)


def compatible(rng: Random) -> Example:
    matrix = _matrix(rng, [1, 9, rng.randint(20, 2000), -inf, inf]).matrix
    order, cut = rng.sample(range(len(matrix)), len(matrix)), rng.randrange(1, len(matrix))
    first, second = order[:cut], order[cut:]
    return [matrix.tolist(), first, second], bool(matrix[np.ix_(first, second)].max() < inf)


def _within_radius(algorithm: Callable[[Distances], Any], rng: Random) -> Example:
    r = rng.randint(3, 12)
    d = _matrix(rng, [r - 2, r - 2, r - 1, r - 1, r, r + 3, -inf, inf, inf], r)
    return [d.matrix.tolist(), r], algorithm(d).classes


cluster = partial(_within_radius, greedy)
nearest_only = partial(_within_radius, partial(one_antecedent, order="first"))
best_pairs_first = partial(_within_radius, partial(one_antecedent, order="best pair"))

# Assignment 3


def _key_and_response(rng: Random) -> list[list[list[str]]]:
    """From a table of overlaps. Its last row and column hold what only one side has."""
    rows, columns = rng.choices([1, 2, 2, 3, 3], k=2)
    key, response = ([list[str]() for _ in range(n + 1)] for n in (rows, columns))
    cells = [(0, 0), (0, rng.randint(0, columns))]  # so that MUC has a link to find
    for k, r in np.ndindex(rows + 1, columns + 1):
        cells += [(k, r)] * rng.choice([0, 0, 1] if k == rows or r == columns else [0, 0, 1, 2, 3])
    if min(rows, columns) > 1 and rng.random() < 0.2:  # CEAF must pass over the fullest cell
        cells = [(0, 0)] * 3 + [(0, 1), (1, 0)] * 2
    for mention, (k, r) in zip(ascii_letters, rng.sample(cells, len(cells)), strict=False):
        key[k].append(mention)
        response[r].append(mention)
    return [sorted(filter(None, side[:-1])) for side in (key, response)]


def _recall(metric: Callable[[metrics.Overlap], metrics.Tally], rng: Random) -> Example:
    key, response = _key_and_response(rng)
    tally = metric(metrics.Overlap(key, response))
    return [key, response], float(tally.recall_num / tally.recall_den)


muc_recall = partial(_recall, metrics.muc)
bcubed_recall = partial(_recall, metrics.bcub)
ceaf_recall = partial(_recall, metrics.ceafm)


def pronoun_accuracy(rng: Random) -> Example:
    key, response = _key_and_response(rng)
    entity = {mention: n for n, chain in enumerate(key) for mention in chain}
    pronouns = sorted(rng.sample(list(entity), rng.randint(1, (len(entity) + 1) // 2)))
    right = 0
    for chain in response:
        for main in [m for m in chain if m not in pronouns][:1]:
            right += sum(entity[m] == entity.get(main) for m in chain if m in pronouns)
    return [key, response, pronouns], right / len(pronouns)


def min_span_precision(rng: Random) -> Example:
    key: list[list[int]] = []
    response, found, start = set(), 0, rng.randint(1, 9)
    for _ in range(rng.randint(1, 3)):
        end = start + rng.randint(1, 4)
        head = rng.randrange(start, end)
        near = [(a, b) for a in range(start - 1, end) for b in range(max(a, start) + 1, end + 2)]
        offered = rng.choices(near, k=rng.randint(0 if key else 1, 3))
        found += any(start <= a <= head < b <= end for a, b in offered)
        key.append([start, end, head])
        response |= set(offered)
        start = end + 2
    return [key, [list(span) for span in sorted(response)]], found / len(response)


# Assignment 4


def fuzziness(rng: Random) -> Example:
    row = [rng.choice([rng.randint(1, 30)] * 2 + [inf]) for _ in range(rng.randint(1, 4))]
    return [row], [value / (sum(v for v in row if v < inf) or 1) for value in row]


def similar(rng: Random) -> Example:
    n = rng.randint(1, 4)
    x, y = (rng.choices([0.25, rng.randint(1, 99) / 100, 0.5, inf], k=n) for _ in "xy")
    apart = [abs(p - q) for p, q in zip(x, y, strict=True) if max(p, q) < inf]
    return [x, y], sum(apart) if apart else inf


def chains(rng: Random) -> Example:
    threshold = rng.randint(2, 8) / 10
    d = _matrix(rng, [round(threshold - 0.1, 1), threshold, 0.9, 1])
    return [d.matrix.tolist(), threshold], fuzzy_chains(d, threshold, "weights").classes


def _joined_at(rng: Random, method: str) -> tuple[np.ndarray, np.ndarray]:
    """Distances with no ties, and the level at which SciPy puts each pair in one cluster."""
    from scipy.cluster.hierarchy import cophenet, linkage
    from scipy.spatial.distance import squareform

    n = rng.randint(3, 6)
    pairs = np.array(rng.sample(range(1, 100), n * (n - 1) // 2)) / 100
    return squareform(pairs), squareform(cophenet(linkage(pairs, method)))


def joining_level(rng: Random) -> Example:
    matrix, level = _joined_at(rng, "single")
    i, j = rng.sample(range(len(matrix)), 2)
    return [matrix.tolist(), i, j], float(level[i, j])


def complete_link(rng: Random) -> Example:
    matrix, level = _joined_at(rng, "complete")
    threshold = rng.choice(level[level > 0].tolist() + matrix[matrix > 0].tolist())
    clusters = {tuple(np.flatnonzero(row < threshold).tolist()) for row in level}
    return [matrix.tolist(), threshold], sorted(map(list, clusters))
