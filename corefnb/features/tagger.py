"""Part-of-speech tags from NLTK's averaged perceptron.

NLTK trains the weights. They are applied here as rows of one array, which gives the same tags
several times faster and spares the default method the second that importing NLTK takes.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from corefnb import resources


class Tagger:
    def __init__(self, weights: Path = resources.FOLDER / "tagger.npz") -> None:
        with np.load(weights) as stored:
            features, known = (stored[key].tobytes().decode().split("\n") for key in "FK")
            self.classes: list[str] = stored["classes"].tolist()  # reversed, as NLTK breaks ties
            self.weights = np.zeros((len(features) + 1, len(self.classes)), np.int32)
            self.weights[stored["rows"].cumsum() + 1, stored["columns"]] = stored["values"]
        self.rows = {feature: row for row, feature in enumerate(features, 1)}
        self.unambiguous = dict(entry.split("\t") for entry in known)

    def tag(self, words: Sequence[str]) -> list[str]:
        context = ["-START-", "-START2-", *map(_normal, words), "-END-", "-END2-"]
        tags = ["-START2-", "-START-"]
        for i, word in enumerate(words):
            tags.append(self.unambiguous.get(word) or self._guess(word, context[i : i + 5], tags))
        return tags[2:]

    def _guess(self, word: str, context: list[str], tags: list[str]) -> str:
        far_left, left, this, right, far_right = context
        features = (
            *("bias", f"i suffix {word[-3:]}", f"i pref1 {word[:1]}", f"i word {this}"),
            *(f"i-1 tag {tags[-1]}", f"i-2 tag {tags[-2]}", f"i tag+i-2 tag {tags[-1]} {tags[-2]}"),
            *(f"i-1 tag+i word {tags[-1]} {this}", f"i-1 word {left}", f"i-1 suffix {left[-3:]}"),
            *(f"i-2 word {far_left}", f"i+1 word {right}", f"i+1 suffix {right[-3:]}"),
            f"i+2 word {far_right}",
        )
        rows = [self.rows.get(feature, 0) for feature in features]
        return self.classes[int(self.weights.take(rows, 0).sum(0).argmax())]


def _normal(word: str) -> str:
    if "-" in word and word[0] != "-":
        return "!HYPHEN"
    if word[:1].isdigit():
        return "!YEAR" if len(word) == 4 and word.isdigit() else "!DIGITS"
    return word.lower()


@cache
def tagger() -> Tagger:
    return Tagger()
