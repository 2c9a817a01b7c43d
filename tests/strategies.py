"""Random annotated documents, for property tests."""

from hypothesis import strategies as st

from corefnb.document import Document, Span

TOKENS = ["Ada", "sold", "#", "_", "|", "(", ")", "(1)", "-", "é", "=", '"', "1"]


@st.composite
def partitions(draw, size=8):
    """Chains of distinct spans, no two of which cross within a chain."""
    chains = [[], [], [], []]
    for start, length in draw(st.sets(st.tuples(st.integers(0, size - 1), st.integers(1, 4)))):
        span, chain = Span(start, min(start + length, size)), draw(st.sampled_from(chains))
        if not any(span in other for other in chains) and not any(map(span.crosses, chain)):
            chain.append(span)
    return chains


@st.composite
def documents(draw, size=8):
    tokens, cut = (
        draw(st.lists(st.sampled_from(TOKENS), min_size=size, max_size=size)),
        draw(st.integers(0, size)),
    )
    return Document.from_tokens([tokens[:cut], tokens[cut:]], "d").with_chains(
        draw(partitions(size))
    )
