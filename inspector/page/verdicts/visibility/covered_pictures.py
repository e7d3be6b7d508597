"""Finds words that survive in a picture or as outlines under a bar or a mark. Its libraries load only if needed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from inspector.checks.visibility import Appearance, Extent, Patch, is_dark, judge
from inspector.model import DOUBTFUL, Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation
from inspector.page.rendering import RenderedArea, within_budget
from inspector.text.words import text_width

if TYPE_CHECKING:
    from inspector.ocr.results import Grey

_SHORTEST_BAR = 12  # Points: three small letters.
_LARGEST_BAR = 0.5  # As a share of the page. Larger paint is its background.
_CORE = 0.3  # A bar is solid if this share of its thickness, on each side of its middle, has one colour.
_READING_SCALE, _READING_BUDGET = 200 / 72, 6_000_000  # Pixels to a point, and in all.
_MARGIN = 12  # Points of paper that the detector needs around a word.
_FLAT = 40  # Levels out of 255. An area with less between its darkest and lightest pixel is empty.
# Around words, this share of the pixels is within so many levels of the paper's. A photo has no such paper.
_PAPER_SHARE, _PAPER_LEVELS = 0.5, 30
_FEWEST_LETTERS = 3  # Recognisers make shorter words of any speck.
# A coloured box is a redaction if words fill this share of it. A map's legend also hides a label or two.
_FILLED = 0.2


class CoveredPictureWords(NamedTuple):
    box: Box  # Of the bar or the mark.
    text: str  # Empty if the words cannot be recognised.


class _Cover(NamedTuple):
    box: Box
    least_filled: float = 0
    orders: tuple[int, ...] = ()  # Of its own paint, and of what was painted on it. A mark has none.


def _grey(covers: Sequence[_Cover], evidence: PageEvidence, scale: float, area: Box) -> Grey:
    """An area as it looks without the covers."""
    from inspector.ocr.results import grey

    raster = evidence.render_under(scale, area, {order for cover in covers for order in cover.orders})
    return grey(raster.samples, raster.width, raster.height)


def _may_show_words(box: Box, under: Sequence[PaintOperation]) -> bool:
    """Whether this paint has a picture behind the box, or several shapes in it that could be letters."""
    if any(one.kind is PaintKind.IMAGE and box.lies_mostly_in(one.box) for one in under):
        return True
    pieces = [one for one in under if one.box.lies_mostly_in(box)]
    return any(one.kind in (PaintKind.IMAGE, PaintKind.FILL) for one in pieces)


def _covers(evidence: PageEvidence) -> list[_Cover]:
    """The marks and the solid bars or boxes that may have words under them."""
    operations, height = evidence.paint.operations, evidence.area.height
    pictorial = [one for one in operations if one.kind is PaintKind.IMAGE or one.kind is PaintKind.FILL]
    if not pictorial:
        return []
    under = SpatialIndex(((one.box, one) for one in pictorial), height)
    found = [
        _Cover(mark)
        for mark in evidence.redaction_marks
        if _may_show_words(mark, under.overlapping(mark, MOST_NEIGHBOURS))
    ]
    bars = [
        one
        for one in operations
        if one.order > pictorial[0].order
        and one.may_be_bar
        and max(one.box.width, one.box.height) >= _SHORTEST_BAR
        and one.box.area < _LARGEST_BAR * evidence.area.area
        and _may_show_words(one.box, [at for at in under.overlapping(one.box, MOST_NEIGHBOURS) if at.order < one.order])
    ]
    return found + _solid(bars, evidence) if bars else found


def _solid(bars: Sequence[PaintOperation], evidence: PageEvidence) -> list[_Cover]:
    """The paint that a reader sees as a bar or a box."""
    from inspector.page.verdicts.visibility.pixels.backgrounds import measure_background

    rendered = RenderedArea(evidence, Box.around(bar.box for bar in bars))
    found: dict[Box, _Cover] = {}
    paint = SpatialIndex(((one.box, one) for one in evidence.paint.operations), evidence.area.height)
    for bar in bars:
        core = bar.box.grown((_CORE - 1 / 2) * min(bar.box.width, bar.box.height))
        colour = measure_background(rendered.without_text[rendered.window(core)]).even_colour
        if colour is not None and judge(Appearance(cover=Patch(colour, Extent.BOX))).layer is Layer.REDACTED:
            near = paint.overlapping(bar.box, MOST_NEIGHBOURS)
            orders = (
                bar.order,
                *(one.order for one in near if one.order > bar.order and one.box.lies_mostly_in(bar.box)),
            )
            found.setdefault(bar.box, _Cover(bar.box, 0 if is_dark(colour) else _FILLED, orders))
    return list(found.values())


def _with_print(covers: Sequence[_Cover], evidence: PageEvidence) -> list[_Cover]:
    """The covers that have word-shaped blobs on paper under them. This is quick, and spares most pages the models."""
    import numpy as np

    from inspector.page.verdicts.missing.blobs import find_word_blobs

    rendered = RenderedArea(evidence, Box.around(cover.box for cover in covers))
    picture, found = _grey(covers, evidence, rendered.scale, rendered.area), []
    for cover in covers:
        part = picture[rendered.window(cover.box)]
        if part.size and np.ptp(part) >= _FLAT:
            paper = int(np.median(part))
            on_paper = (np.abs(part.astype(np.int16) - paper) < _PAPER_LEVELS).mean() >= _PAPER_SHARE
            if on_paper and find_word_blobs(np.pad(part, 2, constant_values=paper)).characters:
                found.append(cover)
    return found


def _read(covers: Sequence[_Cover], evidence: PageEvidence) -> list[CoveredPictureWords]:
    """Recognises what lies under all covers at once, with the rest of the picture left blank."""
    import numpy as np

    from inspector.ocr.page import read_picture

    area = Box.around(cover.box for cover in covers).grown(_MARGIN)
    scale = within_budget(_READING_SCALE, area, _READING_BUDGET)
    picture = _grey(covers, evidence, scale, area)
    kept = np.full_like(picture, 255)
    left, top, _, _ = area
    boxes = (cover.box for cover in covers)
    places = [Box(x0 - left, y0 - top, x1 - left, y1 - top).scaled(scale) for x0, y0, x1, y1 in boxes]
    for x0, y0, x1, y1 in places:
        window = slice(round(y0), round(y1)), slice(round(x0), round(x1))
        kept[window] = picture[window]
    result = read_picture(kept)
    every = (word for placed in result.lines for word in placed.line.words)
    words = SpatialIndex((word.box, word) for word in every if word.confidence >= DOUBTFUL)
    unread = SpatialIndex((box, box) for box in result.unread)
    found = []
    for cover, place in zip(covers, places, strict=True):
        # The words are given on the straightened picture, and so may lie a little beside their cover.
        read, others = words.overlapping(place.grown(abs(result.skew) * _MARGIN * scale)), unread.overlapping(place)
        text = " ".join(word.text.strip() for word in read)
        filled = sum(box.area for box in [*(word.box for word in read), *others]) >= cover.least_filled * place.area
        if filled and (others or text_width("".join(filter(str.isalnum, text))) >= _FEWEST_LETTERS):
            found.append(CoveredPictureWords(cover.box, text))
    return found


def covered_words(evidence: PageEvidence, known: SpatialIndex[Box]) -> list[CoveredPictureWords]:
    """`known` has the places of redacted text. A bar that already has an OCR layer under it needs no second finding."""
    covers = [cover for cover in _covers(evidence) if not known.overlapping(cover.box, 1)]
    covers = _with_print(covers, evidence) if covers else []
    return _read(covers, evidence) if covers else []


def marks_on_ink(marks: Sequence[Box], evidence: PageEvidence) -> list[Box]:
    """The marks that lie on something besides text and an even background, such as a face or a signature."""
    drawn = SpatialIndex(((one.box, one) for one in evidence.paint.operations), evidence.area.height)
    marks = [mark for mark in marks if not evidence.paint.complete or drawn.overlapping(mark, 1)]
    if not marks:
        return []
    import numpy as np

    rendered = RenderedArea(evidence, Box.around(marks))
    parts = ((mark, rendered.without_text[rendered.window(mark)]) for mark in marks)
    return [mark for mark, part in parts if part.size and np.ptp(part, axis=(0, 1)).max() >= _FLAT]
