"""Writes a font's own raised and lowered figures in Unicode's forms, and keeps its fractions apart from a number."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from inspector.model import Layer
from inspector.page.drawn_glyphs import FigureForm
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.figure_forms import SIGNS
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.verdicts.garbled.glyph_lookup import GlyphLookup
from inspector.text.raised import lowered, raised

# A line is matched as one letter for each glyph: these for small figures, 0 for others, and - for a raised sign.
_LETTERS = {FigureForm.RAISED: "R", FigureForm.LOWERED: "L", FigureForm.SMALL: "S"}
_SHIFTED = re.compile(r"(?P<fraction>R+/[SL]+)|(?P<raised>-?R+-?)|L+")


def _letter(glyph: Glyph, places: GlyphLookup[FigureForm]) -> str:
    is_figure = glyph.text.isdecimal()
    for _, form in places.at(glyph) if is_figure or glyph.text in SIGNS else ():
        return _LETTERS[form] if is_figure else "-"
    return "0" if is_figure else "/" if glyph.text in "/⁄" else " "


def _written(line: Sequence[GlyphRun], places: GlyphLookup[FigureForm]) -> Iterator[GlyphRun]:
    glyphs = [glyph for run in line for glyph in run.glyphs()]
    letters = "".join([_letter(glyph, places) for glyph in glyphs])
    for match in _SHIFTED.finditer(letters):
        start, stop = match.span()
        texts = [glyph.text for glyph in glyphs[start:stop]]
        if not match["fraction"]:
            texts = [(raised if match["raised"] else lowered)(text, "") for text in texts]
        elif letters.endswith(("0", "S"), 0, start):
            texts[0] = " " + texts[0]
        glyphs[start:stop] = [glyph._replace(text=text) for glyph, text in zip(glyphs[start:stop], texts, strict=True)]
    remaining = iter(glyphs)
    for run in line:
        own = list(itertools.islice(remaining, len(run.glyphs())))
        yield run if own == list(run.glyphs()) else run.made_of(own)


def with_small_figures(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Sequence[GlyphRun]:
    if not (forms := [one for check in evidence.glyph_checks() for one in check.figure_forms]):
        return runs
    places = GlyphLookup(forms, evidence.area.height)
    found: list[GlyphRun] = []
    for (_, is_seen), group in itertools.groupby(runs, lambda run: (run.line, run.span.layer is Layer.BODY)):
        line = list(group)
        found += _written(line, places) if is_seen and any(map(places.touches, line)) else line
    return found
