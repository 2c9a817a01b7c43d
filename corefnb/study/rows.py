"""What every experiment yields, and how it compares a clustering with a document's key."""

from collections.abc import Mapping, Sequence

from corefnb.clustering import Clustering
from corefnb.document import Document, Span
from corefnb.mention import Located
from corefnb.scoring.matching import aligned
from corefnb.scoring.metrics import Overlap

CountRow = tuple[str, str, str, Sequence[float]]  # condition, system, metric, four counts


def overlap(
    doc: Document, clustering: Clustering[Located], match: str = "exact", singletons: str = "keep"
) -> Overlap:
    return Overlap(*aligned(doc, doc.with_chains(clustering.spans()), match, singletons))


def matched(doc: Document, clustering: Clustering[Located], twin: Mapping[Span, Span]) -> Overlap:
    """The same, where the key mention that each phrase stands for is already known."""
    chains = ([twin.get(span, span) for span in chain] for chain in clustering.spans())
    return Overlap(*aligned(doc, doc.with_chains(chains), "exact", "keep"))
