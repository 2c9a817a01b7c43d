"""Who speaks to whom, over a run of utterances: a linear-chain conditional random field.

A state is a speaker and an addressee, each one of an utterance's few candidates. Cues score each
candidate in each part, and turn-taking scores the move from one state to the next.
"""

from typing import NamedTuple

import numpy as np

UNKNOWN, EMPTY = -1, -2  # the candidate that stands for anyone else; a slot with no candidate
PARTS = ("speaker", "addressee")
_WAS = ("is new", "was the speaker", "was the addressee")
MOVES = [f"speaker {speaker}, addressee {addressee}" for speaker in _WAS for addressee in _WAS]
_IMPOSSIBLE = -50.0


class Exchange(NamedTuple):
    """Utterances in order, as arrays."""

    who: np.ndarray  # utterances by slots: each candidate's number
    cues: np.ndarray  # utterances by slots by cues
    gaps: np.ndarray  # utterances by the kinds of gap that may come before one

    def part(self, start: int, end: int) -> "Exchange":
        return Exchange(*(array[start:end] for array in self))


class Beliefs(NamedTuple):
    states: np.ndarray  # utterances by speakers by addressees: probabilities
    moves: np.ndarray  # utterances by MOVES: probabilities, if they were asked for


def scores(exchange: Exchange, weights: np.ndarray) -> np.ndarray:
    """Each state's score. `weights` is cues by parts. No one known talks to themselves."""
    parts = np.where((exchange.who == EMPTY)[..., None], _IMPOSSIBLE, exchange.cues @ weights)
    alone = np.eye(exchange.who.shape[1], dtype=bool) & (exchange.who != UNKNOWN)[:, None]
    return parts[:, :, None, 0] + parts[:, None, :, 1] + _IMPOSSIBLE * alone


def beliefs(
    exchange: Exchange, scored: np.ndarray, weights: np.ndarray, moves: bool = False
) -> Beliefs:
    """The forward-backward algorithm. `weights` is gaps by moves."""
    length, slots = exchange.who.shape
    move = _moves(exchange.who)
    step = np.exp(exchange.gaps @ weights).ravel()[move]
    state = np.exp(scored - scored.max((1, 2), keepdims=True)).reshape(length, -1)
    forward, backward = np.empty_like(state), np.ones_like(state)
    for t in range(length):
        reached = state[t] * (forward[t - 1] @ step[t - 1]) if t else state[t]
        forward[t] = reached / reached.sum()
    for t in range(length - 2, -1, -1):
        left = step[t] @ (state[t + 1] * backward[t + 1])
        backward[t] = left / left.sum()
    both, made = forward * backward, np.zeros((length, len(MOVES)))
    if moves and length > 1:
        pairs = forward[:-1, :, None] * step * (state * backward)[1:, None, :]
        made += np.bincount(move.ravel(), pairs.ravel(), made.size).reshape(made.shape)
        made[1:] /= made[1:].sum(1, keepdims=True)
    return Beliefs((both / both.sum(1, keepdims=True)).reshape(length, slots, slots), made)


def _moves(who: np.ndarray) -> np.ndarray:
    """For each utterance but the first, and each pair of states, the number of that move among
    all the utterances' moves."""
    length, slots = who.shape
    same = who[:-1, :, None] == who[1:, None, :]
    was = np.where(same[:, :, None, :], 1, 2 * same[:, None, :, :]).reshape(-1, slots**2, slots)
    first = 3 * was + len(MOVES) * np.arange(1, length)[:, None, None]
    return (first[..., None] + was[:, :, None, :]).reshape(-1, slots**2, slots**2)
