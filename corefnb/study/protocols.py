"""The mentions that the 2004 paper's corpora had (section 4), from a corpus that marks them all."""

from dataclasses import replace

from corefnb.document import Document, Span


def as_in_muc(doc: Document) -> Document:
    """MUC-6 marks only phrases that corefer with another, nested ones included."""
    return _keeping(doc, {span for chain in doc.chains if len(chain) > 1 for span in chain})


def as_in_duc(doc: Document) -> Document:
    """DUC had only phrases that contain no other, whether or not they corefer."""
    return _keeping(doc, set(doc.mentions) - complex_phrases(doc))


def _keeping(doc: Document, kept: set[Span]) -> Document:
    chains = ([span for span in chain if span in kept] for chain in doc.chains)
    return replace(doc.with_chains(chains), labels=doc.labels)


def complex_phrases(doc: Document) -> set[Span]:
    """The key's mentions that contain another."""
    found, earliest_end = set(), float("inf")
    for span in reversed(doc.mentions):  # whatever lies inside a mention comes after it
        if earliest_end <= span.end:
            found.add(span)
        earliest_end = min(earliest_end, span.end)
    return found
