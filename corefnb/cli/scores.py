"""`corefnb score`."""

import json
from collections.abc import Iterator
from pathlib import Path

from corefnb import formats
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.scoring import report
from corefnb.study import corpora


def score(
    key: str,
    response: str | None,
    format: str,
    intervals: bool,
    against: str | None,
    encoding: str | None = None,
    **conventions: str,
) -> None:
    if [key, response, against].count("-") > 1:
        raise CorefError("standard input can stand for only one of the files")

    def read(name: str) -> Iterator[Document]:
        for path in corpora.paths(name) if corpora.is_name(name) else [Path(name)]:
            yield from formats.stream(path, encoding=encoding, annotated=True)

    held = list(read(key)) if key == "-" and against else None  # it cannot be read twice

    def scored(name: str | None) -> report.Report:
        try:
            return report.score(held or read(key), read(name) if name else None, **conventions)
        except CorefError as error:
            files = tuple(f"{file}{end}" for file in (key, name, "stdin") for end in ":/")
            if str(error).startswith(files):  # a fault of one file, which it names
                raise
            raise CorefError(f"{f'{name} against ' if name else ''}{key}: {error}") from error

    ours, extras = scored(response), {}
    if (intervals or against) and len(ours.ids) < 2:
        raise CorefError("intervals resample documents, so they need at least two")
    if intervals:
        extras["intervals"] = {name: ours.interval(name) for name in ours.metrics}
    if against:
        theirs = scored(against)
        extras["gain"] = {name: ours.gain_over(theirs, name) for name in ours.metrics}
    if format == "json":
        more = {
            title: {name: i._asdict() for name, i in rows.items()} for title, rows in extras.items()
        }
        print(json.dumps(ours.to_dict() | more))
        return
    print(ours)
    for title, rows in extras.items():
        what = f"F1 gain over {against}" if title == "gain" else "F1"
        print(f"\n{what}, with 95% bootstrap intervals")
        for name, (value, low, high) in rows.items():
            print(f"{name:<9}{100 * value:10.2f}   {100 * low:.2f} to {100 * high:.2f}")
