"""Train NLTK's perceptron tagger on GUM's train split.

python scripts/train_tagger.py [--folds-only]

The shipped tagger leaves out news and bio, which stand in for the papers' corpora. So that the
study can score the rest of the split too, each fold has a tagger trained without it.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from nltk.tag.perceptron import PerceptronTagger

from corefnb import resources
from corefnb.document import Document
from corefnb.features.tagger import Tagger
from corefnb.study.corpora import load
from corefnb.study.subsets import FOLDS, TAGGERS, folds
from corefnb.text.tokens import plain

Tagged = list[tuple[str, str]]


def sentences(docs: list[Document]) -> Iterator[Tagged]:
    for doc in docs:
        for sentence in doc.sentences:
            yield [(plain(doc.tokens[i]), doc.tags[i]) for i in range(*sentence)]


def hyphenated(sentence: Tagged) -> Tagged:
    """Join `well - known`: GUM splits at hyphens, and our tokenizer, like the papers, does not."""
    joined: Tagged = []
    for i, (word, tag) in enumerate(sentence):
        if len(joined) > 1 and joined[-1] == ("-", "HYPH"):
            modifies = any(t.startswith(("NN", "JJ")) for _, t in sentence[i + 1 : i + 2])
            joined[-2:] = [(f"{joined[-2][0]}-{word}", "JJ" if modifies and tag != "NNP" else tag)]
        else:
            joined.append((word, tag))
    return joined


def packed(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def fit(docs: list[Document], path: Path) -> None:
    random.seed(0)
    train = list(sentences(docs))
    train += [joined for sentence in train if (joined := hyphenated(sentence)) != sentence]
    model = PerceptronTagger(load=False)
    model.train(train, nr_iter=6)
    classes = sorted(model.classes, reverse=True)
    weights = {feature: row for feature, row in sorted(model.model.weights.items()) if row}
    rows, columns, values = zip(
        *(
            (i, classes.index(tag), round(weight * 1000))  # NLTK keeps three decimals
            for i, row in enumerate(weights.values())
            for tag, weight in sorted(row.items())
        ),
        strict=True,
    )
    np.savez_compressed(
        path,
        F=packed(list(weights)),
        K=packed([f"{word}\t{tag}" for word, tag in sorted(model.tagdict.items())]),
        classes=classes,
        rows=np.diff(rows, prepend=0).astype(np.uint8),
        columns=np.array(columns, np.uint8),
        values=np.array(values, np.int32),
    )
    tagger = Tagger(path)
    right = [
        guess == tag
        for sentence in sentences(load("gum-dev"))
        for guess, (_, tag) in zip(tagger.tag([w for w, _ in sentence]), sentence, strict=True)
    ]
    print(f"{path.name}: {len(docs)} documents; accuracy on GUM dev {np.mean(right):.1%}")


def main(folds_only: bool) -> None:
    docs = load("gum-train")
    if not folds_only:
        fit([doc for doc in docs if doc.id in folds()], resources.FOLDER / "tagger.npz")
    for fold in range(FOLDS):
        rest = [doc for doc in docs if folds().get(doc.id) != fold]
        fit(rest, TAGGERS / f"without-fold-{fold}.npz")


if __name__ == "__main__":
    main("--folds-only" in sys.argv)
