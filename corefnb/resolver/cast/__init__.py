"""From distances to chains: names first, then speakers, then everything else, and a second look."""

from itertools import chain

from corefnb.clustering import Clustering
from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.resolver.cast import attribution, descriptions, epithets, grammar, usage
from corefnb.resolver.cast.characters import FAMILIAR
from corefnb.resolver.cast.conversation import Exchange
from corefnb.resolver.cast.cues import Cues
from corefnb.resolver.cast.rejoining import rejoin
from corefnb.resolver.cast.reliability import Rules
from corefnb.resolver.cast.roll_call import join_names
from corefnb.resolver.cast.sorting import Cast
from corefnb.resolver.cast.turns import Turns
from corefnb.resolver.cast.utterances import Dialogue
from corefnb.resolver.linking import (
    Candidates,
    Choices,
    Constrained,
    candidates,
    in_passes,
    without,
)
from corefnb.resolver.mention import RichMention
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.run import Quote, Run

_DRAFT = 0.35  # the threshold of the draft, so that the user's has no bearing on who speaks


class Casting:
    """What is known about a text's people before any link is made."""

    def __init__(self, text: Tagged, d: SparseDistances) -> None:
        self.text, self.d, self.found = text, d, candidates(d)
        self.dialogue = Dialogue(text, list(d.mentions))
        self.facts = grammar.facts(self.dialogue)
        self.near = descriptions.by_scene(self.dialogue.mentions, self.found.antecedents)
        self.cast = Cast(usage.forms(self.dialogue, self.found.antecedents))
        for character in self.cast.characters:
            if character.size > FAMILIAR:
                grammar.overrule([self.facts[m.index] for f in character.forms for m in f.mentions])
        self.epithets = epithets.epithets(self.dialogue)
        for m, fact, value in chain(
            epithets.contrasts(self.dialogue, self.epithets),
            ((m, "animacy", "thing") for m in usage.things(self.dialogue, self.cast.owner)),
            grammar.narration(self.dialogue, self.cast.owner),
        ):
            self.facts[m.index][fact] = value

    def with_names(self, threshold: float) -> Rules:
        rules = Rules(Constrained(self.d.mentions, self.facts), threshold)
        join_names(rules, self.cast, self.found.antecedents)
        for epithet in self.epithets:
            rules.chain([m.index for m in epithet], "same description")
        return rules

    def draft(self) -> tuple[Constrained, Exchange]:
        """Link the people of the narration alone, to learn who is there to speak."""
        classes, voice = self.with_names(_DRAFT).classes, self.dialogue.voice
        mentions = self.dialogue.mentions
        spoken = [n >= 0 and m.kind == "speech" for n, m in zip(voice, mentions, strict=True)]
        narrated = {
            j: without(row, spoken.__getitem__)
            for j, row in self.near.items()
            if voice[j] < 0 and (mentions[j].entity == "PERSON" or classes.fact(j, "character"))
        }
        in_passes(classes, Candidates({}, narrated), self.d, _DRAFT)
        genders = {
            classes.label[c.forms[0].mentions[0].index]: c.gender(sure=False)
            for c in self.cast.characters
        }
        return classes, Cues(self.dialogue, classes, genders, self.near | narrated).exchange()

    def linked(self, threshold: float) -> tuple[Constrained, list[Quote]]:
        """Names, then the *I* and *you* of turns and quotations, then the rest, and relatives."""
        d, dialogue = self.d, self.dialogue
        rules, waiting = self.with_names(threshold), dict(self.near)
        classes, quotes = rules.classes, list(Turns(dialogue, self.cast, rules, waiting).link())
        if dialogue.utterances:
            voices, (draft, exchange) = attribution.Voices(rules, waiting), self.draft()
            parties = attribution.parties(dialogue, exchange, draft)
            for utterance, (speaker, addressee) in zip(dialogue.utterances, parties, strict=True):
                quotes += voices.speak(utterance, speaker, addressee)
        rest = {j: row for j, row in waiting.items() if not descriptions.is_relative(d.mentions[j])}
        in_passes(classes, Candidates(self.found.namesakes, rest), d, threshold)
        in_passes(classes, Candidates({}, descriptions.by_owner(classes, waiting)), d, threshold)
        return classes, quotes

    def all_choices(self, classes: Constrained) -> Choices:
        """What the mentions might have chosen, in any scene."""
        return self.found.antecedents | descriptions.by_owner(classes, self.found.antecedents)


def link(text: Tagged, d: SparseDistances, threshold: float) -> Run:
    """The chains and quotations of a text whose mentions have been measured."""
    casting = Casting(text, d)
    classes, quotes = casting.linked(threshold)
    rejoin(classes, casting.all_choices(classes), threshold)
    keys = {m.span: m.facts["alias"] for m in d.mentions if "alias" in m.facts}
    clustering = classes.clustering()
    return Run(clustering, d, _in_the_end(quotes, clustering), keys, classes.stated)


def _in_the_end(quotes: list[Quote], clustering: Clustering[RichMention]) -> list[Quote]:
    """In order. If *she* or *the girl* said it, the speaker is no surer than that one's link."""
    mentions = clustering.mentions
    links: dict[Span | None, float] = {
        mentions[merge.later].span: merge.probability
        for merge in reversed(clustering.merges)  # of two, the first made
        if mentions[merge.later].kind in ("pronoun", "nominal") and merge.reason != "speech tag"
    }
    honest = (q._replace(probability=min(q.probability, links.get(q.speaker, 1))) for q in quotes)
    return sorted(honest, key=lambda quote: quote.span)
