"""What the network is asked to get right on one batch of examples."""

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from corefnb.document import reading_order
from corefnb.features.tagged import Tagged
from corefnb.features.tagger import tagger
from corefnb.mention import Mentions
from corefnb.resolver import candidates, terms
from corefnb.resolver.attributes import describe
from corefnb.resolver.mention import Phrase
from corefnb.resolver.windows import Window, phrases, subwords, windows
from training.examples import Example
from training.generate import surname
from training.network import Encoder, Scorer

_MASK, NEVER = (103,), -1e4


def noisy_pieces(text: Tagged, rng: random.Random) -> list[tuple[int, ...]]:
    """Mask some content words, and swap some nouns and names throughout, against memorising."""
    renamed: dict[str, str] = {}
    pieces = []
    for word, tag in zip(text.lower[:-1], text.tags, strict=False):
        if tag in ("NN", "NNP") and word.isalpha():
            swap = rng.random() < (0.1 if tag == "NNP" else 0.03)
            word = renamed.setdefault(word, surname(rng) if swap else word)
        masked = tag.startswith(("NN", "JJ", "VB", "RB")) and rng.random() < 0.06
        pieces.append(_MASK if masked else subwords(word))
    return pieces


def noisy_windows(texts: list[Tagged], rng: random.Random) -> list[list[Window]]:
    return [list(windows(text, noisy_pieces(text, rng), rng.randint(170, 300))) for text in texts]


def read_windows(encoder: Encoder, cut: list[list[Window]]) -> Iterator[Tensor]:
    """The encoder's output for each window of each text, in order."""
    flat = [window for found in cut for window in found]
    return iter(encoder.read(*([torch.from_numpy(w[field]) for w in flat] for field in (1, 2))))


def batch_losses(
    encoder: Encoder, scorer: Scorer, batch: list[Example], rng: random.Random
) -> Counter:
    texts = [Tagged(example.doc) for example in batch]
    cut = noisy_windows(texts, rng)
    read = read_windows(encoder, cut)
    losses: Counter = Counter()
    for example, text, own in zip(batch, texts, cut, strict=True):
        vectors, found, scheme = [], [], rng.randrange(2)
        for window in own:
            words, heads, pointers, tags = encoder.decide(next(read)[window.firsts])
            vectors.append(words)
            losses.update(_mention_losses(example, text, window, heads.float(), pointers, tags))
            found += training_phrases(example, text, window, heads, pointers, scheme)
        mentions = describe(text, found)
        if len(mentions) > 1:
            heads = torch.tensor([phrase.head for phrase in found])
            losses.update(
                _link_losses(
                    example, mentions, link_logits(scorer, mentions, torch.cat(vectors)[heads])
                )
            )
    return losses


def training_phrases(
    example: Example, text: Tagged, window: Window, logits: Tensor, pointers: Tensor, scheme: int
) -> list[Phrase]:
    """Gold heads and the network's likeliest mistakes, with the network's own boundaries."""
    low, high = window.span
    gold = sorted(head for head in example.heads if low <= head < high)
    best = logits.float().topk(max((high - low) * 2 // 5, 1))
    guessed = (best.indices[best.values > -1.5] + low).tolist()
    edges = pointers.detach().numpy()[2 * scheme : 2 * scheme + 2]
    found = phrases(text, window, dict.fromkeys(gold + guessed), *edges)
    kept = {phrase.head for phrase in found}  # early on, gold heads collide
    found += [Phrase(window.span._replace(start=h, end=h + 1), h) for h in gold if h not in kept]
    return sorted(found, key=lambda phrase: reading_order(phrase.span))


def barred_edges(text: Tagged, window: Window) -> Tensor:
    """For each head, the words that cannot start its mention, and those that cannot end it."""
    sentence = torch.tensor(text.sentence[slice(*window.span)])
    at, elsewhere = torch.arange(len(sentence)), sentence[:, None] != sentence
    return torch.stack([elsewhere | (at > at[:, None]), elsewhere | (at < at[:, None])])


def _mention_losses(
    example: Example, text: Tagged, window: Window, heads: Tensor, pointers: Tensor, tags: Tensor
) -> dict[str, Tensor]:
    low, high = window.span
    all_heads = example.heads
    gold = torch.tensor([float(i in all_heads) for i in range(low, high)])
    # Only GUM marks every mention, so elsewhere an unmarked word proves nothing.
    weight = None if example.source == "gum" else gold * (example.source == "generated")
    losses = {"heads": binary_cross_entropy_with_logits(heads, gold, weight, reduction="sum")}
    if example.source != "gum":
        return losses
    doc, (after, before) = example.doc, barred_edges(text, window)

    def point(logits: Tensor, barred: Tensor, targets: dict[int, int]) -> Tensor:
        pairs = [
            (h - low, t - low) for h, t in targets.items() if low <= h < high and low <= t < high
        ]
        rows, answers = torch.tensor(pairs, dtype=torch.long).reshape(-1, 2).T
        fair = ~barred[rows, answers]
        return cross_entropy(
            logits.masked_fill(barred, NEVER)[rows[fair]], answers[fair], reduction="sum"
        )

    losses["spans"] = 0
    for s, spans in enumerate(example.spans):
        starts = point(pointers[2 * s], after, {h: span.start for h, span in spans.items()})
        ends = point(pointers[2 * s + 1], before, {h: span.end - 1 for h, span in spans.items()})
        losses["spans"] += 0.6 * (starts + ends)
    parents = {i: doc.parents[i] if doc.parents[i] >= 0 else i for i in range(low, high)}
    classes = tagger().classes
    answers = torch.tensor([classes.index(t) if t in classes else -100 for t in doc.tags[low:high]])
    syntax = point(pointers[4], after & before, parents) + cross_entropy(
        tags.float(), answers, reduction="sum"
    )
    return losses | {"syntax": 0.2 * syntax}


def link_logits(scorer: Scorer, mentions: Mentions, vectors: Tensor) -> Tensor:
    """Schemes by later by earlier mentions. The diagonal stands for having no antecedent."""
    n = len(mentions)
    logits = torch.full((n, n, 2), NEVER)
    logits[range(n), range(n)] = 0
    for a, b in candidates.pairs(mentions):
        i, j = torch.from_numpy(a.index), torch.from_numpy(b.index)
        values = torch.from_numpy(np.ascontiguousarray(terms.values(a, b)))
        logits[j, i] = -scorer.score(vectors, i, j, values)[0]
    return logits.permute(2, 0, 1)


def _link_losses(example: Example, mentions: Mentions, logits: Tensor) -> dict[str, Tensor]:
    """Minus the log of the probability that falls on correct antecedents."""
    if example.questions:
        return {"gap": 1.5 * sum(_question_loss(example, mentions, one) for one in logits)}
    total, own = torch.zeros(()), torch.eye(len(mentions), dtype=torch.bool)
    for chains, scores in zip(example.chains, logits, strict=True):
        chain = torch.tensor([chains.get(m.head_index, -1 - m.index) for m in mentions])
        right = (chain[:, None] == chain) & (scores > NEVER) & ~own
        linked = right.any(1)
        loss = scores.logsumexp(1) - scores.masked_fill(
            ~(right | own & ~linked[:, None]), NEVER
        ).logsumexp(1)
        if example.source == "litbank":  # only people and places are marked, and generics differ
            plain = torch.tensor(
                [m.kind != "nominal" or m.determiner in ("the", "possessive") for m in mentions]
            )
            loss = 0.6 * loss * ((chain >= 0) & plain)
        total = total + loss.sum()
    return {example.source: total}


def _question_loss(example: Example, mentions: Mentions, logits: Tensor) -> Tensor:
    """Follow antecedents back from the pronoun: the walk must reach the right name only."""
    step = logits.softmax(1).tril(-1)
    at = {m.head_index: m for m in mentions}
    loss = torch.zeros(())
    for pronoun, name, verdict in example.questions:
        walker, named = at[pronoun], at[name]
        goals = [m.index for m in mentions if m is named or (m.name and m.name == named.name)]
        if min(goals) > walker.index:
            walker, goals = named, [walker.index]
        goal = torch.zeros(len(mentions), 1)
        goal[goals] = 1
        system = torch.eye(len(mentions)) - step * (1 - goal)
        reached = torch.linalg.solve_triangular(system, goal, upper=False)[walker.index, 0]
        loss = loss - ((reached if verdict else 1 - reached).clamp(min=0) + 1e-4).log()
    return loss
