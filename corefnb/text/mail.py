"""The prose of email, and who wrote each part of it."""

import codecs
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from corefnb.errors import CorefError
from corefnb.text import html
from corefnb.text.prose import BREAK, Change, Prose

_FIELDS = "From|To|Cc|Bcc|Sent|Date|Subject|Re|Reply-To|Importance|Attachments|Message-ID"
_MAILBOX = re.compile(r"^From \S+ .*\d:\d\d.*\n(?=[\w-]+:)", re.M)
_HEADERS = re.compile(r"\s*(?:From \S+ .*\n)?(?:[\w-]+:.*(?:\n|\Z)(?:[ \t]+\S.*\n)*)+")
_QUOTES = re.compile(r"^(?:[ \t]*>)*", re.M)
# The headers of a message that is quoted or passed on within another.
_INNER_HEADERS = re.compile(
    rf"(?:[ \t]*\*?(?:{_FIELDS}):.*(?:\n|\Z)(?:[ \t]+\S.*\n)*[ \t>]*){{2,}}", re.I
)
_SENDER = re.compile(r"^[ \t>*]*From:\*?(.*)", re.M | re.I)
_RULE = re.compile(r"[ \t]*(?:-+ ?(?:Original|Forwarded) .*-|Begin forwarded message:)", re.I)
_WROTE = re.compile(
    r"""[ \t]*(?P<date>(?:On|At)\s(?:[^<\n]{0,80}(?<![^\W\d])\d+(?:\s?[AaPp][Mm])?
        (?:\ \(?[A-Z]{2,3}T\)?)?,?|[^,\n]{1,30},)[\s>]+)?
    (?P<name>[^<\n]{1,60}?(?:\n[^<\n]{1,30}?)??)(?P<address>[\s>]*<[^<>]{1,100}>)?
    [\s>]+(?:wrote|writes):[ \t]*\r?$""",
    re.VERBOSE | re.M,
)
_BYTE = re.compile(r"=(?:([\dA-F]{2})|[ \t]*\r?\n)")


def is_mail(text: str) -> bool:
    """Whether a text opens with a sender among other headers, or is a reply that quotes one."""
    if headers := _HEADERS.match(text):
        fields = {name.lower() for name in re.findall(rf"(?im)^\s*({_FIELDS}):", headers[0])}
        if "from" in fields and len(fields) > 1:
            return True
    return bool(re.search(r"wrote:\s*\n>|-Original Message-", text))


def read(text: str) -> Iterator[Prose]:
    """The body of each message, of which a mailbox has several."""
    starts = [match.start() for match in _MAILBOX.finditer(text)]
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        for body, sender in _bodies(text, start, end):
            yield body.changed(_by_author(body.text, sender))


def _bodies(text: str, start: int, end: int) -> Iterator[tuple[Prose, str]]:
    import email.policy

    def only(start: int, end: int) -> Prose:
        return Prose(text).changed([Change(0, start, ""), Change(end, len(text), "")])

    headers = _HEADERS.match(text, start, end)
    if not (headers and (sender := _SENDER.search(headers[0]))):
        yield only(start, end), ""
        return
    message = email.message_from_string(text[start:end].lstrip(), policy=email.policy.compat32)
    for part in _readable(message):
        if (coding := _coding(part)) == "base64":
            raise CorefError(
                "this email's text is in base64; save it from your mail program as text"
            )
        payload = part._payload  # as written: `get_payload` would decode its characters again
        at = text.find(payload, headers.end() if part is not message else end - len(payload), end)
        body = only(at, at + len(payload))
        if coding == "quoted-printable":
            body = body.changed(_unquoted(body.text, part.get_content_charset("utf-8")))
        if part.get_content_subtype() == "html":
            body = body.changed(html.changes(body.text))
        yield body, _person(sender[1])


def _coding(part: Any) -> str:
    return str(part.get("content-transfer-encoding", "")).strip().lower()


def _readable(part: Any) -> list[Any]:
    """The parts with a message's text, and of alternatives the plainest."""
    if part.get_content_disposition() == "attachment":
        return []
    if not part.is_multipart():
        kinds = ("text/plain", "text/html")
        return [part] * (part.get_content_type() in kinds or "multipart" in part.get_content_type())
    found = [inner for child in part.get_payload() for inner in _readable(child)]
    if part.get_content_subtype() == "alternative":
        return sorted(found, key=lambda inner: _coding(inner) == "base64")[:1]
    return [inner for inner in found if _coding(inner) != "base64"] or found


def _unquoted(text: str, charset: str) -> Iterator[Change]:
    """Quoted-printable: `=E2=80=99` is one character, and `=` at the end of a line is none."""
    try:
        decoder = codecs.getincrementaldecoder(charset)("replace")
    except LookupError as error:
        raise CorefError(f"this email is in an unknown encoding, {charset}") from error
    start = None
    for match in _BYTE.finditer(text):
        start = match.start() if start is None else start
        reading = decoder.decode(bytes.fromhex(match[1] or ""))
        if not decoder.getstate()[0]:
            yield Change(start, match.end(), reading[-1:])
            start = None


def _person(field: str) -> str:
    """`"Smith, Ada" <ada@example.org>` and `ada.smith@example.org` are both Ada Smith."""
    from email.policy import default

    field = str(default.header_factory("comments", " ".join(field.split())))  # undoes =?utf-8?
    name = re.sub(r"<.*>|\[.*\]|\S+(?:@| at )\S+\.\S+|[\"()>]", "", field).strip(" '")
    name = name or re.sub(r"[._]", " ", field.strip('"<').split("@")[0]).title()
    return " ".join(" ".join(reversed(name.split(",", 1))).split())


def _by_author(text: str, sender: str) -> Iterator[Change]:
    """Quotation marks and inner headers go, and each line gets its author, or "" if unknown."""
    authors, last, done = {0: sender}, None, 0
    for quotes in _QUOTES.finditer(text):
        if quotes.start() < done:
            continue
        depth, at = quotes[0].count(">"), quotes.end()
        if (voice := (depth, authors.get(depth, ""))) != last:
            yield Change(*quotes.span(), BREAK, voice[1])
        elif depth:
            yield Change(*quotes.span(), "")
        last = voice
        if (block := _INNER_HEADERS.match(text, at)) and (author := _SENDER.search(block[0])):
            done = at + len(block[0].rstrip(" \t>"))
            authors[depth] = _person(author[1])
            yield Change(at, done)
        elif rule := _RULE.match(text, at):
            yield Change(*rule.span())
        elif wrote := _WROTE.match(text, at):
            done = wrote.end()
            below = text[done : done + 200].strip().split("\n")[0]
            quoted = below.replace(" ", "").startswith(">" * (depth + 1))
            if quoted or (wrote["date"] and wrote["address"]):
                authors[depth + quoted] = _person(wrote["name"] + (wrote["address"] or ""))
                yield Change(at, wrote.start("name"))
                if wrote["address"]:
                    yield Change(*wrote.span("address"), " ")
