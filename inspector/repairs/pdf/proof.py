"""Reads a copy with pypdf, which had no part in judging or writing it, and compares its pages with the original's."""

from __future__ import annotations

import contextlib
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.intake import Source
from inspector.model import Box, Options, Reference, page_reference
from inspector.pipeline import Progress
from inspector.repairs.pdf.looks import looks_different
from inspector.repairs.pdf.stored_strings import TECHNICAL_KEYS, TEXT_STREAM_KEYS, decoded_text, with_texts_changed
from inspector.repairs.pdf.writer import open_file, release_memory
from inspector.repairs.protocols import ContentKind, StoredContent
from inspector.repairs.results import Change

if TYPE_CHECKING:
    from pypdf.generic import StreamObject

_STRINGS, _STREAMS = "its properties, bookmarks, links, fields, comments or tags", "one of its streams"
_PAGES_BETWEEN_RELEASES = 16  # A release also drops the fonts, which the next page would load again.


def _texts(source: str) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    with_texts_changed(source, note)
    return found


def _in_stream(stream: StreamObject, key: str) -> Iterator[StoredContent]:
    is_picture = stream.get("/Subtype") == "/Image"
    if is_picture or any(name in stream for name in ("/Length1", "/Length2")) or key.startswith("FontFile"):
        return  # A font names its makers and its licence, whoever the document is about.
    try:
        data = stream.get_data()
    except Exception:  # pypdf raises all kinds of errors on damage, and no other reader gets words from it either.
        return
    finally:
        stream.decoded_self = None
    yield StoredContent(ContentKind.BYTES, _STREAMS, data)
    if key in TEXT_STREAM_KEYS:
        yield from (StoredContent(ContentKind.STRING, _STRINGS, text) for text in _texts(decoded_text(data)[0]))


def _in_objects(trailer: object) -> Iterator[StoredContent]:
    from pypdf.generic import ByteStringObject, IndirectObject, NameObject, StreamObject, TextStringObject

    waiting, seen = [(trailer, "")], set()
    while waiting:
        value, key = waiting.pop()
        if isinstance(value, IndirectObject):
            if value.idnum not in seen:
                seen.add(value.idnum)
                waiting.append((value.get_object(), key))
        elif isinstance(value, dict):
            skipped = TECHNICAL_KEYS | ({"Contents"} if "/ByteRange" in value else set())
            waiting += [(inner, name[1:]) for name, inner in dict.items(value) if name[1:] not in skipped]
            if key in ("Info", "Dests"):
                yield StoredContent(ContentKind.BYTES, _STRINGS, " ".join(value).encode(errors="replace"))
            if isinstance(value, StreamObject):
                yield from _in_stream(value, key)
        elif isinstance(value, list):
            is_colour_table = bool(value) and isinstance(value[0], NameObject) and value[0] in ("/Indexed", "/I")
            waiting += [] if is_colour_table else [(inner, key) for inner in list.__iter__(value)]
        elif isinstance(value, TextStringObject):
            texts = _texts(value) if key in ("RC", "RV") else {str(value), unquote(value)}
            yield from (StoredContent(ContentKind.STRING, _STRINGS, text) for text in texts)
        elif isinstance(value, ByteStringObject):
            yield StoredContent(ContentKind.BYTES, _STRINGS, bytes(value))


def stored_content(copy: Path, options: Options) -> Iterator[StoredContent]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    with copy.open("rb") as file:
        reader = pypdf.PdfReader(file)
        if reader.is_encrypted:
            reader.decrypt(options.password or "")
        for number, page in enumerate(reader.pages, 1):
            with contextlib.suppress(Exception):  # Its streams are still searched below.
                yield StoredContent(ContentKind.BODY, f"the text of page {number}", page.extract_text())
        yield from _in_objects(reader.trailer)


def changed_looks(
    source: Source, options: Options, copy: Path, changes: Sequence[Change]
) -> Iterator[Reference | Progress]:
    original, repaired = open_file(source, options), open_file(source, options, copy)
    boxes: dict[Reference, list[Box]] = defaultdict(list)
    for change in changes:
        boxes[change.reference] += change.boxes
    for number in range(1, original.page_count + 1):
        place = page_reference(number)
        with contextlib.suppress(*PARSER_ERRORS):  # The check of the copy reports a page that cannot be drawn.
            if number > repaired.page_count or looks_different(original, repaired, number, boxes[place]):
                yield place
        if not number % _PAGES_BETWEEN_RELEASES or place in boxes:
            release_memory()
        yield Progress("Comparing the copy", number, original.page_count)
