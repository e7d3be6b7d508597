"""Recognising a whole picture: detect its lines, deskew them, read them, and keep the credible ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inspector.model import DOUBTFUL, Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.comb_fields import MovedLetter, as_printed, join_combs
from inspector.ocr.detection import DetectedLine, axes, find_all_lines
from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.line_geometry import PlacedLine, place
from inspector.ocr.line_recognition import read_if_clear, recognise_line
from inspector.ocr.line_segmentation import LineImage, crop_line
from inspector.ocr.narrowing import may_narrow
from inspector.ocr.pixels import despeckled, within
from inspector.ocr.reading_order import in_reading_order
from inspector.ocr.recognisers import CREDIBLE, SURE, fallback_recognisers, recognisers_for
from inspector.ocr.results import Grey, OcrLine
from inspector.ocr.ruling_lines import around_hidden_text, without_form_rules
from inspector.ocr.script_detection import choose_recogniser
from inspector.ocr.scripts import shows_its_script
from inspector.ocr.spelling import Speller
from inspector.ocr.square_marks import SquareMark, erased, find_marks, with_mark, without_legends
from inspector.ocr.threads import map_lines
from inspector.ocr.uncleaned_lines import better_reading, read_uncleaned, without_rule_ends
from inspector.text.scripts import HAN, LATIN, script_of
from inspector.text.vocabulary import vocabulary

# Ratios of a line's length to its thickness.
_SHOWS_DIRECTION = 2.5  # A shorter line may run in any direction.
_SHOWS_ANGLE = 6  # A shorter line's angle is not exact.
_DASHED_RULE = 150  # No line of text is this long.
_PRINT_SCORE = 0.85  # The detector is this sure of print, and less so of dirt and drawings.
_SHORT_LINE_SLOPE = 3  # In degrees: short lines seem to slope this much by the shapes of their letters alone.
_LEAST_SKEW = 0.15  # In degrees: less skew moves no line's end by a point.
# On a legible page, a line with less confidence is a signature, a logo or dirt, and not badly printed text.
_LEAST_CONFIDENCE = 0.55
# From this confidence on, a line of print that reads like words or figures is kept, with its words marked as doubtful.
_DOUBTFUL_PRINT = 0.35
# Short words of any script can look like Latin or Han ones. A line with so many characters cannot.
_LONG_LINE = 10
_LONG_WORD = 5  # In characters. Nonsense does not spell longer dictionary words by chance.
_DICTIONARY_SHARE = 0.5  # A line with so much of its text in long dictionary words is kept at any confidence.
# A detected line is a piece of another if that has this share of its box, and is new if the others have less.
_PIECE_SHARE = 0.6
# Of the long words in doubtful lines, so large a share and so many are real in poor print, but not in another script.
_POOR_PRINT_SHARE, _POOR_PRINT_WORDS = 0.15, 5
_FORM_SHARE = 0.15  # Of its lines, so many stand on rules in a form. Other pages have a few underlined words.
_SHORTEST_FIGURE = 3  # In digits. Fewer may be letters of another script.

_by_confidence = attrgetter("confidence")


class OcrResult(NamedTuple):
    lines: Sequence[PlacedLine] = ()  # In reading order.
    unread: Sequence[Box] = ()  # Lines that no recogniser could read, on the picture as it is.
    skew: float = 0  # In degrees clockwise about the picture's centre. The lines are given with this undone.


class _Detection(NamedTuple):
    picture: Grey  # With the letters of its combs joined.
    without_rules: Grey  # The same object, unless text stands on rules.
    lines: list[DetectedLine]
    comb_letters: Sequence[MovedLetter] = ()


class _LineAttempt(NamedTuple):
    found: DetectedLine
    image: LineImage
    line: OcrLine | None

    @property
    def confidence(self) -> float:
        return self.line.confidence if self.line else 0

    @property
    def least_confidence(self) -> float:
        return min(word.confidence for word in self.line.words) if self.line else 0

    @property
    def looks_like_text(self) -> bool:
        return self.found.length >= _SHOWS_ANGLE * self.found.thickness or self.found.score >= _PRINT_SCORE


def read_picture(
    picture: Grey, languages: Sequence[str] = (), wanted: Callable[[Box], bool] = lambda _: True
) -> OcrResult:
    """Read the wanted lines of a picture, at any angle and, unless languages are named, in any readable script."""
    recognisers = recognisers_for(languages)
    detection = _detect(despeckled(picture), wanted)
    picture, without_rules, found = detection.picture, detection.without_rules, detection.lines
    direction = _direction(found)
    images = map_lines(lambda line: crop_line(picture, line, _angle(line, direction)), found)
    pairs = [(line, image) for line, image in zip(found, images, strict=True) if image]
    if not pairs:
        return OcrResult()
    along = [image.picture for _, image in pairs if not _crosswise(image.angle, direction)]
    choice = choose_recogniser(along or [image.picture for _, image in pairs], recognisers)
    others = fallback_recognisers(choice.recogniser, languages)
    is_slow = isinstance(choice.recogniser, PpOcr)

    def read(line: DetectedLine, image: LineImage) -> _LineAttempt:
        orientations = [image.flipped() if choice.flipped else image]
        orientations += [orientations[0].flipped()] if _crosswise(image.angle, direction) else []
        narrow = is_slow and may_narrow(image, choice.script)
        tried = (
            _LineAttempt(line, oriented, recognise_line(oriented.picture, choice.recogniser, others, narrow))
            for oriented in orientations
        )
        return max(tried, key=_by_confidence)

    # Some Han characters are squares too.
    is_latin = choice.script == LATIN
    may_have_marks = abs(direction) < 45 and not choice.flipped and (is_latin or HAN not in choice.recogniser.scripts)
    if marks := [mark for mark in find_marks(picture, found) if wanted(mark.box)] if may_have_marks else []:
        pairs = list(_without_marks(picture, pairs, marks))

    def is_on_rule(line: DetectedLine) -> bool:
        return without_rules is not picture and _differ(picture, without_rules, line)

    is_form = sum(map(is_on_rule, found)) >= _FORM_SHARE * len(found)

    def read_both_ways(line: DetectedLine, image: LineImage, on_rule: bool) -> _LineAttempt:
        """Read a line cleaned and uncleaned. The likelier way comes first, and is enough if it leaves no doubt."""
        upright = image.flipped() if choice.flipped else image
        if on_rule and not is_slow and (clear := read_if_clear(upright.picture, choice.recogniser)):
            return _LineAttempt(line, upright, clear)
        if on_rule or (is_slow and not may_narrow(image, LATIN)):
            first = _LineAttempt(line, upright, read_uncleaned(upright))
            if first.least_confidence >= DOUBTFUL:
                return first
            return first._replace(line=better_reading(read(line, image).line, first.line))
        first = read(line, image)
        if (
            (first.confidence >= SURE and first.least_confidence >= DOUBTFUL)
            if is_form
            else first.confidence >= CREDIBLE
        ):
            return first
        return first._replace(line=better_reading(first.line, read_uncleaned(upright)))

    def best_attempt(pair: tuple[DetectedLine, LineImage]) -> _LineAttempt:
        line, image = pair
        on_rule = is_on_rule(line)
        both_ways = is_latin and not _crosswise(image.angle, direction)
        attempt = read_both_ways(line, image, on_rule) if both_ways else read(line, image)
        # Erasing a rule also takes the feet of the letters on it, so that is only the last try.
        is_doubtful = on_rule and attempt.confidence < (CREDIBLE if both_ways else SURE)
        if is_doubtful and (again := crop_line(without_rules, line, image.angle)):
            attempt = max(attempt, read(line, again), key=_by_confidence)
        return attempt._replace(line=without_rule_ends(attempt.line)) if on_rule and attempt.line else attempt

    return _result(map_lines(best_attempt, pairs), detection, direction + 180 * choice.flipped, marks)


def _detect(picture: Grey, wanted: Callable[[Box], bool]) -> _Detection:
    """Find the wanted lines. The combs and rules of a filled-in form can hide lines from the model."""

    def lines(of: Grey) -> list[DetectedLine]:
        return [one for one in find_all_lines(of) if one.length < _DASHED_RULE * one.thickness and wanted(one.box)]

    found = lines(picture)
    if not found or abs(direction := _direction(found)) >= 45:
        return _Detection(picture, picture, found)
    thickness = median(line.thickness for line in found)
    if (combs := join_combs(picture, thickness)).letters:
        picture, found = combs.picture, lines(combs.picture)
    if (clean := without_form_rules(picture, direction, thickness)) is None:
        return _Detection(picture, picture, found, combs.letters)
    hidden = around_hidden_text(picture, clean, [line.box for line in found], thickness)
    for line in [] if hidden is None else lines(hidden):
        if not _differ(picture, clean, line):
            continue
        if sum(line.box.overlap(one.box) for one in found) < _PIECE_SHARE * line.box.area:
            found = [*(one for one in found if line.box.overlap(one.box) <= _PIECE_SHARE * one.box.area), line]
    return _Detection(picture, clean, found, combs.letters)


def _differ(picture: Grey, other: Grey, line: DetectedLine) -> bool:
    window = within(picture, line.box)
    return not np.array_equal(picture[window], other[window])


def _without_marks(
    picture: Grey, pairs: Sequence[tuple[DetectedLine, LineImage]], marks: Sequence[SquareMark]
) -> Iterator[tuple[DetectedLine, LineImage]]:
    """The lines, cropped again where they held a mark. Those that held nothing else are left out."""
    clean = erased(picture, marks)
    for line, image in pairs:
        held = [mark for mark in marks if mark.box.overlap(line.box)]
        if not held:
            yield line, image
        elif not any(mark.fills(line) for mark in held) and (cropped := crop_line(clean, line, image.angle)):
            yield line, cropped


def _result(
    attempts: Sequence[_LineAttempt], detection: _Detection, direction: float, marks: Sequence[SquareMark]
) -> OcrResult:
    """The credible lines, placed on the deskewed picture, and the boxes of the other lines."""
    speller = Speller([one.line for one in attempts if one.line])
    attempts = [one._replace(line=one.line and speller.respelt(one.line)) for one in attempts]
    legible = _is_legible(attempts)
    skew = (direction + 45) % 90 - 45
    skew = skew if abs(skew) >= _LEAST_SKEW else 0
    middle = np.array(detection.picture.shape[::-1]) / 2

    def deskewed(point: ArrayLike) -> NDArray[np.float64]:
        return axes(skew) @ (point - middle) + middle

    def deskewed_box(box: Box) -> Box:
        return Box(*(box + np.tile(deskewed(box.centre) - box.centre, 2)).tolist())

    letters = [letter._replace(moved=deskewed_box(letter.moved)) for letter in detection.comb_letters]
    moved = SpatialIndex((letter.moved, letter) for letter in letters)
    placed, unread = [], []
    for attempt in attempts:
        if attempt.line and _is_credible(attempt.line, attempt, legible):
            one = place(attempt.line, attempt.image._replace(centre=deskewed(attempt.image.centre)), skew)
            words = tuple(word._replace(box=as_printed(word.box, moved)) for word in one.line.words)
            placed.append(one._replace(line=one.line._replace(words=words)))
        elif attempt.looks_like_text:
            unread.append(attempt.found.box)
    for mark in without_legends(marks):
        placed = with_mark(placed, mark, *deskewed(mark.centre).tolist())
    return OcrResult(in_reading_order(placed, direction - skew), unread, skew)


def _is_legible(attempts: Sequence[_LineAttempt]) -> bool:
    """Whether most of a page was read, or else its doubtful lines have too many real words to be in another script."""
    read = sum(one.found.length for one in attempts if one.confidence >= CREDIBLE)
    if read >= sum(one.found.length for one in attempts if one.confidence < CREDIBLE and one.looks_like_text):
        return True
    doubtful = (word for one in attempts if one.line and one.confidence < SURE for word in one.line.text.split())
    found = vocabulary(" ".join(word for word in doubtful if len(word) >= _LONG_WORD and word.isalpha()))
    return found.known >= _POOR_PRINT_SHARE and found.known * found.words >= _POOR_PRINT_WORDS


def _direction(lines: Sequence[DetectedLine]) -> float:
    """The angle at which most of the text runs, from -45 to 135 degrees."""
    directed = [line for line in lines if line.length >= _SHOWS_DIRECTION * line.thickness]
    if not directed:
        return 0
    angles = np.array([(line.angle + 45) % 180 - 45 for line in directed])
    order = angles.argsort()
    weights = np.cumsum(np.array([line.length**2 / line.thickness for line in directed])[order])
    direction = float(angles[order][np.searchsorted(weights, weights[-1] / 2)])
    exact = any(line.length >= _SHOWS_ANGLE * line.thickness for line in directed)
    return direction if exact or abs((direction + 45) % 90 - 45) > _SHORT_LINE_SLOPE else round(direction / 90) * 90


def _crosswise(angle: float, direction: float) -> bool:
    return abs((angle - direction + 90) % 180 - 90) > 45


def _angle(line: DetectedLine, direction: float) -> float:
    if line.length >= _SHOWS_ANGLE * line.thickness:
        return direction + (line.angle - direction + 90) % 180 - 90
    return direction + 90 * (line.length >= _SHOWS_DIRECTION * line.thickness and _crosswise(line.angle, direction))


def _is_credible(line: OcrLine, attempt: _LineAttempt, legible: bool) -> bool:
    """`legible` says that most of the page was read. If it was not, its script may be one that no engine knows."""
    characters = sum(map(str.isalnum, line.text))
    if not attempt.found.score:
        return line.text.isdigit() and line.confidence >= SURE
    if not legible:
        return line.confidence >= SURE and _is_unmistakable(line.text)
    in_dictionary = sum(len(word.text) for word in line.words if word.known and len(word.text) > _LONG_WORD)
    if in_dictionary >= max(_DICTIONARY_SHARE * len(line.text), _LONG_LINE):
        return True
    if attempt.looks_like_text and characters > 1 and line.confidence >= _DOUBTFUL_PRINT and _is_plausible(line):
        return True
    return line.confidence >= (_LEAST_CONFIDENCE if characters >= _LONG_LINE else CREDIBLE if characters else SURE)


def _is_unmistakable(text: str) -> bool:
    """Whether a text cannot be a misreading of another script: it is a figure, long, or made of real words."""
    if not any(map(str.isalpha, text)):
        return sum(map(str.isdigit, text)) >= _SHORTEST_FIGURE
    return shows_its_script(text) and (sum(map(str.isalnum, text)) >= _LONG_LINE or vocabulary(text).known == 1)


def _is_plausible(line: OcrLine) -> bool:
    """Whether a doubtful reading is poor print. A script that the engine lacks gives long rows of senseless letters."""
    if line.engine != PpOcr.engine:
        return False  # Tesseract gives such confidences for any script, and PP-OCR has read the line too.
    short = sum(map(str.isalpha, line.text)) < _LONG_LINE
    return short or script_of(line.text) == HAN or vocabulary(line.text).known > 0
