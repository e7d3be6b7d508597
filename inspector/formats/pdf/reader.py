"""An open PDF in a worker."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

import pymupdf

from inspector.formats.pdf.corrections.pages import PageCorrections
from inspector.formats.pdf.corrections.undrawn_text import with_collapsed_text, with_inkless_text
from inspector.formats.pdf.document import attachments, metadata
from inspector.formats.pdf.document.descriptions import PdfDescriptions
from inspector.formats.pdf.document.fallback import SecondReader
from inspector.formats.pdf.document.opening import PARSER_ERRORS, open_document
from inspector.formats.pdf.document.outline import read_outline
from inspector.formats.pdf.document.repair import lost_nothing
from inspector.formats.pdf.earlier.saves import may_have_earlier_saves
from inspector.formats.pdf.evidence import PdfPageEvidence
from inspector.formats.pdf.picture_cache import PICTURE_CACHE
from inspector.formats.pdf.screening import may_hold_redaction
from inspector.formats.pdf.typefaces import forget_typefaces
from inspector.formats.protocols import AttachedFile, Bitmap
from inspector.intake import Source
from inspector.model import Box, Code, DocumentReadError, DocumentWarning, Options, Severity, warn
from inspector.model.colours import BLACK, channels
from inspector.model.reasons.pages import Damaged
from inspector.page.content import EarlierText, Overview
from inspector.page.engine import PageEngine
from inspector.page.evidence import PageDescription, Raster, SecondReading
from inspector.page.rendering import within_budget


@functools.lru_cache(maxsize=2)
def open_pdf(source: Source, options: Options) -> PdfReader:
    document, rebuilt = open_document(source, options)
    return PdfReader(document, options, rebuilt)


class PdfFile:
    """Implements `PagedFile`."""

    def __init__(self, document: pymupdf.Document, password: str | None, rebuilt: bool) -> None:
        self._document, self._password = document, password
        self._rebuilt, self._corrections = rebuilt, PageCorrections(document)
        self._descriptions = PdfDescriptions(document)
        self.repaired: bool = rebuilt or document.is_repaired

    @property
    def page_count(self) -> int:
        return int(self._document.page_count)

    def _page(self, number: int) -> pymupdf.Page:
        with contextlib.suppress(*PARSER_ERRORS):  # What is too damaged to correct is reported when it is read.
            self._corrections.correct(number - 1)
        return self._document[number - 1]

    def repair_warning(self) -> DocumentWarning:
        name = self._document.name
        if not self._rebuilt and name and lost_nothing(self._document, Path(name), self._second_reader):
            return warn(Code.DAMAGED_FILE, Damaged.MENDED.sentence, reason=Damaged.MENDED, severity=Severity.INFO)
        return warn(Code.DAMAGED_FILE, Damaged.REPAIRED.sentence, reason=Damaged.REPAIRED)

    def area(self, number: int) -> Box:
        return Box(*self._document[number - 1].rect)

    def evidence(self, number: int) -> PdfPageEvidence:
        try:
            evidence = PdfPageEvidence(page := self._page(number))
            if evidence.damage.fontless and self._corrections.set_first_font(number - 1):
                evidence = PdfPageEvidence(page)
            if self._corrections.has_inkless_colours:
                with self._corrections.inkless_colours_painted():
                    painted = PdfPageEvidence(page).glyph_runs()
                evidence.replace_runs(with_inkless_text(evidence.glyph_runs(), painted))
            if evidence.paint.collapsed_text:
                evidence.replace_runs(with_collapsed_text(evidence.glyph_runs(), page))
            PICTURE_CACHE.add_page(evidence.paint.images, evidence.area)
            return evidence
        except (*PARSER_ERRORS, IndexError) as error:
            raise DocumentReadError("The page is too damaged to read.") from error

    def may_hold_redaction(self, number: int) -> bool:
        page = self._page(number)
        return self._corrections.has_inkless_colours or may_hold_redaction(page)

    def descriptions(self, number: int) -> list[PageDescription]:
        return self._descriptions.of(self._page(number))

    @functools.cached_property
    def _second_reader(self) -> SecondReader:
        return SecondReader(self._document.stream or Path(self._document.name), self._password)

    def second_reading(self, number: int) -> SecondReading | None:
        text = self._second_reader.text(number)
        return None if text is None else SecondReading(text, "pypdf")

    @functools.cached_property
    def uncorrected(self) -> pymupdf.Document:
        """The file as PyMuPDF gives it to other programs."""
        document = pymupdf.open(self._document.name or None, self._document.stream, "pdf")
        if document.needs_pass:
            document.authenticate(self._password or "")
        return document

    def render(self, number: int, scale: float, area: Box | None, masks: Sequence[Box]) -> Raster:
        matrix = pymupdf.Matrix(scale, scale)
        pixmap = self._page(number).get_pixmap(matrix=matrix, clip=area)
        for box in masks:
            pixmap.set_rect((pymupdf.Rect(box) * matrix).irect, channels(BLACK))
        return Raster(pixmap.width, pixmap.height, pixmap.samples)


class PdfReader(PageEngine):
    """The page engine on a PDF, with what is asked of the file as a whole."""

    def __init__(self, document: pymupdf.Document, options: Options, rebuilt: bool = False) -> None:
        PICTURE_CACHE.start_file()
        forget_typefaces()
        self._document, self._pdf = document, PdfFile(document, options.password, rebuilt)
        super().__init__(self._pdf, options)

    def overview(self) -> Overview:
        warnings = list(metadata.unread_content(self._document))
        if self._file.repaired:
            warnings.append(self._pdf.repair_warning())
        outline = read_outline(self._document) if self._options.layout else []
        properties, labels = metadata.properties(self._document), metadata.labels(self._document)
        saved_again, attached = may_have_earlier_saves(self._document), attachments.has_attachments(self._document)
        return Overview(properties, labels, tuple(warnings), outline, saved_again, has_attachments=attached)

    def attached_files(self, pages: Sequence[int]) -> Iterator[AttachedFile]:
        return attachments.attached_files(self._document, pages)

    def earlier_text(self) -> EarlierText:
        from inspector.formats.pdf.earlier.losses import find_earlier_text

        data = self._document.stream or Path(self._document.name).read_bytes()
        try:
            return find_earlier_text(data, self._pdf.uncorrected, self._options)
        except PARSER_ERRORS as error:
            raise DocumentReadError("An earlier save is too damaged to read.") from error

    def render(self, number: int, width: int, area: Box | None = None, masked: bool = True) -> Bitmap:
        shown = area or self._file.area(number)
        scale = within_budget(width / max(shown.width, 1), shown)
        raster = self.masked_pixels(number, scale, area) if masked else self._file.render(number, scale, area, ())
        return Bitmap(raster.width, raster.height, raster.samples, shown.width, shown.height)

    def picture(self, number: int, index: int, tiles: int = 1) -> bytes:
        """An image as a PNG file at its own resolution. Whatever the page draws over the image is drawn over it."""
        images = self._file.evidence(number).paint.images[index : index + tiles]
        resolution = max(1, *(image.resolution for image in images))
        raster = self.masked_pixels(number, resolution, Box.around(image.box for image in images))
        pixmap = pymupdf.Pixmap(pymupdf.csRGB, raster.width, raster.height, raster.samples, False)
        content: bytes = pixmap.tobytes("png")
        return content

    def other_text(self, number: int, engine: str) -> str:
        """The page's plain text as "pypdf" or "pymupdf" gives it, with whatever is hidden or redacted in it."""
        if engine != "pypdf":
            return str(self._pdf.uncorrected[number - 1].get_text())
        if reading := self._file.second_reading(number):
            return reading.text
        raise DocumentReadError(f"pypdf cannot read page {number}.")
