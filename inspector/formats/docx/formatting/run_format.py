"""A run's effective format, with the facts that the visibility policy judges."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from inspector.checks.visibility import SMALLEST_SIZE, Appearance, Extent, Patch, are_both_dim, is_dark, judge
from inspector.formats.docx.formatting.properties import RunProperties, run_properties
from inspector.formats.docx.formatting.styles import WordStyles
from inspector.formats.ooxml.drawing.fills import NO_FILL, ShapeFill, painted
from inspector.formats.ooxml.markup import Element
from inspector.model import Style
from inspector.model.colours import BLACK, WHITE
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Unverified
from inspector.text.symbol_fonts import is_symbol_font

# Word's size for text whose styles give none.
_DEFAULT_POINTS = 10.0
# Word draws a grey copy beside letters that are shadowed, embossed or engraved.
_RELIEF = ShapeFill(0x808080)
_LETTER_WIDTH = 0.5  # On average, as a share of the size.
# Text that is moved off the baseline by this share of its size reads as raised or lowered. Less is fine adjustment.
_SCRIPT_SHIFT = 0.2
_MONOSPACE = re.compile(r"courier|consol|menlo|monaco|\bmono\b|\bcode\b|typewriter", re.IGNORECASE)


@dataclass(frozen=True, eq=False, slots=True)
class ContainerFormat:
    """What a table's style or a shape's gives its text. It is compared by identity, which keeps lookups quick."""

    run: RunProperties
    shading: ShapeFill = NO_FILL


class TextSurface(NamedTuple):
    """What text is written on: the paper, or the paragraph, cell or text box around it."""

    background: Patch
    container: ContainerFormat | None = None
    clipped: bool = False

    def shaded(self, fill: ShapeFill | None) -> TextSurface:
        return self._replace(background=painted(self.background, fill)) if fill and fill.opacity else self


class RunFormat(NamedTuple):
    style: Style
    unseen: Reason | None  # Why a reader cannot read the run, as the policy judges it without any floating shape.
    appearances: tuple[Appearance, ...]  # One for each colour of its letters, their outline and their shadow.
    struck_out: bool
    shift: int  # 1 if it is raised, and -1 if it is lowered.
    symbol_font: bool
    piled_up: bool  # It is condensed so much that its letters lie on each other.
    properties: RunProperties

    def reason_among(
        self, ground: Patch | None, cover: Patch | None, off_page: bool, clipped: bool, doubt: Unverified | None = None
    ) -> Reason | None:
        """Why a reader cannot read the run with these shapes behind and over it. Its own shading hides the ground."""
        return _reason(
            tuple(
                one._replace(
                    background=ground
                    if ground and one.background and one.background.extent is Extent.PAGE
                    else one.background,
                    cover=cover,
                    off_page=off_page,
                    clipped=clipped or one.clipped,
                    doubt=doubt,
                )
                for one in self.appearances
            )
        )


def _reason(appearances: tuple[Appearance, ...]) -> Reason | None:
    """Letters can be read if any of their colours can."""
    reasons = [judge(one).reason for one in appearances]
    return reasons[0] if all(reasons) else None


def _inks(properties: RunProperties, shading: Patch) -> list[ShapeFill]:
    colour = properties.get("colour")
    if colour is None and shading.colour is not None:
        # The automatic colour turns white on dark shading. It takes no notice of a highlight or a shape behind it.
        colour = WHITE if is_dark(shading.colour) or are_both_dim(BLACK, shading.colour) else BLACK
    effects = [*properties.get("text_outline", ()), properties.get("glow"), properties.get("text_shadow")]
    if properties.get("shadow") or properties.get("emboss") or properties.get("imprint"):
        effects.append(_RELIEF)
    return [*(properties.get("text_fill") or [ShapeFill(colour)]), *(one for one in effects if one and one.opacity)]


def _shift(properties: RunProperties, size: float) -> int:
    if (alignment := properties.get("alignment")) in ("superscript", "subscript"):
        return 1 if alignment == "superscript" else -1
    position = properties.get("position", 0)
    return 0 if abs(position) < _SCRIPT_SHIFT * size else 1 if position > 0 else -1


def _resolve(properties: RunProperties, surface: TextSurface) -> RunFormat:
    is_complex = properties.get("right_to_left") or properties.get("complex_script")
    font = properties.get("font")
    size = (properties.get("complex_size") if is_complex else properties.get("size")) or _DEFAULT_POINTS
    width = size * properties.get("scale", 1)
    shading = painted(surface.background, properties.get("shading"), Extent.BAR)
    background = shading
    if (highlight := properties.get("highlight")) and highlight.opacity:
        background = painted(surface.background, highlight, Extent.BAR)
    appearances = tuple(
        Appearance(
            ink=ink.colour,
            opacity=ink.opacity,
            background=background,
            size=min(size, width),
            clipped=surface.clipped,
            not_drawn=Hidden.FORMATTED if properties.get("vanish") else None,
        )
        for ink in _inks(properties, shading)
    )
    style = Style(
        font=font,
        size=size,
        colour=appearances[0].ink if properties.get("text_fill") else properties.get("colour"),
        bold=bool(properties.get("complex_bold" if is_complex else "bold")),
        italic=bool(properties.get("complex_italic" if is_complex else "italic")),
        monospace=bool(font and _MONOSPACE.search(font)),
    )
    return RunFormat(
        style=style,
        unseen=_reason(appearances),
        appearances=appearances,
        struck_out=properties.get("strike", False) or properties.get("double_strike", False),
        shift=_shift(properties, size),
        symbol_font=is_symbol_font(font),
        piled_up=width * _LETTER_WIDTH + properties.get("spacing", 0) < SMALLEST_SIZE * _LETTER_WIDTH,
        properties=properties,
    )


class RunFormats:
    """The formats of a document's runs. Runs with equal formatting share one object."""

    def __init__(self, styles: WordStyles) -> None:
        self._styles = styles
        self._by_surface: dict[TextSurface, dict[Hashable, RunFormat]] = {}
        # Hashing a surface is slow, and most runs have the surface of the run before them.
        self._surface: TextSurface | None = None
        self._known: dict[Hashable, RunFormat] = {}

    def of(self, paragraph_style: str | None, surface: TextSurface, properties: Element | None) -> RunFormat:
        """The format of a run with this `w:rPr`."""
        if surface is not self._surface:
            self._surface, self._known = surface, self._by_surface.setdefault(surface, {})
        direct = None if properties is None else run_properties(properties, self._styles.theme)
        key = (paragraph_style, *direct.items()) if direct else paragraph_style
        if (found := self._known.get(key)) is None:
            container = surface.container.run if surface.container else {}
            found = self._known[key] = _resolve(self._styles.of_run(paragraph_style, direct or {}, container), surface)
        return found
