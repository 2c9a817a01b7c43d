"""Compare `corefnb score` with the CorefUD scorer, on its own test cases and on given files.

    python scripts/compare_corefud.py SCORER_CHECKOUT [KEY.conllu RESPONSE.conllu]

The checkout is of github.com/ufal/corefud-scorer, which needs udapi.
"""

import logging
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import corefnb as cn

MATCHES = {"head": "head", "exact": "exact", "min": "partial-corefud"}
METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea")


def official(key: Path, response: Path, match: str, singletons: str) -> dict[str, list[float]]:
    from scorer.corefud.reader import CorefUDReader
    from scorer.eval import evaluator as e

    options = {"match": MATCHES[match], "keep_singletons": singletons == "keep", "keep_zeros": True}
    for zeros in ("dependent", "linear"):  # its default fails on empty nodes that have no parents
        with suppress(ZeroDivisionError):
            reader = CorefUDReader(**options, zero_match_method=zeros)
            reader.get_coref_infos(str(key), str(response))
            break
    metrics = (e.muc, e.b_cubed, e.ceafm, e.ceafe, [e.blancc, e.blancn], e.lea)
    found = (e.evaluate_documents(reader.doc_coref_infos, metric) for metric in metrics)
    return dict(zip(METRICS, found, strict=True))


def gaps(key: Path, response: Path, match: str, singletons: str) -> dict[str, float]:
    """For each metric, the largest difference in recall, precision or F1, in points."""
    ours = cn.score(key, response, match, singletons)
    return {
        metric: 100 * max(abs(a - b) for a, b in zip(ours[metric].values(), theirs, strict=True))
        for metric, theirs in official(key, response, match, singletons).items()
    }


def cases(checkout: Path) -> Iterator[tuple[Path, Path]]:
    for response in sorted((checkout / "tests/tests-corefud").rglob("*.response")):
        yield response.with_name(response.stem.rsplit("-", 1)[0] + ".key"), response


def main(checkout: str, *files: str) -> None:
    sys.path.insert(0, checkout)
    logging.disable(logging.WARNING)
    if files:
        for match in ("head", "exact"):
            found = gaps(*map(Path, files), match, "drop")
            print(match, {metric: round(gap, 4) for metric, gap in found.items()})
        return
    pairs = list(cases(Path(checkout)))
    for match in MATCHES:
        for singletons in ("drop", "keep"):
            differing = {}
            for key, response in pairs:
                found = gaps(key, response, match, singletons)
                if metrics := [metric for metric, gap in found.items() if gap > 0.005]:
                    differing[response.stem] = metrics
            print(f"{match}, {singletons}: {len(pairs) - len(differing)} of {len(pairs)} agree")
            for name, metrics in differing.items():
                print("   ", name, *metrics)


if __name__ == "__main__":
    main(*sys.argv[1:])
