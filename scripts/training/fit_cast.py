"""Fit the few numbers behind names and speakers, and write `resources/cast.json`.

    cd scripts && python -m training.fit_cast [NOVEL ...]

How alike one person's names are in use is fitted to PDNC's development novels.
The cues and turn-taking are fitted to some of those, and to the training
documents of LitBank and OntoGUM that have dialogue. How far to trust each rule is then counted on
those novels, the two corpora's development documents, and OntoGUM's training transcripts.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from corefnb import resources
from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.resolver import hints
from corefnb.resolver.cast import Casting, attribution, link, reliability, usage
from corefnb.resolver.cast.characters import Character, counts, differ
from corefnb.resolver.cast.conversation import MOVES, PARTS, Exchange, beliefs, scores
from corefnb.resolver.cast.cues import CUES, GAPS
from corefnb.resolver.cast.utterances import Dialogue
from corefnb.resolver.linking import candidates
from corefnb.resolver.mention import RichMention
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.pipeline import by_encoder
from corefnb.scoring.matching import chain_numbers
from corefnb.study import cast, corpora
from training.tuning import Remembered

NOVELS = (
    "DaisyMiller Emma HowardsEnd MansfieldPark SenseAndSensibility TheGambler TheInvisibleMan "
    "ThePictureOfDorianGray TheSunAlsoRises"
).split()
Parties = list[tuple[list[Any], list[Any]]]  # for each utterance, who may speak and who may hear
ASSUMED = (True, True, True, True, False)
EPOCHS, BATCH, RATE, DECAY = 5, 50, 0.08, 0.002


class Measured(NamedTuple):
    text: Tagged
    d: SparseDistances
    key: cast.Key | None = None


def measured(doc: Document, key: cast.Key | None = None) -> Measured:
    text = Tagged(doc)
    phrases, measure, _ = by_encoder(text, None, "ontonotes")
    d = measure(hints.describe(text, phrases, False))
    return Measured(text, Remembered(d.mentions, d.weigh, d.calibration), key)


def _speeches(novel: Measured, key: cast.Key, casting: Casting) -> list[cast.Speech | None]:
    """The key's account of each utterance."""
    at = np.full(len(novel.text.doc.text), -1)
    for n, speech in enumerate(key.speeches):
        at[speech.start : speech.end] = n
    found = (at[novel.text.doc.offsets[u.start + 1][0]] for u in casting.dialogue.utterances)
    return [key.speeches[n] if n >= 0 else None for n in found]


def _named(novel: Measured, key: cast.Key, kinds: Sequence[str]) -> dict[int, str]:
    """The character of each mention that the key's words show, and of the narrator's *I*."""
    words = {word.at: word.character for word in key.words if word.kind in kinds}
    ends = ((m, novel.text.doc.offsets[m.head_index][1] - 1) for m in novel.d.mentions)
    named = {m.index: words[end] for m, end in ends if end in words}
    if narrator := key.aliases.get("_narr"):
        named |= {m.index: narrator for m in novel.d.mentions if m.family == "i" and not m.quoted}
    return named


def _in_novel(novel: Measured, key: cast.Key, casting: Casting) -> tuple[dict[int, Any], Parties]:
    """Only names tell which character a class is."""
    speeches = _speeches(novel, key, casting)
    parties = [([s.speaker], s.addressees) if s else ([], []) for s in speeches]
    return _named(novel, key, ["names"]), parties


def _in_corpus(one: Measured, casting: Casting) -> tuple[dict[int, Any], Parties]:
    """The speaker is the chain of the tag or of *I*, and the addressee that of *you*."""
    truth = _truth(one)

    def chain(mentions: list[RichMention]) -> list[Any]:
        return [truth[m.index] for m in mentions if m.index in truth][:1]

    return truth, [
        (
            chain([m for m in u.said if m.family == "i"] + [u.tag] * bool(u.tag and u.is_reported)),
            chain([m for m in u.said if m.family == "you"]),
        )
        for u in casting.dialogue.utterances
    ]


def examples(one: Measured) -> Iterator[tuple[Exchange, np.ndarray]]:
    """Runs of utterances, each with the states that the key allows.

    Where the right person is not among the candidates, any whom the key leaves unnamed will do.
    """
    casting = Casting(one.text, one.d)
    if not casting.dialogue.utterances:
        return
    draft, exchange = casting.draft()
    truth, parties = _in_novel(one, one.key, casting) if one.key else _in_corpus(one, casting)
    votes: dict[int, Counter[Any]] = defaultdict(Counter)
    for i, entity in truth.items():
        votes[draft.label[i]][entity] += 1
    allowed = np.ones((*exchange.who.shape, 2), bool)
    for t, both in enumerate(parties):
        people = [max(votes[c], key=votes[c].__getitem__, default=None) for c in exchange.who[t]]
        for part, right in enumerate(both):
            found = [person in right for person in people]
            if right:
                allowed[t, :, part] = found if any(found) else [p is None for p in people]
    states = allowed[:, :, None, 0] & allowed[:, None, :, 1]
    states |= (
        scores(exchange, np.zeros((len(CUES), 2))).max((1, 2), where=states, initial=-1)[
            :, None, None
        ]
        < 0
    )
    for start in range(0, len(states), BATCH):
        yield exchange.part(start, start + BATCH), states[start : start + BATCH]


def fit_speakers(batches: list[tuple[Exchange, np.ndarray]]) -> dict[str, Any]:
    """Adam, on the likelihood of the allowed states, with a pull towards 0."""
    weights = [np.zeros((len(CUES), len(PARTS))), np.zeros((len(GAPS), len(MOVES)))]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    rng = np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(EPOCHS)])
    for step, n in enumerate(order):
        exchange, allowed = batches[n]
        scored = scores(exchange, weights[0])
        free, held = (
            beliefs(exchange, s, weights[1], True) for s in (scored, scored - 40 * ~allowed)
        )
        states = held.states - free.states
        parts = np.stack([states.sum(2), states.sum(1)], -1)
        gradients = (
            np.einsum("tkc,tkp->cp", exchange.cues, parts),
            exchange.gaps.T @ (held.moves - free.moves),
        )
        for w, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
            gradient = gradient - DECAY * w
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient**2 - square)
            w += RATE * (1 - step / len(order)) * mean / (np.sqrt(square) + 1e-3)
    cues, moves = (w.round(2).tolist() for w in weights)
    return {
        "cues": {c: dict(zip(PARTS, row, strict=True)) for c, row in zip(CUES, cues, strict=True)},
        "turn-taking": {
            g: dict(zip(MOVES, row, strict=True)) for g, row in zip(GAPS, moves, strict=True)
        },
    }


def name_pairs(novel: Measured, key: cast.Key) -> Iterator[tuple[dict[str, float], bool]]:
    """Frequent names that meet and share no word: their counts, and if they are one person's."""
    named, mentions = _named(novel, key, ["names"]), list(novel.d.mentions)
    forms = usage.forms(Dialogue(novel.text, mentions), candidates(novel.d).antecedents)
    frequent = (form for form in forms if form.name.words and len(form.mentions) > 5)
    votes = {form: Counter(named.get(m.index) for m in form.mentions) for form in frequent}
    whose = {form: who for form, n in votes.items() if (who := max(n, key=n.__getitem__))}
    for one, other in combinations(whose, 2):
        both = Character([one]), Character([other])
        met = one.meetings[other] or other.meetings[one]
        if met and set(one.name.words).isdisjoint(other.name.words) and not differ(*both):
            yield counts(*both), whose[one] == whose[other]


def logistic(pairs: list[tuple[dict[str, float], bool]]) -> dict[str, float]:
    """A logistic regression. The last feature is the constant."""
    signed = np.array([[x if same else -x for x in found.values()] for found, same in pairs])
    best = minimize(
        lambda w: np.logaddexp(0, -signed @ w).sum() + 0.1 * w[:-1] @ w[:-1], 0 * signed[0]
    )
    return dict(zip(pairs[0][0], best.x.round(2).tolist(), strict=True))


def _truth(one: Measured) -> dict[int, Any]:
    """Each mention's entity, where the key says."""
    if one.key is None:
        chains = chain_numbers(one.text.doc, [m.span for m in one.d.mentions], "head")
        return {i: chain for i, chain in enumerate(chains) if chain is not None}
    casting = Casting(one.text, one.d)
    pairs = zip(casting.dialogue.utterances, _speeches(one, one.key, casting), strict=True)
    tags = {u.tag.index: speech.speaker for u, speech in pairs if u.tag and speech}
    return tags | _named(one, one.key, cast.KINDS)


def fit_reasons(texts: Sequence[Measured]) -> dict[str, list[float]]:
    """For each rule, a line from the log odds of its belief to those of its link being right.

    Each has `ASSUMED` added to its links, so that a rule seldom used is trusted as most are, or
    else as far as it believes itself.
    """
    reasons = reliability.fitted()["reasons"]
    links = {reason: list[tuple[float, bool]]() for reason in reasons}
    reasons.update(dict.fromkeys(reasons, (1, 0)))
    for one in texts:
        truth = _truth(one)
        for i, j, _, reason, belief in link(one.text, one.d, 0.25).clustering.merges:
            # Corpora leave out some names, such as predicates, but a `you` left out is nobody.
            unlinked = not one.key and "you" in (one.d.mentions[k].family for k in (i, j))
            if one.key and reason == "shared name":
                continue  # the key gives each name to one character
            if reason in links and (unlinked or (i in truth and j in truth)):
                links[reason].append((logit(belief), truth.get(i, "i") == truth.get(j, "j")))
    for reason, made in links.items():
        believes = reason == "shared name" or any(abs(odds) > 1e-6 for odds, _ in made)
        assumed = [(believes * logit(np.mean(ASSUMED)), right) for right in ASSUMED]
        odds, right = np.array(made + assumed).T
        print(f"{reason}: {sum(ok for _, ok in made)} of {len(made)} right")

        def loss(w: np.ndarray, odds: np.ndarray = odds, right: np.ndarray = right) -> float:
            return float(
                np.logaddexp(0, (1 - 2 * right) * (w[0] * odds + w[1])).sum() + 5 * (w[0] - 1) ** 2
            )

        reasons[reason] = minimize(loss, [1, 0]).x.round(2).tolist()
    return dict(reasons)


def save(**numbers: Any) -> None:
    text = json.dumps(reliability.fitted() | numbers, indent=1)
    (resources.FOLDER / "cast.json").write_text(text + "\n", encoding="utf-8")
    reliability.fitted.cache_clear()
    attribution.weights.cache_clear()


def main(names: Sequence[str]) -> None:
    folder = corpora.folder() / "pdnc" / "data"
    novels, pairs = [], []
    for doc in corpora.load("pdnc-dev"):
        novel = measured(doc, key := cast.read_key(folder / doc.id, doc.text))
        pairs += name_pairs(novel, key)
        novels += [novel] if doc.id in names else []
    save(likeness=logistic(pairs))
    train, dev = (
        [doc for name in ("litbank", "ontogum") for doc in corpora.load(f"{name}-{split}")]
        for split in ("train", "dev")
    )
    quoting = [doc for doc in train if sum(token in tuple('"“”‘') for token in doc.tokens) >= 24]
    short = [measured(doc.without_speakers()) for doc in quoting]
    save(**fit_speakers([batch for one in novels + short for batch in examples(one)]))
    transcripts = [doc for doc in train + dev if len(set(doc.speakers) - {""}) > 1]
    annotated = [doc.without_speakers() for doc in dev] + transcripts
    save(reasons=fit_reasons(novels + list(map(measured, annotated))))


if __name__ == "__main__":
    main(sys.argv[1:] or NOVELS)
