"""`resolve` and its companions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from corefnb import methods
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.features import angheluta, cardie
from corefnb.features.tagged import Tagged
from corefnb.formats import require_text
from corefnb.mention import Mentions
from corefnb.metric.distances import MAX_MENTIONS, check_size
from corefnb.output.result import Result
from corefnb.parallel import in_parallel
from corefnb.resolver import hints
from corefnb.text.tokens import sentences_of, tokenize
from corefnb.views.html import View, side_by_side

Text = str | Sequence[str] | Sequence[Sequence[str]] | Document
MAX_CHARACTERS = 20_000_000


def as_document(text: Text) -> Document:
    """From a string, a list of tokens, a list of sentences of tokens, or a document."""
    if isinstance(text, Result):
        text = text.document
    if isinstance(text, str | Document):
        if len(text if isinstance(text, str) else text.text) > MAX_CHARACTERS:
            raise CorefError(f"longer than the limit of {MAX_CHARACTERS:,} characters; split it")
        return tokenize(text) if isinstance(text, str) else text
    if isinstance(text, list | tuple):
        if all(isinstance(item, list | tuple) for item in text):
            return Document.from_tokens(text)
        if all(isinstance(item, str) for item in text):
            doc = Document.from_tokens([text])
            if any(len(token.split()) > 3 for token in doc.tokens):
                raise CorefError("a list of strings is read as tokens; use resolve_many for texts")
            return with_sentences(doc)
    raise CorefError(f"expected a string, tokens or a Document, not {type(text).__name__}")


def with_sentences(doc: Document) -> Document:
    """Keep a document's tokens, and find its sentences from its text."""
    return replace(doc, sentences=sentences_of(doc.text, doc.tokens, doc.offsets))


def extract_mentions(text: Text, year: int = 1999) -> Mentions:
    """A text's base noun phrases, with the features of the 1999 or the 2004 paper."""
    if year not in (1999, 2004):
        raise CorefError(f"the year must be 1999 or 2004, not {year!r}")
    return (cardie if year == 1999 else angheluta).describe(Tagged(as_document(text)))


def resolve(
    text: Text,
    method: str = "learned",
    *,
    scheme: str | None = None,
    gold_mentions: bool = False,
    speakers: Sequence[str] | None = None,
    **options: Any,
) -> Result:
    """Find a text's coreference chains.

    `scheme` is `ontonotes`, which leaves out chains of one mention, or `gum`, which keeps them.
    `refined` and `learned` default to the first; the papers' methods keep every class.
    `options` are the method's own: `radius`, `metric`, `threshold`, `aliases`, `genders`.
    """
    methods.check(method, scheme, options)
    doc, allowed = as_document(text), methods.options_of(method)
    require_text(doc)
    if gold_mentions and doc.raw and not doc.chains:
        raise CorefError(f"document {doc.id} has no gold mentions")
    if "scheme" in allowed:
        scheme = options["scheme"] = scheme or "ontonotes"
    elif speakers is not None:
        raise CorefError(f"{method} does not use speakers; refined and learned do")
    if "metric" in allowed and len(doc.tokens) > 10 * MAX_MENTIONS:
        check_size(len(doc.tokens))  # at once, before tagging it all
    tagged = Tagged(doc if speakers is None else hints.with_speakers(doc, speakers))
    run = methods.METHODS[method](tagged, doc.mentions if gold_mentions else None, **options)
    return Result.of(tagged, method, run, 2 if scheme == "ontonotes" else 1)


def resolve_many(
    texts: Iterable[Text], method: str = "learned", *, jobs: int = 1, **options: Any
) -> Iterator[Result]:
    """Resolve texts one by one, in order. With more `jobs`, results cannot `explain`."""
    if isinstance(texts, str):
        raise CorefError("resolve_many takes several texts; use resolve for one")
    if jobs == 1:
        return (resolve(text, method, **options) for text in texts)
    return in_parallel(_portable, ((text, method, options) for text in texts), jobs)


def _portable(text: Text, method: str, options: dict[str, Any]) -> Result:
    return replace(resolve(text, method, **options), run=None, known_tags=None)


def compare(
    left: Result | Document, right: Result | Document, titles: tuple[str, str] | None = None
) -> View:
    """Two results, or a result and the key, side by side. ✗ marks a link that the other lacks:
    against a key, a wrong link on the method's side and a missed one on the key's."""
    one, other = (x if isinstance(x, Result) else Result(x, "key") for x in (left, right))
    return side_by_side(one, other, titles or (one.method, other.method))
