"""The *it* that refers to nothing: `it is raining`, `it seems that`, `it is hard to say`."""

import re

from corefnb.features.tagged import Tagged

_AUXILIARIES = r"(?:(?:is|was|'s|be|been|has|had|got|gets|getting|\S+/MD|\S+/RB[RS]?)\S* )*"
_PATTERN = re.compile(
    rf"{_AUXILIARIES}(?:"
    r"(?:rain|snow|drizzl|hail|pour|freez|thunder)\w*/|(?:sunny|cloudy|windy|foggy|dark|late|noon|midnight|time)/"
    r"|\S+ o'clock|(?:seem|appear|happen|turn|look)\w*/\S+ (?:out\S+ )?(?:that|as|like|to/\S+ me)/"
    r"|(?:take|took|takes)/\S+ (?:\S+ ){1,4}to/"
    r"|(?:a/DT )?\S+/(?:JJ[RS]?|VBN|NN) (?:for/\S+ (?:\S+ ){1,3})?(?:that|to|whether|if|how|why)/)"
)


def is_pleonastic(text: Tagged, i: int) -> bool:
    if text.lower[i] != "it":
        return False
    following = range(i + 1, min(i + 11, text.bounds(i).end))
    return bool(_PATTERN.match("".join(f"{text.lower[k]}/{text.tags[k]} " for k in following)))
