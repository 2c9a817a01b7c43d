"""The judge of the everyday cases, on constructed results. No resolver runs here."""

import json
import re
from types import SimpleNamespace

import pytest
from everyday import labelled, own_cases, passes

from corefnb.formats import parse

BOAT = "[Ada|1] sold [her|1] [boat|2]. [It|2] leaked."
PAIR = "[Tom|1] [and|2] [Mei|3] left. [They|2] ran."
COAT = "[Tom|1]'s [coat|2] fell. [It|2] tore."
LID = "The [lid|1] of the [jar|2] fell. [It|1] broke."
COOK = "[Ada|1], the [cook|1], left. [She|1] ran."
RAIN = "Ada parked the [van|0]. [It|0] rained."


def result_of(marked):
    (doc,) = parse(marked, "marked")
    spans = [map(doc.characters, chain) for chain in doc.chains]
    chains = [[SimpleNamespace(start=a, end=b) for a, b in chain] for chain in spans]
    return SimpleNamespace(text=doc.text, chains=chains)


@pytest.mark.parametrize(
    ("labels", "answer", "right"),
    [
        (BOAT, "[Ada|1] sold [[her|1] boat|2]. [It|2] leaked.", True),
        (BOAT, "[Ada|1] sold [[her|1] boat|1]. [It|1] leaked.", False),
        (BOAT, "[Ada|1] sold [her|1] boat. It leaked.", False),
        (PAIR, "[[Tom|1] and [Mei|3]|2] left. [They|2] ran.", True),
        (PAIR, "[Tom and Mei|2] left. [They|2] ran.", True),
        (PAIR, "[[Tom|2] and Mei|2] left. [They|2] ran.", False),
        (COAT, "[Tom's coat|2] fell. [It|2] tore.", True),
        (COAT, "[[Tom's|2] coat|2] fell. [It|2] tore.", False),
        ("[His|1] [coat|2] hid [him|1].", "[His coat|1] hid [him|1].", False),
        (LID, "[The lid of the jar|1] fell. [It|1] broke.", True),
        (LID, "[The lid of [the jar|1]|2] fell. [It|1] broke.", False),
        (COOK, "[Ada, the cook|1], left. [She|1] ran.", True),
        (COOK, "[Ada|1], [the cook|2], left. [She|1] ran.", False),
        (RAIN, "Ada parked [the van|1]. [It|2] rained.", True),
        (RAIN, "Ada parked [the van|1]. [It|1] rained.", False),
    ],
)
def test_passes(labels, answer, right):
    case, result = labelled("", labels), result_of(answer)
    assert case["text"] == result.text
    assert passes(case, result) == right
    assert passes(json.loads(json.dumps(case)), result) == right


@pytest.mark.parametrize("split", ["dev", "held_out"])
def test_every_case_parses_and_asks_something(split):
    for case in own_cases(split):
        assert case["same"] or case["different"] or case["unlinked"]
        assert not re.search(r"[][|]", case["text"])
