"""Whether a file gave suspiciously little text."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.model import BlockKind, Code, DocumentWarning, ExtractedDocument, Severity, warn
from inspector.model.phrases import count, file_size
from inspector.model.reasons.office import PictureText

# Less than a short sentence.
FEW_CHARACTERS = 20
# A file without pictures gives a character for far fewer bytes than this, even a web page full of scripts.
_BYTES_FOR_A_CHARACTER = 2000
# More than a few paragraphs is a document, however much else its file holds.
_ENOUGH_CHARACTERS = 1000
_MESSAGES = "eml", "msg", "tnef"  # A message of one word is ordinary, and its size is that of its headers.
_SLIDES = "pptx", "ppt", "odp"  # So is a slide of a few words, and its size is that of its design.
# Themes and embedded fonts make the size of these, and their readers report what they do not read.
_OFFICE_FILES = "docx", "doc", "odt", "xlsx", "xls", "xlsb", "ods"
_WEB_ARCHIVE = "multipart/related"  # Style sheets, fonts and pictures make the size of an MHTML file.
# These already say where the text went.
_EXPLANATIONS = {
    Code.NO_TEXT_LAYER,
    Code.PARTIAL_TEXT_LAYER,
    Code.GARBLED_TEXT,
    Code.UNREADABLE_PAGE,
    Code.DAMAGED_FILE,
    Code.NEEDS_JAVASCRIPT,
    Code.TEXT_IN_IMAGE,
    Code.UNREAD_CONTENT,
}


def little_text(document: ExtractedDocument) -> Iterator[DocumentWarning]:
    length, about = len(document.text), document.metadata
    if not 0 < length < _ENOUGH_CHARACTERS or len(document.pages) < (about.page_count or 0):
        return
    if about.kind in (*_MESSAGES, *_SLIDES):
        return
    if any(one.code in _EXPLANATIONS and one.severity is not Severity.INFO for one in document.warnings):
        return
    if any(one.reason is PictureText.TRANSCRIBED for one in document.warnings):
        return
    if length < FEW_CHARACTERS:
        yield warn(Code.LITTLE_TEXT, f"The file gave only {count(length, 'character')}.")
    # Fonts make a PDF's size, and each of its pages has been compared with its text anyway.
    elif (
        not document.pages
        and about.kind not in _OFFICE_FILES
        and about.media_type != _WEB_ARCHIVE
        and (size := about.size_bytes or 0) > length * _BYTES_FOR_A_CHARACTER
        and all(block.kind is not BlockKind.IMAGE for block in document.blocks)
    ):
        yield warn(Code.LITTLE_TEXT, f"The file has {file_size(size)} but gave only {count(length, 'character')}.")
