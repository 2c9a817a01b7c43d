"""The prose of email, and who wrote each part of it."""

import codecs
import re
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from corefnb.errors import CorefError, CorefWarning
from corefnb.text import html
from corefnb.text.prose import BREAK, Change, Prose, Voice

_FIELDS = "From|To|Cc|Bcc|Sent|Date|Subject|Re|Reply-To|Importance|Attachments|Content-Type"
_MAILBOX = re.compile(r"^From \S+ .*\d:\d\d.*\n(?=[\w-]+:)", re.M)
_HEADERS = re.compile(r"\s*(?:From \S+ .*\n)?(?:[\w-]+:.*(?:\n|\Z)(?:[ \t]+\S.*\n)*)+")
_QUOTES = re.compile(r"^(?:[ \t]*>)*", re.M)
# The headers of a message that is quoted or passed on within another.
_INNER_HEADERS = re.compile(
    rf"(?:[ \t]*\*?(?:{_FIELDS}):.*(?:\n|\Z)(?:[ \t]+\S.*\n)*[ \t>]*){{2,30}}", re.I
)
_SENDER = re.compile(r"^[ \t>*]*From:\*?(.*)", re.M | re.I)
_RULE = re.compile(r"[ \t]*(?:-+ ?(?:Original|Forwarded) .*-|Begin forwarded message:)", re.I)
# `On 5 May 2020, at 10:00, Ada Smith <ada@example.org> wrote:`, on one line or wrapped.
_WROTE = re.compile(
    r"[ \t]*(?P<words>(?:On .{0,100}\d.{0,100}\n(?![ \t>]*On ))?[ \t>]*[^\s>].{0,200}?)"
    r"(?:[ \t]|\r?\n[ \t>]*)(?:wrote|writes):[ \t]*\r?$",
    re.M,
)
_DATE = re.compile(
    r"(?:On|At) (?:[^<]*(?<!\w)\d+(?:\s?[AaPp][Mm])?(?: \(?[A-Z]{2,3}T\)?)?,?|[^,<]{1,30},)[\s>]+"
)
_ADDRESS = re.compile(r"\s*<[^<>]*>")
_REPLY = re.compile(
    r"\n(?:On .*(?:\d:\d\d|@).*(?:\n.*)?wrote:"
    r"|On .*, (?:[A-Z]\S+ )+wrote:\s*\n>|From: .*\n(?:Sent|Date): )"
)
_BYTE = re.compile(r"=(?:([\dA-F]{2})|[ \t]*\r?\n)")


def is_mail(text: str) -> bool:
    """Whether a text opens with a sender among other headers, or is a reply that quotes one."""
    if headers := _HEADERS.match(text):
        fields = {name.lower() for name in re.findall(rf"(?im)^\s*({_FIELDS}):", headers[0])}
        if "from" in fields and len(fields) > 1:
            return True
    return bool(_REPLY.search("\n" + text))


def read(prose: Prose) -> Iterator[Prose]:
    """The body of each message, of which a mailbox has several."""
    starts = [match.start() for match in _MAILBOX.finditer(prose.text)]
    unread, found = [], False
    for start, end in pairwise(sorted({0, *starts, len(prose.text)})):
        for body, sender in _bodies(prose, start, end):
            if body is None:
                unread.append(sender.speaker)
            else:
                found = True
                yield body.changed(_by_author(body.text, sender))
    cause = "is in base64, which no offset can index; save it as plain text from a mail program"
    if unread and not found:
        raise CorefError(f"this email's text {cause}")
    for name in unread:
        warnings.warn(f"some text from {name} was not read: it {cause}", CorefWarning, stacklevel=2)


def _bodies(prose: Prose, start: int, end: int) -> Iterator[tuple[Prose | None, Voice]]:
    """The texts of one message, with None for each that is in base64."""
    from email import message_from_string

    text = prose.text

    def only(start: int, end: int) -> Prose:
        return prose.changed([Change(0, start, ""), Change(end, len(text), "")])

    headers = _HEADERS.match(text, start, end)
    if not (headers and _SENDER.search(headers[0])):
        yield only(start, end), Voice()
        return
    message = message_from_string(text[start:end].lstrip())
    for part, sender in _readable(message, Voice()):
        if (coding := _coding(part)) == "base64":
            yield None, sender
            continue
        payload = part.get_payload()  # the parser keeps no offsets, so look for it
        at = end - len(payload) if part is message else text.find(f"\n{payload}", start, end) + 1
        body = only(at, start := at + len(payload))
        if coding == "quoted-printable":
            body = body.changed(_unquoted(body.text, part.get_content_charset("utf-8")))
        if part.get_content_subtype() == "html":
            body = body.changed(html.changes(body.text))
        yield body, sender


def _coding(part: Any) -> str:
    return str(part.get("content-transfer-encoding", "")).strip().lower()


def _readable(part: Any, sender: Voice) -> list[tuple[Any, Voice]]:
    """The parts with a message's text, each with its sender. Of alternatives, the plainest."""
    sender = _voice(str(part["from"]), str(part.get("to", ""))) if "from" in part else sender
    if part.get_content_disposition() == "attachment":
        return []
    if not part.is_multipart():  # one that only claims to be is read as it stands
        is_text = part.get_content_type().startswith(("text/plain", "text/html", "multipart/"))
        return [(part, sender)] if is_text and part.get_payload() else []
    found = [inner for child in part.get_payload() for inner in _readable(child, sender)]
    if part.get_content_subtype() == "alternative":
        return sorted(found, key=lambda inner: _coding(inner[0]) == "base64")[:1]
    return found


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


def _voice(sender: str, to: str) -> Voice:
    """A mail to several people has no one addressee."""
    several = re.search(r"[,;]\s*\S", re.sub(r'"[^"]*"', "", to))
    return Voice(_person(sender), "" if several else _person(to))


def _person(field: str) -> str:
    """`"Smith, Ada" <ada@example.org>` and `ada.smith@example.org` are both Ada Smith."""
    from email.policy import default

    field = str(default.header_factory("comments", " ".join(field.split())))  # undoes =?utf-8?
    name = re.sub(r"\S+(?:@| at )\S+\.\S+|[\"()>]", "", re.sub(r"<.*>|\[.*\]", "", field)).strip(
        " '"
    )
    name = name or re.sub(r"[._]", " ", field.strip('"<').split("@")[0]).title()
    return " ".join(" ".join(reversed(name.split(",", 1))).split())


def _by_author(text: str, sender: Voice) -> Iterator[Change]:
    """Quotation marks and inner headers go, and each line gets its author. A quoted
    author wrote to the one who quotes them."""
    authors, last, done = {0: sender}, None, 0
    for quotes in _QUOTES.finditer(text):
        if quotes.start() < done:
            continue
        depth, at = quotes[0].count(">"), quotes.end()
        if (voice := (depth, authors.get(depth, Voice()))) != last:
            yield Change(*quotes.span(), BREAK, voice[1])
        elif depth:
            yield Change(*quotes.span(), "")
        last = voice
        if (block := _INNER_HEADERS.match(text, at)) and (author := _SENDER.search(block[0])):
            done = at + len(block[0].rstrip(" \t>"))
            to = re.search(r"(?im)^[ \t>*]*To:\*?(.*)", block[0])
            authors[depth] = _voice(author[1], to[1] if to else "")
            yield Change(at, done)
        elif rule := _RULE.match(text, at):
            yield Change(*rule.span())
        elif wrote := _WROTE.match(text, at):
            done, (start, end) = wrote.end(), wrote.span("words")
            start = date.end() if (date := _DATE.match(text, start, end)) else start
            address = _ADDRESS.search(text, start, end)
            below = text[done : done + 200].strip().split("\n")[0]
            quoted = below.replace(" ", "").startswith(">" * (depth + 1))
            if quoted or address or (date and ":" in date[0]):
                authors[depth + quoted] = Voice(_person(text[start:end]), voice[1].speaker)
                yield Change(at, start)
                yield from [Change(*address.span(), " ")] if address else []
