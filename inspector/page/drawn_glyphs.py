"""The glyphs that a page draws, what its fonts claim them to be, and what the check of their shapes found."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum, auto
from typing import NamedTuple, Protocol

from inspector.model import Box, GlyphPicture


class Typeface(Protocol):
    """A font's shapes. Every page that uses the font gets the same object, so findings about it can be kept."""

    name: str  # As in `GlyphRun.font`.
    substitute: bool  # The file lacks the font, and these are the shapes of another.
    true_to_size: bool  # False if its glyphs may have any size against the em, as those of a Type 3 font do.

    def ink(self, glyph_id: int) -> Box | None:
        """The box of a glyph's ink in ems, with y upwards from the baseline. None if it draws nothing."""

    def draw(self, glyph_id: int, width: float, height: float) -> GlyphPicture:
        """A glyph that has ink, stretched so that the ink takes about so many pixels."""

    def advance(self, glyph_id: int) -> float:
        """In ems."""

    def glyph_name(self, glyph_id: int) -> str: ...


class MappedGlyph(NamedTuple):
    """A glyph with the text that the font's map gives for it."""

    face: Typeface
    glyph_id: int
    claim: str  # U+FFFD if the map gives none.


class PlacedGlyph(NamedTuple):
    glyph: MappedGlyph
    origin: tuple[float, float]
    end: tuple[float, float]  # Where the next glyph would start.
    size: float


class ReplacementText(NamedTuple):
    """Text that a file gives in place of some glyphs: PDF's ActualText."""

    text: str
    glyphs: Sequence[PlacedGlyph]
    before: PlacedGlyph | None  # The last glyph before it. It is given only if there are no glyphs.
    follows: bool  # No glyph is drawn between the last replacement text and this one.
    other_content: bool  # It also stands for pictures, paths or text without ink.
    filled: Box | None  # The area of the filled paths among that content.


class Corrections(NamedTuple):
    """Changes to how a page's glyphs become text."""

    characters: Mapping[MappedGlyph, str]  # One character for each, which may be a ligature's.
    ignored: Set[int]  # The indexes of the replacement texts that give way to their glyphs.


class DrawnGlyphs(Protocol):
    """The glyphs that a page prints with ink."""

    def distinct(self) -> Mapping[Typeface, Set[tuple[int, str]]]:
        """The number and the claim of each different glyph. This is quick."""

    def placed(self, faces: Set[Typeface], ignored: Set[int] | None = None) -> Iterator[PlacedGlyph]:
        """Every glyph of these fonts in order. Of those in replacement texts, `ignored` may name the ones wanted."""

    def codes(self, face: Typeface) -> Mapping[int, int]:
        """The code in the file of each glyph of a font."""

    def replacements(self) -> Sequence[ReplacementText]: ...


class Mend(Enum):
    STANDARD = auto()  # Nothing is wrong with the file: this is how symbol fonts give their signs.
    CASE = auto()  # A capital is stored as a small letter.
    WRONG = auto()  # The map is wrong, and the shape is certain.
    RECOVERED = auto()  # The same, in a font whose whole map is wrong.
    DOUBTFUL = auto()  # The map is wrong, and the shape is not certain. The text is not mended.


class GlyphReading(NamedTuple):
    character: str  # For a doubtful glyph, the likeliest one or U+FFFD.
    mend: Mend


class FalseReplacement(NamedTuple):
    """Replacement text that does not say what its glyphs show."""

    stored: ReplacementText
    shown: str


class FigureForm(Enum):
    """Where a font draws a small figure."""

    RAISED = auto()
    LOWERED = auto()
    SMALL = auto()  # On the baseline, as a denominator or an old-style figure.


class GlyphCheck(NamedTuple):
    """What the shapes of a page's glyphs say about its text."""

    corrections: Corrections
    disputed: Sequence[tuple[PlacedGlyph, GlyphReading]]
    blank: Sequence[PlacedGlyph]  # They claim a character, and draw nothing.
    false_replacements: Sequence[FalseReplacement]
    figure_forms: Sequence[tuple[PlacedGlyph, FigureForm]]
    shape_texts: Sequence[tuple[str, Box]]  # The replacement texts that stand for filled shapes and no glyphs.
