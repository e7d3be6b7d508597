"""The files embedded in a PDF: in its name tree, where a portfolio keeps them too, and pinned to its pages."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.objects import catalog_entry, elements, name_at, page_object, text_at
from inspector.formats.protocols import AttachedFile
from inspector.model import DocumentReadError
from inspector.model.reasons.pages import UnreadPdfPart
from inspector.page.producers import SETTINGS_FILE

_CHUNK_BYTES = 1 << 20
_FOLDER_NUMBER = re.compile(r"^<\d+>")  # A portfolio starts a file's key with the number of its folder.


def _listed(document: pymupdf.Document) -> Iterator[tuple[str, mupdf.PdfObj]]:
    """Each file specification of the document as a whole, with its key. PDF 2.0 may list one only in `AF`."""
    with contextlib.suppress(*PARSER_ERRORS):
        tree = mupdf.pdf_load_name_tree(mupdf.pdf_specifics(document.this), mupdf.PDF_ENUM_NAME_EmbeddedFiles)
        for at in range(mupdf.pdf_dict_len(tree)):
            key = mupdf.pdf_to_name(mupdf.pdf_dict_get_key(tree, at))
            yield _FOLDER_NUMBER.sub("", key), mupdf.pdf_dict_get_val(tree, at)
        yield from (("", one) for one in elements(catalog_entry(document, "AF")) if mupdf.pdf_is_dict(one))


def has_attachments(document: pymupdf.Document) -> bool:
    return next(_listed(document), None) is not None


def _pinned(page: mupdf.PdfObj) -> Iterator[mupdf.PdfObj]:
    """The file specifications of a page's annotations."""
    with contextlib.suppress(*PARSER_ERRORS):
        for annotation in elements(mupdf.pdf_dict_gets(page, "Annots")):
            if name_at(annotation, "Subtype") == "FileAttachment":
                yield mupdf.pdf_dict_gets(annotation, "FS")


def stream_chunks(content: mupdf.PdfObj | None) -> Iterator[bytes]:
    """A piece at a time, since a stream does not say how large it is once unpacked."""
    if content is None:
        raise DocumentReadError("The PDF names the file, but does not hold it.")
    try:
        stream, chunk = mupdf.pdf_open_stream(content), bytearray(_CHUNK_BYTES)
        while size := mupdf.fz_read(stream, mupdf.python_mutable_buffer_data(chunk), _CHUNK_BYTES):
            yield bytes(chunk[:size])
    except PARSER_ERRORS as error:
        raise DocumentReadError("Its data is damaged.") from error


def attached_files(document: pymupdf.Document, pages: Sequence[int]) -> Iterator[AttachedFile]:
    """Those of the document, then those on these pages. A file that is listed twice comes once."""
    pinned = [("", one) for number in pages for one in _pinned(page_object(document, number - 1))]
    seen: set[int] = set()
    for key, specification in (*_listed(document), *pinned):
        streams = (mupdf.pdf_dict_getp(specification, f"EF/{name}") for name in ("UF", "F", "Unix", "Mac", "DOS"))
        content = next(filter(mupdf.pdf_is_stream, streams), None)
        if content is not None:
            if mupdf.pdf_to_num(content) in seen:
                continue
            seen.add(mupdf.pdf_to_num(content))
        name = text_at(specification, "UF") or text_at(specification, "F") or key
        yield AttachedFile(
            name,
            stream_chunks(content),
            media_type=None if content is None else name_at(content, "Subtype"),
            skipped=UnreadPdfPart.SETTINGS if SETTINGS_FILE.search(name) else None,
        )
