"""The forms of English verbs, as far as resolved text needs them."""

from corefnb.features.tagged import Tagged

# Base, past and participle. One that is left out is the same as the one before it.
_IRREGULAR = """
    arise,arose,arisen awake,awoke,awoken be,was,been bear,bore,borne beat,beat,beaten
    become,became,become begin,began,begun bend,bent bet bid bind,bound bite,bit,bitten
    bleed,bled blow,blew,blown break,broke,broken breed,bred bring,brought broadcast build,built
    burn,burnt burst buy,bought cast catch,caught choose,chose,chosen cling,clung come,came,come
    cost creep,crept cut deal,dealt dig,dug do,did,done draw,drew,drawn dream,dreamt
    drink,drank,drunk drive,drove,driven eat,ate,eaten fall,fell,fallen feed,fed feel,felt
    fight,fought find,found flee,fled fling,flung fly,flew,flown forbid,forbade,forbidden
    forget,forgot,forgotten forgive,forgave,forgiven freeze,froze,frozen get,got,gotten
    give,gave,given go,went,gone grow,grew,grown hang,hung have,had hear,heard hide,hid,hidden
    hit hold,held hurt keep,kept kneel,knelt know,knew,known lay,laid lead,led learn,learnt
    leave,left lend,lent let light,lit lose,lost make,made mean,meant meet,met pay,paid put quit
    read ride,rode,ridden ring,rang,rung rise,rose,risen run,ran,run say,said see,saw,seen
    seek,sought sell,sold send,sent set shake,shook,shaken shine,shone shoot,shot
    show,showed,shown shut sing,sang,sung sink,sank,sunk sit,sat sleep,slept slide,slid
    speak,spoke,spoken spend,spent spin,spun split spread stand,stood steal,stole,stolen
    stick,stuck strike,struck swear,swore,sworn sweep,swept swim,swam,swum swing,swung
    take,took,taken teach,taught tear,tore,torn tell,told think,thought throw,threw,thrown
    understand,understood upset wake,woke,woken wear,wore,worn weep,wept win,won
    withdraw,withdrew,withdrawn write,wrote,written
"""
_FORMS = [(forms + forms[-1:] * 2)[:3] for forms in (v.split(",") for v in _IRREGULAR.split())]
_BASES = {base for base, _, _ in _FORMS}
_PASTS = {past for _, past, _ in _FORMS}
_PARTICIPLES = {"got", *(participle for _, _, participle in _FORMS)}
_ADVERBS = frozenset(
    "not n't never just also already always still ever even only often now then long once all "
    "both sometimes really actually definitely certainly probably almost soon".split()
)
MODALS = frozenset("can could will would shall should may might must ca wo 'll cannot".split())
SINGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does", "go": "goes"}
_SLURRED = ("dunno", "wanna", "gonna", "gotta", "ai", "better")
_OBJECTS = frozenset("the a an his her its their my our your me him it us them you some no".split())
# After these an object is no sign of `has`: `she's called the Boss`, `he's given a prize`.
_TWO_OBJECTS = frozenset(
    "called named considered given offered paid told shown taught asked made left promised sent "
    "allowed awarded denied deemed elected appointed".split()
)


def next_verb(text: Tagged, i: int) -> int:
    """The first token from `i` on that is no adverb."""
    while text.lower[i] in _ADVERBS or (text.tags[i] == "RB" and text.lower[i].endswith("ly")):
        i += 1
    return i


def _regular(word: str) -> bool:
    return word.endswith("ed") and len(word) > 3 and (word == "agreed" or word[-3:] != "eed")


def is_past(word: str) -> bool:
    return word not in _BASES and (word in _PASTS or _regular(word))


def any_subject(word: str) -> bool:
    """Whether a verb is the same after any subject."""
    return word in MODALS or (is_past(word) and word != "was")


def third_person(word: str) -> str | None:
    """A present tense, as it is after *she*. None if it may be a past tense, as `put` may."""
    if word in SINGULAR:
        return SINGULAR[word]
    if word in _PASTS or word in _SLURRED or not word.isalpha() or len(word) < 3:
        return None
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "do", "go")) else "s")


def expanded(text: Tagged, i: int) -> str | None:
    """The contraction at token `i` in full, or None if it could be either of two verbs."""
    short, at = text.lower[i], next_verb(text, i + 1)
    word = text.lower[at]
    participle = word in _PARTICIPLES or _regular(word)
    if short == "'d":
        if word in ("better", "best") or (participle and word not in _BASES):
            return "had"
        return None if participle or not word.isalpha() or word in _OBJECTS else "would"
    if short != "'s":
        return {"'re": "are", "'ll": "will", "'ve": "have", "'m": "am"}[short]
    if not participle and not is_past(word):
        return "is"
    after = text.lower[at + 1]
    has_object = word not in _TWO_OBJECTS and after in _OBJECTS
    if word in ("been", "got", "gotten", "had", "become", "come") or has_object:
        return "has"
    return "is" if after == "by" else None
