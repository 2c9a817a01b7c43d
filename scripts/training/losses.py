"""What the annotated corpora ask a network to get right."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from corefnb.document import Span, reading_order
from corefnb.features.tagged import Tagged
from corefnb.features.tagger import tagger
from corefnb.mention import Mentions
from corefnb.resolver import candidates, terms
from corefnb.resolver.attributes import describe
from corefnb.resolver.mention import Phrase
from corefnb.resolver.windows import LIKELY, Window, phrases
from training.examples import Example
from training.network import Decisions, Reading, Scorer

NEVER = -1e4
_SOFT = 4  # a temperature


def mentions_of(text: Tagged, reading: Reading, wanted: set[int], scheme: int) -> Mentions:
    """The wanted heads and the network's likeliest mistakes, with the network's own boundaries."""
    found: list[Phrase] = []
    for window, decided in reading:
        low, high = window.span
        given = sorted(head for head in wanted if low <= head < high)
        best = decided.heads.topk(max((high - low) * 2 // 5, 1))
        guessed = (best.indices[best.values > LIKELY] + low).tolist()
        edges = decided.pointers.detach().numpy()[2 * scheme : 2 * scheme + 2]
        own = phrases(text, window, dict.fromkeys(given + guessed), *edges)
        kept = {phrase.head for phrase in own}  # early on, the wanted heads collide
        found += own + [Phrase(Span(h, h + 1), h) for h in given if h not in kept]
    return describe(text, sorted(found, key=lambda phrase: reading_order(phrase.span)))


def at_heads(words: Tensor, mentions: Mentions) -> Tensor:
    return words[[m.head_index for m in mentions]].float()


def vectors_of(reading: Reading, mentions: Mentions) -> Tensor:
    return at_heads(torch.cat([decided.vectors for _, decided in reading]), mentions)


def barred_edges(text: Tagged, window: Window) -> Tensor:
    """For each head, the words that cannot start its mention, and those that cannot end it."""
    sentence = torch.tensor(text.sentence[slice(*window.span)])
    at, elsewhere = torch.arange(len(sentence)), sentence[:, None] != sentence
    return torch.stack([elsewhere | (at > at[:, None]), elsewhere | (at < at[:, None])])


def mention_losses(example: Example, window: Window, decided: Decisions) -> dict[str, Tensor]:
    low, high = window.span
    _, heads, pointers, tags = decided
    gold = torch.tensor([float(i in example.heads) for i in range(low, high)])
    # Only GUM marks every mention, so elsewhere an unmarked word proves nothing.
    weight = None if example.source == "gum" else gold * (example.source == "generated")
    losses = {"heads": binary_cross_entropy_with_logits(heads, gold, weight, reduction="sum")}
    if example.source != "gum":
        return losses
    doc, (after, before) = example.doc, barred_edges(example.text, window)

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
        tags, answers, reduction="sum"
    )
    return losses | {"syntax": 0.2 * syntax}


def link_logits(mentions: Mentions, *judges: tuple[Scorer, Tensor]) -> list[Tensor]:
    """For each scorer and its mentions' vectors: schemes by later by earlier mentions.

    The diagonal stands for having no antecedent.
    """
    n, blocks = len(mentions), list(candidates.pairs(mentions))
    i, j = (torch.from_numpy(np.concatenate([b[side].index for b in blocks])) for side in (0, 1))
    values = torch.from_numpy(np.concatenate([terms.values(a, b) for a, b in blocks]))
    blank = torch.full((n, n), NEVER).fill_diagonal_(0)[..., None].expand(n, n, 2)
    return [
        blank.index_put((j, i), -scorer.score(vectors, i, j, values)[0]).permute(2, 0, 1)
        for scorer, vectors in judges
    ]


def link_losses(example: Example, mentions: Mentions, logits: Tensor) -> dict[str, Tensor]:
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


def mirror_loss(mentions: Mentions, logits: Tensor, swapped: Tensor) -> Tensor:
    """How far each *he* and *she* changes its mind when all the genders are swapped.

    The choices are softened, so that a leaning counts even where it changes no answer.
    """
    rows = [m.index for m in mentions if m.family in ("he", "she")]
    log_p, log_q = ((x[:, rows] / _SOFT).log_softmax(-1) for x in (logits, swapped))
    return _SOFT**2 * ((log_p.exp() - log_q.exp()) * (log_p - log_q)).sum() / 2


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
