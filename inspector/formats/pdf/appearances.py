"""The text that annotations and form fields draw, read from their appearances as any other content is."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.annotations import PdfAnnotation, asks_for_appearances, redrawn
from inspector.formats.pdf.drawing import PagePlayer
from inspector.model.geometry import SpatialIndex
from inspector.page.annotations.stored_values import same_meaning
from inspector.page.evidence import AnnotationKind, PageAnnotation, PagePaint, PaintKind
from inspector.page.glyphs.runs import UNMAPPED, Glyph, GlyphRun, text_of
from inspector.text.scripts import RIGHT_TO_LEFT

_PICTORIAL = PaintKind.IMAGE, PaintKind.FILL
_OVERHANG = 1  # Points by which an appearance's paint may pass the box of its annotation.


def redraw_stale_fields(player: PagePlayer, page: pymupdf.Page) -> None:
    """Some programs fill in a form and leave the drawing to the viewer. An appearance that is up to date is kept."""
    if not player.annotations or not asks_for_appearances(mupdf.pdf_page_from_fz_page(page.this)):
        return
    for at, one in enumerate(player.annotations):
        is_field = mupdf.pdf_annot_type(one.source) == mupdf.PDF_ANNOT_WIDGET
        filled = is_field and one.painted and one.facts.kind is AnnotationKind.VALUE and one.facts.text
        if filled and not same_meaning(one.facts.text, player.of(one).text().extractText()):
            player.annotations[at] = redrawn(one)


def _spelled_as_stored(runs: list[GlyphRun], stored: str) -> list[GlyphRun]:
    """The runs with the stored letters, if there is one for each glyph."""
    letters = "".join(stored.split())
    glyphs = [run.glyphs() for run in runs]
    if len(letters) != sum(not glyph.text.isspace() for some in glyphs for glyph in some):
        return runs
    supply = iter(letters)
    return [
        run.made_of([glyph if glyph.text.isspace() else glyph._replace(text=next(supply)) for glyph in some])
        for run, some in zip(runs, glyphs, strict=True)
    ]


def _joined_cells(runs: list[GlyphRun], stored: str) -> list[GlyphRun]:
    """A comb field draws each letter in a cell of its own. They are one run, with the stored value's spaces."""
    supply = iter([glyph for run in runs for glyph in run.glyphs() if not glyph.text.isspace()])
    glyphs: list[Glyph] = []
    for letter in stored:
        glyphs.append(glyphs[-1]._replace(text=" ") if letter == " " else next(supply))
    return [runs[0].made_of(glyphs)]


def _named(run: GlyphRun, option: str) -> GlyphRun:
    """MuPDF draws an option's code where a viewer shows its name. The name takes the place of the code's glyphs."""
    glyphs = run.glyphs()
    return run.made_of([glyphs[at * len(glyphs) // len(option)]._replace(text=one) for at, one in enumerate(option)])


def _mended(runs: list[GlyphRun], annotation: PdfAnnotation) -> list[GlyphRun]:
    stored, drawn = " ".join(annotation.facts.text.split()), text_of(runs)
    if not runs or not stored or stored == drawn or annotation.facts.kind is not AnnotationKind.VALUE:
        return runs
    if drawn == annotation.code:
        return [_named(runs[0], stored)]
    if drawn.split() == list(stored.replace(" ", "")):
        return _joined_cells(runs, stored)
    # MuPDF draws dots for letters that its fonts lack, and an appearance's font often has no Unicode map.
    unspelled = annotation.generated or UNMAPPED in drawn
    return _spelled_as_stored(runs, stored) if unspelled and not RIGHT_TO_LEFT.search(stored) else runs


def with_annotation_runs(
    player: PagePlayer, read: Callable[[PagePlayer], list[GlyphRun]], content: list[GlyphRun]
) -> list[GlyphRun]:
    """The runs of the page's content, followed by those that `read` finds in each annotation."""
    found = list(content)
    for at, one in enumerate(player.annotations):
        if one.painted and one.facts.kind is not AnnotationKind.TICK:
            first = found[-1].line + 1 if found else 0
            found += [run._replace(line=first + run.line, annotation=at) for run in _mended(read(player.of(one)), one)]
    return found


def annotation_facts(player: PagePlayer, paint: PagePaint) -> Sequence[PageAnnotation]:
    if not player.annotations:
        return []
    drawings = SpatialIndex((one.box, one.box) for one in paint.annotations if one.kind in _PICTORIAL)

    def is_pictorial(one: PdfAnnotation) -> bool:
        room = one.facts.box.grown(_OVERHANG)
        inside = (room.contains(box.x0, box.y0) and room.contains(box.x1, box.y1) for box in drawings.overlapping(room))
        return one.painted and any(inside)

    return [one.facts._replace(pictorial=is_pictorial(one)) for one in player.annotations]
