"""GAP's measure: F1 over its name and pronoun pairs, by the pronoun's gender."""

from collections.abc import Iterable

import numpy as np

from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.formats.gap import ROLES
from corefnb.scoring.matching import on_key_tokens
from corefnb.scoring.metrics import MEASURES, fractions
from corefnb.scoring.pairing import paired


def is_gap(key: Document) -> bool:
    return len(key.labels) == 3 and {label.type for label in key.labels.values()} == set(ROLES)


def gap_counts(key: Iterable[Document], response: Iterable[Document]) -> dict[str, np.ndarray]:
    """A name is chosen if the pronoun's chain has a mention within it, or one that the name heads.

    A mention such as `Ada's sister` contains the name but is not headed by it.
    """
    counts = {"masculine": np.zeros(4), "feminine": np.zeros(4)}
    for gold, answer in paired(key, response):
        if not gold.tokens:
            raise CorefError("these are answers to GAP; the key is GAP's own table, with its texts")
        true = _stated(gold)
        said = _stated(answer) if is_gap(answer) and not answer.tokens else _chosen(gold, answer)
        pronoun = gold.quote(_roles(gold)["Pronoun"]).lower()
        gender = "masculine" if pronoun in ("he", "him", "his") else "feminine"
        counts[gender] += (len(said & true), len(true), len(said & true), len(said))
    return counts


def _roles(doc: Document) -> dict[str, Span]:
    return {label.type: span for span, label in doc.labels.items()}


def _stated(doc: Document) -> set[str]:
    """The names, of A and B, that a row of GAP marks as the pronoun's."""
    roles = _roles(doc)
    chain = next(chain for chain in doc.chains if roles["Pronoun"] in chain)
    return {name for name in "AB" if roles[name] in chain}


def _chosen(gold: Document, answer: Document) -> set[str]:
    roles, move = _roles(gold), on_key_tokens(gold, answer)
    chains = ([move(span) for span in chain] for chain in answer.chains)
    chain = next((chain for chain in chains if roles["Pronoun"] in chain), [])
    return {name for name in "AB" if any(_names(gold, span, roles[name]) for span in chain)}


def _names(doc: Document, span: Span, name: Span) -> bool:
    if name.covers(span):
        return True
    if not span.covers(name):
        return False
    before, after = doc.tokens[int(span.start) : name.start], doc.tokens[name.end : int(span.end)]
    inside = not {"of", "by", "with", "for", "to", "and", "in", "from", "who"}.isdisjoint(before)
    possessive = after[:1] and after[0] in ("'s", "’s", "'")
    return not inside and not (after[1:] if possessive else after and after[0] == "and")


def gap_scores(counts: dict[str, np.ndarray]) -> dict[str, dict[str, float] | float]:
    every = {"overall": counts["masculine"] + counts["feminine"], **counts}
    scores = {
        name: dict(zip(MEASURES, fractions(c).tolist(), strict=True)) for name, c in every.items()
    }
    masculine, feminine = scores["masculine"]["f1"], scores["feminine"]["f1"]
    return {**scores, "ratio": feminine / masculine if masculine else 0.0}
