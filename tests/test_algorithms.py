"""The package's fast code, against the plain code that the chapters write."""

import random
from dataclasses import replace
from itertools import combinations
from math import inf

import numpy as np
import pytest
from hypothesis import given
from strategies import partitions

import corefnb as cn
from corefnb.algorithms.greedy import one_antecedent
from corefnb.document import Span
from corefnb.mention import Mention, Mentions
from corefnb.metric.distances import Distances
from corefnb.scoring import metrics
from corefnb.study.lessons import built_in

ALGORITHMS = [cn.greedy, cn.fuzzy_chains, cn.progressive, cn.hard_variant]


def random_distances(seed, pronouns=0.35, values=(-inf, inf, inf, 0, 1, 4, 4, 7, 11, 16), size=12):
    """A few values, so that ties abound, plus the position term."""
    rng = random.Random(seed)
    n = rng.randint(0, size)
    mentions = [
        Mention(
            Span(2 * i, 2 * i + 1), 2 * i, "x", ("x",), "x", i,
            "NOM" if rng.random() < pronouns else "NONE", "NONE", rng.random() < 0.2, "SING",
            rng.random() < 0.3, rng.choice(["HUMAN", "HUMAN", "OBJECT"]), "ANY", "ANY",
        )
        for i in range(n)
    ]  # fmt: skip
    upper = np.zeros((n, n))
    for i, j in zip(*np.triu_indices(n, 1), strict=True):
        upper[i, j] = rng.choice(values) + 5 * (j - i) / (n - 1)
    return Distances(Mentions(mentions), upper + upper.T, cn.ANGHELUTA, rng.choice([1, 4, 8, 20]))


@pytest.mark.parametrize("sample", ["news_merger", "dialogue_meeting"])
def test_the_matrices_are_the_papers_tables(sample):
    (dist,), (distance,) = built_in(3, "dist"), built_in(7, "distance")
    for year, metric, plain in [
        (1999, cn.CARDIE_WAGSTAFF, lambda a, b, n: dist(a, b, n, r=7)),
        (2004, cn.ANGHELUTA, distance),
    ]:
        mentions = cn.extract_mentions(cn.sample(sample), year)
        expected = np.zeros((len(mentions), len(mentions)))
        for a, b in combinations(mentions, 2):
            expected[a.index, b.index] = expected[b.index, a.index] = plain(a, b, len(mentions))
        np.testing.assert_allclose(cn.distances(mentions, metric, radius=7).matrix, expected)


@pytest.mark.parametrize(("chapter", "name"), [(4, "coreference_clustering"), (7, "hc_c")])
def test_greedy_is_figure_2(chapter, name):
    (plain,) = built_in(chapter, name)
    for seed in range(500):
        d = random_distances(seed)
        d = replace(d, matrix=d.matrix.round())  # so that some distances equal the radius
        assert cn.greedy(d).classes == plain(d.matrix, d.radius), seed


@pytest.mark.parametrize("threshold", [0.2, 0.5, 1])
def test_fc_b_is_section_3_2(threshold):
    for seed in range(200):
        d = random_distances(seed, values=(-inf, *[inf] * 9, 1, 4, 11, 16, 21))
        for plain in built_in(8, "fc_b", "single_link"):
            assert cn.fuzzy_chains(d, threshold).classes == plain(d.matrix, threshold), seed


@pytest.mark.parametrize("values", [(-inf, inf, inf, 0, 4, 4, 11, 16), (inf, *[16] * 6, 11, 21)])
@pytest.mark.parametrize(
    ("algorithm", "chapter", "name"), [(cn.progressive, 9, "fc_p"), (cn.hard_variant, 10, "hc_v")]
)
def test_threshold_free_algorithms_are_figure_1(algorithm, chapter, name, values):
    (plain,) = built_in(chapter, name)
    for seed in range(150):
        d = random_distances(seed, values=values)
        assert algorithm(d).classes == plain(d.mentions, d.matrix), seed


@given(partitions(), partitions())
def test_the_metrics_are_their_formulas(key, response):
    key, response = ([chain for chain in side if chain] for side in (key, response))
    sets = [*map(set, key)], [*map(set, response)]
    plain = built_in(5, "muc", "b_cubed", "ceaf_m", "ceaf_e", "lea", "together", "apart")
    counted = dict(zip(metrics.COUNTED, metrics.count(key, response), strict=True))
    del counted["mentions"]
    for metric, (name, counts) in zip(plain, counted.items(), strict=True):
        assert [*metric(*sets), *metric(*sets[::-1])] == pytest.approx(counts), name


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    "corner", [{"size": 0}, {"size": 1}, {"pronouns": 0}, {"pronouns": 1}, {"values": [inf]}, {}]
)
def test_always_a_partition_that_its_log_replays(algorithm, corner):
    for seed in range(20):
        found = algorithm(d := random_distances(seed, **corner))
        assert sorted(sum(found.classes, [])) == list(range(len(d.mentions)))
        assert found.after(len(found.merges)).classes == found.classes
        assert len(found.merges) == len(d.mentions) - len(found.classes)
        assert "values" not in corner or not found.merges


def test_fuzzy_memberships_choose_the_class():
    d = cn.distances(cn.extract_mentions(cn.sample("bio_engineer"), 2004), cn.ANGHELUTA)
    for found in (cn.progressive(d), cn.fuzzy_chains(d)):
        own = found.memberships[range(len(d.mentions)), found.labels]
        assert (own == found.memberships.min(1)).all()


@pytest.mark.parametrize(
    ("order", "classes"),
    [("first", [[0], [1, 2, 3]]), ("best", [[0], [1, 2, 3]]), ("best pair", [[0, 2], [1, 3]])],
)
def test_less_greedy_orders(order, classes):
    matrix = np.array([[0, inf, 1, inf], [inf, 0, 3, 2.5], [1, 3, 0, 2], [inf, 2.5, 2, 0]])
    d = Distances(Mentions([None] * 4), matrix, {}, 4)
    assert one_antecedent(d, order).classes == classes


def test_robert_smith():
    text = "Robert Smith lives with his wife. Smith loves her."
    assert (
        repr(cn.resolve(text, "hc-c", radius=20)) == "1. Robert Smith | his\n2. wife | Smith | her"
    )
    assert repr(cn.resolve(text, "fc-p")) == "1. Robert Smith | his | Smith\n2. wife | her"


def test_baselines():
    def linked(method):
        return repr(
            cn.resolve("The red car hit the wall. A car stopped.", method, scheme="ontonotes")
        )

    assert linked("singletons") == "No chains."
    assert linked("head-match") == "1. The red car | A car"
    assert linked("any-word") == linked("one-class") == "1. The red car | the wall | A car"
