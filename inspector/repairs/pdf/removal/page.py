"""Takes a page's unseen words out of its content and its annotations, and whatever else lies under their bars."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from pymupdf import mupdf

from inspector.formats.pdf.objects import name_at
from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import AnnotationKind, PaintKind
from inspector.page.glyphs.runs import GlyphRun, text_of
from inspector.page.verdicts.visibility.leftovers import is_black_bar
from inspector.repairs.pdf.content.pages import EditablePage, PagePart
from inspector.repairs.pdf.content.painted import ShownGlyph
from inspector.repairs.pdf.content.streams import PRIVATE_COPIES
from inspector.repairs.pdf.objects import delete_keys
from inspector.repairs.pdf.page_findings import PageFindings
from inspector.repairs.pdf.removal.annotations import links_within, remove_annotations, store_only
from inspector.repairs.pdf.removal.glyphs import glyphs_of
from inspector.text.words import letters_and_digits

_LARGEST_BAR = 0.5  # As a share of the page. Larger paint is its background.
_HIGHEST_PICTURE_BAR = 60  # Points: a bar over a large title.
_STRAY = 2  # Points. Ascenders in a scan reach so far past the box of an OCR layer's word.


class PageRemoval:
    """`open_trial` gives the same page in a spare copy of the file."""

    def __init__(self, page: EditablePage, findings: PageFindings, open_trial: Callable[[], EditablePage]) -> None:
        self._page, self._findings, self._open_trial = page, findings, open_trial
        self.glyphs: list[ShownGlyph] = []
        self.pictures = self.paths = 0
        self.covered: list[Box] = []
        self.links: list[Box] = []

    def _remove_glyphs(self, part: PagePart, glyphs: Sequence[ShownGlyph], runs: Sequence[GlyphRun]) -> None:
        """Replacement text goes with any of its glyphs, and also where it is all that holds the words."""
        self.glyphs += glyphs
        for glyph in glyphs:
            glyph.remove()
        stored = [letters for run in runs if not run.font and (letters := letters_and_digits(run.span.text))]
        for marked in part.painted.marked:
            if any(letters in letters_and_digits(text) for text in marked.texts for letters in stored):
                marked.remove_words()
        for marked in {one.place: one for glyph in glyphs for one in glyph.marked}.values():
            marked.remove_words()

    def _clean_annotation(self, judged_at: int, unwanted: Sequence[GlyphRun]) -> None:
        at, facts = self._findings.annotation(judged_at)
        annotation = self._page.annotations[at]
        others = [run for run in self._findings.other_runs if run.annotation == judged_at]
        if part := self._page.appearances.get(at):
            is_drawn = any(run.font for run in [*unwanted, *others])
            glyphs = glyphs_of(unwanted, others, part.painted.glyphs) if is_drawn else part.painted.glyphs
            self._remove_glyphs(part, glyphs, unwanted)
        # A stamp's or a shape's stored text is a comment on it, and says nothing of what it draws.
        if facts.kind is not AnnotationKind.COMMENT or not all(run.font for run in unwanted):
            store_only(self._page.document, annotation, text_of(others))
            if facts.kind is AnnotationKind.TICK and name_at(annotation, "AS"):
                mupdf.pdf_dict_puts(annotation, "AS", mupdf.pdf_new_name("Off"))

    @functools.cached_property
    def _redacted(self) -> list[Box]:
        return [*self._findings.redacted_areas, *self._findings.marks]

    def _bars(self) -> Iterator[Box]:
        """Where something may be covered: the words themselves, the paint on them, and the page's other black bars."""
        blanked = [run.span.box for run in self._findings.unwanted_runs if run.span.reason is Hidden.UNDER_SHAPE]
        words = SpatialIndex((box, box) for box in [*self._redacted, *blanked])
        yield from (box.grown(_STRAY) for box in [*self._findings.redacted_areas, *blanked])
        evidence = self._findings.evidence
        for paint in evidence.paint.operations if words else ():
            if paint.may_be_bar and paint.box.area < _LARGEST_BAR * evidence.area.area:
                # A tall picture is what the bar covers, and is not a bar itself.
                is_cover = paint.kind is not PaintKind.IMAGE or paint.box.height < _HIGHEST_PICTURE_BAR
                if (is_cover and words.overlapping(paint.box, 1)) or (self._redacted and is_black_bar(paint)):
                    yield paint.box

    def _remove_covered(self) -> None:
        self.covered = bars = list(self._bars())
        if (bars or self._findings.marks) and any(
            part.painted.pictures or part.painted.paths for part in self._page.parts
        ):
            from inspector.repairs.pdf.removal.covered import CoveredContent

            covered = CoveredContent(self._page, self._open_trial, bars, self._findings.marks)
            self.pictures, self.paths = covered.remove_pixels(), covered.remove_paths()

    def run(self) -> None:
        """Plans the edits of streams, and makes all other changes at once."""
        self._remove_covered()
        by_annotation: dict[int | None, list[GlyphRun]] = defaultdict(list)
        for run in self._findings.unwanted_runs:
            by_annotation[run.annotation].append(run)
        for at, runs in by_annotation.items():
            if at is not None:
                self._clean_annotation(at, runs)
                continue
            others, content = [run for run in self._findings.other_runs if run.annotation is None], self._page.content
            self._remove_glyphs(content, glyphs_of(runs, others, content.painted.glyphs), runs)
        links = links_within(self._page, self._redacted)
        self.links = list(map(self._page.annotation_box, links))
        remove_annotations(self._page, links)
        delete_keys(self._page.source, *PRIVATE_COPIES)
