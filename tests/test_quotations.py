"""Finding the quoted stretches."""

import pytest

from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.resolver.quotations import nested, quotations
from corefnb.text.tokens import tokenize


def found(doc):
    return [doc.quote(span) for span in quotations(Tagged(doc))]


@pytest.mark.parametrize(
    "marked",
    [
        '["Go,"] she said, ["and stay."] He went.',
        "[“Go,”] she said. [«No.»] [„Yes.“]",
        "['Give 'em the boys' books,'] said Ann. ['I was goin' to.']",
        "[‘It’s the boys’ turn,’] said Ann.",
        "The boys' books and the girls' pens, in the '90s, and 'tis all.",
        "She called it ['odd'] and left the boys' room.",
        '["One.\n\n"Two.\n\n"Three."]\n\n["Four."]',
        "['One.\n\n'Two.']\n\n['Three.']",
        '["He said "stop" to me,"] said Ann.',
        '["Never closed.]\n\nShe left. ["Bye."]',
        'A 12" record. ["Play it."]',
        'He paused--["Wait"]--and turned.',
        '["Roses are red,\n\nviolets are blue."]',
    ],
)
def test_quotations(marked):
    expected = [piece.partition("]")[0] for piece in marked.split("[")[1:]]
    assert found(tokenize(marked.replace("[", "").replace("]", ""))) == expected


def test_tokens_without_layout():
    sentences = [
        '" Go , " she said .',
        "The boys ' books fell .",
        '" One .',
        '" Two . "',
        "`` No . ''",
    ]
    doc = Document.from_tokens([sentence.split() for sentence in sentences])
    assert found(doc) == ['" Go , "', '" One . " Two . "', "`` No . ''"]


def test_nested():
    text = Tagged(tokenize("\"He said, 'I won't,' and took the boys' hats,\" said Ann."))
    (outer,) = quotations(text)
    assert [text.doc.quote(span) for span in nested(text, outer)] == ["'I won't,'"]
