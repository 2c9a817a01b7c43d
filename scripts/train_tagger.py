"""Train NLTK's perceptron tagger on GUM's train split, without news and bio.

Those two genres stand in for the papers' corpora, so all of their documents must stay unseen.
"""

import random
from collections.abc import Iterator

import numpy as np
from nltk.tag.perceptron import PerceptronTagger

from corefnb import resources
from corefnb.document import Document
from corefnb.features.tagger import Tagger
from corefnb.study.corpora import load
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


def main() -> None:
    random.seed(0)
    docs = [doc for doc in load("gum-train") if doc.id.split("_")[1] not in ("news", "bio")]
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
        resources.FOLDER / "tagger.npz",
        F=packed(list(weights)),
        K=packed([f"{word}\t{tag}" for word, tag in sorted(model.tagdict.items())]),
        classes=classes,
        rows=np.diff(rows, prepend=0).astype(np.uint8),
        columns=np.array(columns, np.uint8),
        values=np.array(values, np.int32),
    )
    tagger = Tagger()
    right = [
        guess == tag
        for sentence in sentences(load("gum-dev"))
        for guess, (_, tag) in zip(tagger.tag([w for w, _ in sentence]), sentence, strict=True)
    ]
    print(f"accuracy on GUM dev: {np.mean(right):.1%}")


if __name__ == "__main__":
    main()
