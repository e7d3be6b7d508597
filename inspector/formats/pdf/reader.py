"""An open PDF in a worker: runs the stages of one page."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pymupdf

from inspector.formats.pdf import structure
from inspector.formats.pdf.reading import about
from inspector.formats.pdf.reading.drawing import LINE_HEIGHT, line_area, upright, within_budget
from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.fallback import SecondReader
from inspector.formats.pdf.reading.opening import PARSER_ERRORS, Damage, open_document
from inspector.formats.pdf.reading.outline import read_outline
from inspector.formats.pdf.reading.passages import Passage
from inspector.formats.pdf.reading.shapes import read_shapes
from inspector.formats.pdf.recognised import tilted_back
from inspector.formats.pdf.recognition import recognise_sheet
from inspector.formats.protocols import Bitmap
from inspector.intake import Source
from inspector.model import Block, Box, Code, DocumentReadError, Layer, Options, Page, Verdict, warn
from inspector.page.content import FontAnswer, FontQuestion, Overview, PageContent, PriorResults
from inspector.page.judged_page import JudgedPage, Picture
from inspector.page.verdicts.damage import recovered, with_damage
from inspector.page.verdicts.page import judge, samples_of, seen_and_unseen
from inspector.page.verdicts.samples import Sample, best


@functools.lru_cache(maxsize=2)
def open_pdf(source: Source, options: Options) -> PdfReader:
    document, rebuilt = open_document(source, options)
    return PdfReader(document, options, rebuilt)


def _sheet(page: pymupdf.Page, evidence: Evidence, passages: Sequence[Passage]) -> JudgedPage:
    return JudgedPage(
        page.number + 1,
        evidence.area.width,
        evidence.area.height,
        [passage.span for passage in passages],
        functools.cache(lambda: [word.span for passage in passages for word in passage.words()]),
        functools.cache(lambda: read_shapes(page) if evidence.marks.content or not evidence.marks.complete else []),
        [Picture(image.box, number) for number, image in enumerate(evidence.images)],
    )


class PdfReader:
    def __init__(self, document: pymupdf.Document, options: Options, rebuilt: bool = False) -> None:
        # MuPDF would keep the decoded pictures of every file that this worker has read.
        pymupdf.TOOLS.store_shrink(100)
        self.document, self.options = document, options
        self._repaired = rebuilt or document.is_repaired
        self._redacted: dict[int, list[Box]] = {}

    @functools.cached_property
    def _second_reader(self) -> SecondReader:
        return SecondReader(self.document.stream or Path(self.document.name), self.options.password)

    def overview(self) -> Overview:
        warnings = list(about.unread_content(self.document))
        if self._repaired:
            warnings.append(warn(Code.DAMAGED_FILE, "The file needed repair to open, so pages or text may be missing."))
        outline = read_outline(self.document) if self.options.layout else []
        return Overview(about.properties(self.document), about.labels(self.document), tuple(warnings), outline)

    def sheet(self, page: pymupdf.Page) -> JudgedPage:
        """The page as it is before its fonts are judged."""
        evidence = Evidence(page)
        return _sheet(page, evidence, judge(evidence, page.number + 1, PriorResults()).passages)

    def read_page(self, number: int, prior: PriorResults, recognise: bool) -> PageContent:
        try:
            page = self.document[number - 1]
            evidence = Evidence(page)
        except (*PARSER_ERRORS, IndexError) as error:
            content = with_damage(PageContent(Page(number)), Damage(broke_off=True), self._recovered(number, []))
            if not content.blocks:
                raise DocumentReadError("The page is too damaged to read.") from error
            return content
        judgement = judge(evidence, number, prior)
        verdict, warnings = judgement.verdict, [*judgement.warnings, *about.page_attachments(page)]
        self._note_redactions(number, evidence, judgement.passages)
        sheet = _sheet(page, evidence, judgement.passages)
        if recognise:
            pixels = functools.partial(self.pixels, page)
            sheet, warnings = recognise_sheet(sheet, verdict, warnings, page, pixels, self.options)
        if self.options.layout:
            blocks, notes = structure.laid_out_blocks(page, sheet)
        else:
            blocks, notes = structure.plain_blocks(page, sheet), None
        if sheet.skew:
            blocks = tilted_back(blocks, sheet)
        entry = Page(number, None, verdict, sheet.width, sheet.height, recognise)
        content = PageContent(
            entry, tuple(blocks), tuple(warnings), judgement.recognisable, notes, judgement.fonts, judgement.pictured
        )
        if any(evidence.damage) or (self._repaired and verdict is Verdict.BLANK):
            return with_damage(content, evidence.damage, self._recovered(number, judgement.passages))
        return content

    def _recovered(self, number: int, passages: Sequence[Passage]) -> list[Block]:
        """pypdf marks nothing in its text, so one redaction on the page rules it out."""
        return [] if self._redacted.get(number) else recovered(self._second_reader.text(number), passages)

    def answer(self, question: FontQuestion) -> FontAnswer | None:
        from inspector.page.verdicts.comparison import settle

        def crop(sample: Sample) -> Any:
            scale, area = LINE_HEIGHT / max(sample.size, 1), line_area(sample.box, sample.size)
            return upright(self.pixels(self.document[sample.page - 1], scale, area), sample.angle)

        found = [
            one for at in question.sample_pages for one in samples_of(question.key, Evidence(self.document[at - 1]), at)
        ]
        return settle(question, best(found), crop)

    def _note_redactions(self, number: int, evidence: Evidence, passages: Sequence[Passage]) -> None:
        boxes = [passage.span.box for passage in passages if passage.span.layer is Layer.REDACTED]
        self._redacted[number] = boxes + evidence.redaction_marks

    def pixels(self, page: pymupdf.Page, scale: float, area: Box | None = None) -> pymupdf.Pixmap:
        """The one way to a page's pixels for anything but its verdict: within the budget, and with redactions black."""
        number = page.number + 1
        if number not in self._redacted:
            evidence = Evidence(page)
            self._note_redactions(number, evidence, seen_and_unseen(evidence))
        scale = within_budget(scale, area or Box(*page.rect))
        matrix = pymupdf.Matrix(scale, scale)
        pixmap = page.get_pixmap(matrix=matrix, clip=area)
        for box in self._redacted[number]:
            pixmap.set_rect((pymupdf.Rect(box) * matrix).irect, (0, 0, 0))
        return pixmap

    def render(self, number: int, width: int, area: Box | None = None) -> Bitmap:
        page = self.document[number - 1]
        shown = area or Box(*page.rect)
        pixmap = self.pixels(page, width / max(shown.width, 1), area)
        return Bitmap(pixmap.width, pixmap.height, pixmap.samples, shown.width, shown.height)

    def picture(self, number: int, index: int) -> bytes:
        """An image as a PNG file at its own resolution, as the page shows it: what is drawn over it stays over it."""
        page = self.document[number - 1]
        image = Evidence(page).images[index]
        content: bytes = self.pixels(page, max(image.resolution, 1), image.box).tobytes("png")
        return content

    def words(self, number: int) -> list[tuple[Box, str]]:
        passages = seen_and_unseen(Evidence(self.document[number - 1]))
        words = (
            word.span for passage in passages if passage.span.layer is not Layer.REDACTED for word in passage.words()
        )
        return [(word.box, word.text.strip()) for word in words]

    def other_text(self, number: int, engine: str) -> str:
        """The page's plain text as "pypdf" or "pymupdf" gives it, with whatever is hidden or redacted in it."""
        text = self._second_reader.text(number) if engine == "pypdf" else self.document[number - 1].get_text()
        if text is None:
            raise DocumentReadError(f"pypdf cannot read page {number}.")
        return text
