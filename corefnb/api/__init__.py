"""The functions that `corefnb` exports.

- here: `resolve` and its companions
- `annotation`: `read`, `write`, `score`, `compare` and `sample`
- `inputs`: what each of them accepts
- `spacy_component`: the same resolver in a spaCy pipeline
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from corefnb import methods
from corefnb.api import inputs
from corefnb.api.inputs import Place, Text, as_document
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.features import angheluta, cardie
from corefnb.features.tagged import Tagged
from corefnb.formats import require_text
from corefnb.mention import Mention, Mentions
from corefnb.metric.distances import MAX_MENTIONS, check_size
from corefnb.output.result import Result
from corefnb.parallel import check_jobs, in_parallel, on_cores
from corefnb.resolver import hints
from corefnb.resolver.schemes import DEFAULT_SCHEME
from corefnb.text.language import require_english
from corefnb.text.tokens import check_length

T = TypeVar("T", bound=Text)


def extract_mentions(text: Text, year: int = 1999) -> Mentions[Mention]:
    """A text's base noun phrases, with the features that the papers compare.

    Args:
        text: One text, in any form that `resolve` takes.
        year: 1999 for Cardie and Wagstaff's features, or 2004 for those of Angheluta et al.

    >>> mentions = extract_mentions("Ada sold her boat. It was old.")
    >>> mentions
    Mentions(['Ada', 'her', 'boat', 'It'])
    >>> mentions[1].gender, mentions[1].pronoun
    ('FEM', 'POSS')
    """
    if year not in (1999, 2004):
        raise CorefError(f"the year must be 1999 or 2004, not {year!r}")
    inputs.refuse_file_names([text])
    require_text(doc := as_document(text))
    return (cardie if year == 1999 else angheluta).describe(Tagged(doc))


def resolve(
    text: Text,
    method: str = "learned",
    *,
    scheme: str | None = None,
    gold_mentions: bool = False,
    speakers: Sequence[str] | None = None,
    jobs: int | None = None,
    **options: Any,
) -> Result:
    """Find a text's coreference chains.

    Args:
        text: A string, a list of tokens, a list of sentences of tokens, a document, a result, or
            the `Path` of a file that holds one document. The name of a corpus, such as
            `ontogum-dev`, gives a list with a result for each of its documents.
        method: `learned`, `refined`, `cardie-wagstaff`, `hc-c`, `fc-b`, `fc-p` or `hc-v`; or a
            baseline: `singletons`, `one-class`, `any-word` or `head-match`.
        scheme: `ontonotes` leaves out chains of one mention, and `gum` keeps them. `learned` and
            `refined` default to the first; the papers' methods keep every class.
        gold_mentions: Cluster the document's own mentions, in place of finding them.
        speakers: Who says each sentence, for `learned` and `refined`.
        jobs: How many cores a long text may use; by default, all. The chains are the same.
        **options: The method's own. `learned` and `refined` take `threshold`, `aliases` and
            `genders`; the papers' methods take `metric`, and some `radius`, `threshold` or `scale`.

    >>> result = resolve("Ada sold her boat.")
    >>> result.chains
    [Chain('Ada': ['Ada', 'her'])]
    >>> resolve("Mr. Hale left. Bobby stayed.", aliases={"Mr. Hale": ["Bobby"]})
    1. Mr. Hale | Bobby
    >>> len(resolve("samples", "head-match"))
    10
    """
    methods.check(method, scheme, options)
    check_jobs(jobs)
    inputs.refuse_file_names([text])
    corpus = inputs.is_corpus(text)
    docs = list(inputs.stream(str(text))) if corpus else [as_document(text)]
    docs = list(hinted(docs, options.get("aliases", ()), options.get("genders")))
    options |= {"scheme": scheme, "gold_mentions": gold_mentions, "speakers": speakers}
    one = partial(resolve_document, method=method, **options)
    results = [on_cores(jobs, one, doc) for doc in docs]
    return cast(Result, results) if corpus else results[0]  # no type tells a name from a text


def resolve_document(
    doc: Document,
    method: str = "learned",
    *,
    scheme: str | None = None,
    gold_mentions: bool = False,
    speakers: Sequence[str] | None = None,
    **options: Any,
) -> Result:
    """`resolve` for one document of many: its options are checked, and hints may be for others."""
    require_text(doc)
    check_length(len(doc.text))
    require_english(doc)
    given = doc.as_key().mentions if gold_mentions else None
    if gold_mentions and doc.raw and not given:
        raise CorefError(f"document {doc.id} has no gold mentions")
    allowed = methods.options_of(method)
    if "scheme" in allowed:
        scheme = options["scheme"] = scheme or DEFAULT_SCHEME
    elif speakers is not None:
        raise CorefError(f"{method} does not use speakers; refined and learned do")
    if "metric" in allowed and len(doc.tokens) > 10 * MAX_MENTIONS:
        check_size(len(doc.tokens))  # at once, before tagging it all
    if speakers is not None:
        doc = hints.with_speakers(
            doc, list(inputs.several(speakers, "a speaker for each sentence"))
        )
    tagged = Tagged(doc)
    run = methods.METHODS[method](tagged, given, **options)
    return Result.of(tagged, method, run, 2 if scheme == "ontonotes" else 1)


def resolve_many(
    texts: Iterable[Text] | Place | Document | Result,
    method: str = "learned",
    *,
    jobs: int | None = None,
    **options: Any,
) -> Iterator[Result]:
    """Resolve texts one by one, and yield their results in order.

    A text with no id of its own is numbered: `text-1`, `text-2` and so on.

    Args:
        texts: Any number of what `resolve` takes, such as a list, a generator or a column of a
            table; or the path of a file or folder; or the name of a corpus.
        method: As for `resolve`.
        jobs: How many processes to use, or -1 for one a core. Results from other processes
            cannot `explain`. By default there is one process, in which a long text uses every core.
        **options: As for `resolve`. A name in a hint must occur in at least one of the texts.

    >>> list(resolve_many(["Ada sold her boat.", "Tom lost his hat."]))
    [1. Ada | her, 1. Tom | his]
    >>> next(resolve_many("samples", "head-match")).document.id
    'bio_composer'
    """
    own = {k: v for k, v in options.items() if k not in ("scheme", "gold_mentions", "speakers")}
    methods.check(method, options.get("scheme"), own)
    check_jobs(jobs)
    if isinstance(texts, str) and not (inputs.is_corpus(texts) or os.path.exists(texts)):
        raise CorefError(
            "resolve_many takes several texts, a path or a corpus; use resolve for one"
        )
    if isinstance(texts, str | os.PathLike):
        texts = inputs.stream(texts)
    given = inputs.several(texts, "texts")
    checked = hinted(given, options.get("aliases", ()), options.get("genders"))
    if isinstance(given, Collection):
        inputs.refuse_file_names(given)
        checked = iter(list(checked))  # a misspelt hint is refused before any of the work
    local = jobs in (None, 1)
    work = ((number, text, method, options, local) for number, text in enumerate(checked, 1))
    return in_parallel(_resolve_one, work, jobs)


def _resolve_one(
    number: int, text: Text, method: str, options: dict[str, Any], local: bool
) -> Result:
    try:
        doc = as_document(text)
        if doc.id == "text":  # it has no name of its own, and a file needs them to differ
            doc = replace(doc, id=f"text-{number}", anonymous=True)
        result = resolve_document(doc, method, **options)
    except CorefError as error:
        raise CorefError(f"text {number}: {error}") from error
    return result if local else replace(result, run=None, known_tags=None)


def hinted(
    texts: Iterable[T], aliases: hints.Aliases = (), genders: Mapping[str, str] | None = None
) -> Iterator[T]:
    """Pass texts through; at the end, refuse any hint whose name occurred in none of them."""
    missing = hints.absent(Document(""), aliases, genders)
    for text in texts:
        if missing:
            still = hints.absent(as_document(text), aliases, genders)
            missing = [name for name in missing if name in still]
        yield text
    if missing:
        raise CorefError(f"a hint names {missing[0]!r}, which occurs nowhere in the text")
