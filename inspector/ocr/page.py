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
from inspector.ocr.detection import DetectedLine, axes
from inspector.ocr.drop_capitals import find_drop_capitals, with_capital
from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.forms.comb_fields import MovedLetter, as_printed, join_combs
from inspector.ocr.forms.ruling_lines import around_hidden_text, find_rules, without_form_rules
from inspector.ocr.forms.square_marks import SquareMark, erased, find_marks, lone_mark, with_mark, without_legends
from inspector.ocr.line_search import PageLines, find_all_lines
from inspector.ocr.lines.credibility import LineAttempt, is_credible, is_legible
from inspector.ocr.lines.geometry import PlacedLine, place
from inspector.ocr.lines.narrowing import may_narrow
from inspector.ocr.lines.recognition import read_if_clear, recognise_line
from inspector.ocr.lines.segmentation import LineImage, crop_line
from inspector.ocr.lines.spelling import Speller
from inspector.ocr.lines.uncleaned import better_reading, read_uncleaned, without_rule_ends
from inspector.ocr.order.regions import in_reading_order
from inspector.ocr.pixels import despeckled, painted_over, within
from inspector.ocr.recognisers import CREDIBLE, SURE, fallback_recognisers, recognisers_for
from inspector.ocr.results import Grey
from inspector.ocr.script_detection import choose_recogniser
from inspector.ocr.skew import is_crosswise, line_angle, text_direction
from inspector.ocr.threads import map_lines
from inspector.text.scripts import HAN, LATIN

_DASHED_RULE = 150  # No line of text is so many times as long as it is thick.
_LEAST_SKEW = 0.15  # In degrees: less skew moves no line's end by a point.
# A detected line is a piece of another if that has this share of its box, and is new if the others have less.
_PIECE_SHARE = 0.6
_FORM_SHARE = 0.15  # Of its lines, so many stand on rules in a form. Other pages have a few underlined words.

_by_confidence = attrgetter("confidence")


class OcrResult(NamedTuple):
    lines: Sequence[PlacedLine] = ()  # In reading order.
    unread: Sequence[Box] = ()  # Lines that no recogniser could read, on the picture as it is.
    skew: float = 0  # In degrees clockwise about the picture's centre. The lines are given with this undone.
    rules: Sequence[Box] = ()  # Horizontal and vertical ruling lines, likewise.


class _Detection(NamedTuple):
    picture: Grey  # With the letters of its combs joined.
    without_rules: Grey  # The same object, unless text stands on rules.
    lines: list[DetectedLine]
    comb_letters: Sequence[MovedLetter] = ()
    missed: Sequence[Box] = ()  # Rows of letters that are in no line.
    direction: float = 0


def read_picture(
    picture: Grey, languages: Sequence[str] = (), wanted: Callable[[Box], bool] = lambda _: True
) -> OcrResult:
    """Read the wanted lines of a picture, at any angle and, unless languages are named, in any readable script."""
    recognisers = recognisers_for(languages)
    detection = _detect(despeckled(picture), wanted)
    picture, without_rules, found = detection.picture, detection.without_rules, detection.lines
    direction = detection.direction
    images = map_lines(lambda line: crop_line(picture, line, line_angle(line, direction)), found)
    pairs = [(line, image) for line, image in zip(found, images, strict=True) if image]
    if not pairs:
        return OcrResult(unread=detection.missed)
    along = [image.picture for _, image in pairs if not is_crosswise(image.angle, direction)]
    choice = choose_recogniser(along or [image.picture for _, image in pairs], recognisers)
    others = fallback_recognisers(choice.recogniser, languages)
    is_slow = isinstance(choice.recogniser, PpOcr)

    def read(line: DetectedLine, image: LineImage) -> LineAttempt:
        orientations = [image.flipped() if choice.flipped else image]
        orientations += [orientations[0].flipped()] if is_crosswise(image.angle, direction) else []
        narrow = is_slow and may_narrow(image, choice.script)
        tried = (
            LineAttempt(line, oriented, recognise_line(oriented.picture, choice.recogniser, others, narrow))
            for oriented in orientations
        )
        return max(tried, key=_by_confidence)

    # Some Han characters are squares too.
    is_latin = choice.script == LATIN
    is_alphabetic = abs(direction) < 45 and not choice.flipped and (is_latin or HAN not in choice.recogniser.scripts)
    if marks := [mark for mark in find_marks(picture, found) if wanted(mark.box)] if is_alphabetic else []:
        rest = [(line, image) for line, image in pairs if not any(mark.fills(line) for mark in marks)]
        pairs = list(_cropped_again(erased(picture, marks), rest, [mark.box for mark in marks]))
    if capitals := list(find_drop_capitals(picture, found, choice.recogniser, others)) if is_alphabetic else []:
        clean = painted_over(picture, ((one.box, one.paper) for one in capitals))
        pairs = list(_cropped_again(clean, pairs, [one.box for one in capitals]))

    def is_on_rule(line: DetectedLine) -> bool:
        return without_rules is not picture and _differ(picture, without_rules, line)

    is_form = sum(map(is_on_rule, found)) >= _FORM_SHARE * len(found)

    def read_both_ways(line: DetectedLine, image: LineImage, on_rule: bool) -> LineAttempt:
        """Read a line cleaned and uncleaned. The likelier way comes first, and is enough if it leaves no doubt."""
        upright = image.flipped() if choice.flipped else image
        if on_rule and not is_slow and (clear := read_if_clear(upright.picture, choice.recogniser)):
            return LineAttempt(line, upright, clear)
        if on_rule or (is_slow and not may_narrow(image, LATIN)):
            first = LineAttempt(line, upright, read_uncleaned(upright))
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

    def best_attempt(pair: tuple[DetectedLine, LineImage]) -> LineAttempt:
        line, image = pair
        on_rule = is_on_rule(line)
        both_ways = is_latin and not is_crosswise(image.angle, direction)
        attempt = read_both_ways(line, image, on_rule) if both_ways else read(line, image)
        may_be_mark = is_alphabetic and attempt.confidence < CREDIBLE
        if may_be_mark and (mark := lone_mark(image.picture, choice.recogniser.engine)):
            return attempt._replace(line=mark)
        # Erasing a rule also takes the feet of the letters on it, so that is only the last try.
        is_doubtful = on_rule and attempt.confidence < (CREDIBLE if both_ways else SURE)
        if is_doubtful and (again := crop_line(without_rules, line, image.angle)):
            attempt = max(attempt, read(line, again), key=_by_confidence)
        return attempt._replace(line=without_rule_ends(attempt.line)) if on_rule and attempt.line else attempt

    attempts = [with_capital(attempt, capitals) for attempt in map_lines(best_attempt, pairs)]
    return _result(attempts, detection, direction + 180 * choice.flipped, marks)


def _detect(picture: Grey, wanted: Callable[[Box], bool]) -> _Detection:
    """Find the wanted lines. The combs and rules of a filled-in form can hide lines from the model."""

    def search(of: Grey) -> PageLines:
        lines, missed = find_all_lines(of)
        lines = [one for one in lines if one.length < _DASHED_RULE * one.thickness and wanted(one.box)]
        return PageLines(lines, list(filter(wanted, missed)))

    found, missed = search(picture)
    if abs(direction := text_direction(picture, found)) >= 45 or not found:
        return _Detection(picture, picture, found, missed=missed, direction=direction)
    thickness = median(line.thickness for line in found)
    if (combs := join_combs(picture, thickness)).letters:
        picture, (found, missed) = combs.picture, search(combs.picture)
    if (clean := without_form_rules(picture, direction, thickness)) is None:
        return _Detection(picture, picture, found, combs.letters, missed, direction)
    hidden = around_hidden_text(picture, clean, [line.box for line in found], thickness)
    for line in [] if hidden is None else search(hidden).lines:
        if not _differ(picture, clean, line):
            continue
        if sum(line.box.overlap(one.box) for one in found) < _PIECE_SHARE * line.box.area:
            found = [*(one for one in found if line.box.overlap(one.box) <= _PIECE_SHARE * one.box.area), line]
            missed = [area for area in missed if not line.box.contains(*area.centre)]
    return _Detection(picture, clean, found, combs.letters, missed, direction)


def _differ(picture: Grey, other: Grey, line: DetectedLine) -> bool:
    window = within(picture, line.box)
    return not np.array_equal(picture[window], other[window])


def _cropped_again(
    clean: Grey, pairs: Sequence[tuple[DetectedLine, LineImage]], erased_boxes: Sequence[Box]
) -> Iterator[tuple[DetectedLine, LineImage]]:
    """The lines, cropped from the clean picture where something in them was erased. Empty ones are left out."""
    for line, image in pairs:
        if not any(map(line.box.overlap, erased_boxes)):
            yield line, image
        elif cropped := crop_line(clean, line, image.angle):
            yield line, cropped


def _result(
    attempts: Sequence[LineAttempt], detection: _Detection, direction: float, marks: Sequence[SquareMark]
) -> OcrResult:
    """The credible lines, placed on the deskewed picture, and the boxes of the other lines."""
    speller = Speller([one.line for one in attempts if one.line])
    attempts = [one._replace(line=one.line and speller.respelt(one.line)) for one in attempts]
    legible = is_legible(attempts)
    skew = (direction + 45) % 90 - 45
    skew = skew if abs(skew) >= _LEAST_SKEW else 0
    middle = np.array(detection.picture.shape[::-1]) / 2

    def deskewed(point: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(axes(skew) @ np.subtract(point, middle) + middle)

    def deskewed_box(box: Box) -> Box:
        return Box(*np.add(box, np.tile(deskewed(box.centre) - box.centre, 2)).tolist())

    letters = [letter._replace(moved=deskewed_box(letter.moved)) for letter in detection.comb_letters]
    moved = SpatialIndex((letter.moved, letter) for letter in letters)
    placed: list[PlacedLine] = []
    unread = list(detection.missed)
    for attempt in attempts:
        if attempt.line and is_credible(attempt.line, attempt, legible):
            one = place(attempt.line, attempt.image._replace(centre=deskewed(attempt.image.centre)), skew)
            words = tuple(word._replace(box=as_printed(word.box, moved)) for word in one.line.words)
            # Lone digits come last. The line beside one may have taken it in.
            if attempt.found.score or not any(other.line.box.contains(*one.line.box.centre) for other in placed):
                placed.append(one._replace(line=one.line._replace(words=words)))
        elif attempt.looks_like_text:
            unread.append(attempt.found.box)
    for mark in without_legends(marks):
        placed = with_mark(placed, mark, *deskewed(mark.box.centre).tolist())
    rules = find_rules(detection.picture, skew, median(line.size for line in placed)) if placed else []
    return OcrResult(in_reading_order(placed, rules, direction - skew), unread, skew, rules)
