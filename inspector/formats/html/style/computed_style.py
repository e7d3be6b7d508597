"""The facts about how each element's text is drawn. The visibility policy judges them."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.checks.visibility import PAPER, Appearance, Extent, Patch, is_dark, judge, look_alike
from inspector.formats.html import known_producers
from inspector.formats.html.style.cascade import Cascade
from inspector.formats.html.style.values import (
    POINTS_PER_PIXEL,
    Declarations,
    is_block,
    is_set,
    is_transparent,
    opaque_colour,
    pixels,
)
from inspector.formats.html.tree import HtmlTree
from inspector.model import Layer
from inspector.model.colours import BLACK, WHITE
from inspector.model.reasons import Reason
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden

SHORTEST_SENTENCE = 20  # In characters. Anything shorter is a label.
_LINK_BLUE = 0x0000EE  # The browsers' default.
_OFF_SCREEN = -999  # In pixels: the customary offset for moving text off the screen.
_COLLAPSED = 1  # In pixels: a box that is no higher or wider shows nothing of its content.
_PLAIN_PARAGRAPHS = 3  # Prose counts as plain if it has so many paragraphs for each coloured element.
_WHOLE_PAGE_SHARE = 0.5  # An element with more of the page's prose is the page itself, and no panel in it.
_EMPTY_CLIP = re.compile(r"rect\((?:\s*[01](?:px)?\s*,?){4}\)|inset\((?:50|100)%\)|circle\(0\w*\)")
_RELATIVE_SIZE = re.compile(r"\dem|%|inherit")
_NO_BACKGROUND = "", "none", "inherit", "initial", "0 0"
# Most elements have none of the properties that can take a box out of sight, and need no closer look.
_BOX_PROPERTIES = {"opacity", "text-indent", "margin-left", "position", "clip", "clip-path", "transform", "overflow"}
_UNKNOWN = Appearance()


class Concealment(NamedTuple):
    """Why a text is not in the body, and the outermost element for which that holds."""

    element: HtmlElement
    layer: Layer
    reason: Reason
    detail: str | None = None
    camouflaged: bool = False  # It is hidden by the size or colour of its letters, as no menu or panel is.


class ComputedStyle(NamedTuple):
    """What an element's children inherit."""

    text: Appearance
    concealment: Concealment | None = None
    removed: bool = False  # The whole box is out of sight, so no descendant can show again.


class StyleResolver:
    """Computes the styles of one page's elements."""

    def __init__(self, tree: HtmlTree, cascade: Cascade) -> None:
        self._tree, self._cascade, self._incomplete = tree, cascade, cascade.incomplete
        self._is_plain_prose: dict[HtmlElement, bool] = {}
        defaults_hold = not (cascade.incomplete or cascade.dark)
        self.initial = ComputedStyle(Appearance(ink=BLACK, background=PAPER) if defaults_hold else _UNKNOWN)

    def compute(self, element: HtmlElement, style: Declarations, parent: ComputedStyle) -> ComputedStyle:
        """The parent's own object is returned if the element changes nothing."""
        if parent.removed:
            return parent
        text = parent.text
        if text.background and element in self._cascade.backdrops:
            text = text._replace(background=None, opacity=1)
        if style or element.keys() or element.tag in ("dialog", "noscript"):
            if removal := self._removal(element, style):
                return ComputedStyle(text, removal, removed=True)
            text = self._text_appearance(element, style, text)
        return parent if text == parent.text else ComputedStyle(text, _concealment(element, text, parent.concealment))

    def _removal(self, element: HtmlElement, style: Declarations) -> Concealment | None:
        """What takes the element out of sight together with its background and all its descendants."""
        if known_producers.is_tracked_deletion(element):
            return Concealment(element, Layer.DELETED, Revision.DELETED)
        not_drawn, detail = self._why_not_drawn(element, style)
        if not not_drawn and _BOX_PROPERTIES.isdisjoint(style):
            return None
        opacity = pixels(style.get("opacity"))
        box = Appearance(
            not_drawn=not_drawn,
            off_page=_is_off_screen(style),
            clipped=_is_clipped_away(style),
            opacity=1 if opacity is None or self._fades_in(element, style) else opacity,
        )
        layer, reason = judge(box)
        return Concealment(element, layer, reason, detail) if reason and not self._awaits_script(element) else None

    def _why_not_drawn(self, element: HtmlElement, style: Declarations) -> tuple[Hidden | None, str | None]:
        """The reason why the element has no box, if it has none, and the markup that causes it."""
        display = style.get("display")
        if display is None:
            if element.get("hidden") not in (None, "until-found"):
                return Hidden.NOT_DISPLAYED, "hidden attribute"
            if element.tag == "dialog" and element.get("open") is None:
                return Hidden.CLOSED_DIALOG, None
            if element.tag == "noscript" and self._tree.scripted:
                return Hidden.NOSCRIPT, None
        if self._incomplete and (names := element.get("class")):
            if known_producers.SCREEN_READER_CLASS.search(names):
                return Hidden.SCREEN_READER, None
            hiding = display is None and known_producers.HIDING_CLASS.search(names)
            if hiding and not known_producers.SHOWN_ON_DESKTOP_CLASS.search(names):
                return Hidden.NOT_DISPLAYED, f"class {hiding[0].strip()}"
        return (Hidden.NOT_DISPLAYED, "display: none") if display == "none" else (None, None)

    def _fades_in(self, element: HtmlElement, style: Declarations) -> bool:
        """Many pages start a section transparent, and show it when the reader scrolls to it."""
        if style.keys() & {"transition", "animation", "transform"}:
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

    def _text_appearance(self, element: HtmlElement, style: Declarations, text: Appearance) -> Appearance:
        """The inherited appearance, with what the element changes in it."""
        if self._incomplete and text is not _UNKNOWN and element.get("class"):
            # A style sheet that is not in the file may set the size and the colours.
            text = Appearance(not_drawn=text.not_drawn) if text.not_drawn else _UNKNOWN
        if visibility := style.get("visibility"):
            invisible = visibility in ("hidden", "collapse") and not self._awaits_script(element)
            text = text._replace(not_drawn=Hidden.INVISIBLE if invisible else None)
        if size := style.get("font-size"):
            text = text._replace(size=_font_size(size, text.size))
        return self._with_colours(element, style, text)

    def _with_colours(self, element: HtmlElement, style: Declarations, text: Appearance) -> Appearance:
        tag = element.tag
        colour = style.get("color") or (element.get("color" if tag == "font" else "text") or "").lower()
        fill = style.get("background") or element.get("bgcolor", "").lower()
        # A picture behind the letters, or a shadow around them, may set them off in any colour.
        uneven = style.get("background-image", "none") != "none" or element.get("background") or "text-shadow" in style
        positioned = style.get("position") in ("absolute", "fixed")  # It may lie on anything.
        if not (colour or fill or uneven or positioned or tag == "a"):
            return text
        ink, opacity, background = text.ink, text.opacity, text.background
        filled = fill not in _NO_BACKGROUND and not is_transparent(fill)
        if own_background := filled or uneven or positioned:
            background = _patch(element, style, opaque_colour(fill), background) if filled and not uneven else None
            opacity = 1  # Transparent letters are often filled with their own background.
        if colour not in ("", "inherit", "currentcolor"):
            ink = opaque_colour(colour)
            opacity = 0 if is_transparent(colour) and not (own_background or "background-clip" in style) else 1
        elif tag == "a" and not colour:
            ink, opacity = None if self._incomplete else _LINK_BLUE, 1
        if tag == "img" and not opacity:
            background = None  # This only keeps the alt text from showing while the picture loads.
        whitened = self._incomplete and colour and ink == WHITE and not (own_background or background)
        if whitened and self._is_lone_coloured_text(element):
            background = PAPER
        if tag in ("html", "body") and _is_dark_theme(ink, background):
            ink = None
        return text._replace(ink=ink, opacity=opacity, background=background)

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


def _concealment(element: HtmlElement, text: Appearance, inherited: Concealment | None) -> Concealment | None:
    # An invisible element does not paint its background either, so its colours say nothing.
    layer, reason = judge(Appearance(not_drawn=text.not_drawn) if text.not_drawn else text)
    if reason is None:
        return None
    if inherited and inherited.reason in (reason, Hidden.SPOILER):
        return inherited
    if text.not_drawn:
        return Concealment(element, layer, reason)
    if reason is not Hidden.TOO_SMALL and "spoiler" in element.get("class", ""):
        return Concealment(element, Layer.HIDDEN, Hidden.SPOILER)
    return Concealment(element, layer, reason, camouflaged=True)


def _patch(element: HtmlElement, style: Declarations, colour: int | None, behind: Patch | None) -> Patch | None:
    """The element's background of this colour, painted over its parent's."""
    if colour is None:
        return None
    if element.tag in ("html", "body"):
        return Patch(colour, Extent.PAGE)
    surroundings = behind.colour if behind else None
    if behind and surroundings is not None and look_alike(colour, surroundings):
        return behind._replace(colour=colour)  # A reader sees one patch, which is the outer one.
    return Patch(colour, Extent.BOX if is_block(str(element.tag), style) else Extent.BAR, surroundings=surroundings)


def _is_dark_theme(ink: int | None, background: Patch | None) -> bool:
    """No page is dark on dark throughout: its letters get their colour in a way that the cascade does not follow."""
    fill = background.colour if background else None
    return ink is not None and fill is not None and is_dark(ink) and is_dark(fill)


def _font_size(value: str, inherited: float | None) -> float | None:
    """In points. A relative size counts from the default size, unless the inherited one is unreadable already."""
    if inherited is not None and _RELATIVE_SIZE.search(value) and judge(Appearance(size=inherited)).reason:
        return inherited
    size = pixels(value)
    return None if size is None else size * POINTS_PER_PIXEL


def _at_most(value: str | None, most: float) -> bool:
    return bool(value) and (length := pixels(value)) is not None and length <= most


def _is_off_screen(style: Declarations) -> bool:
    sides = ["text-indent", "margin-left"]
    if style.get("position") in ("absolute", "fixed", "relative"):
        sides += ["left", "top", "right"]
    return any(_at_most(style.get(side), _OFF_SCREEN) for side in sides)


def _is_clipped_away(style: Declarations) -> bool:
    if _EMPTY_CLIP.match(style.get("clip") or style.get("clip-path", "")) or style.get("transform") == "scale(0)":
        return True
    # A box with padding and no height is the usual frame of a picture or a video.
    if style.get("overflow") != "hidden" or is_set(style, "padding", "padding-top", "padding-bottom"):
        return False
    sizes = (style.get(name, "").replace("%", "em") for name in ("height", "width", "max-height", "max-width"))
    return any(_at_most(size, _COLLAPSED) for size in sizes)


def _prose_length(element: HtmlElement) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))
