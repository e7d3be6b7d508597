"""Reading the output of the user's own pipeline: text, Markdown, or chunks as JSON or JSON Lines."""

from __future__ import annotations

import html
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from inspector.comparison.results import OtherText
from inspector.formats import REGISTRY
from inspector.formats.decoding import decode
from inspector.intake import Origin, Probe, Upload, is_url
from inspector.intake.file_types import detect
from inspector.intake.uploads import BinaryFile
from inspector.model import DocumentExtractionError, DocumentReadError, FileValidationError, Limits
from inspector.model.options import MEGABYTE

# What common libraries and vector stores call a chunk's text. Letter case and underscores are ignored.
_TEXT_FIELDS = (
    *("text", "content", "pagecontent", "chunktext", "textcontent", "chunk", "markdown", "md"),
    *("body", "document", "passage", "chunks", "texts", "documents", "pages"),
)
_SKIPPED = {"metadata", "metadatas", "meta", "embedding", "embeddings", "vector", *_TEXT_FIELDS}
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
# In the order in which one is preferred, if a document has several outputs.
OUTPUT_SUFFIXES = (".txt", ".md", ".jsonl", ".json", ".ndjson", ".markdown", ".mdown", ".text", ".log")
_SPACE = re.compile(r"\s*")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # A terminal's colour code, which captured output may contain.
_ENTITY = re.compile(r"&#?\w+;")


def _values(text: str) -> Iterator[object]:
    """The consecutive JSON values in a text, whether or not each has a line of its own."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        value, at = decoder.raw_decode(text, at)
        yield value


def _texts(value: object, bare: bool = True) -> Iterator[str]:
    """The chunks' texts, however deep they lie. A string outside a text field counts only with `bare`."""
    if isinstance(value, str) and bare:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, bare)
    elif isinstance(value, dict):
        fields = {name.lower().replace("_", ""): item for name, item in value.items()}
        # Such a field may also hold a document's name or a chunk's number, so the longest text is taken.
        own = max((list(_texts(fields[name])) for name in _TEXT_FIELDS if name in fields), key=_length, default=[])
        if "children" in fields:
            yield from [*_texts(fields.get("title")), *own, *_texts(fields["children"], False)]
        elif isinstance(text := fields.get("text"), str):
            yield text
        else:
            inner = [text for name, item in fields.items() if name not in _SKIPPED for text in _texts(item, False)]
            yield from max(own, inner, key=_length)


def _length(texts: list[str]) -> int:
    return sum(map(len, texts))


def _letter(entity: re.Match[str]) -> str:
    """Decode a numeric entity that stands for a letter. Any other entity may be the document's own text."""
    return character if (character := html.unescape(entity[0])).isalpha() and entity[0][1] == "#" else entity[0]


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFC", _COLOUR.sub("", text))


def from_chunks(name: str, chunks: Iterable[str]) -> OtherText:
    return OtherText(name, _normalised("\n\n".join(chunks)), chunked=True)


def parse_other(name: str, text: str) -> OtherText:
    """JSON is recognised by its content. Invalid JSON is an error only if the name has a JSON suffix."""
    named_json = Path(name).suffix.lower() in _JSON_SUFFIXES
    if named_json or text.lstrip()[:1] in ("[", "{"):
        try:
            values = list(_values(text))
            chunks = list(_texts(values))
        except (ValueError, RecursionError) as error:
            if named_json:
                raise DocumentReadError(f"{name} is not valid JSON: {error}.", "Write it again.") from error
        else:
            if chunks or (named_json and not any(values)):
                return from_chunks(name, chunks)
            if named_json:
                raise DocumentReadError(f"{name} has no field with text.", "Call that field 'text' or 'content'.")
    return OtherText(name, _normalised(_ENTITY.sub(_letter, text)))


def is_version(path: Origin) -> bool:
    """Whether a file is a document in its own right. Plain text, Markdown and JSON are taken for a tool's output."""
    if isinstance(path, Upload):  # It can be read only once, so its name must tell.
        suffix = Path(path.file_name).suffix.lower()
        return suffix not in OUTPUT_SUFFIXES and suffix in REGISTRY.extensions
    if is_url(os.fspath(path)):
        return True
    path = Path(path)
    if (suffix := path.suffix.lower()) in OUTPUT_SUFFIXES or not path.is_file():
        return False
    try:
        kind = detect(Probe(path, suffix), list(REGISTRY))
    except (OSError, DocumentExtractionError):
        return suffix in REGISTRY.extensions  # Its reader will say what is wrong with it.
    return not kind.textual or suffix in kind.extensions


def _content(file: BinaryFile, limits: Limits) -> bytes:
    content = bytearray()
    while piece := file.read(MEGABYTE):
        content += piece
        limits.check_size("max_file_mb", len(content))
    return bytes(content)


def read_other(origin: Origin, limits: Limits | None = None, encoding: str | None = None) -> OtherText:
    """Raises a `DocumentExtractionError` that names the file."""
    path = Path(origin.file_name if isinstance(origin, Upload) else origin)
    try:
        with nullcontext(origin.open()) if isinstance(origin, Upload) else path.open("rb") as file:
            text = decode(_content(file, limits or Limits()), encoding).text
    except OSError as error:
        raise FileValidationError(f"{path} could not be read: {error.strerror}.") from error
    except DocumentExtractionError as error:
        remedy = error.remedy if error.limit else "Give text, Markdown, JSON or JSON Lines."
        raise type(error)(f"{path}: {error.message}", remedy) from error
    return parse_other(path.name, text)
