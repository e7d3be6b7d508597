"""The facts about how each element's text is drawn. The visibility policy judges them."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.checks.visibility import PAPER, Appearance, Extent, Paint, Visibility, judge
from inspector.formats.html import known_producers
from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.colours import CssColour
from inspector.formats.html.css.lengths import DEFAULT_FONT_SIZE, pixels
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.css.syntax import UNKNOWN
from inspector.formats.html.elements import has_descendant
from inspector.formats.html.style.arrangement import grid_cell
from inspector.formats.html.style.backdrops import Backdrops
from inspector.formats.html.style.blacked_out import bar_in_place, is_blank_control, may_be_blacked_out
from inspector.formats.html.style.boxes import ElementBox, may_be_out_of_sight
from inspector.formats.html.style.covered_words import CoveredWords, MeasuredBars, PossibleBars
from inspector.formats.html.style.display import has_own_box, is_block, is_out_of_flow, is_positioned
from inspector.formats.html.style.overlays import Overlays
from inspector.formats.html.style.text_paint import TextPaint, paint_inside
from inspector.formats.html.tree import HtmlTree
from inspector.model import Layer
from inspector.model.colours import BLACK, WHITE, channels
from inspector.model.reasons import Reason
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

SHORTEST_SENTENCE = 20  # In characters. Anything shorter is a label.
_PLAIN_PARAGRAPHS = 3  # Prose counts as plain if it has so many paragraphs for each coloured element.
_WHOLE_PAGE_SHARE = 0.5  # An element with more of the page's prose is the page itself, and no panel in it.
_BY_COLOUR = Hidden.SAME_COLOUR, Redacted.ON_BAR
_UNKNOWN_PAINT = TextPaint()
_DEFAULT_PAINT = TextPaint(CssColour(BLACK), PAPER, DEFAULT_FONT_SIZE, DEFAULT_FONT_SIZE)
_DARK_PAINT = _DEFAULT_PAINT._replace(colour=None, background=None)  # A dark scheme's colours differ by browser.
_OWN_COLOUR = re.compile(r"(?<!-)color\s*:", re.IGNORECASE)
_GREY_SPREAD = 60  # Out of 255. A colour whose channels differ by more has a hue, which a bar seldom has.


class Concealment(NamedTuple):
    """Why a text is not in the body, and the outermost element for which that holds."""

    element: HtmlElement
    layer: Layer
    reason: Reason
    detail: str | None = None
    camouflaged: bool = False  # The size or colour of its letters hides it. Menus are never hidden that way.


class ComputedStyle(NamedTuple):
    """What an element's children inherit."""

    paint: TextPaint
    concealment: Concealment | None = None
    removed: bool = False  # The whole box is out of sight, so no descendant can show again.


class StyleResolver:
    """Computes the styles of one page's elements."""

    def __init__(self, tree: HtmlTree, cascade: Cascade, measured: MeasuredBars) -> None:
        self._tree, self._cascade, self._lacks_sheets = tree, cascade, bool(cascade.missing_sheets)
        self._overlays = Overlays(cascade, tree.scripted)
        self._backdrops = Backdrops(tree.root, cascade, self._overlays)
        self._is_plain_prose: dict[HtmlElement, bool] = {}
        self._paints: dict[tuple[object, ...], TextPaint] = {}
        self._movable: dict[int, bool] = {}
        self.doubts = self._overlays.doubts  # Why some text that is kept may be blacked out.
        self.covered_words, self._settled = CoveredWords(tree.root, cascade, measured.stretches), measured.settled
        self.possible_bars = PossibleBars(set(), set())
        named = tree.root.xpath("string(//meta[@name='color-scheme']/@content)")
        schemes = cascade.of(tree.root).get("color-scheme", named).split()
        self._dark = dark = "dark" in schemes and "light" not in schemes
        self.initial = ComputedStyle(_UNKNOWN_PAINT if self._lacks_sheets else _DARK_PAINT if dark else _DEFAULT_PAINT)

    def compute(self, element: HtmlElement, style: Declarations, parent: ComputedStyle) -> ComputedStyle:
        """The parent's own object is returned if the element changes nothing."""
        # If the parent's text has the colour of its background, this element may have another background and show.
        blended = parent.concealment is not None and parent.concealment.reason in _BY_COLOUR
        if parent.removed or not (style or blended or element.keys() or element.tag == "noscript"):
            return parent
        if removal := self._not_displayed(element, style):
            return ComputedStyle(parent.paint, self._as_redaction(removal, parent.paint), removed=True)
        paint = parent.paint
        if self._lacks_sheets and paint != _UNKNOWN_PAINT and element.get("class") and not _is_on_bar(parent):
            paint = _restyled(paint)
        if style:
            paint = self._own_paint(element, style, paint)
            if removal := self._out_of_sight(element, style, paint):
                return ComputedStyle(paint, self._as_redaction(removal, paint), removed=True)
        if paint == parent.paint and not blended:
            return parent
        if _judged(paint).reason in _BY_COLOUR:
            is_placed = is_positioned(style) or grid_cell(style)
            on_known_box = is_placed and paint.background != self._paint_alone(element, style, parent.paint).background
            if not on_known_box and self._backdrops.may_lie_on_something_else(element, paint.background):
                paint = paint._replace(background=None)
            elif self._lacks_sheets and _awaits_colour(element, paint):
                paint = paint._replace(colour=None)
        return ComputedStyle(paint, self._concealment(element, paint, parent.concealment))

    def collapsed_frame(self, frame: HtmlElement) -> Concealment | None:
        """A frame clips its page, so one without a size shows nothing."""
        style = self._cascade.of(frame)
        sizes = (pixels(style.get(side) or frame.get(side)) for side in ("width", "height"))
        return self._removal(frame, Appearance(clipped=any(size is not None and size <= 1 for size in sizes)))

    def _paint_alone(self, element: HtmlElement, style: Declarations, outer: TextPaint) -> TextPaint:
        """The paint from the element's own style, ignoring any box that lies over or behind it."""
        tag, parent = str(element.tag), element.getparent()
        own_box = has_own_box(tag, style, {} if parent is None else self._cascade.of(parent))
        animated = ("opacity" in style or "filter" in style) and self._fades_in(element, style)
        key = tag, id(style), outer, own_box, animated  # The cascade keeps every style alive, so its id is unique.
        if (paint := self._paints.get(key)) is None:
            if self._dark:  # Our parser takes the light colour of `light-dark()`, which is wrong on this page.
                style = {name: UNKNOWN if "light-dark(" in value else value for name, value in style.items()}
            paint = self._paints[key] = paint_inside(tag, style, outer, own_box, animated)
        return paint

    def _own_paint(self, element: HtmlElement, style: Declarations, outer: TextPaint) -> TextPaint:
        """The element's paint with the boxes over and behind it. This also notes the bars that need a closer look."""
        paint = self._paint_alone(element, style, outer)
        if paint.invisible and not outer.invisible and ("animation-name" in style or self._awaits_script(element)):
            paint = paint._replace(invisible=False)
        if grid_cell(style):
            paint = self._overlays.with_cell_boxes(element, style, paint)
        if is_positioned(style):
            paint = self._overlays.with_positioned_boxes(element, style, paint)
            for bar in () if self._lacks_sheets else element.iterchildren():
                if bar not in self._settled and self._overlays.is_unplaced_bar(bar, self._cascade.of(bar), paint):
                    self.covered_words.add_bar(bar, paint.fonts)
        if not self._lacks_sheets:
            if element not in self._settled and self._overlays.is_unplaced_bar(element, style, paint):
                self.doubts.add(Unverified.COVER)
                self.covered_words.add_bar(element, paint.fonts)
                self.possible_bars.boxes.add(element)
            elif self._overlays.may_cover_neighbours(element, style, paint):
                self.possible_bars.boxes.add(element)
            elif is_positioned(style) and self._overlays.has_generated_bar(element, paint):
                self.possible_bars.hosts.add(element)
        elif paint.colour is None and "background-color" in style and may_be_blacked_out(element, style, paint):
            self.doubts.add(Unverified.INK)
        elif "color" in style and paint.colour == CssColour(WHITE) and not paint.background:
            unpainted = not (
                is_out_of_flow(style) or "background-color" in style or style.get("background-image", "none") != "none"
            )
            if unpainted and self._is_lone_coloured_text(element):
                paint = paint._replace(background=PAPER)
        return paint

    def _not_displayed(self, element: HtmlElement, style: Declarations) -> Concealment | None:
        if known_producers.is_tracked_deletion(element):
            return Concealment(element, Layer.DELETED, Revision.DELETED)
        not_drawn, detail = self._why_not_drawn(element, style)
        return self._removal(element, Appearance(not_drawn=not_drawn), detail) if not_drawn else None

    def _out_of_sight(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> Concealment | None:
        """Why the element's whole box is out of sight, with its background and all its descendants, if it is."""
        if id(style) not in self._movable:
            self._movable[id(style)] = style.get("animation-name", "none") == "none" and may_be_out_of_sight(style)
        if self._movable[id(style)]:
            box = ElementBox(element, self._cascade, paint.fonts)
            return self._removal(
                element, Appearance(opacity=paint.opacity, off_page=box.is_off_screen(), clipped=box.is_clipped_away())
            )
        return self._removal(element, Appearance(opacity=paint.opacity)) if paint.opacity < 1 else None

    def _removal(self, element: HtmlElement, box: Appearance, detail: str | None = None) -> Concealment | None:
        layer, reason = judge(box)
        return Concealment(element, layer, reason, detail) if reason and not self._awaits_script(element) else None

    def _why_not_drawn(self, element: HtmlElement, style: Declarations) -> tuple[Hidden | None, str | None]:
        """The reason why the element has no box, if it has none, and the markup that causes it."""
        display = style.get("display")
        if display is None:
            if element.get("hidden") not in (None, "until-found"):
                return Hidden.NOT_DISPLAYED, "hidden attribute"
            if (element.tag == "dialog" or element.get("popover") is not None) and element.get("open") is None:
                return Hidden.CLOSED_DIALOG, None
            if element.tag == "noscript" and self._tree.scripted:
                return Hidden.NOSCRIPT, None
        if self._lacks_sheets and (names := element.get("class")) and _may_hide(names):
            if known_producers.SCREEN_READER_CLASS.search(names):
                return Hidden.SCREEN_READER, None
            hiding = display is None and known_producers.HIDING_CLASS.search(names)
            if hiding and not known_producers.SHOWN_ON_DESKTOP_CLASS.search(names):
                return Hidden.NOT_DISPLAYED, f"class {hiding[0].strip()}"
        if style.get("content-visibility") == "hidden" and is_block(str(element.tag), style):
            return Hidden.NOT_DISPLAYED, "content-visibility: hidden"
        return (Hidden.NOT_DISPLAYED, "display: none") if display == "none" else (None, None)

    def _fades_in(self, element: HtmlElement, style: Declarations) -> bool:
        """Many pages start a section transparent, and show it when the reader scrolls to it."""
        if any(style.get(name, "none") != "none" for name in ("transition-property", "animation-name", "transform")):
            return True
        animated = any(map(known_producers.ANIMATION_ATTRIBUTE.match, element.keys()))
        return self._tree.scripted and (animated or not self._cascade.fading_in.isdisjoint(element.classes))

    @functools.cached_property
    def _page_prose_length(self) -> int:
        return _prose_length(self._tree.root)

    def _awaits_script(self, element: HtmlElement) -> bool:
        """Whether the element is the page itself, which stays hidden only until a script has run."""
        if not self._tree.scripted:
            return False
        if element.tag in ("html", "body"):
            return True
        has_content = next(element.iter("main", "article", "h1"), None) is not None
        return has_content and _prose_length(element) > _WHOLE_PAGE_SHARE * self._page_prose_length

    def _is_lone_coloured_text(self, element: HtmlElement) -> bool:
        """Whether it is a rare coloured sentence in plain prose, whose background is then taken to be white.

        A style sheet that is not in the file could make the background dark, but then all the prose would be white.
        """
        box = element.getparent()
        if box is not None and box.tag == "p":
            box = box.getparent()
        if box is None or element.get("class") or element.tag not in ("p", "span", "font", "div"):
            return False
        if "color" not in element.get("style", "").lower() and element.get("color") is None:
            return False
        if box not in self._is_plain_prose:
            coloured = box.xpath("count(.//*[@color or contains(@style, 'color')])")
            self._is_plain_prose[box] = len(box.findall("p")) >= _PLAIN_PARAGRAPHS * max(coloured, 1)
        return self._is_plain_prose[box] and len(element.text_content()) >= SHORTEST_SENTENCE

    def _concealment(self, element: HtmlElement, paint: TextPaint, inherited: Concealment | None) -> Concealment | None:
        layer, reason = _judged(paint)
        if reason is Redacted.ON_BAR and is_blank_control(element, paint):
            layer, reason = judge(Appearance(opacity=0))
        if reason is None:
            return None
        if inherited and inherited.reason in (reason, Hidden.SPOILER):
            return inherited
        if reason is not Hidden.TOO_SMALL and layer is not Layer.DELETED and "spoiler" in element.get("class", ""):
            return Concealment(element, Layer.HIDDEN, Hidden.SPOILER)
        camouflaged = layer is not Layer.DELETED and reason is not Hidden.INVISIBLE
        return self._as_redaction(Concealment(element, layer, reason, camouflaged=camouflaged), paint)

    def _as_redaction(self, hidden: Concealment, paint: TextPaint) -> Concealment:
        """A hidden text is redacted if a bar or a row of block characters stands in its place."""
        if hidden.layer is not Layer.HIDDEN or hidden.reason in (Hidden.SCREEN_READER, Hidden.CLIPPED):
            return hidden
        if (facts := bar_in_place(hidden.element, hidden.reason, paint, self._cascade)) is None:
            return hidden
        layer, reason = judge(facts)
        return Concealment(hidden.element, layer, reason) if isinstance(reason, Redacted) else hidden


@functools.lru_cache(maxsize=4096)
def _may_hide(names: str) -> bool:
    return bool(known_producers.SCREEN_READER_CLASS.search(names) or known_producers.HIDING_CLASS.search(names))


_restyled = functools.lru_cache(maxsize=256)(TextPaint.restyled)


@functools.lru_cache(maxsize=1024)
def _judged(paint: TextPaint) -> Visibility:
    facts = paint.appearance()
    if paint.invisible:
        # An invisible element does not paint its background either, so its colours say nothing.
        facts = Appearance(
            not_drawn=Hidden.INVISIBLE, cover=facts.cover if facts.cover and facts.cover.paint is Paint.FILL else None
        )
    elif judge(Appearance(size=facts.size)).reason:
        facts = Appearance(size=facts.size)  # Letters that are too small to see leave no bar, whatever their colour.
    visibility = judge(facts)
    return Visibility(Layer.DELETED, Revision.STRUCK_OUT) if paint.struck and not visibility.reason else visibility


def _is_on_bar(style: ComputedStyle) -> bool:
    patch = style.paint.cover or style.paint.background
    return bool(
        style.concealment and style.concealment.layer is Layer.REDACTED and patch and patch.extent is Extent.BAR
    )


def _awaits_colour(element: HtmlElement, paint: TextPaint) -> bool:
    """Whether a missing sheet probably colours its text: it is a panel, or a link on a badge in the site's colour."""
    if element.tag == "a" and element.get("href") and not _OWN_COLOUR.search(element.get("style", "")) and paint.colour:
        levels = channels(paint.colour.rgb)
        if max(levels) - min(levels) > _GREY_SPREAD:
            return True
    return bool(element.get("class")) and has_descendant(element, "div", "ul", "form", "section")


def _prose_length(element: HtmlElement) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))
