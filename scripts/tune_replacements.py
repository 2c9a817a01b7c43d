"""Print the resolved-text measure at each confidence, to choose `rewrite.CONFIDENCE`.

python scripts/tune_replacements.py [CORPUS]
"""

import sys

import numpy as np

from corefnb.api import resolve
from corefnb.study.corpora import load
from corefnb.study.replacements import tally


def main(corpus: str = "ontogum-dev") -> None:
    answers = [(key, resolve(key.without_speakers())) for key in load(corpus)]
    print("confidence  right  coverage  replacements")
    for level in (0, *np.arange(40, 95, 5) / 100):
        counts = [tally(key, result.edits(confidence=level)) for key, result in answers]
        right, pronouns, _, made = np.sum(counts, 0)
        print(f"{level:10.2f} {right / made:6.1%} {right / pronouns:9.1%} {made:13}")


if __name__ == "__main__":
    main(*sys.argv[1:])
