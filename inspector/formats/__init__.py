"""One extractor for each format. A new format is one module and one line here."""

from inspector.formats.registry import Format, Registry
from inspector.intake.signatures import (
    is_doc,
    is_docx,
    is_epub,
    is_html,
    is_image,
    is_odp,
    is_odt,
    is_pdf,
    is_ppt,
    is_pptx,
    is_rtf,
)

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SLIDES = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
_OPEN_SLIDES = "application/vnd.oasis.opendocument.presentation"
_PICTURES = ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".gif"
_OFFICE = "inspector.formats.libreoffice"

REGISTRY = Registry(
    Format("pdf", "PDF", "application/pdf", (".pdf",), is_pdf, size_limit="max_pdf_mb", paged=True),
    Format("docx", "Word", _WORD, (".docx", ".docm", ".dotx", ".dotm"), is_docx),
    Format("doc", "Word 97", "application/msword", (".doc", ".dot"), is_doc, module=_OFFICE),
    Format("odt", "OpenDocument", "application/vnd.oasis.opendocument.text", (".odt", ".ott"), is_odt, module=_OFFICE),
    Format("rtf", "RTF", "application/rtf", (".rtf",), is_rtf, module=_OFFICE),
    Format("pptx", "PowerPoint", _SLIDES, (".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"), is_pptx),
    Format("ppt", "PowerPoint 97", "application/vnd.ms-powerpoint", (".ppt", ".pps", ".pot"), is_ppt, module=_OFFICE),
    Format("odp", "OpenDocument slides", _OPEN_SLIDES, (".odp", ".otp"), is_odp, module=_OFFICE),
    Format("epub", "EPUB", "application/epub+zip", (".epub",), is_epub),
    Format("image", "Image", "image/*", _PICTURES, is_image, paged=True),
    Format("html", "HTML", "text/html", (".html", ".htm", ".xhtml"), is_html, textual=True),
    Format("markdown", "Markdown", "text/markdown", (".md", ".markdown", ".mdown"), lambda _: False, textual=True),
    Format("text", "Plain text", "text/plain", (".txt", ".text", ".log"), lambda _: True, textual=True),
)
