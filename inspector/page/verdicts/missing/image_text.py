"""Finds the words in a page that was rendered without its text. This module loads OpenCV.

Counting word-shaped blobs is quick and rough. The text detector, which is a model, is asked only if they could matter.
"""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.detection import DetectedLine, find_lines
from inspector.ocr.pixels import within
from inspector.ocr.recognisers import read_line
from inspector.ocr.results import Grey, grey
from inspector.page.content import ImageText, ImageTextKind
from inspector.page.glyphs.runs import GlyphRun, in_margin, text_amount
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.missing.arrangement import IN_CLOSE_LINES, SURE_SCORE, kind_of_text, line_characters
from inspector.page.verdicts.missing.blobs import WordBlobs, characters_in, find_word_blobs
from inspector.page.verdicts.missing.search_area import FEW_CHARACTERS

# The sizes in pixels at which the detector sees a picture.
_SIDE = 560  # Body text on a whole page is still found at this size.
_COVER_SIDE = 224  # Enough for a cover's large type, in a sixth of the time.
_CLOSER_SIDE = 880  # For small or faded print, which leaves blobs where the detector first finds no lines.
_SAMPLE_SIDE, _SAMPLE_DETECTOR_SIDE = 256, 192  # A crop of a dozen lines, and the size at which they are still found.

_FLAT = 10  # A picture with fewer levels than this between its darkest and lightest pixel is empty.
_OVERCOUNT = 1.3  # On a scan with a complete OCR layer, blobs count up to this many times its characters.
_UNDERCOUNT = 1.5  # In small print, the detector finds up to this many times as many characters as blobs do.
# Word-shaped blobs hold less than the first share of a photo's edges, more of a chart's, and most in a page of print.
_PHOTO_SHARE, _LABEL_SHARE, _PRINT_SHARE = 0.15, 0.4, 0.6
_TABLE_SHARE = 0.7  # With this share, the picture has next to no drawing, as a small table has none.
_FULL_PAGE = 600  # Characters. With so many, checking a sample is enough to confirm a page of print.

# Amounts of text, in Latin characters.
_LONG_STAMP = 3 * FEW_CHARACTERS  # A stamp on a scan can be three lines long.
_SOME_BLOBS = FEW_CHARACTERS / 3  # Handwriting leaves at least this much in blobs.
_COVER_TEXT = 2 * FEW_CHARACTERS  # A cover has no more text than this.
_STRAY_BLOBS = FEW_CHARACTERS / 4  # Any picture may have this much in blobs that are not words.
_FEWEST_LABELS = FEW_CHARACTERS / 2  # On a page that has text, less than this is a logo and is not reported.

# The detector sometimes takes a pattern for words, but not for a line of this length that it is sure of.
_SURE_LINE = 10
_LINES_READ = 3  # If none of this many best lines can be read, the others cannot either.
_SHORTEST_WORD, _SHORTEST_OTHER_WORD = 3, 2  # Different letters in ASCII, and in other scripts. Patterns give fewer.
_LARGEST_SAME_TYPE = 2  # Text up to this many times as high as a detected line may be that line.
_STORED_SHARE = 1 / 3  # A detected line is in the text layer if text covers this share of its loose box.


def _may_matter(blobs: WordBlobs, stored: int) -> bool:
    """Whether the blobs could be running text, a table or much of the page's words. Only that is worth detecting."""
    many = blobs.characters >= min(IN_CLOSE_LINES, stored / 2) / _UNDERCOUNT
    is_print = blobs.running >= FEW_CHARACTERS or blobs.characters >= _FULL_PAGE or blobs.share >= _TABLE_SHARE
    return is_print or (many and blobs.share >= _PHOTO_SHARE)


def _is_page_of_print(picture: Grey, blobs: WordBlobs) -> bool:
    if blobs.characters < _FULL_PAGE or blobs.share < _PRINT_SHARE:
        return False
    middle = blobs.boxes[len(blobs.boxes) // 2]
    sample = Box(middle.x0, middle.y0, middle.x0, middle.y0).grown(_SAMPLE_SIDE / 2)
    expected = characters_in([box for box in blobs.boxes if sample.overlap(box)])
    return sum(map(line_characters, find_lines(picture[within(picture, sample)], _SAMPLE_DETECTOR_SIDE))) > expected / 2


def _has_words(lines: Sequence[DetectedLine], picture: Grey) -> bool:
    """Whether a few short lines are words, and not the windows of a house or the corners of a grid."""
    sure = any(line_characters(line) >= _SURE_LINE and line.score >= SURE_SCORE for line in lines)
    return sure or _is_legible(lines, picture)


def _is_legible(lines: Sequence[DetectedLine], picture: Grey) -> bool:
    for line in sorted(lines, key=lambda line: -line.characters * line.score)[:_LINES_READ]:
        crop = picture[within(picture, line.box)]
        read = read_line(np.ascontiguousarray(np.rot90(crop, -1)) if line.box.height > line.box.width else crop)
        if read:
            shortest = _SHORTEST_WORD if read.text.isascii() else _SHORTEST_OTHER_WORD
            if len({letter for letter in read.text if letter.isalnum()}) >= shortest:
                return True
    return False


def _is_stored(line: Box, text_layer: SpatialIndex[GlyphRun]) -> bool:
    """Whether the text layer has this line: as OCR, or as text whose shadow or glow is a picture."""
    near, largest = text_layer.overlapping(line), _LARGEST_SAME_TYPE * min(line.width, line.height)
    if any(run.ocr_layer for run in near):
        return True
    alike = (run.span.box for run in near if run.span.angle % 90 == 0 and run.size < largest)
    return sum(map(line.overlap, alike)) > _STORED_SHARE * line.area


def _detect(picture: Grey, blobs: WordBlobs, has_text: bool) -> list[DetectedLine]:
    """The picture's lines. It looks again, more closely, if the blobs promise far more than it first finds."""
    lines = find_lines(picture, _SIDE)
    photo = has_text and blobs.share < _PHOTO_SHARE and blobs.running < FEW_CHARACTERS
    if blobs.characters > 2 * sum(map(line_characters, lines)) + _STRAY_BLOBS and not photo:
        return find_lines(cv2.normalize(picture, picture, 0, 255, cv2.NORM_MINMAX), _CLOSER_SIDE)
    return lines


def find_image_text(rendered: RenderedArea, printed: Sequence[GlyphRun]) -> ImageText:
    """The words in this area that are not among the printed runs."""
    height, width, _ = rendered.without_text.shape
    picture = grey(rendered.without_text.data, width, height)
    if int(picture.max()) - int(picture.min()) < _FLAT:
        return ImageText()
    stored, transcribed = text_amount(printed), text_amount(run for run in printed if run.ocr_layer)
    blobs = find_word_blobs(picture)
    # Blobs miss handwriting and slanted print, so they settle nothing where the text layer is only a stamp.
    longest_stamp = _LONG_STAMP if blobs.characters > _SOME_BLOBS else FEW_CHARACTERS
    sparse = in_margin(printed, rendered.page) or stored < longest_stamp
    if printed and not (sparse and rendered.area.area > rendered.page.area / 2):
        if blobs.characters < FEW_CHARACTERS + _OVERCOUNT * transcribed:
            return ImageText()
        if not _may_matter(blobs, stored):
            labels = ImageText(blobs.characters, tuple(map(rendered.on_page, blobs.boxes)))
            return labels if blobs.share >= _LABEL_SHARE else ImageText()
    may_be_chart = bool(printed) and blobs.running < blobs.characters / 2
    if not transcribed and not may_be_chart and blobs.characters > 2 * stored and _is_page_of_print(picture, blobs):
        return ImageText(blobs.characters, (rendered.on_page(Box.around(blobs.boxes)),), ImageTextKind.RUNNING)
    if (
        not printed
        and blobs.characters < _COVER_TEXT
        and _is_legible(lines := find_lines(picture, _COVER_SIDE), picture)
    ):
        return ImageText(sum(map(line_characters, lines)), tuple(rendered.on_page(line.box) for line in lines))
    lines = _detect(picture, blobs, bool(printed))
    most_missing = max(sum(map(line_characters, lines)) - transcribed, 0)
    text_layer = SpatialIndex(((run.span.box, run) for run in printed), rendered.page.height)
    lines = [line for line in lines if not _is_stored(rendered.on_page(line.box), text_layer)]
    characters = min(sum(map(line_characters, lines)), most_missing)
    kind = kind_of_text(lines, picture) if characters >= FEW_CHARACTERS else ImageTextKind.LABELS
    if kind is not ImageTextKind.RUNNING and not (
        characters >= _FEWEST_LABELS if printed else _has_words(lines, picture)
    ):
        return ImageText()
    return ImageText(characters, tuple(rendered.on_page(line.box) for line in lines), kind)
