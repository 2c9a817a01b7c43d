"""Run the shipped network: find the mentions of a text, and measure their distances."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from corefnb import resources
from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.parallel import in_threads
from corefnb.resolver import terms
from corefnb.resolver.mention import Phrase, RichMention, RichSide
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.schemes import SCHEMES
from corefnb.resolver.windows import Window, distinct, phrases, pieces_of, windows


@cache
def settings() -> dict[str, Any]:
    """For each scheme, the thresholds and calibration chosen on development data."""
    return dict(json.loads((resources.FOLDER / "learned.json").read_text(encoding="utf-8")))


@cache
def trained_terms() -> list[str]:
    """The names of the terms that the scorer reads, in order, as its file records them."""
    return list(json.loads(_session("scorer.onnx").get_modelmeta().custom_metadata_map["terms"]))


@cache
def _session(name: str) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more cores are better spent on more windows
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    return onnxruntime.InferenceSession(resources.FOLDER / name, options, ["CPUExecutionProvider"])


def read(
    text: Tagged, scheme: str, given: Sequence[Span] | None = None
) -> tuple[list[Phrase], np.ndarray]:
    """The phrases of a text, and a vector for each token. Spans may be given instead."""
    vectors = np.zeros((len(text.sentence), 256), np.float16)
    encoder, side = _session("encoder.onnx"), 2 * SCHEMES.index(scheme)
    least, openings = settings()[scheme]["heads"], [span.start for span in given or ()]

    def read_window(window: Window) -> list[Phrase]:
        inputs = {name: getattr(window, name) for name in ("pieces", "shapes", "firsts")}
        low, high = window.span
        vectors[low:high], is_head, pointers = encoder.run(None, inputs)
        starts, ends = pointers[side : side + 2]
        if given is not None:
            inside = given[bisect_left(openings, low) : bisect_left(openings, high)]
            return [_with_head(span, window, is_head, starts, ends) for span in inside]
        likely = np.argsort(-is_head, kind="stable")[: (is_head > least).sum()]
        return balanced(text, phrases(text, window, (likely + low).tolist(), starts, ends))

    cut = [(window,) for window in windows(text, pieces_of(text))]
    found = in_threads(read_window, cut, len(cut), len(vectors), "Reading")
    return [phrase for some in found for phrase in some], vectors


def balanced(text: Tagged, found: list[Phrase]) -> list[Phrase]:
    """A phrase that has one of a pair of quotation marks takes the other, or gives that one up."""
    mended = []
    for (start, end), head in found:
        if text.words[start:end].count('"') % 2:
            after = end + (text.words[end] in (",", "."))
            if text.words[end - 1] == '"' and end - 1 > head:
                end -= 1
            elif text.words[after] == '"' and after < text.bounds(head).end:
                end = after + 1
        mended.append(Phrase(Span(start, end), head))
    return distinct(mended)


def _with_head(
    span: Span, window: Window, is_head: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> Phrase:
    """The word most likely to head a mention with exactly these edges."""
    offset = window.span.start
    low, high = span.start - offset, min(span.end, window.span.end) - offset
    starts, ends = starts[low:high], ends[low:high]
    fit = starts[:, low] - starts.max(1) + ends[:, high - 1] - ends.max(1)
    return Phrase(span, span.start + int((fit + np.minimum(is_head[low:high], 0)).argmax()))


def measure(mentions: Mentions[RichMention], words: np.ndarray, scheme: str) -> SparseDistances:
    """`words` has a vector for each token."""
    vectors, scorer = words[[m.head_index for m in mentions]], _session("scorer.onnx")
    known = terms.columns(trained_terms(), "learned")

    def weigh(
        a: RichSide, b: RichSide, values: np.ndarray, explained: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        used, index = np.unique([a.index, b.index], return_inverse=True)
        i, j = index.reshape(2, -1).astype(np.int64)
        rows = np.arange(len(i) if explained else 0, dtype=np.int64)
        inputs = {"vectors": vectors[used].astype(np.float32), "i": i, "j": j, "explained": rows}
        inputs |= {"values": values[:, known], "scheme": np.array(SCHEMES.index(scheme), np.int64)}
        weights = np.zeros((len(rows), len(terms.TERMS)), np.float32)
        distances, weights[:, known] = scorer.run(None, inputs)
        return distances, weights

    return SparseDistances(mentions, weigh, settings()[scheme]["calibration"])
