"""Print the resolved-text measure at each confidence, to choose `rewrite.CONFIDENCE`.

python scripts/tune_replacements.py [CORPUS]

The last column is the chance that as many other documents would meet both goals. They differ from
the truth as these do, so the documents are resampled twice over.
"""

import sys

import numpy as np

from corefnb.api import resolve
from corefnb.study.corpora import load
from corefnb.study.replacements import tally

RIGHT, COVERAGE = 0.9, 0.5  # the goals


def main(corpus: str = "ontogum-dev") -> None:
    answers = [(key, resolve(key.without_speakers())) for key in load(corpus)]
    rng, size = np.random.default_rng(0), len(answers)
    draws = rng.multinomial(size, rng.multinomial(size, [1 / size] * size, 5000) / size)
    print("confidence  right  coverage  replacements  both goals")
    for level in (0, 0.5, *np.arange(60, 92, 2) / 100):
        counts = [tally(key, result.edits(confidence=level)) for key, result in answers]
        right, pronouns, _, made = (draws @ counts).T
        chance = np.mean((right >= RIGHT * made) & (right >= COVERAGE * pronouns))
        right, pronouns, _, made = np.sum(counts, 0)
        print(f"{level:10.2f} {right / made:6.1%} {right / pronouns:9.1%} {made:13} {chance:11.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
