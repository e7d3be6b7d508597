"""The words in a picture of a page without its text layer. This module loads OpenCV, and a model where it must."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from inspector.formats.pdf.reading.passages import Passage, amount, in_margin
from inspector.formats.pdf.reading.views import Views
from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.detection import DetectedLine, find_lines
from inspector.ocr.pixels import within
from inspector.ocr.recognisers import read_line
from inspector.ocr.results import Grey, grey
from inspector.page.content import ImageText
from inspector.page.verdicts.blobs import Blobs, characters_in, word_shaped
from inspector.page.verdicts.pictured import FEW

_SIDE = 560  # Body text on a whole page is still found at this size.
_COVER_SIDE = 224  # Enough for a cover's large type, in a sixth of the time.
_CLOSER_SIDE = 880  # For small or faded print, which leaves blobs where the detector first finds no lines.
_OVERCOUNT = 1.3  # On a scan with a whole OCR layer, blobs count up to this many times its characters.
_UNDERCOUNT = 1.5  # The detector finds up to this many times their characters in small print.
# Of a picture's edges, word-shaped marks hold less than the first share in a photo, and over the second in a chart.
_PHOTO_SHARE, _LABEL_SHARE = 0.15, 0.4
_FLAT = 10  # Levels out of 255: a picture with less between its darkest and lightest is empty.
# So many characters, in this share of a picture's edges, are plainly a page of print: a sample of it will confirm that.
_PAGEFUL, _PRINT_SHARE, _SAMPLE_SIDE = 600, 0.6, 256
# The detector leaves a margin of about this many characters around a line.
_MARGIN = 2.5
# A passage has this many characters in long lines, or in lines that stand close together as a chart's labels do not.
_LONG_LINE, _IN_LONG_LINES, _IN_CLOSE_LINES = 40, 120, 350
# The detector takes patterns for words now and then, but not for lines of this length with this score.
_SURE_LINE, _SURE_SCORE = 10, 0.85


def _characters(line: DetectedLine) -> float:
    return max(line.characters - _MARGIN, 1)


def _may_matter(blobs: Blobs, layer: int) -> bool:
    """Whether they could be a passage, or much of the page's words. Only that is worth the detector's time."""
    many = blobs.characters >= min(_IN_CLOSE_LINES, layer / 2) / _UNDERCOUNT
    return blobs.running >= FEW or blobs.characters >= _PAGEFUL or (many and blobs.share >= _PHOTO_SHARE)


def _is_pageful(picture: Grey, blobs: Blobs) -> bool:
    if blobs.characters < _PAGEFUL or blobs.share < _PRINT_SHARE:
        return False
    middle = blobs.boxes[len(blobs.boxes) // 2]
    sample = Box(middle.x0, middle.y0, middle.x0, middle.y0).grown(_SAMPLE_SIDE / 2)
    expected = characters_in([box for box in blobs.boxes if sample.overlap(box)])
    return sum(map(_characters, find_lines(picture[within(picture, sample)], _SAMPLE_SIDE * 3 // 4))) > expected / 2


def _is_passage(lines: Sequence[DetectedLine], area: Box) -> bool:
    places = SpatialIndex(((line.box, line) for line in lines), area.height)
    sure = [line for line in lines if line.score >= _SURE_SCORE]
    long = [_characters(line) for line in sure if line.characters >= _LONG_LINE]
    close = [_characters(line) for line in sure if len(places.overlapping(line.box.grown(line.thickness / 3))) > 1]
    return (len(long) > 1 and sum(long) >= _IN_LONG_LINES) or sum(close) >= _IN_CLOSE_LINES


def _has_words(lines: Sequence[DetectedLine], picture: Grey) -> bool:
    """Whether a few short finds are words, and not the windows of a house or the corners of a grid."""
    sure = any(_characters(line) >= _SURE_LINE and line.score >= _SURE_SCORE for line in lines)
    return sure or _is_legible(lines, picture)


def _is_legible(lines: Sequence[DetectedLine], picture: Grey) -> bool:
    for line in sorted(lines, key=lambda line: -line.characters * line.score)[:3]:
        crop = picture[within(picture, line.box)]
        read = read_line(np.ascontiguousarray(np.rot90(crop, -1)) if line.box.height > line.box.width else crop)
        if read and len({letter for letter in read.text if letter.isalnum()}) >= (3 if read.text.isascii() else 2):
            return True
    return False


def _is_told(line: Box, told: SpatialIndex[Passage]) -> bool:
    """Whether the text layer has this line: as OCR, or as text whose shadow or glow is a picture."""
    thickness = min(line.width, line.height)
    near = [
        one
        for one in told.overlapping(line)
        if one.transcript or (one.span.angle % 90 == 0 and one.size < 2 * thickness)
    ]
    return any(one.transcript for one in near) or sum(one.span.box.overlap(line) for one in near) > line.area / 3


def find_lettering(views: Views, printed: Sequence[Passage]) -> ImageText:
    height, width, _ = views.bare.shape
    picture = grey(views.bare.data, width, height)
    if int(picture.max()) - int(picture.min()) < _FLAT:
        return ImageText()
    transcript = [passage for passage in printed if passage.transcript]
    layer, blobs = amount(printed), word_shaped(picture)
    # Blobs miss handwriting and slanted print, which matters where the text layer is no more than a stamp.
    sparse = in_margin(printed, views.page) or layer < (3 * FEW if blobs.characters > FEW / 3 else FEW)
    stamped = sparse and views.area.area > views.page.area / 2
    if printed and not stamped and blobs.characters < FEW + _OVERCOUNT * amount(transcript):
        return ImageText()
    if printed and not stamped and not _may_matter(blobs, layer):
        labels = ImageText(blobs.characters, tuple(map(views.on_page, blobs.boxes)))
        return labels if blobs.share >= _LABEL_SHARE else ImageText()
    if not transcript and blobs.characters > 2 * layer and _is_pageful(picture, blobs):
        return ImageText(blobs.characters, (views.on_page(Box.around(blobs.boxes)),), running=True)
    if not printed and blobs.characters < 2 * FEW and _is_legible(lines := find_lines(picture, _COVER_SIDE), picture):
        return ImageText(sum(map(_characters, lines)), tuple(views.on_page(line.box) for line in lines))
    lines = find_lines(picture, _SIDE)
    photo = printed and blobs.share < _PHOTO_SHARE and blobs.running < FEW
    if blobs.characters > 2 * sum(map(_characters, lines)) + FEW / 4 and not photo:
        lines = find_lines(cv2.normalize(picture, picture, 0, 255, cv2.NORM_MINMAX), _CLOSER_SIDE)
    untold = max(sum(map(_characters, lines)) - amount(transcript), 0)
    told = SpatialIndex(((passage.span.box, passage) for passage in printed), views.page.height)
    lines = [line for line in lines if not _is_told(views.on_page(line.box), told)]
    characters = min(sum(map(_characters, lines)), untold)
    passage = characters >= FEW and _is_passage(lines, Box(0, 0, width, height))
    if not passage and not (characters >= FEW / 2 if printed else _has_words(lines, picture)):
        return ImageText()
    return ImageText(characters, tuple(views.on_page(line.box) for line in lines), passage)
