"""Writes the repaired copy of a PDF.

The file is open up to three times. One is judged, and is corrected in memory for that. One is edited and saved. One is
spare, for trials of what is covered.
"""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.document.opening import PARSER_ERRORS, open_document
from inspector.formats.pdf.earlier.saves import may_have_earlier_saves
from inspector.formats.pdf.objects import catalog_entry
from inspector.formats.pdf.reader import PdfFile
from inspector.intake import Source
from inspector.model import DOCUMENT, Box, Code, Layer, Options, page_reference
from inspector.model.phrases import count
from inspector.model.warnings import by_reference
from inspector.pipeline import Progress
from inspector.repairs.pdf.content.pages import EditablePage
from inspector.repairs.pdf.content.streams import PRIVATE_COPIES
from inspector.repairs.pdf.looks import looks_different
from inspector.repairs.pdf.objects import delete_keys, walk
from inspector.repairs.pdf.page_findings import UNSEEN_LAYERS, PageFindings
from inspector.repairs.pdf.page_repair import PageRepair, SharedEdits
from inspector.repairs.pdf.removal.attachments import mend_attachments
from inspector.repairs.pdf.removal.font_subsets import RemovedLetters
from inspector.repairs.pdf.removal.repeats import PdfRepeatRemover
from inspector.repairs.pdf.removal.resources import drop_undrawn, used_streams
from inspector.repairs.pdf.removal.syntax_repeats import SyntaxRepeatRemover
from inspector.repairs.pdf.searchable.font_maps import FontMaps
from inspector.repairs.pdf.searchable.text_layer import LAYER_FONT, TextLayer
from inspector.repairs.protocols import RemovedText, RepairPlan
from inspector.repairs.results import Change
from inspector.text.words import letters_and_digits

_STAGE = "Writing the copy"
_MARKED_STRING = re.compile(rb"/(?!Lang)\w+\s*(?:\(|<[^<])")
_DROP_UNUSED_OBJECTS = 2  # MuPDF's higher levels compare all objects with each other.


def open_file(source: Source, options: Options, path: Path | None = None) -> PdfFile:
    """The source, or else its copy at this path, as it is judged and rendered."""
    document, rebuilt = open_document(replace(source, path=path or source.path), options)
    return PdfFile(document, options.password, rebuilt)


def _open_for_editing(source: Source, options: Options) -> tuple[pymupdf.Document, bool]:
    """MuPDF repairs a file when it meets a bad object, and forgets all edits then. So it must meet them all now."""
    document, rebuilt = open_document(source, options)
    for number in range(1, document.xref_length()):
        with contextlib.suppress(*PARSER_ERRORS):
            mupdf.pdf_load_object(mupdf.pdf_specifics(document.this), number)
    return document, rebuilt


def release_memory() -> None:
    """MuPDF would keep the decoded pictures of every page."""
    pymupdf.TOOLS.store_shrink(100)


def save_clean(document: pymupdf.Document, path: Path, password: str | None = None) -> None:
    """One save, without the objects that nothing refers to. It is encrypted as before, or else with this password."""
    encryption = mupdf.PDF_ENCRYPT_AES_256 if password else mupdf.PDF_ENCRYPT_KEEP
    document.save(
        path,
        garbage=_DROP_UNUSED_OBJECTS,
        use_objstms=1,
        deflate=True,
        encryption=encryption,
        user_pw=password,
        owner_pw=password,
    )


class CopyWriter:
    """One attempt. The pages in `to_rasterise` failed an earlier one, and are turned into pictures."""

    def __init__(self, source: Source, options: Options, plan: RepairPlan, to_rasterise: set[int]) -> None:
        self._source, self._options, self._plan, self._to_rasterise = source, options, plan, to_rasterise
        self._document, self._rebuilt = _open_for_editing(source, options)
        self._original = open_file(source, options)
        self._secrets = plan.secret_finder() if plan.secrets else None
        self._fixes, self._kept = by_reference(plan.fixes), by_reference(plan.kept)
        self._shared = SharedEdits(TextLayer(self._document), FontMaps(self._document), RemovedLetters(self._document))
        self._to_verify: dict[int, Sequence[Box]] = {}  # Each with the places that are drawn in another way.
        self._failed: set[int] = set()
        self.changes: list[Change] = []
        self.hidden: set[str] = set()

    def _findings(self, file: PdfFile, number: int) -> PageFindings:
        place = page_reference(number)
        return PageFindings(
            file, number, self._plan.pages[number], self._fixes[place], self._kept[place], self._secrets
        )

    @functools.cached_property
    def _spare(self) -> pymupdf.Document:
        document, _ = _open_for_editing(self._source, self._options)
        return document

    def _repair_page(self, number: int) -> None:
        findings = self._findings(self._original, number)
        repair = PageRepair(EditablePage(self._document, number), findings, self._shared)
        if number in self._to_rasterise:
            self.changes += repair.as_picture(self._original)
        else:
            try:
                self.changes += repair.run(lambda: EditablePage(self._spare, number))
            except PARSER_ERRORS:
                self._failed.add(number)
        self.hidden |= {run.span.text for run in findings.unwanted_runs if run.span.layer is Layer.HIDDEN}
        if findings.removes or repair.redrawn:
            self._to_verify[number] = repair.redrawn

    def _remove_leftovers(self) -> None:
        """Whatever else in the file still has what was taken off the pages."""
        document, visible = self._document, letters_and_digits(self._plan.visible_text)
        hidden = [text for text in self.hidden if letters_and_digits(text) not in visible]
        remover = PdfRepeatRemover(document, self._secrets, hidden)
        remover.clean_objects()
        syntax = SyntaxRepeatRemover(document, remover.has_secret)
        if self._secrets:
            syntax.clean_names()
            marked = {one.page for one in used_streams(document) if _may_have_strings(one.data)}
            for number in sorted(marked):
                remover.clean_marked_content(EditablePage(document, number))
        drawn = set()
        for stored in used_streams(document):
            drawn.add(mupdf.pdf_to_num(stored.source))
            self._shared.letters.note_use(stored)
            if self._secrets:
                delete_keys(stored.source, *PRIVATE_COPIES)
                syntax.clean_stream(stored)
        delete_keys(mupdf.pdf_dict_gets(mupdf.pdf_trailer(mupdf.pdf_specifics(document.this)), "Root"), "PieceInfo")
        drop_undrawn(document, drawn)
        self._shared.letters.remove()
        if removed := remover.removed + syntax.removed:
            places = count(removed, "place")
            message = f"Repeats were removed in {places}: properties, bookmarks, links, fields, comments or tags."
            self.changes.append(Change(DOCUMENT, message, Code.FAILED_REDACTION if self._secrets else Code.HIDDEN_TEXT))

    def _is_signed(self) -> bool:
        holders = (catalog_entry(self._document, key) for key in ("AcroForm", "Perms"))
        return any(map(mupdf.pdf_is_dict, holders)) and any(
            internals.exists(mupdf.pdf_dict_gets(holder, "ByteRange")) for holder, _ in walk(self._document)
        )

    def _save(self, draft: Path, is_saved_again: bool) -> Iterator[Change]:
        if self._is_signed():
            yield Change(DOCUMENT, "The file's digital signature will not hold in the copy.")
        removed = self._to_verify or self._secrets or self._plan.attachments.mended or self._plan.attachments.unsafe
        keeps_history = any(warning.code is Code.EARLIER_VERSION for warning in self._plan.kept)
        if keeps_history and not removed and self._document.can_save_incrementally():
            settings = mupdf.PdfWriteOptions()
            settings.do_incremental = 1
            draft.write_bytes(self._document.stream or self._source.path.read_bytes())
            mupdf.pdf_save_document(mupdf.pdf_specifics(self._document.this), str(draft), settings)
            return
        save_clean(self._document, draft, self._options.password if self._rebuilt else None)
        if is_saved_again and (self._plan.mends(Code.EARLIER_VERSION) or not self._original.repaired):
            yield Change(DOCUMENT, "The file's earlier saves were dropped.", Code.EARLIER_VERSION)
        if self._original.repaired or self._document.is_repaired:
            message = "The file's structure was written anew. What the damage destroyed is still missing."
            yield Change(DOCUMENT, message, Code.DAMAGED_FILE)

    def _is_sound(self, copy: PdfFile, number: int) -> bool:
        """Whether a page has lost its unseen words, and nothing else."""
        place, redrawn = page_reference(number), self._to_verify[number]
        boxes = [box for change in self.changes if change.reference == place for box in change.boxes]
        if looks_different(self._original, copy, number, boxes):
            return False
        if redrawn and looks_different(self._original, copy, number, list(set(boxes) - set(redrawn)), roughly=True):
            return False
        left = (run for run in self._findings(copy, number).unwanted_runs if run.span.layer in UNSEEN_LAYERS)
        return not any(run.span.text.strip() and run.font != LAYER_FONT for run in left)

    def write(self, draft: Path) -> Generator[Progress, None, set[int]]:
        """Returns the pages that must be turned into pictures. If there are any, the draft is of no use."""
        is_saved_again = may_have_earlier_saves(self._document)
        for done, number in enumerate(self._plan.pages, 1):
            self._repair_page(number)
            release_memory()
            yield Progress(_STAGE, done, len(self._plan.pages))
        self._shared.layer.finish()
        self._shared.maps.write()
        self.changes += mend_attachments(self._document, self._plan.attachments)
        if self._to_verify or self._secrets:
            self._remove_leftovers()
        self.changes += self._save(draft, is_saved_again)
        copy = open_file(self._source, self._options, draft)
        for done, number in enumerate(waiting := sorted(self._to_verify.keys() - self._to_rasterise - self._failed), 1):
            if not self._is_sound(copy, number):
                self._failed.add(number)
            release_memory()
            yield Progress("Checking the repaired pages", done, len(waiting))
        return self._failed


def _may_have_strings(data: bytes) -> bool:
    """Whether marked content has strings of its own. Those among the resources are objects like any other."""
    return (b"BDC" in data or b"DP" in data) and bool(_MARKED_STRING.search(data))


def write_copy(
    source: Source, options: Options, plan: RepairPlan, draft: Path
) -> Iterator[Change | RemovedText | Progress]:
    writer = CopyWriter(source, options, plan, set())
    if failed := (yield from writer.write(draft)):
        writer = CopyWriter(source, options, plan, failed)
        yield from writer.write(draft)
    yield from writer.changes
    yield from map(RemovedText, writer.hidden)
