"""Finds a line of words that stands amid a page's text as a picture or as outlines. This module loads OpenCV.

Shape and place pick the few candidates, and OCR confirms them. A logo's name and a chart's title are not such lines:
they stand apart from the text, or belong to a drawing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from statistics import median

import cv2
import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.pixels import within
from inspector.ocr.recognisers import SURE, read_line
from inspector.ocr.results import Grey
from inspector.page.content import ImageText, ImageTextKind
from inspector.page.evidence import PageEvidence, RenderMode
from inspector.page.glyphs.runs import WHOLE_PAGE, GlyphRun
from inspector.page.rendering import GREEN, RenderedArea, line_crop, upright
from inspector.page.verdicts.missing.blobs import letter_edges
from inspector.page.verdicts.missing.search_area import LINE_SHAPE
from inspector.text.vocabulary import vocabulary
from inspector.text.words import text_width

_WORD_GAP = 13  # Pixels at about 100 dpi. Closing gaps of this width joins the words of a line.
_SMALLEST, _LARGEST = 0.5, 2.2  # A line's height, in ems of the page's text.
_DENSE = 0.2  # The edges of its letters fill at least this share of a line's box.
_SURROUNDINGS, _ALONE = 3, 0.8  # Within so many of its heights, this share of all edges belongs to lines.
_NEAR = 5  # In ems: how far the text above or below a line may be.
_MARGIN = 0.1  # As a share of the page's height. A letterhead's lines are not amid the text.
_MOST_READ = 4  # Lines. More of them are a passage, which is found without reading it.
# Characters. A short line or a name must have text on both sides, as a logo seldom has.
_SHORTEST, _SENTENCE = 12, 30
_SENTENCE_SHAPE = 10  # A sentence is at least this many times as wide as it is high.
_KNOWN = 0.6  # The share of real words that tells a line from a formula.
_ADDRESS_OR_NUMBER = re.compile(r"\w@\w+\.\w|(?:\d[ ./-]?){8}")


def _line_boxes(edges: Grey, rendered: RenderedArea, size: float) -> list[Box]:
    joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, _WORD_GAP), np.uint8))
    components = cv2.connectedComponentsWithStats(joined)[2][1:]
    _, _, width, height, _ = components.T
    em = size * rendered.scale
    shaped = (height >= _SMALLEST * em) & (height <= _LARGEST * em) & (width >= LINE_SHAPE * height)
    boxes = (Box(x, y, x + across, y + down) for x, y, across, down, _ in components[shaped].tolist())
    return [box for box in boxes if edges[within(edges, box)].mean() >= _DENSE]


def _sides_with_text(box: Box, text: SpatialIndex[GlyphRun], size: float, page: Box) -> int:
    """2 if the line is part of a line of text or has text above and below it, and 1 if it has text on one side."""
    middle, reach = (box.y0 + box.y1) / 2, _NEAR * size
    if text.overlapping(Box(box.x0 - size, middle, box.x1 + size, middle + 1)):
        return 2
    if not _MARGIN * page.height < middle < (1 - _MARGIN) * page.height:
        return 0
    above, below = box._replace(y0=box.y0 - reach, y1=box.y0), box._replace(y0=box.y1, y1=box.y1 + reach)
    sides = bool(text.overlapping(above)) + bool(text.overlapping(below))
    # Further off, it is still amid the text if its column has some before and after it.
    return sides or int(bool(text.overlapping(box._replace(y0=0)) and text.overlapping(box._replace(y1=page.y1))))


def _candidates(
    picture: Grey, rendered: RenderedArea, printed: Sequence[GlyphRun], evidence: PageEvidence
) -> Iterator[tuple[Box, int]]:
    """The boxes that are shaped like lines and belong to no drawing, each with the number of its sides with text."""
    size, edges = median(run.size for run in printed), letter_edges(picture)
    if not (boxes := _line_boxes(edges, rendered, size)):
        return
    text = SpatialIndex(((run.span.box, run) for run in printed), rendered.page.height)
    images = [image.box for image in evidence.paint.images if image.box.area < WHOLE_PAGE * rendered.page.area]
    others = edges.copy()
    for pixels in boxes:
        others[within(others, pixels.grown(pixels.height / 3))] = 0
    for pixels in boxes:
        box = rendered.on_page(pixels)
        is_stored = sum(run.span.box.overlap(box) for run in text.overlapping(box)) > box.area / 3
        sides = 0 if is_stored else _sides_with_text(box, text, size, rendered.page)
        if sides > 1 or (sides and box.width >= _SENTENCE_SHAPE * box.height):
            own = [image for image in images if image.overlap(box) > box.area / 2]
            window = rendered.window(Box.around(own) if own else box.grown(_SURROUNDINGS * box.height))
            if others[window].sum() <= (1 - _ALONE) * edges[window].sum():
                yield box, sides


def _characters_read(box: Box, sides: int, evidence: PageEvidence) -> int:
    """How long the line is, or 0 if it is no line of words."""
    crop = evidence.render(*line_crop(box.grown(1), box.height), RenderMode.WITHOUT_TEXT)
    if not (line := read_line(upright(crop, 0))):
        return 0
    length, words = text_width(line.text), vocabulary(line.text)
    if length >= _SHORTEST and _ADDRESS_OR_NUMBER.search(line.text) and sides > 1:
        return length
    # Some scripts have no word list. A formula's Greek letters are outnumbered by its signs.
    letters = sum(letter.isalpha() and not letter.isascii() for letter in line.text)
    unlisted = not words.words and 2 * letters > len(line.text) and line.confidence >= SURE
    if not unlisted and (words.words < 2 or words.known < _KNOWN):
        return 0
    is_sentence = length >= _SENTENCE and not line.text.isupper() and not line.text.istitle()
    return length if is_sentence or (length >= _SHORTEST and sides > 1) else 0


def find_single_lines(rendered: RenderedArea, printed: Sequence[GlyphRun], evidence: PageEvidence) -> ImageText | None:
    picture = np.ascontiguousarray(rendered.without_text[..., GREEN])
    longest = sorted(_candidates(picture, rendered, printed, evidence), key=lambda found: -found[0].width)
    read = {box: _characters_read(box, sides, evidence) for box, sides in longest[:_MOST_READ]}
    if not any(read.values()):
        return None
    boxes = [box for box, _ in longest if read.get(box, True)]
    return ImageText(sum(read.values()), tuple(boxes), ImageTextKind.LINES)
