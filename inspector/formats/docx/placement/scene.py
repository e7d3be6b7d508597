"""Tells the reader which words and pictures of a part have shapes behind or over them.

Only the blocks around a floating shape are laid out, when the reader comes to them. That is done three times: with the
best estimate of the words' sizes, and with the smallest and the largest that they may be.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from inspector.checks.visibility import Extent, Patch, is_dark, look_alike
from inspector.formats.docx.formatting.run_format import RunFormat
from inspector.formats.docx.markup import child, points, value
from inspector.formats.docx.placement.anchors import page_setup, wraps_text
from inspector.formats.docx.placement.doubtful_bars import doubtful_bars
from inspector.formats.docx.placement.flow import EstimatedLayout
from inspector.formats.docx.placement.measuring import REMOVED_RUNS, Formatting, Measurer, WordView, shown_blocks
from inspector.formats.docx.placement.placed import LaidOutPaint, PlacementKind
from inspector.formats.docx.placement.rendered import RenderedLayout, rendered_layout
from inspector.formats.docx.placement.verdicts import TextStretch, changed_stretches, estimated_verdicts, with_rendered
from inspector.formats.docx.placement.word_visibility import PaintIndex, is_black_bar, may_be_redaction
from inspector.formats.ooxml.drawing.fills import NO_FILL, ShapeFill
from inspector.formats.ooxml.drawing.picture_placement import picture_id, placement_of
from inspector.formats.ooxml.drawing.picture_views import (
    HALF_SEEN,
    PictureCover,
    fill_at,
    is_altered,
    share_of,
    thumbnail,
)
from inspector.formats.ooxml.drawing.shapes import VML, VML_SHAPES
from inspector.formats.ooxml.markup import Element, W
from inspector.formats.ooxml.package import PackagePart
from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.visibility import Hidden

if TYPE_CHECKING:
    from PIL import Image

_BIASES = (0, -1, 1)
_REACH = 60  # In blocks: about as many as a page holds. So many are laid out before and after a shape's anchor.
# In points. A paragraph's indent must be beyond these to push words off a usual page.
_USUAL_INDENTS = (-72, 500)
_SHORT_HEADER = 2  # In paragraphs. A longer header may push the body down.


class _LaidOutBlocks(NamedTuple):
    blocks: range
    stretches: dict[Element, list[TextStretch]]  # Only for texts whose verdict the shapes change.
    covers: dict[Element, dict[Element, PictureCover]]  # By picture and shape.
    doubtful_bars: frozenset[Element] = frozenset()


def _floating_elements(root: Element) -> Iterator[Element]:
    """What may lie over or behind text, or off the page."""
    for element in root.iter("{*}anchor", "{*}wgp", "{*}wpc", W + "ind", *VML_SHAPES):
        tag = str(element.tag)
        if tag == W + "ind":
            least, most = _USUAL_INDENTS
            if not least <= (points(element.get(W + "left") or element.get(W + "start")) or 0) <= most:
                yield element
        elif tag.startswith(VML):
            if "absolute" in element.get("style", "") or tag == VML + "group":
                yield element
        elif not wraps_text(element) or element.find(".//{*}wsp") is not None:
            yield element


class Scene:
    """The floating shapes of one part, such as the body or a header, and the words and pictures that they meet."""

    def __init__(self, part: PackagePart, floating: list[Element], scenes: Scenes, is_body: bool) -> None:
        self._part, self._floating, self._scenes, self._is_body = part, floating, scenes, is_body
        self._current = _LaidOutBlocks(range(0), {}, {})
        self._thumbnail: Callable[[Element], Image.Image | None] = lru_cache(maxsize=256)(self._read_thumbnail)

    @property
    def needs_whole_tree(self) -> bool:
        """Whether shapes of its own, or a header's dark background, may change what any word looks like."""
        return bool(self._floating) or self._backdrop is not None

    @cached_property
    def _blocks(self) -> list[Element]:
        return shown_blocks(self._part.root)

    @cached_property
    def _numbers(self) -> dict[Element, int]:
        return {block: number for number, block in enumerate(self._blocks)}

    def _number_of(self, element: Element) -> int | None:
        """The number of the top-level block that holds the element."""
        return next((self._numbers[one] for one in element.iterancestors() if one in self._numbers), None)

    @cached_property
    def _ranges_near_shapes(self) -> list[range]:
        """The ranges of blocks that are near enough to a floating shape to be covered by it."""
        ranges: list[range] = []
        for number in sorted({found for one in self._floating if (found := self._number_of(one)) is not None}):
            start = ranges.pop().start if ranges and ranges[-1].stop >= number - _REACH else max(number - _REACH, 0)
            ranges.append(range(start, min(number + _REACH, len(self._blocks))))
        return ranges

    @cached_property
    def _section_ends(self) -> list[int]:
        """For each section, the number of its last block."""
        numbers = map(self._number_of, self._scenes.sections) if self._is_body else ()
        return [len(self._blocks) if number is None else number for number in numbers]

    @cached_property
    def _has_saved_breaks(self) -> bool:
        return next(self._part.root.iter(W + "lastRenderedPageBreak"), None) is not None

    def _section(self, number: int) -> Element | None:
        sections = self._scenes.sections
        return sections[min(bisect_left(self._section_ends, number), len(sections) - 1)] if sections else None

    def _layouts(self, blocks: range, biases: Sequence[int], view: WordView = WordView.FINAL) -> list[EstimatedLayout]:
        formatting, section = self._scenes.formatting, self._section(blocks.start)
        measurer, setup = Measurer(formatting, view), page_setup(section)
        layouts = [
            EstimatedLayout(measurer, setup, bias, self._has_saved_breaks, self._scenes.has_tall_header)
            for bias in biases
        ]
        for layout in layouts:
            layout.start_page(is_known=self._is_body and not blocks.start)
            if self._part.root.tag in (W + "hdr", W + "ftr"):
                layout.start_in_margin(self._part.root.tag == W + "hdr", len(blocks))
        for number in blocks:
            measured = measurer.block(self._blocks[number], formatting.paper)
            previous, section = section, self._section(number)
            for layout in layouts:
                if section is not previous:
                    layout.start_section(page_setup(section), value(section, "type") != "continuous")
                layout.add(measured)
        return layouts

    def _read_thumbnail(self, picture: Element) -> Image.Image | None:
        target = self._part.relationships.get(picture_id(picture) or "")
        if target is None or target.external or target.target not in self._part.package:
            return None
        return thumbnail(self._part.package.binary(target.target), placement_of(picture).crop)

    def _picture_fill(self, paint: LaidOutPaint, area: Box) -> ShapeFill:
        picture = paint.shape.picture
        if picture is None:
            return paint.shape.fill
        if picture.get("gain"):  # Washed out, as a watermark is.
            return NO_FILL
        if is_altered(picture) or (small := self._thumbnail(picture)) is None:
            return HALF_SEEN
        return fill_at(small, share_of(area, paint.shape, paint.spot.box))

    @cached_property
    def _paints(self) -> list[LaidOutPaint]:
        [layout] = self._layouts(range(len(self._blocks)), [0])
        return [one for one in layout.paints if one.kind is not PlacementKind.SHADING and one.shape.fill.opacity]

    @cached_property
    def word_places(self) -> SpatialIndex[Box]:
        [layout] = self._layouts(range(len(self._blocks)), [0])
        return SpatialIndex((word.spot.box, word.spot.box) for word in layout.words)

    def colours_paper_at(self, box: Box) -> bool:
        """Whether this header or footer paints something other than the paper's colour there."""
        paper = self._scenes.formatting.paper.background.colour
        fills = (self._picture_fill(paint, box) for paint in self._paints if paint.spot.box.overlap(box))
        return any(
            one.opacity and (one.colour is None or paper is None or not look_alike(one.colour, paper)) for one in fills
        )

    def dark_backdrop(self) -> int | None:
        """The colour with which this header fills the place of the body's text, if it is even and dark."""
        text = page_setup(self._section(0)).text
        paints = [one for one in self._paints if one.spot.box.overlap(text)]
        if (
            len(paints) != 1
            or not paints[0].shape.fills_box
            or Box.around([text, paints[0].spot.box]) != paints[0].spot.box
        ):
            return None
        fill = self._picture_fill(paints[0], text)
        return fill.colour if fill.colour is not None and fill.opacity == 1 and is_dark(fill.colour) else None

    def _lay_out(self, blocks: range) -> _LaidOutBlocks:
        layouts, paper = self._layouts(blocks, _BIASES), self._scenes.formatting.paper.background
        if any(map(is_black_bar, layouts[0].paints)):  # Its author may have had other fonts, or seen deletions.
            layouts += self._layouts(blocks, _BIASES, WordView.SUBSTITUTED_FONTS)
            if any(next(self._blocks[number].iter(*REMOVED_RUNS), None) is not None for number in blocks):
                layouts += self._layouts(blocks, _BIASES, WordView.WITH_DELETIONS)
        underlay = [] if self._part in self._scenes.margin_parts else self._scenes.margin_scenes
        indexes = [
            PaintIndex(
                layout,
                paper,
                self._picture_fill,
                lambda box: any(one.colours_paper_at(box) for one in underlay),
                self._backdrop,
            )
            for layout in layouts
        ]
        estimate = estimated_verdicts(layouts, indexes, len(_BIASES))
        bars = list(doubtful_bars(layouts[0], estimate.pages, self._scenes.has_margin_text)) if self._is_body else []
        shapes, reasons = list(filter(may_be_redaction, layouts[0].paints)), estimate.reasons
        unsure = estimate.unsure or any(bar.over_body for bar in bars) or any(one.fixed_on_page for one in shapes)
        if unsure and self._is_body and (rendered := self._rendered):
            # LibreOffice's layout replaces the estimate only if Word did not write the file. Otherwise the bars were
            # drawn on Word's layout, which the estimate may be closer to, so both count.
            trusted = not self._is_written_by_word and all(rendered.has_drawn(one.spot.box) for one in shapes)
            reasons = list(with_rendered(layouts[0].words, reasons, rendered, trusted))
            bars = [bar for bar in bars if not (trusted and bar.over_body)]
        covers: dict[Element, dict[Element, PictureCover]] = defaultdict(dict)
        for picture, shape, cover in (found for index in indexes for found in index.picture_covers()):
            earlier = covers[picture].get(shape, cover)
            covers[picture][shape] = cover._replace(area=Box.around([earlier.area, cover.area]))
        stretches = changed_stretches(layouts[0].words, reasons)
        return _LaidOutBlocks(blocks, stretches, covers, frozenset(bar.shape for bar in bars))

    @cached_property
    def _rendered(self) -> RenderedLayout | None:
        layouts = (layout for blocks in self._ranges_near_shapes for layout in self._layouts(blocks, [0]))
        return rendered_layout(self._part, [word.item for layout in layouts for word in layout.words])

    @cached_property
    def _is_written_by_word(self) -> bool:
        """Word saves its page breaks, and marks each paragraph with a revision id."""
        return self._has_saved_breaks or self._part.root.find(f".//{W}p[@{W}rsidR]") is not None

    @property
    def _backdrop(self) -> Patch | None:
        return self._scenes.backdrop if self._is_body else None

    def _laid_out_around(self, element: Element, needs_underlay: bool = False) -> _LaidOutBlocks:
        if not self._floating and not needs_underlay:
            return self._current
        number = self._number_of(element)
        if number is not None and number not in self._current.blocks:
            ranges = self._ranges_near_shapes
            at = bisect_right(ranges, number, key=lambda blocks: blocks.start)
            if at and number in ranges[at - 1]:
                self._current = self._lay_out(ranges[at - 1])
            elif needs_underlay and self._scenes.margin_scenes:
                start = max(number - _REACH, ranges[at - 1].stop if at else 0)
                stop = min(number + _REACH, ranges[at].start if at < len(ranges) else len(self._blocks))
                self._current = self._lay_out(range(start, stop))
        return self._current

    def stretches(self, element: Element, run_format: RunFormat) -> list[TextStretch] | None:
        """The verdicts on a `w:t`, a symbol or an equation. None if shapes change nothing."""
        needs_underlay = run_format.unseen is Hidden.SAME_COLOUR or self._backdrop is not None
        return self._laid_out_around(element, needs_underlay).stretches.get(element)

    def covers(self, picture: Element) -> tuple[PictureCover, ...]:
        return tuple(self._laid_out_around(picture).covers.get(picture, {}).values())

    def is_doubtful_bar(self, shape: Element) -> bool:
        """Whether a dark shape may cover words, although none is estimated to lie under it."""
        return shape in self._laid_out_around(shape).doubtful_bars


class Scenes:
    """The scenes of a document's parts."""

    def __init__(
        self,
        main: PackagePart,
        sections: list[Element],
        margin_parts: list[PackagePart],
        formatting: Formatting,
        facing_pages: bool,
    ) -> None:
        self._facing_pages = facing_pages  # Even pages have a header of their own, which may be empty.
        self._main, self.sections, self.margin_parts, self.formatting = main, sections, margin_parts, formatting

    @cached_property
    def margin_scenes(self) -> list[Scene]:
        """The scenes of the headers and footers that have floating shapes. Those shapes lie behind the body's text."""
        return list(filter(None, map(self.of_part, self.margin_parts)))

    @cached_property
    def backdrop(self) -> Patch | None:
        """The dark background that the document's only header puts behind the text of every page."""
        headers = [part for part in self.margin_parts if part.root.tag == W + "hdr"]
        if len(headers) != 1 or len(self.sections) != 1 or child(self.sections[0], "titlePg") is not None:
            return None
        if self._facing_pages or self.sections[0].find(f"{W}headerReference[@{W}type='default']") is None:
            return None
        colour = scene.dark_backdrop() if (scene := self.of_part(headers[0])) else None
        return None if colour is None else Patch(colour, Extent.BOX)

    @cached_property
    def _margin_words(self) -> list[SpatialIndex[Box]]:
        return [Scene(part, [], self, False).word_places for part in self.margin_parts]

    def has_margin_text(self, box: Box) -> bool:
        """Whether a header or footer has a word at this place of the page."""
        return any(words.overlapping(box, 1) for words in self._margin_words)

    @cached_property
    def has_tall_header(self) -> bool:
        headers = (part.root for part in self.margin_parts if part.root.tag == W + "hdr")
        return any(
            len(header) > _SHORT_HEADER or child(header, "tbl") is not None or header.find(".//{*}inline") is not None
            for header in headers
        )

    def of_part(self, part: PackagePart) -> Scene | None:
        """None if no shape can lie over or behind its text."""
        floating = list(_floating_elements(part.root))
        if floating or (part not in self.margin_parts and self.margin_scenes):
            return Scene(part, floating, self, part is self._main)
        return None
