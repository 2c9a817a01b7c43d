"""Read, write, score and compare chains, whether a file, a corpus or a result holds them."""

import os
from collections.abc import Iterable
from pathlib import Path

from corefnb import formats
from corefnb.api import inputs
from corefnb.api.inputs import Annotated, Place
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.output.result import Result
from corefnb.scoring import report
from corefnb.text.files import replacing
from corefnb.views.html import View, side_by_side

Chains = Place | Annotated | Iterable[Annotated]


def read(
    path: Place,
    format: str | None = None,
    annotated: bool = False,
    *,
    encoding: str | None = None,
    column: str | None = None,
) -> list[Document]:
    """The documents of a file, a folder or a corpus.

    Args:
        path: A file or a folder. Where there is none of that name, a corpus: `samples`, or one
            that `corefnb fetch` has downloaded, such as `ontogum-dev`.
        format: Such as `text`, `csv`, `conll`, `conllu` or `jsonl`. By default it is found from
            the contents and the file's ending.
        annotated: Refuse text that has no annotation.
        encoding: The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        column: Which column of a table holds the texts.

    >>> [doc.id for doc in read("samples")][:2]
    ['bio_composer', 'bio_engineer']
    """
    return list(inputs.stream(path, format, annotated, encoding, column))


def sample(name: str) -> Document:
    """One of the ten model-labelled documents that ship with corefnb, with its chains.

    Args:
        name: Such as `news_merger` or `fiction_orchard`. `read("samples")` gives them all.

    >>> sample("news_merger").id
    'news_merger'
    """
    return inputs.sample(name)


def write(docs: Annotated | Iterable[Annotated], path: Place, format: str | None = None) -> None:
    """Write documents or results to one file, which is replaced only once it is complete.

    Args:
        docs: A document, a result, or any number of either.
        path: The file to write.
        format: `json`, `jsonl`, `conll`, `conllu` or `csv`; by default, the ending of `path`.
            Only `json` keeps a result's names and probabilities.

    >>> import tempfile
    >>> from corefnb import resolve
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write(resolve("Ada sold her boat."), f"{folder}/ada.conll")
    ...     read(folder)
    [Document('text', 5 tokens, 1 chains)]
    """
    if not isinstance(path, str | os.PathLike):
        raise inputs.unexpected(path, "a path after the documents")
    format = format or formats.format_named_by(os.fspath(path))
    with replacing(Path(path)) as file:
        file.write(formats.table.HEADER if format == "csv" else "")
        for index, item in enumerate(inputs.annotated(docs)):
            if format == "json" and isinstance(item, Result):
                file.write(item.to_json() + "\n")
            else:
                file.write(formats.render(_document(item), format, index))


def score(
    key: Chains,
    response: Chains | None = None,
    match: str = "exact",
    singletons: str = "keep",
    average: str = "pooled",
) -> report.Report:
    """Score a response against a key. The defaults are the reference scorer's conventions.

    A key from GAP is scored by GAP's own measure: `["overall"]`, `["masculine"]`, `["feminine"]`.

    Args:
        key: The right chains: a path, a corpus's name, a document, a result, or many of those two.
        response: The chains to score, in any of the same forms. Leave it out for a file that
            holds both a key and a prediction.
        match: Whether mentions must agree in their `exact` span, their `head`, or MUC's `min`.
        singletons: `keep` or `drop` the chains of one mention.
        average: Add up the counts of all documents (`pooled`), or average by `document`.

    >>> from corefnb import resolve_many
    >>> scores = score("samples", resolve_many("samples", "one-class", gold_mentions=True))
    >>> scores["muc"]["recall"]
    1.0
    """
    answers = None if response is None else _items(response)
    return report.score(_items(key), answers, match, singletons, average)


def _items(given: Chains) -> Iterable[Annotated]:
    if isinstance(given, str | os.PathLike):
        return inputs.stream(given, annotated=True)
    return inputs.annotated(given)


def _document(item: Annotated) -> Document:
    return item.document if isinstance(item, Result) else item


def compare(left: Chains, right: Chains, titles: tuple[str, str] | None = None) -> View:
    """Two sets of chains for one text, side by side, as HTML that a notebook shows.

    Against a key (a document, a file or a corpus), the result's mistakes are marked: ✗ on a wrong
    link, and *missed* where one is lacking. Otherwise ≠ marks each link that only one side makes.

    Args:
        left: A result, a document, a path or a corpus's name. Of several documents, the one with
            the other side's text or id is taken.
        right: The same, for the other side.
        titles: A heading for each side; by default the method's name, or `key`.

    >>> from corefnb import resolve
    >>> key = sample("news_merger")
    >>> "head-match" in compare(resolve(key, "head-match"), key)
    True
    """
    if titles is not None and not (isinstance(titles, list | tuple) and len(titles) == 2):
        raise CorefError('titles needs one for each side, as in ("before", "after")')
    lefts, rights = _results(left), _results(right)
    one, other = _counterpart(lefts, rights), _counterpart(rights, lefts)
    first, second = titles or (one.method, other.method)
    return side_by_side(one, other, (str(first), str(second)))


def _results(given: Chains) -> list[Result]:
    return [x if isinstance(x, Result) else Result(x, "key") for x in _items(given)]


def _counterpart(ours: list[Result], theirs: list[Result]) -> Result:
    """Our only result, or else the one for their only document."""
    found = ours
    if len(ours) > 1 and len(theirs) == 1:
        wanted = theirs[0].document
        found = [x for x in ours if x.text == wanted.text] or [
            x for x in ours if x.document.id == wanted.id
        ]
    if len(found) != 1:
        raise CorefError(f"compare shows one document; choose one of the {len(ours)} given")
    formats.require_text(found[0].document)
    return found[0]
