"""The signature of each format that is read."""

from __future__ import annotations

import re

from inspector.intake.file_types import Probe

_PICTURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
# WebP, GIF and BMP. Their signatures are letters that a text may start with, so some of the header is checked too.
_WORDED_PICTURES = re.compile(
    rb"RIFF.{4}WEBPVP8|GIF8[79]a.{0,6}?[\0-\x08\x80-\xff]|BM.{12}[\x0c-\x7c]\0\0\0", re.DOTALL
)
_HTML = re.compile(rb"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body)\b", re.DOTALL | re.IGNORECASE)
EXCEL_EXTENSIONS = ".xlsx", ".xlsm", ".xltx", ".xltm"
POWERPOINT_EXTENSIONS = ".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"
# Before Excel 5 a workbook had no container. It starts with a record that gives its version and its kind.
_BARE_BIFF = re.compile(rb"\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0..(?:[\x05\x10\x20\x40]\0|\0\x01)", re.DOTALL)
_OPENDOCUMENT = re.compile(rb"application/vnd\.oasis\.opendocument\.(text|spreadsheet|presentation)")
# MHTML (RFC 2557): what browsers, Word and Confluence save as a single file, often under the name of a DOC file.
WEB_ARCHIVE = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:(?:[\w-]+:|[ \t]).*\n){0,20}?content-type:\s*multipart/related", re.IGNORECASE
)


def is_pdf(probe: Probe) -> bool:
    """A header at the start, or a header and an object after other bytes, unless that is a text about PDF."""
    if probe.head.lstrip().startswith(b"%PDF-"):
        return True
    header = not probe.container and re.search(rb"%PDF-\d\.\d.{0,200}?\d+ \d+ obj", probe.head, re.DOTALL)
    return bool(header) and (probe.extension == ".pdf" or b"\0" in probe.head)


def is_docx(probe: Probe) -> bool:
    """A package with Word's parts, or an encrypted package whose name is that of no other kind."""
    if "encryptedpackage" in probe.members:
        return not probe.extension.startswith((*POWERPOINT_EXTENSIONS, *EXCEL_EXTENSIONS, ".xlsb"))
    if "word/document.xml" in probe.members:
        return True
    return any(name.startswith("word/") for name in probe.members) and "[content_types].xml" in probe.members


def is_doc(probe: Probe) -> bool:
    return "worddocument" in probe.members


def _is_opendocument(probe: Probe, kind: bytes) -> bool:
    """The first media type is the file's own. Later ones are those of embedded objects."""
    named = _OPENDOCUMENT.search(probe.head) if probe.members & {"content.xml", "encrypted-package"} else None
    return bool(named and named[1] == kind)


def is_odt(probe: Probe) -> bool:
    return _is_opendocument(probe, b"text")


def is_pptx(probe: Probe) -> bool:
    has_parts = any(name.startswith("ppt/") for name in probe.members) and "[content_types].xml" in probe.members
    return has_parts or _is_encrypted_as(probe, POWERPOINT_EXTENSIONS)


def is_ppt(probe: Probe) -> bool:
    return "powerpoint document" in probe.members


def is_odp(probe: Probe) -> bool:
    return _is_opendocument(probe, b"presentation")


def is_epub(probe: Probe) -> bool:
    """A book that was zipped again by hand may not start with its media type."""
    return "meta-inf/container.xml" in probe.members and any(name.endswith(".opf") for name in probe.members)


def _is_encrypted_as(probe: Probe, extensions: tuple[str, ...]) -> bool:
    """The kind of an encrypted package shows only once it is opened, so its name decides."""
    return "encryptedpackage" in probe.members and probe.extension in extensions


def is_xlsx(probe: Probe) -> bool:
    has_parts = any(name.startswith(("xl/", "xl\\")) for name in probe.members)
    is_plain = has_parts and "[content_types].xml" in probe.members and not is_xlsb(probe)
    return is_plain or _is_encrypted_as(probe, EXCEL_EXTENSIONS)


def is_xlsb(probe: Probe) -> bool:
    return "xl/workbook.bin" in probe.members or _is_encrypted_as(probe, (".xlsb",))


def is_xls(probe: Probe) -> bool:
    has_stream = probe.members & {"workbook", "book"} and not probe.head.startswith(b"PK")
    return bool(has_stream or _BARE_BIFF.match(probe.head))


def is_ods(probe: Probe) -> bool:
    return _is_opendocument(probe, b"spreadsheet")


def is_csv(probe: Probe) -> bool:
    """Many programs give delimited text the name of an Excel file, so that Excel opens it."""
    return probe.extension in (".xls", ".xlsx") and not probe.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")


def is_rtf(probe: Probe) -> bool:
    return probe.head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf")


def is_image(probe: Probe) -> bool:
    return probe.head.startswith(_PICTURES) or bool(_WORDED_PICTURES.match(probe.head))


def is_html(probe: Probe) -> bool:
    return bool(_HTML.match(probe.ascii_head) or WEB_ARCHIVE.match(probe.ascii_head))
