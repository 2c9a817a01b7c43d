"""GAP's measure: F1 over its name and pronoun pairs, by the pronoun's gender."""

from collections.abc import Iterable

import numpy as np

from corefnb.document import Document, Span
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
        roles = {label.type: span for span, label in gold.labels.items()}
        pronoun, move = roles.pop("Pronoun"), on_key_tokens(gold, answer)
        chains = ([move(span) for span in chain] for chain in answer.chains)
        chosen = next((chain for chain in chains if pronoun in chain), [])
        right = next(chain for chain in gold.chains if pronoun in chain)
        gender = "masculine" if gold.quote(pronoun).lower() in ("he", "him", "his") else "feminine"
        for name in roles.values():
            said, true = any(_names(gold, span, name) for span in chosen), name in right
            counts[gender] += (said and true, true, said and true, said)
    return counts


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
