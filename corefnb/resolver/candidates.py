"""The few earlier mentions worth comparing with each mention, however long the text."""

from collections import defaultdict, deque
from collections.abc import Iterator

import numpy as np

from corefnb.mention import Mentions, Side
from corefnb.resolver.mention import RichMention, RichSide

NEAREST = 36  # mentions, whatever they are
DEEPEST = 5  # and the latest few under each key, however far back
BLOCK = 200  # later mentions at a time, which bounds memory


def _keys(m: RichMention) -> list[object]:
    """What a mention is filed under, and looks for."""
    if m.family:
        return [
            ("pronoun", m.family),
            ("voice", m.participant or m.family),
            ("class", m.entity, m.gender),
        ]
    keys: list[object] = [
        m.head.replace(".", ""),
        ("stem", m.stem),
        m.words,
        *m.name,
        *m.initials,
        *m.senses[:1],
    ]
    if m.participant:
        keys.append(("voice", m.participant))
    if m.name and m.entity != "UNKNOWN":
        keys.append(("class", m.entity, m.gender))
    return [*keys, m.name] if m.name else keys


def _also_wanted(m: RichMention) -> list[object]:
    if m.family in ("he", "she"):
        return [("class", "PERSON", "EITHER")]
    return [("class", m.entity, m.gender)] if m.determiner in ("the", "this") else []


def pairs(mentions: Mentions[RichMention]) -> Iterator[tuple[RichSide, RichSide]]:
    """Blocks of pairs, in order of the later mention and then of the earlier."""
    filed: dict[object, deque[int]] = defaultdict(lambda: deque(maxlen=DEEPEST))
    for block in range(0, len(mentions), BLOCK):
        earlier: list[int] = []
        counts = []
        for m in mentions[block : block + BLOCK]:
            keys, near = dict.fromkeys(_keys(m)), max(m.index - NEAREST, 0)
            far = {i for key in (*keys, *_also_wanted(m)) for i in filed.get(key, ()) if i < near}
            earlier += [*sorted(far), *range(near, m.index)]
            counts.append(len(far) + m.index - near)
            for key in keys:
                filed[key].append(m.index)
        if earlier:
            later = np.repeat(np.arange(block, block + len(counts)), counts)
            yield Side(mentions, np.array(earlier)), Side(mentions, later)
