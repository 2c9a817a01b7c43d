"""What the words in and around each quotation say about who speaks it, and to whom."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from corefnb.document import Span
from corefnb.features.lexicon import SPEECH_VERBS
from corefnb.features.tagged import Tagged
from corefnb.resolver.mention import RichMention
from corefnb.resolver.quotations import nested, opens_paragraph, quotations

SPEECH = SPEECH_VERBS | set(
    "agreed argued asserted began commented concluded confessed cries demanded echoed ejaculated "
    "enquired faltered gasped groaned growled grumbled inquired interposed interrupted laughed "
    "noted objected offered persisted pleaded protested pursued rejoined repeated responded "
    "resumed retorted returned roared screamed sobbed spoke stammered suggested thought urged "
    "yelled".split()
)
_DASHES = ("--", "—", "–", "-", "---", "----")
_OBJECTS = ("for", "that", "of", "about", "nothing", "no")  # of a verb that reports no quotation
_BEFORE_ADDRESS = frozenset(
    "oh o ah well yes no now why but and so dear dearest my hi hello hey thanks morning \" ' , ; "
    ": @ -- —".split()
)
GREETINGS = frozenset(("dear", "hi", "hello", "hey", "@"))


@dataclass(slots=True)
class Utterance:
    """One speaker's words: a quotation, or two with `said Ada` between them."""

    parts: list[Span]
    tag: RichMention | None = None  # the `Ada` of `"Go," said Ada` or of `Ada said, "Go."`
    is_reported: bool = True  # the tag has a verb of speech, or else follows the words
    hearer: RichMention | None = None  # the `Bo` of `said Ada to Bo`
    said: list[RichMention] = field(default_factory=list)  # but for what the speaker quotes
    called: list[RichMention] = field(default_factory=list)  # the `Bo` of `"Go, Bo."`
    inner: list["Utterance"] = field(default_factory=list)  # what the speaker quotes

    @property
    def start(self) -> int:
        return self.parts[0].start

    @property
    def end(self) -> int:
        return self.parts[-1].end


class Dialogue:
    """A text's utterances, and the narration around them."""

    def __init__(self, text: Tagged, mentions: Sequence[RichMention]) -> None:
        self.text, self.mentions = text, mentions
        self._starts = [m.start for m in mentions]
        spans = quotations(text)
        self.paragraph = _paragraphs(text) if spans else []  # of each sentence, if there is layout
        self.utterances = self._read(spans, Span(0, len(text.sentence)))
        self.voice = [-1] * len(mentions)  # each mention's utterance, or -1 for narration
        for number, utterance in enumerate(self.utterances):
            for part in utterance.parts:
                for m in self.within(*part):
                    self.voice[m.index] = number

    def within(self, start: int, end: int) -> Sequence[RichMention]:
        return self.mentions[self.index_at(start) : self.index_at(end)]

    def index_at(self, token: int) -> int:
        """The first mention that starts at a token, or after it."""
        return bisect_left(self._starts, token)

    def paragraphs_apart(self, left: int, right: int) -> int | None:
        """How many paragraphs begin after one token, up to another. None if layout is lost."""
        if not self.paragraph:
            return None
        return self.paragraph[self.text.sentence[right]] - self.paragraph[self.text.sentence[left]]

    def _read(self, spans: list[Span], region: Span, depth: int = 0) -> list[Utterance]:
        found: list[Utterance] = []
        earliest = region.start
        for span, latest in zip(spans, [*(s.start for s in spans[1:]), region.end], strict=False):
            utterance = self._tagged_after(span, latest) or self._tagged_before(span, earliest)
            if found and self._continues(found[-1], utterance, span):
                found[-1].parts.append(span)
            elif self._is_speech(span, utterance):
                found.append(utterance or Utterance([span]))
            else:
                continue
            earliest = span.end
            inner = [] if depth else self._read(nested(self.text, span), span, 1)
            self._fill(found[-1], span, inner)
        return found

    def _fill(self, utterance: Utterance, span: Span, inner: list[Utterance]) -> None:
        others = {m.index for one in inner for m in one.said}
        said = [m for m in self.within(*span) if m.index not in others]
        utterance.said += said
        utterance.called += [m for m in said if is_called(self.text, m)]
        utterance.inner += inner

    def _is_speech(self, span: Span, utterance: Utterance | None) -> bool:
        """Not a title, nor a few words that someone is said to have used."""
        text = self.text
        if utterance and utterance.is_reported:
            return True
        if any(m.family in ("i", "you") for m in self.within(*span)):
            return True
        opens = text.bounds(span.start).start == span.start or text.words[span.start - 1] in ",:"
        return opens and not text.words[span.end - 2][-1].isalnum()

    def _continues(self, last: Utterance, utterance: Utterance | None, span: Span) -> bool:
        """Nothing but the last utterance's tag comes between."""
        text, tag = self.text, last.tag
        if tag is None or tag.start < last.end or text.sentence[span.start - 1] != tag.sentence:
            return False
        if utterance and utterance.is_reported and utterance.tag is not tag:
            return False
        apart = self.paragraphs_apart(tag.start, span.start)
        return text.sentence[span.start] == tag.sentence if apart is None else not apart

    def _outermost(self, at: int) -> RichMention | None:
        return next(iter(self.within(at, at + 1)), None)

    def _tagged_after(self, span: Span, latest: int) -> Utterance | None:
        text, at = self.text, span.end
        mark = text.words[at - 2][-1]
        if text.words[at] in (",", *_DASHES):
            mark, at = "," if text.words[at] == "," else mark, at + 1
        if at >= latest or self.paragraphs_apart(span.end - 1, at):
            return None
        end = min(latest, text.bounds(at).end)
        runs_on = not mark.isalnum() and mark != "." and text.words[at].islower()
        tag, verb = self._outermost(at), None
        if tag and not tag.verbal:
            verb = next(
                (i for i in range(tag.end, min(tag.end + 4, end)) if _is_verb(text, i)), None
            )
        elif text.words[at].islower() and _is_verb(text, at):
            verb = at
            tag = self._outermost(at + 1) or self._outermost(at + 1 + (text.tags[at + 1] != "TO"))
        if tag is None or verb is None or tag.end > end or tag.pronoun == "ACC":
            return None
        if text.lower[verb] in SPEECH:
            leads_on = mark == "." and end == latest and text.words[end - 1] in ",:"
            follows = max(verb + 1, tag.end)
            plain = (
                text.tags[follows] in ".," if mark == "." else text.lower[follows] not in _OBJECTS
            )
            sure = not leads_on and (plain or runs_on or mark == ",")
        else:
            sure = (runs_on or mark == ",") and _may_speak(tag)
        return (
            Utterance([span], tag, True, self._hearer(max(verb + 1, tag.end), end))
            if sure
            else None
        )

    def _tagged_before(self, span: Span, earliest: int) -> Utterance | None:
        text, before = self.text, span.start - 1
        if before < earliest:
            return None
        if text.words[before] not in (",", ":", *_DASHES) and text.lower[before] not in SPEECH:
            return None
        start = max(earliest, text.bounds(before).start)
        verbs = [i for i in range(start, span.start) if text.lower[i] in SPEECH]
        near = [m for m in self.within(start, verbs[-1] if verbs else before) if _may_speak(m)]
        subjects = [m for m in near if m.role == "subject" and not m.embedded]
        subjects = subjects or [m for m in near if m.role == "other" and not m.embedded]
        if verbs and text.tags[verbs[-1]] != "VBG":
            leading = (m for m in near if m.end <= verbs[-1] and m.pronoun != "ACC")
            last = [m for m in leading if set(text.tags[m.end : verbs[-1]]) <= {"RB"}]
            subjects = last[:1] or subjects
        if not subjects:
            return None
        # In `Ada, who saw that Bo was hurt, said`, the last subject is not the one who speaks.
        adjacent = verbs and verbs[-1] - subjects[-1].end < 3
        tag = subjects[-1] if adjacent and text.words[verbs[-1] - 1] != "," else subjects[0]
        return Utterance([span], tag, bool(verbs), self._hearer(tag.end, span.start))

    def _hearer(self, start: int, end: int) -> RichMention | None:
        text = self.text
        for m in self.within(start, end):
            before = text.lower[m.start - 1]
            faced = before in ("to", "at", "towards", "toward", "addressing") or before in SPEECH
            if faced and _may_speak(m) and m.role != "possessor" and m.pronoun != "POSS":
                return None if m.reflexive else m
        return None


def is_called(text: Tagged, m: RichMention) -> bool:
    """The mention is a form of address: `Go, Bo.` or `My dear Mr. Bennet, ...`"""
    if m.family or m.conjoined or m.determiner in ("the", "a", "this", "quantifier"):
        return False
    if m.kind != "name" and (m.entity != "PERSON" or m.length > 3):
        return False
    first, last = text.bounds(m.start)
    before, after = text.lower[m.start - 1], text.words[m.end]
    if before in GREETINGS and (before == "@" or m.start - 1 == first):
        return True
    if m.end < last and after[0] not in ",.!?;:\"'-—" or after == "'s":
        return False
    listed = before in (",", "and") and text.is_name(m.start - 2) and m.start - 3 > first
    owned = m.determiner == "possessive" and m.words[0] != "my"
    return (m.start == first or before in _BEFORE_ADDRESS) and not listed and not owned


def _is_verb(text: Tagged, i: int) -> bool:
    word = text.lower[i]
    return word in SPEECH or text.tags[i] in ("VBD", "VBZ", "MD") or word.endswith("ed")


def _may_speak(m: RichMention) -> bool:
    if m.family:
        return m.family in ("i", "he", "she")
    return m.entity in ("PERSON", "ANIMAL") or (m.kind == "name" and m.entity != "TIME")


def _paragraphs(text: Tagged) -> list[int]:
    """Each sentence's paragraph. Blank lines part them, or else line breaks, or nothing."""
    doc, starts = text.doc, [start for start, _ in text.sentences[1:]]
    breaks = [opens_paragraph(text, i) for i in starts]
    lines = ["\n" in doc.text[doc.offsets[i - 1][1] : doc.offsets[i][0]] for i in starts]
    if doc.raw and sum(breaks) < sum(lines) / 10:
        breaks = lines
    if not any(breaks) and (not doc.raw or len(starts) > 20):
        return []
    return list(accumulate(breaks, initial=0))
