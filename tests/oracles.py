"""The papers' tables and pseudo-code, transcribed literally: one pair at a time, nothing cached."""

from collections import Counter
from itertools import combinations
from math import inf


def distance(a, b, n, year, r):
    """Table 2 of 1999, or Table 1 of 2004, for an earlier mention a and a later b."""
    pronouns = [m.pronoun != "NONE" for m in (a, b)]

    def clash(x, y):
        return x != y and "ANY" not in (x, y)

    if (
        clash(a.number, b.number)
        or (a.proper_name and b.proper_name and not set(a.words) & set(b.words))
        or clash(a.semantic_class, b.semantic_class)
        or (clash(a.gender, b.gender) and {a.gender, b.gender} - {"MASC", "FEM"} != {"EITHER"})
        or (year == 1999 and clash(a.animacy, b.animacy))
        or (year == 2004 and (a.difficult or b.difficult))
    ):
        return inf
    if not any(pronouns) and f" {' '.join(b.words)} " in f" {' '.join(a.words)} ":
        return -inf
    if b.appositive and a.span.end + 1 == b.span.start:
        return -inf
    total, longer = 0, max(len(a.words), len(b.words))
    if year == 2004 or not any(pronouns):
        total += 10 * ((longer - (Counter(a.words) & Counter(b.words)).total()) / longer)
        total += a.head != b.head
    total += 5 * ((b.position - a.position) / (n - 1))
    total += r * (pronouns == [True, False]) if year == 1999 else 5 * (sum(pronouns) == 1)
    return total + (r if year == 1999 else 5) * (b.article == "INDEF" and not b.appositive)


def all_nps_compatible(dist, c_i, c_j):
    return all(dist[a][b] != inf for a in c_i for b in c_j)


def as_classes(classes):
    return sorted(map(sorted, {frozenset(c) for c in classes}))


def figure_2(dist, r):
    c = [{i} for i in range(len(dist))]
    for j in reversed(range(len(dist))):
        for i in reversed(range(j)):
            if dist[i][j] < r and all_nps_compatible(dist, c[i], c[j]):
                merged = c[i] | c[j]
                for k in merged:
                    c[k] = merged
    return as_classes(c)


def fc_b(dist, threshold):
    """Section 3.2: fuzzy sets, merged while they intersect, then defuzzified."""
    n = len(dist)
    top = max([d for row in dist for d in row if 0 < d < inf], default=1)
    chains = [({i}, [1 if d == inf else max(d, 0) / top for d in dist[i]]) for i in range(n)]
    while pair := next(
        (
            (x, y)
            for x, y in combinations(chains, 2)
            if any(p < threshold and q < threshold for p, q in zip(x[1], y[1], strict=True))
        ),
        None,
    ):
        x, y = pair
        chains = [c for c in chains if c not in pair] + [(x[0] | y[0], [*map(min, x[1], y[1])])]
    homes = [min(range(len(chains)), key=lambda k: chains[k][1][m]) for m in range(n)]
    return as_classes({m for m in range(n) if homes[m] == home} for home in homes)


def figure_1(mentions, dist, hard):
    """FC-P; or, if `hard`, HC-V, which differs only in how two clusters are compared."""
    n = len(mentions)
    s2 = [i for i in range(n) if mentions[i].pronoun != "NONE"]
    clusters = [[i] for i in range(n) if i not in s2]

    def central(c):
        return min([i for i in c if mentions[i].proper_name] or c)

    def merge(x, y):
        clusters[:] = sorted([c for c in clusters if c not in (x, y)] + [sorted(x + y)])

    def dist1(p, c):
        k = central(c)
        if k > p:
            return inf
        others = dist[k][p] - 5 * (p - k) / (n - 1)
        return round(max(others + 5 * min(abs(p - t) for t in c) / (n - 1), 0), 10)

    def fuzziness(p, c):
        total = sum(dist1(p, k) for k in clusters if dist1(p, k) < inf)
        return dist1(p, c) / (total or 1)

    def similar(x, y):
        both = [p for p in s2 if fuzziness(p, x) < inf and fuzziness(p, y) < inf]
        return sum(abs(fuzziness(p, x) - fuzziness(p, y)) for p in both) if both else inf

    def average(x, y):
        if not all(mentions[c[0]].semantic_class == "HUMAN" for c in (x, y)):
            return inf
        return sum(max(dist[a][b], 0) for a in x for b in y) / (len(x) * len(y))

    for i, j in combinations([c[0] for c in clusters], 2):
        beside = mentions[j].appositive and mentions[i].span.end + 1 == mentions[j].span.start
        if beside and dist[i][j] == -inf:
            merge(*(next(c for c in clusters if k in c) for k in (i, j)))
    while True:
        pairs = list(combinations(clusters, 2))
        forced = [(x, y) for x, y in pairs if dist[central(x)][central(y)] <= 0]
        scored = [
            (round((average if hard else similar)(x, y), 10), x, y)
            for x, y in pairs
            if all_nps_compatible(dist, x, y)
        ]
        if not forced and min(scored, default=[inf])[0] == inf:
            break
        merge(*(forced[0] if forced else min(scored)[1:]))
    classes = [list(c) for c in clusters]
    for p in s2:
        best, k = min(((fuzziness(p, c), k) for k, c in enumerate(clusters)), default=(inf, 0))
        classes[k].append(p) if best < inf else classes.append([p])
    return as_classes(classes)
