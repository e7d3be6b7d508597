"""Answers a question about a font: a few of its lines are recognised and compared with the text layer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from inspector.model.phrases import quote
from inspector.model.reasons.pages import Garbled, Unchecked
from inspector.ocr.recognisers import CREDIBLE, read_line, read_line_as, readable_scripts
from inspector.ocr.results import Grey
from inspector.page.content import FontAnswer, FontQuestion, FontVerdict
from inspector.page.verdicts.garbled.disputes import QUOTED_LENGTH
from inspector.page.verdicts.garbled.document_fonts import not_verified
from inspector.page.verdicts.garbled.samples import LineSample
from inspector.text.plausibility import MOST_KNOWN, looks_like_language
from inspector.text.scripts import HAN, LATIN, script_of
from inspector.text.vocabulary import is_gibberish, vocabulary
from inspector.text.words import letters_and_digits

# Likeness is out of 100.
AGREEMENT = 60  # A correct line scores more than this, even if it is poorly recognised.
_DISAGREEMENT = 40  # A wrong line scores less than this.
_SAME = 88  # The mistakes of a recogniser, or of an OCR layer, leave a line more alike than this.
# If no words can be read on the page, a font is garbled only if so many characters differ, in lines of this length.
_ENOUGH_DIFFERING, _SHORTEST_LINE = 36, 8
_WORDS_BY_CHANCE = 2  # Nonsense may contain this many real words.


class _ComparedLine(NamedTuple):
    stored: str
    shown: str  # Empty if no recogniser reads it credibly.
    likeness: float

    @property
    def agrees(self) -> bool:
        """A map with a few wrong letters leaves a line much alike, but turns its real words into unknown ones."""
        if not AGREEMENT <= self.likeness < _SAME:
            return self.likeness >= _SAME
        stored, shown = vocabulary(self.stored), vocabulary(self.shown)
        return not (shown.words > 1 and shown.known >= MOST_KNOWN and not stored.known)


def likeness(stored: str, shown: str) -> float:
    """Out of 100, by letters and digits alone: recognisers are unsure of accents, case and punctuation."""
    one, other = (letters_and_digits(text) for text in (stored, shown))
    return fuzz.ratio(one, other) if one or other else fuzz.ratio(stored, shown)


def _compare_line(stored: str, picture: Grey, script: str) -> _ComparedLine:
    own = read_line_as(picture, script_of(stored) or script)
    score = likeness(stored, own.text) if own else 0
    if own and score >= AGREEMENT and own.confidence >= CREDIBLE:
        return _ComparedLine(stored, own.text, score)
    if not (line := read_line(picture, script)):
        return _ComparedLine(stored, "", score)
    # A recogniser of the wrong script may repeat the nonsense in an OCR layer, so its score does not count.
    same_script = script_of(line.text) == script_of(stored)
    return _ComparedLine(stored, line.text, max(score * same_script, likeness(stored, line.text)))


def _is_credible(shown: str, script: str, readable: bool) -> bool:
    """Whether a reading can be believed. A recogniser makes confident nonsense of a script that is not its own."""
    found = vocabulary(shown)
    if found.words and found.known >= MOST_KNOWN:
        return readable or found.words > _WORDS_BY_CHANCE
    return readable and script_of(shown) in (script, HAN) and bool(looks_like_language(shown))


def _garbled(reason: Garbled, message: str) -> FontAnswer:
    return FontAnswer(FontVerdict.GARBLED, reason, message)


def compare_with_page(
    question: FontQuestion, samples: Sequence[LineSample], crop: Callable[[LineSample], Grey]
) -> FontAnswer | None:
    """None if the text layer says what the page shows. `crop` gives an upright picture of a sample's line."""
    script = script_of(question.text) or LATIN
    readable = script in readable_scripts()
    if readable:
        # A font may also set a script that cannot be read, and those lines would all seem to differ.
        samples = [one for one in samples if (script_of(one.text) or script) in readable_scripts()]
    compared: list[_ComparedLine] = []
    agreed = 0
    for sample in samples:
        compared.append(_compare_line(sample.text, crop(sample), script))
        agreed += len(sample.text) if compared[-1].agrees else 0
        if 2 * agreed >= sum(len(one.text) for one in samples):
            return None
    found = vocabulary(question.text)
    if found.words > _WORDS_BY_CHANCE and found.known >= MOST_KNOWN:
        return None  # Real words over other pixels are a shifted OCR layer or an ornate font, and are not garbled.
    differing = [line for line in compared if not line.agrees]
    if _is_credible(" ".join(line.shown for line in differing), script, readable):
        longest = max(differing, key=lambda line: len(line.shown))
        shown, stored = quote(longest.shown, QUOTED_LENGTH), quote(longest.stored, QUOTED_LENGTH)
        return _garbled(Garbled.DIFFERS_FROM_PAGE, f"The page shows {shown} where the text layer says {stored}.")
    says = f"The text layer says {quote(differing[0].stored if differing else question.text, QUOTED_LENGTH)}"
    if not readable or not compared:
        if is_gibberish(question.text):
            return _garbled(Garbled.NO_KNOWN_WORDS, f"{says}, and hardly any of its words exist.")
        return not_verified(script, Unchecked.NO_LEGIBLE_LINE if readable else Unchecked.NO_RECOGNISER)
    lengths = [len(line.stored) for line in differing if line.likeness < _DISAGREEMENT]
    unlike = sum(length for length in lengths if length >= _SHORTEST_LINE)
    if (unlike >= _ENOUGH_DIFFERING and not agreed) or (question.ocr_layer and not looks_like_language(question.text)):
        return _garbled(Garbled.NOT_ON_PAGE, f"{says}, which the page does not show.")
    return None
