"""Only prose is read, whatever surrounds it, and offsets index the input."""

import textwrap
from email.message import EmailMessage
from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefnb as cn
from corefnb.document import Span
from corefnb.text.code import is_code
from corefnb.text.tokens import MAX_RESOLVED, as_read, as_written, tokenize

CLEAN = "Zoë Smith sold her boat to the company.\n\nIt’s a well-known firm, and she thanked it."
FIRST, SECOND = CLEAN.split("\n\n")
HEADERS = "From: Ada Smith <ada@example.org>\nTo: Bob Jones\nSubject: her boat\n\n"


def mime(alternative=None, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë Smith <zoe@example.org>", "It"
    message.set_content(CLEAN.replace("firm, ", "firm," + " " * 40), **options)
    if alternative:
        message.add_alternative(alternative, subtype="html")
        message.add_attachment("He is not read.", filename="note.txt")
    return message.as_bytes().decode()


SAME_PROSE = {
    "page": "<!DOCTYPE html><html><head><title>It</title><style>p{color:red}</style>"
    "<script>if (it<she) {}</script><body><nav><a href=/>Her home</a></nav><!-- he -->"
    '<p class="it">Zo&euml;&nbsp;<b>S</b>mith sold <a title="a > b">her\n\n  boat</a> to the '
    'company.<sup class="reference">[1]</sup><pre><code>It = 1.</code></pre><p hidden>He</p>'
    "<p>It&#8217;s a well-known firm, and she thanked it.<![endif]>",
    "fragment": f"<div>\n\n    <p>{FIRST}</p>\n\n    <p>{SECOND}</p></div>",
    "preformatted": f"<pre>{CLEAN}</pre>",
    "front matter": f"---\ntitle: Her boat\n---\n\n# {CLEAN}",
    "links": CLEAN.replace("Zoë Smith", '![He](it.png)[Zoë Smith](http://a.org/b_(c) "Her page")')
    .replace("her boat", "[her boat][it]")
    .replace("company.", "[company].[^1]")
    + '\n\n[it]: http://a.org/it "He"\n[company]: http://a.org\n',
    "fence": f"{FIRST}\n```python\nfor it in items:\n\n    print(he)\n```\n{SECOND}",
    "indented code": f"# {FIRST}\n\n    sell --boat it\n\n{SECOND}",
    "indented prose": f"# {FIRST}\n\n    {SECOND}",
    "bare code": f"{FIRST}\n\nfor it in items:\n    he = sell(it)\n    return he\n\n{SECOND}",
    "session": f"{FIRST}\n\n>>> it.sell()\n$ cat it\n\n{SECOND}",
    "list": f"1. {FIRST} <!-- it -->\n   - [x] {SECOND}",
    "table": f"| {FIRST} |\n|:--|\n| {SECOND} |\n",
    "broken words": CLEAN.replace("company", "com-\r\npany").replace("well-", "well-\n  "),
    "mail": HEADERS + CLEAN,
    "mail with cr": (HEADERS + CLEAN).replace("\n", "\r"),
    "mail in colour": f"\x1b[1m{HEADERS}\x1b[0m{CLEAN}",
    "odd spaces": f"--- \ntitle: It \n--- \n-\u00a0{FIRST} \n-\u00a0{SECOND}",
    "mail with crlf": (HEADERS + CLEAN).replace("\n", "\r\n"),
    "mailbox": "".join(
        f"From a@b.c Mon May 4 10:00:00 2020\n{HEADERS}{p}\n\n" for p in (FIRST, SECOND)
    ),
    "quoted-printable": mime(cte="quoted-printable"),
    "multipart": mime("<p>He is not read.</p>", cte="quoted-printable"),
    "html mail": HEADERS[:-1] + f"Content-Type: text/html\n\n<p>{FIRST}<p>{SECOND}",
}


def sentences(text, **options):
    doc = tokenize(text, **options)
    return [" ".join(doc.tokens[start:end]) for start, end in doc.sentences]


def turns(text):
    doc = tokenize(text)
    runs = groupby(zip(doc.speakers, doc.tokens, strict=True), lambda pair: pair[0])
    return [(speaker, " ".join(token for _, token in run)) for speaker, run in runs]


@pytest.mark.parametrize("form", SAME_PROSE)
def test_the_same_prose_is_read(form):
    doc = tokenize(text := SAME_PROSE[form])
    assert sentences(text) == sentences(CLEAN)
    assert [doc.quote(Span(i, i + 1)) for i in (2, 3, 4)] == ["sold", "her", "boat"]
    assert cn.Result.from_json(cn.Result(doc).to_json()).document.tokens == doc.tokens


def test_a_phrase_is_shown_as_read_and_put_back_as_written():
    doc = tokenize("<p><b>Zo&euml;</b>&nbsp;O&#39;Neill<i>'s</i> R&amp;D &lt;b&gt;</p>")
    assert as_read(doc, Span(0, 4)) == "Zoë O'Neill's R&D"
    assert as_written(doc, Span(0, 4)) == "Zo&euml; O&#39;Neill's R&amp;D"
    assert "<" not in as_written(doc, Span(0, len(doc.tokens)))
    assert as_written(tokenize("Eliza-\nbeth\nBell"), Span(0, 2)) == "Elizabeth Bell"


@pytest.mark.parametrize(
    "code",
    "`it`|``he `is` it``|~/her/it/they.txt|/her/it|C:\\her\\it|it_works.py|my_it|it.sell()|"
    "it@example.org|https://example.org/her/it_is.html".split("|"),
)
def test_code_in_a_sentence_is_one_token(code):
    assert tokenize(f"Use {code}, now.").tokens == ("Use", code, ",", "now", ".")
    assert is_code(code)


@pytest.mark.parametrize(
    "text",
    [
        "He said `yes' and she said `no' to his/her offer (x<y and y>z).",
        "She paid the\nimport duties.\nfor one reason:\nshe had to.",
        "As the sum\nx = 5 is what she told him.",
        "Dear Ada,\n\n    It is late.\n\n~~~\n\nShe slept.",
        "See\nJohn 3:16\nand\nMark 4:12\nfor it.",
        "ADA: I was just-\nBOB: No.",
    ],
)
def test_prose_that_looks_a_little_like_markup_is_all_read(text):
    assert sentences(text) == sentences(text, markup="plain")
    assert not tokenize(text).speakers


def test_annotated_text_loses_no_word():
    (doc,) = cn.formats.parse("From: [Ada|1]\nTo: Bob\n\n`[it|2]` is [hers|1].", "marked")
    assert [doc.quote(span) for span in doc.mentions] == ["Ada", "it", "hers"]


@pytest.mark.parametrize("width", range(20, 70, 7))
def test_wrapping_makes_no_speaker(width):
    text = (
        'Ada was blunt in her long and sorry letter to Bob: "I want my boat." She told Eve: "Go."'
    )
    assert sentences(textwrap.fill(text, width)) == sentences(text)


@pytest.mark.parametrize(
    "attribution",
    [
        "On Monday, Bob Jones wrote:\n> I want\n> it.",
        "On Mon, May 4, 2020 at 10:00\u202fAM Bob Jones <bob42@example.org> wrote:\n\n> I want it.",
        "On Mon, May 4, 2020 at 10:00 AM Bob Jones <\nbob@example.org> wrote:\n> I want it.",
        "On Mon, May 04, 2020 at 10:00:00AM +0100, Bob Jones\nwrote:\n> I want it.",
        "> On 4 May 2020, at 10:00, Bob Jones <bob@example.org> wrote:\n>\n> I want it.",
        "Bob Jones <bob@example.org> writes:\n\n> I want it.",
        '-----Original Message-----\nFrom: "Jones, Bob" [mailto:b@example.org]\nSent: Monday\n'
        "To: Ada\nSubject: it\n\nI want it.",
        "> From: bob.jones@example.org\n> Date: 4 May\n>\n> I want it.",
    ],
)
def test_each_part_of_a_mail_has_its_author(attribution):
    first, *_, last = turns(f"{HEADERS}I sold it.\n\n{attribution}\n")
    assert first[0] == "Ada Smith"
    assert first[1] in (
        "I sold it .",
        *(f"I sold it . Bob Jones {v} :" for v in ("wrote", "writes")),
    )
    assert last == ("Bob Jones", "I want it .")


def test_replies_between_quotations():
    text = "On Monday, Bob Jones wrote:\n> Eve wrote:\n>> I left.\n> I stayed.\nI came.\n"
    assert turns(HEADERS + text)[2:] == [
        ("Eve", "I left ."),
        ("Bob Jones", "I stayed ."),
        ("Ada Smith", "I came ."),
    ]
    assert list(dict.fromkeys(tokenize(HEADERS + text).addressees)) == ["Bob Jones", "Ada Smith"]
    assert not tokenize("From: Ada\nTo: Bob, Eve\n\nI sold it.").addressees
    assert turns(mime(cte="8bit"))[0][0] == "Zoë Smith"


def test_a_mail_in_base64_is_refused():
    with pytest.raises(cn.CorefError, match="base64"):
        tokenize(mime(cte="base64"))


def test_base64_beside_other_text_is_reported_and_the_rest_is_read():
    mails = (
        f"From a@example.org Mon May 4 10:00:00 2020\n{mime(cte=c)}\n" for c in ("base64", "8bit")
    )
    part = "--b\nContent-Transfer-Encoding: {}\n\n{}\n"
    with_footer = (
        "From: Ada\nContent-Type: multipart/mixed; boundary=b\n\n"
        f"{part.format('base64', 'SGku')}{part.format('7bit', 'Unsubscribe')}--b--\n"
    )
    with pytest.warns(cn.CorefWarning, match="from Zoë Smith was not read"):
        assert tokenize("".join(mails)).tokens == tokenize(mime(cte="8bit")).tokens
    with pytest.warns(cn.CorefWarning, match="from Ada was not read"):
        assert tokenize(with_footer).tokens == ("Unsubscribe",)


@pytest.mark.parametrize(
    "layout",
    [
        "[10:01] {}: {}",
        "[2024-01-05 10:01:22] {}: {}",
        "1/5/24, 10:01\u202fAM - {}: {}",
        "\u200e[05.01.24, 10:01:22] {}: {}",
        "10:01 <{}> {}",
        "<{}> {}",
        "10:01:22 From {} to Everyone:\n\t{}",
        "{} (10:01): {}",
        "{} [10:01 AM]\n{}",
        "{}  10:01 AM\n{}",
        "{} — Today at 10:01 AM\n{}",
        "[10:01 AM] {}\n{}",
        "1\n00:00:01.000 --> 00:00:02.000\n<v {}>{}</v>\n",
    ],
)
def test_chat_logs_become_transcripts(layout):
    said = [("Ada Smith", "i sold `it`"), ("bob_42", "you did"), ("Ada Smith", "yes")]
    text = "\n".join(layout.format(*turn) for turn in said)
    assert turns(text) == [(name, f"{name} : {words}") for name, words in said]
    assert len(sentences(text)) == 3


PIECES = [
    *"<p> </p> <code> </code> <pre> <!-- --> <script> <![ &amp; &#0; &#".split(),
    *"``` ` [ ]( ) | --- \\ # >".split(),
    *[
        "\n",
        "\r",
        "\n\n",
        " ",
        "    ",
        "-\n",
        "=E2",
        "=\n",
        "it",
        "Ada",
        "a_b",
        "x = 1",
        "\ufdd0",
        ".",
    ],
    *[HEADERS, "On Monday, Bob wrote:\n", "[10:00] Ada: ", "\n<bob> ", "[a]: b\n", "\f", "'s"],
]


@pytest.mark.parametrize("markup", [None, "html", "markdown", "email"])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_offsets_are_in_order_whatever_the_input(markup, pieces):
    doc = tokenize(text := "".join(pieces), markup=markup)
    edges = [0, *(edge for place in doc.offsets for edge in place), len(text)]
    assert all(left <= right for left, right in pairwise(edges))
    assert all(start < end for start, end in doc.offsets) and all(map(str.strip, doc.tokens))
    assert [i for span in doc.sentences for i in range(*span)] == list(range(len(doc.tokens)))


def test_text_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr("corefnb.text.tokens.prose_of", None)
    with pytest.raises(cn.CorefError, match="limit"):
        tokenize("a" * (MAX_RESOLVED + 1))
