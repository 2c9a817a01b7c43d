"""Take gender out of the vectors of words for people that have none (Bolukbasi et al., 2016).

The pretrained vector of *nurse* leans towards *she*, and training, which leaves those vectors as
they are, can only learn to look past that.
"""

from collections.abc import Mapping

import torch
from torch import Tensor

from corefnb.features.lexicon import first_name
from corefnb.resolver.entity_types import common_entity
from training.disguise import PAIRS


def _is_for_anyone(word: str) -> bool:
    gendered = word.endswith(("man", "men", "ess")) or first_name(word)
    return word.isalpha() and not gendered and common_entity(word) == ("PERSON", "EITHER")


@torch.no_grad()
def neutralise(vectors: Tensor, vocabulary: Mapping[str, int]) -> None:
    """Gender is the direction in which pairs such as *aunt* and *uncle* differ most."""
    pairs = [pair.split(":") for pair in PAIRS.split()]
    whole = torch.tensor([[vocabulary[w] for w in p] for p in pairs if vocabulary.keys() >= {*p}])
    gender = torch.linalg.svd(vectors[whole[:, 0]] - vectors[whole[:, 1]]).Vh[0]
    paired = {word for pair in pairs for word in pair}
    rows = sorted(row for w, row in vocabulary.items() if w not in paired and _is_for_anyone(w))
    leanings = vectors[rows] @ gender
    vectors[rows] -= torch.outer(leanings - leanings.mean(), gender)
