"""Train the classifier that tells *her* the owner from *her* the object.

Its examples are the pronouns that spell their case out, in GUM's train split and in the text of
PDNC's development novels. No annotation is used, and *her* itself is never seen.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from corefnb import resources
from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.output import her
from corefnb.study.corpora import fetch, load
from corefnb.text.files import read_text
from corefnb.text.tokens import plain, tokenize

OWNERS, OBJECTS = ("his", "my", "their", "our"), ("him", "me", "them", "us")
PENALTY = 0.5  # on the squared weights
SMALLEST = 0.05  # lighter weights are not stored


def examples(docs: Iterable[Document]) -> Iterator[tuple[list[str], bool]]:
    for doc in docs:
        for start, end in doc.sentences:
            words = [plain(token) for token in doc.tokens[start:end]]
            for i, word in enumerate(words):
                if word.lower() in OWNERS + OBJECTS and word != "US":
                    owner = word.lower() in OWNERS
                    alone = word == "his" and not "".join(words[i + 1 : i + 2])[:1].isalnum()
                    if not alone:  # `a friend of his.`
                        yield her.features(words, i), owner


def fit(found: list[tuple[list[str], bool]]) -> dict[str, float]:
    seen = Counter(name for names, _ in found for name in names)
    column = {name: k for k, name in enumerate(sorted(n for n in seen if seen[n] > 1))}
    cells = [(r, column[n]) for r, (names, _) in enumerate(found) for n in names if n in column]
    x = csr_matrix((np.ones(len(cells)), tuple(np.array(cells).T)))
    y = np.array([owner for _, owner in found])

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        score = x @ w
        total = (np.logaddexp(0, score) - y * score).sum() + PENALTY * w @ w
        return total, x.T @ (expit(score) - y) + 2 * PENALTY * w

    weights = minimize(loss, np.zeros(len(column)), jac=True, method="L-BFGS-B", tol=1e-6).x
    return {name: w for name, w in zip(column, weights, strict=True) if abs(w) >= SMALLEST}


def report(corpus: str, forms: tuple[str, ...]) -> None:
    """`her` needs gold tags. The other forms are their own key."""
    answers = []
    for doc in load(corpus):
        text = Tagged(doc)
        for i in (i for i, word in enumerate(text.lower) if word in forms):
            truth = doc.tags[i] == "PRP$" if text.lower[i] == "her" else text.lower[i] in OWNERS
            answers.append((her.owns(text, i), truth))
    decided = [guess == truth for guess, truth in answers if guess is not None]
    print(f"{corpus}, {'/'.join(forms)}: {len(decided)} of {len(answers)} decided, ", end="")
    print(f"{sum(decided)} rightly ({np.mean(decided):.1%})")


def main() -> None:
    novels = (path for path in fetch("pdnc-dev") if path.suffix == ".txt")
    found = [*examples(load("gum-train")), *examples(tokenize(read_text(p)) for p in novels)]
    resources.store("her.tsv.gz", "\n".join(f"{n}\t{w:.2f}" for n, w in fit(found).items()))
    report("gum-dev", ("her",))
    report("gum-train", ("her",))
    report("gum-dev", ("his", "him"))
    report("litbank-dev", ("his", "him"))


if __name__ == "__main__":
    main()
