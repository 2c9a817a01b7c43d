"""Turn the student into the package's ONNX files.

cd scripts && python -m training.export FOLDER
"""

import json
import sys
import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoTokenizer

from corefnb import resources
from corefnb.resolver.terms import TERMS
from training import student
from training.network import MENTION, STUDENT, Network
from training.neutral import neutralise


def to_onnx(module: torch.nn.Module, inputs: dict[str, torch.Tensor], path: Path) -> None:
    axes = {name: {0: name} for name, value in inputs.items() if value.dim()}
    torch.onnx.export(
        module.eval(), tuple(inputs.values()), path,
        input_names=list(inputs), dynamic_axes=axes, opset_version=17, dynamo=False,
    )  # fmt: skip


def export_encoder(model: Network) -> None:
    loaded = AutoTokenizer.from_pretrained(STUDENT.name, revision=STUDENT.revision)
    neutralise(model.encoder.embeddings.word_embeddings.weight, loaded.get_vocab())
    few = torch.arange(5)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / "encoder.onnx"
        to_onnx(model.encoder, {"pieces": few, "shapes": few + 1, "firsts": few[1:4]}, full)
        # Seven-bit weights cannot overflow on processors that lack VNNI instructions.
        quantize_dynamic(
            full, resources.FOLDER / "encoder.onnx", ["MatMul", "Gather"],
            per_channel=True, reduce_range=True, weight_type=QuantType.QInt8,
        )  # fmt: skip
    tokenizer = json.loads(loaded.backend_tokenizer.to_str())
    resources.store(
        "wordpieces.json.gz", json.dumps(tokenizer | {"padding": None, "truncation": None})
    )


def export_scorer(model: Network) -> None:
    """The file records the names of the terms that it reads, in order."""
    few, path = torch.arange(5), resources.FOLDER / "scorer.onnx"
    inputs = {"vectors": torch.zeros(7, MENTION), "i": few, "j": few + 1}
    inputs |= {
        "values": torch.zeros(5, len(TERMS)),
        "scheme": torch.tensor(0),
        "explained": few[:2],
    }
    to_onnx(model.scorer, inputs, path)
    stored = onnx.load(path)
    onnx.helper.set_model_props(stored, {"terms": json.dumps(list(TERMS))})
    onnx.save(stored, path)


if __name__ == "__main__":
    trained = student.trained(Path(sys.argv[1]))
    export_encoder(trained)
    export_scorer(trained)
