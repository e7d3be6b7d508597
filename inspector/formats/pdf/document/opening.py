"""Opens a file with PyMuPDF, and reads the parser's warnings about damage."""

from __future__ import annotations

import contextlib
import re

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document import fallback
from inspector.formats.pdf.objects import catalog_entry, elements
from inspector.intake import Source
from inspector.model import DocumentReadError, EncryptedDocumentError, Options
from inspector.page.evidence import ContentDamage

# What PyMuPDF raises on a damaged file.
PARSER_ERRORS = (RuntimeError, ValueError, mupdf.FzErrorBase)
# Mail gateways and web servers put their own lines before the header, but not this many.
_HEADER_SEARCH = 1 << 20
_TRIED_OBJECTS = 64  # Bytes added or lost shift all later objects, so a few spread over the file show it.
# MuPDF's warnings have no codes. Those about fonts, colours and pictures are ignored, since no text is lost.
_CUT_OFF = re.compile(r"read error|premature end|zlib error|content stream|too many syntax errors|cannot load object")
_MALFORMED = re.compile(r"syntax error|unknown keyword|cannot find XObject|page may not be correct")
# Some producers write wrong checksums. Such a stream is whole, unless its instructions are malformed too.
_WRONG_CHECKSUM = "zlib error: incorrect data check"
_NO_FONT = "font and size not set"

pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)
pymupdf.TOOLS.set_subset_fontnames(True)


def _open(source: Source) -> pymupdf.Document:
    with source.path.open("rb") as file:
        start = file.read(_HEADER_SEARCH).find(b"%PDF-")
        if start > 0:
            # Offsets count from the header, so a file that is cut there needs no repair.
            file.seek(start)
            document = pymupdf.open(stream=file.read(), filetype="pdf")
            if not document.is_repaired:
                return document
    return pymupdf.open(source.path, filetype="pdf")


def _unlocked(document: pymupdf.Document, password: str | None) -> pymupdf.Document:
    if document.needs_pass and not document.authenticate(password or ""):
        raise EncryptedDocumentError("The password is wrong." if password else "The file needs a password.")
    return document


def _try_objects(document: pymupdf.Document) -> None:
    """MuPDF repairs a file only when it meets a wrong offset. That must happen now, and alike in every worker."""
    total = document.xref_length()
    for number in range(total - 1, 0, -(total // _TRIED_OBJECTS + 1)):
        with contextlib.suppress(*PARSER_ERRORS):
            document.xref_is_stream(number)


def _recount(document: pymupdf.Document) -> bool:
    """Whether the file misstated its number of pages. MuPDF believes it, and would never show the rest."""
    with contextlib.suppress(*PARSER_ERRORS):
        take_parser_warnings()
        document.page_xref(0)  # This loads the page tree.
        if "too many kids" not in pymupdf.TOOLS.mupdf_warnings():
            return False
    root = catalog_entry(document, "Pages")
    waiting, seen, pages = [root], set(), 0
    while waiting:
        node = waiting.pop()
        kids, number = mupdf.pdf_dict_gets(node, "Kids"), mupdf.pdf_to_num(node)
        if not mupdf.pdf_is_array(kids):
            pages += bool(mupdf.pdf_is_dict(node))
        elif number not in seen:
            seen.add(number)
            waiting += elements(kids)
    if not seen or not pages:
        return False
    mupdf.pdf_dict_puts(root, "Count", mupdf.pdf_new_int(pages))
    return True


def open_document(source: Source, options: Options) -> tuple[pymupdf.Document, bool]:
    """The document, and whether it had to be mended or rebuilt first."""
    try:
        document = _unlocked(_open(source), options.password)
        _try_objects(document)
        recounted = _recount(document)
        if document.page_count or not document.is_repaired:
            return document, recounted
    except PARSER_ERRORS:
        pass
    if rebuilt := fallback.rebuilt(source.path, options.password):
        return pymupdf.open(stream=rebuilt, filetype="pdf"), True
    raise DocumentReadError("The PDF is too damaged to open: no page can be found in it.")


def take_parser_warnings() -> ContentDamage:
    """The damage that the parser has reported since the last call."""
    reported = pymupdf.TOOLS.mupdf_warnings()
    malformed = bool(_MALFORMED.search(reported))
    cut_off = bool(_CUT_OFF.search(reported if malformed else reported.replace(_WRONG_CHECKSUM, "")))
    return ContentDamage(cut_off, malformed, _NO_FONT in reported)
