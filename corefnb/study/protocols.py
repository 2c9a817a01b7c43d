"""The mentions that the 2004 paper's corpora had (section 4), from a corpus that marks them all."""

from dataclasses import replace

from corefnb.document import Document, Span, tidy


def as_in_muc(doc: Document) -> Document:
    """MUC-6 marks only phrases that corefer with another, nested ones included."""
    return replace(doc, chains=tuple(chain for chain in doc.chains if len(chain) > 1))


def as_in_duc(doc: Document) -> Document:
    """DUC had only phrases that contain no other, whether or not they corefer."""
    outer = complex_phrases(doc)
    return replace(doc, chains=tidy([s for s in chain if s not in outer] for chain in doc.chains))


def complex_phrases(doc: Document) -> set[Span]:
    """The key's mentions that contain another."""
    found, earliest_end = set(), float("inf")
    for span in reversed(doc.mentions):  # whatever lies inside a mention comes after it
        if earliest_end <= span.end:
            found.add(span)
        earliest_end = min(earliest_end, span.end)
    return found
