"""Settling a doubt about a font: a few of its lines are recognised and compared with the text layer."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from inspector.model.phrases import quote
from inspector.model.reasons.pages import Garbled, Unchecked
from inspector.ocr.recognisers import CREDIBLE, read_line, read_line_as, readable_scripts
from inspector.ocr.results import Grey
from inspector.page.content import FontAnswer, FontQuestion, FontVerdict
from inspector.page.verdicts.fonts import not_verified
from inspector.page.verdicts.samples import Sample
from inspector.text.plausibility import MOST_KNOWN, looks_like_language
from inspector.text.scripts import HAN, LATIN, script_of
from inspector.text.vocabulary import is_gibberish, vocabulary

# Out of 100. A right line that is poorly recognised scores over the first, and a wrong one under the second.
AGREEMENT, _DISAGREEMENT = 60, 40
_SAME = 88  # The slips of a recogniser, or of an OCR layer, leave a line more alike than this.
# Without words on the page to quote, it takes this many characters in lines of this length to condemn a font.
_EVIDENCE, _LINE = 36, 8
_QUOTED = 44


class _Compared(NamedTuple):
    said: str
    shown: str  # Empty where no recogniser reads it credibly.
    likeness: float

    @property
    def agrees(self) -> bool:
        """A map with a few wrong letters leaves a line alike, but spoils the words that the page shows."""
        if not AGREEMENT <= self.likeness < _SAME:
            return self.likeness >= _SAME
        said, shown = vocabulary(self.said), vocabulary(self.shown)
        return not (shown.words > 1 and shown.known >= MOST_KNOWN and not said.known)


def likeness(said: str, shown: str) -> float:
    """Out of 100, by letters and digits alone: recognisers are unsure of accents, case and punctuation."""
    one, other = (
        "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())) for text in (said, shown)
    )
    return fuzz.ratio(one, other) if one or other else fuzz.ratio(said, shown)


def _compare(said: str, picture: Grey, script: str) -> _Compared:
    own = read_line_as(picture, script_of(said) or script)
    score = likeness(said, own.text) if own else 0
    if own and score >= AGREEMENT and own.confidence >= CREDIBLE:
        return _Compared(said, own.text, score)
    if not (line := read_line(picture, script)):
        return _Compared(said, "", score)
    # An unsure recogniser of the wrong script repeats the nonsense that an earlier one left in an OCR layer.
    same_script = script_of(line.text) == script_of(said)
    return _Compared(said, line.text, max(score * same_script, likeness(said, line.text)))


def _is_words(shown: str, script: str, readable: bool) -> bool:
    """Whether a reading can be believed. A recogniser makes confident nonsense of a script that is not its own."""
    words, known = vocabulary(shown)
    if words and known >= MOST_KNOWN:
        return readable or words > 2
    return readable and script_of(shown) in (script, HAN) and bool(looks_like_language(shown))


def settle(question: FontQuestion, samples: Sequence[Sample], crop: Callable[[Sample], Grey]) -> FontAnswer | None:
    """None if the text layer says what the page shows. `crop` gives a sample's line upright."""
    script = script_of(question.text) or LATIN
    readable = script in readable_scripts()
    if readable:
        # A font may also set a script that cannot be read, and its lines would all seem to differ.
        samples = [one for one in samples if (script_of(one.text) or script) in readable_scripts()]
    compared: list[_Compared] = []
    for sample in samples:
        compared.append(_compare(sample.text, crop(sample), script))
        agreed = sum(len(one.said) for one in compared if one.agrees)
        if 2 * agreed >= sum(len(one.text) for one in samples):
            return None
    words, known = vocabulary(question.text)
    if words > 2 and known >= MOST_KNOWN:
        return None  # Real words under the wrong pixels are a shifted OCR layer or an ornate font, not garbling.
    differing = [one for one in compared if not one.agrees]
    if _is_words(" ".join(one.shown for one in differing), script, readable):
        said, shown, _ = max(differing, key=lambda one: len(one.shown))
        return FontAnswer(
            FontVerdict.GARBLED,
            Garbled.DIFFERS_FROM_PAGE,
            f"The page shows {quote(shown, _QUOTED)} where the text layer says {quote(said, _QUOTED)}.",
        )
    example = quote(differing[0].said if differing else question.text, _QUOTED)
    if not readable or not compared:
        if is_gibberish(question.text):
            return FontAnswer(
                FontVerdict.GARBLED,
                Garbled.NO_KNOWN_WORDS,
                f"The text layer says {example}, and hardly any of its words exist.",
            )
        return not_verified(script, Unchecked.NO_LEGIBLE_LINE if readable else Unchecked.NO_RECOGNISER)
    unlike = sum(len(one.said) for one in differing if one.likeness < _DISAGREEMENT and len(one.said) >= _LINE)
    if (unlike >= _EVIDENCE and not agreed) or (question.ocr_layer and not looks_like_language(question.text)):
        return FontAnswer(
            FontVerdict.GARBLED, Garbled.NOT_ON_PAGE, f"The text layer says {example}, which the page does not show."
        )
    return None
