"""One extractor for each format. A new format is one module and one line here."""

from inspector.formats.registry import Format, Registry
from inspector.intake.mail_signatures import is_eml, is_mbox, is_msg, is_tnef, is_zip
from inspector.intake.signatures import (
    EXCEL_EXTENSIONS,
    POWERPOINT_EXTENSIONS,
    is_csv,
    is_doc,
    is_docx,
    is_epub,
    is_html,
    is_image,
    is_odp,
    is_ods,
    is_odt,
    is_pdf,
    is_ppt,
    is_pptx,
    is_rtf,
    is_xls,
    is_xlsb,
    is_xlsx,
)

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SLIDES = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
_OPEN_SLIDES = "application/vnd.oasis.opendocument.presentation"
_PICTURES = ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".gif"
_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_BINARY_EXCEL = "application/vnd.ms-excel.sheet.binary.macroEnabled.12"
_OPEN_SHEETS = "application/vnd.oasis.opendocument.spreadsheet"
_CSV = "inspector.formats.csv"
_OFFICE = "inspector.formats.libreoffice"
_MAIL = "inspector.formats.mail"

REGISTRY = Registry(
    # Mail comes first, since the signatures of the files that it holds may be among its first bytes.
    Format("mbox", "Mailbox", "application/mbox", (".mbox", ".mbx"), is_mbox, module=_MAIL),
    Format("eml", "Mail", "message/rfc822", (".eml", ".emlx"), is_eml, module=_MAIL),
    Format("msg", "Outlook mail", "application/vnd.ms-outlook", (".msg",), is_msg, module=_MAIL),
    Format("tnef", "Outlook TNEF", "application/vnd.ms-tnef", (".tnef",), is_tnef, module=_MAIL),
    Format("pdf", "PDF", "application/pdf", (".pdf",), is_pdf, size_limit="max_pdf_mb", paged=True),
    Format("docx", "Word", _WORD, (".docx", ".docm", ".dotx", ".dotm"), is_docx),
    Format("doc", "Word 97", "application/msword", (".doc", ".dot"), is_doc, module=_OFFICE),
    Format("odt", "OpenDocument", "application/vnd.oasis.opendocument.text", (".odt", ".ott"), is_odt, module=_OFFICE),
    Format("rtf", "RTF", "application/rtf", (".rtf",), is_rtf, module=_OFFICE),
    Format("pptx", "PowerPoint", _SLIDES, POWERPOINT_EXTENSIONS, is_pptx),
    Format("ppt", "PowerPoint 97", "application/vnd.ms-powerpoint", (".ppt", ".pps", ".pot"), is_ppt, module=_OFFICE),
    Format("odp", "OpenDocument slides", _OPEN_SLIDES, (".odp", ".otp"), is_odp, module=_OFFICE),
    Format("epub", "EPUB", "application/epub+zip", (".epub",), is_epub),
    Format("xlsx", "Excel", _EXCEL, EXCEL_EXTENSIONS, is_xlsx),
    Format("xlsb", "Excel binary", _BINARY_EXCEL, (".xlsb",), is_xlsb, module=_OFFICE),
    Format("xls", "Excel 97", "application/vnd.ms-excel", (".xls", ".xlt"), is_xls, module=_OFFICE),
    Format("ods", "OpenDocument sheets", _OPEN_SHEETS, (".ods", ".ots"), is_ods, module=_OFFICE),
    Format("image", "Image", "image/*", _PICTURES, is_image, paged=True),
    Format("zip", "ZIP archive", "application/zip", (".zip",), is_zip, module="inspector.formats.archive"),
    Format("html", "HTML", "text/html", (".html", ".htm", ".xhtml"), is_html, textual=True),
    Format("markdown", "Markdown", "text/markdown", (".md", ".markdown", ".mdown"), lambda _: False, textual=True),
    Format("csv", "CSV", "text/csv", (".csv",), is_csv, textual=True),
    Format("tsv", "TSV", "text/tab-separated-values", (".tsv", ".tab"), lambda _: False, textual=True, module=_CSV),
    Format("text", "Plain text", "text/plain", (".txt", ".text", ".log"), lambda _: True, textual=True),
)
