"""What lies behind and over each word in an estimated layout."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from inspector.checks.visibility import Extent, Paint, Patch, is_dark, look_alike
from inspector.formats.docx.placement.anchors import HIGHEST_BAR, LOWEST_BAR
from inspector.formats.docx.placement.flow import EstimatedLayout
from inspector.formats.docx.placement.placed import LaidOutPaint, LaidOutWord, PlacementKind, text_content
from inspector.formats.ooxml.drawing.fills import OPAQUE, UNKNOWN_FILL, ShapeFill, painted
from inspector.formats.ooxml.drawing.picture_views import PictureCover, share_of
from inspector.formats.ooxml.markup import Element, W
from inspector.model import Box
from inspector.model.colours import WHITE
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.text.redaction_labels import is_bar_label

# The shares of a word's width and height that a shape must cover. A bar needs less, so that no part of a name leaks.
_COVERED, _BARRED = (0.6, 0.75), (0.3, 0.45)
_BAR_HEIGHT = 3.5  # In heights of a word's body: about two lines.
_DRIFT = 0.15  # The share of its distance from the page's top by which a line's estimated place may be wrong.

# The fill that a picture has in an area of the page.
PictureFill = Callable[[LaidOutPaint, Box], ShapeFill]


class WordSurroundings(NamedTuple):
    """What lies behind and over a word in one estimated layout."""

    background: Patch | None = None
    cover: Patch | None = None
    off_page: bool = False
    clipped: bool = False
    settled: bool = True  # The word's place is known relative to that paint.
    barred: bool = False  # That paint looks like a redaction, so the word is left out even where layouts disagree.
    background_nearby: bool = False  # Some shape might be behind it, although this layout puts it elsewhere.


def _label(paint: LaidOutPaint) -> str:
    content = text_content(paint.shape.element)
    return "" if content is None else "".join(one.text or "" for one in content.iter(W + "t"))


def _has_own_text(paint: LaidOutPaint) -> bool:
    """Whether the shape holds words, other than a label such as `REDACTED`."""
    return not is_bar_label(_label(paint))


def _is_bar(paint: LaidOutPaint) -> bool:
    fits = paint.shape.fills_box and paint.spot.box.height >= LOWEST_BAR
    return fits and paint.kind is not PlacementKind.SHADING and not _has_own_text(paint)


def _has_redaction_label(paint: LaidOutPaint) -> bool:
    label = _label(paint)
    return any(map(str.isalnum, label)) and is_bar_label(label)


def is_dark_cover(paint: LaidOutPaint) -> bool:
    """Whether a shape is dark, opaque and without words of its own."""
    fill = paint.shape.fill.evened
    return fill.colour is not None and is_dark(fill.colour) and fill.opacity >= OPAQUE and not _has_own_text(paint)


def is_black_bar(paint: LaidOutPaint) -> bool:
    fits = paint.kind is PlacementKind.FLOATING and paint.spot.box.height <= HIGHEST_BAR
    return fits and is_dark_cover(paint) and _is_bar(paint)


def may_be_redaction(paint: LaidOutPaint) -> bool:
    """Whether a shape among the text looks like a bar: opaque, as high as a line, and coloured or labelled."""
    fill = paint.shape.fill.evened
    if paint.paragraph is None or paint.kind is not PlacementKind.FLOATING or not _is_bar(paint):
        return False
    stands_out = (fill.colour is not None and not look_alike(fill.colour, WHITE)) or _has_redaction_label(paint)
    in_front = paint.spot.is_in_front_of_text and fill.opacity >= OPAQUE and paint.spot.box.height <= HIGHEST_BAR
    return is_black_bar(paint) or (in_front and stands_out)


def _covers(paint: Box, word: Box, shares: tuple[float, float]) -> bool:
    across, down = shares
    width, height = min(paint.x1, word.x1) - max(paint.x0, word.x0), min(paint.y1, word.y1) - max(paint.y0, word.y0)
    # In a long word, a bar over some letters is enough.
    enough = min(across * word.width, _BAR_HEIGHT * word.height) if shares is _BARRED else across * word.width
    return width >= enough and height >= down * word.height


def _unplaced_bars(layout: EstimatedLayout) -> dict[Element | None, list[LaidOutPaint]]:
    """The black bars that cover no word of their own paragraph in this layout, by that paragraph."""
    bars: dict[Element | None, list[LaidOutPaint]] = defaultdict(list)
    for paint in filter(is_black_bar, layout.paints):
        if len(bars[paint.paragraph]) < MOST_NEIGHBOURS:
            bars[paint.paragraph].append(paint)
    for word in layout.words:
        if own := bars.get(word.paragraph):
            spot = word.spot
            own[:] = [
                one for one in own if one.spot.segment != spot.segment or not _covers(one.spot.box, spot.box, _BARRED)
            ]
    return bars


class PaintIndex:
    """Finds the paint at each word of one layout. `underlay` says if a header or footer paints behind a box."""

    def __init__(
        self,
        layout: EstimatedLayout,
        paper: Patch,
        picture_fill: PictureFill,
        underlay: Callable[[Box], bool],
        backdrop: Patch | None,
    ) -> None:
        self._paper, self._picture_fill, self._underlay = paper, picture_fill, underlay
        self._backdrop = backdrop  # The background that a header puts behind all the text.
        self._by_page: dict[int, list[LaidOutPaint]] = defaultdict(list)
        self._page_segments = layout.page_segments
        self._unplaced_bars, self._top = _unplaced_bars(layout), layout.setup.text.y0
        for paint in layout.paints:
            if paint.shape.fill.opacity:
                self._by_page[paint.spot.page].append(paint)
        self._indexes = {page: SpatialIndex((one.spot.box, one) for one in own) for page, own in self._by_page.items()}

    def _at(self, page: int, box: Box) -> list[LaidOutPaint]:
        found = self._indexes[page].overlapping(box, MOST_NEIGHBOURS) if page in self._indexes else []
        return sorted(found, key=lambda paint: paint.spot.level)

    def _fill(self, paint: LaidOutPaint, box: Box) -> ShapeFill:
        return paint.shape.fill if paint.shape.picture is None else self._picture_fill(paint, box)

    def _unplaced_bar(self, word: LaidOutWord) -> Patch | None:
        """A black bar in the word's paragraph that would cover the word, if its uncertain height were the word's."""
        for paint in self._unplaced_bars.get(word.paragraph, ()):
            spot, box = paint.spot, word.spot.box
            near = paint.fixed_on_page and abs(spot.box.y1 - box.y1) < _DRIFT * (box.y0 - self._top)
            adrift = (near or spot.segment != word.spot.segment) and spot.level > word.spot.level
            if adrift and _covers(spot.box._replace(y0=box.y0, y1=box.y1), box, _BARRED):
                return Patch(paint.shape.fill.evened.colour, Extent.BAR)
        return None

    def _has_background_nearby(self, word: LaidOutWord) -> bool:
        ink, page = word.item.format.appearances[0].ink, word.spot.page
        return any(
            paint.spot.segment != word.spot.segment
            and paint.spot.level < word.spot.level
            and (word.in_text_box or paint.kind is PlacementKind.FLOATING)
            and paint.spot.box.height >= word.spot.box.height
            and paint.spot.box.width >= word.spot.box.width
            and (ink is None or paint.shape.fill.colour is None or not look_alike(ink, paint.shape.fill.colour))
            for near in ((page,) if word.spot.segment in self._page_segments else (page - 1, page, page + 1))
            for paint in self._by_page.get(near, [])[:MOST_NEIGHBOURS]
        )

    def surroundings(self, word: LaidOutWord) -> WordSurroundings:
        box, own = word.spot.box, word.item.format.appearances[0].background
        on_paper = own is None or own.extent is Extent.PAGE
        blends = on_paper and word.item.format.unseen is Hidden.SAME_COLOUR
        found = WordSurroundings(off_page=word.off_page, clipped=word.overflows)
        if on_paper and self._backdrop:
            found = found._replace(background=self._backdrop)
        elif blends and self._underlay(box):
            found = found._replace(background=painted(self._paper, UNKNOWN_FILL))
        for paint in self._at(word.spot.page, box):
            if paint.spot.level == word.spot.level or (
                paint.kind is not PlacementKind.FLOATING and not word.in_text_box
            ):
                continue
            # An outline without areas may still have a band that light letters stand on.
            if (paint.shape.outline.areas or not blends) and paint.shape.misses(paint.spot.box, box):
                continue
            fill, place, below = self._fill(paint, box), paint.spot.box, found.cover or found.background or self._paper
            extent = Extent.BAR if place.height <= _BAR_HEIGHT * box.height else Extent.BOX
            if paint.spot.level > word.spot.level and (paint.shape.picture is None or extent is Extent.BAR):
                fill = self._fill(paint, place).evened if fill.colour is None and fill.opacity >= OPAQUE else fill
            dark = fill.colour is not None and is_dark(fill.colour)
            stands_out = fill.colour is not None and (below.colour is None or not look_alike(fill.colour, below.colour))
            is_bar = stands_out and _is_bar(paint)
            if not _covers(
                place, box, _BARRED if is_bar or (blends and paint.spot.level < word.spot.level) else _COVERED
            ):
                continue
            settled = paint.spot.segment == word.spot.segment and paint.shape.fills_box
            if paint.spot.level < word.spot.level:
                fill = fill if paint.shape.fills_box or fill.colour is None or blends else fill._replace(colour=None)
                barred = is_bar and settled and place.height <= HIGHEST_BAR
                if on_paper and not found.cover and fill.opacity:
                    found = found._replace(background=painted(below, fill, extent), settled=settled, barred=barred)
            elif fill.opacity >= OPAQUE and paint.kind is not PlacementKind.SHADING and (paint.shape.fills_box or dark):
                kind = Paint.FILL if paint.shape.picture is None or stands_out else Paint.PICTURE
                if not stands_out and _has_redaction_label(paint):  # A reader sees the label typed over the words.
                    kind = Paint.STROKES
                around = own.colour if own and not on_paper else below.colour
                barred = is_bar and (settled or (dark and place.height <= HIGHEST_BAR))
                if barred or not (found.cover and found.barred):  # A label on a bar does not undo the bar.
                    found = found._replace(
                        cover=Patch(fill.colour, extent, kind, around), settled=settled, barred=barred
                    )
        if not found.cover and (bar := self._unplaced_bar(word)):
            return found._replace(cover=bar, barred=True)
        return found._replace(background_nearby=True) if blends and self._has_background_nearby(word) else found

    def picture_covers(self) -> Iterator[tuple[Element, Element, PictureCover]]:
        """Each picture that an opaque shape lies over, with that shape and what it covers."""
        for picture in (one for paints in self._by_page.values() for one in paints):
            if picture.shape.picture is None:
                continue
            for paint in self._at(picture.spot.page, picture.spot.box):
                if paint.spot.level <= picture.spot.level or paint.kind is PlacementKind.SHADING:
                    continue
                fill, place = self._fill(paint, paint.spot.box), paint.spot.box
                fill = fill.evened if paint.shape.picture is None or place.height <= HIGHEST_BAR else fill
                # A shape that text keeps clear of also pushes aside a picture that stands in the text.
                apart = paint.kind is PlacementKind.WRAPPED and picture.spot.is_in_line and not paint.spot.is_in_line
                solid = fill.opacity >= OPAQUE and (fill.colour is not None or paint.shape.picture is None)
                if solid and paint.shape.fills_box and not apart and min(place.width, place.height) >= LOWEST_BAR:
                    area = share_of(place.grown(1), picture.shape, picture.spot.box)
                    kind = Paint.STROKES if fill.colour == WHITE and _has_redaction_label(paint) else Paint.FILL
                    cover = PictureCover(area, Patch(fill.colour, Extent.BOX, kind), _has_own_text(paint))
                    yield picture.shape.picture, paint.shape.element, cover
