"""`corefnb score`."""

import json
import sys
from typing import Any

from corefnb import formats
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.scoring import report
from corefnb.scoring.gap import gap_counts, gap_scores, is_gap
from corefnb.text.files import decode


def _read(name: str) -> list[Document]:
    if name == "-":
        return formats.parse(decode(sys.stdin.buffer.read(), "stdin"), name="stdin")
    return report.documents(name)


def score(
    key: str, response: str, format: str, intervals: bool, against: str | None, **conventions: str
) -> None:
    gold = _read(key)

    def scored(name: str, scorer: Any, **options: str) -> Any:
        docs = _read(name)
        try:
            return scorer(gold, docs, **options)
        except CorefError as error:
            raise CorefError(f"{name} against {key}: {error}") from error

    if is_gap(gold):
        if intervals or against:
            raise CorefError("--intervals and --against are not available for GAP")
        return _print_gap(gap_scores(scored(response, gap_counts)), format)
    ours = scored(response, report.score, **conventions)
    names, extras = (*report.METRICS, "conll"), {}
    if (intervals or against) and len(ours.ids) < 2:
        raise CorefError("intervals resample documents, so they need at least two")
    if intervals:
        extras["intervals"] = {name: ours.interval(name) for name in names}
    if against:
        theirs = scored(against, report.score, **conventions)
        extras["gain"] = {name: ours.gain_over(theirs, name) for name in names}
    if format == "json":
        more = {
            title: {name: i._asdict() for name, i in rows.items()} for title, rows in extras.items()
        }
        return print(json.dumps(ours.to_dict() | more))
    print(ours)
    for title, rows in extras.items():
        what = f"F1 gain over {against}" if title == "gain" else "F1"
        print(f"\n{what}, with 95% bootstrap intervals")
        for name, (value, low, high) in rows.items():
            print(f"{name:<9}{100 * value:10.2f}   {100 * low:.2f} to {100 * high:.2f}")
    return None


def _print_gap(scores: dict[str, Any], format: str) -> None:
    conventions = (
        "GAP's name and pronoun pairs, pooled; a name matches a mention within it or headed by it"
    )
    if format == "json":
        print(json.dumps(scores | {"conventions": conventions}))
        return
    print(report.table({name: scores[name] for name in ("overall", "masculine", "feminine")}))
    print(f"feminine / masculine F1: {scores['ratio']:.2f}\n{conventions}")
