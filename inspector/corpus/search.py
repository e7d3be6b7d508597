"""Searching the text of all files with FTS5."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import storable
from inspector.model import ExtractedDocument, Reference

# Short enough to find a match in at once, long enough that few phrases are cut.
_PASSAGE_LENGTH = 8000
# What a table's cell shows on either side of a match.
_BEFORE, _AFTER = 30, 160
# Scripts written without spaces, or with endings joined to the word: Thai, Lao, Burmese, Khmer, kana, Han and Hangul.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_TERM = re.compile(r'["“”]([^"“”]+)["“”]?|([^\s"“”]+)')


class SearchHit(NamedTuple):
    reference: Reference
    before: str
    found: str  # As the file spells it.
    after: str


def spaced(text: str) -> str:
    """The text as it is indexed. Each character of an unspaced script is a word, so any run of them is a phrase."""
    if text.isascii():
        return text
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", unicodedata.normalize("NFKC", text))


def passages(document: ExtractedDocument) -> Iterator[tuple[str, str]]:
    """The parts' references and texts, long ones cut between paragraphs, or else lines or words."""
    for part in document.parts:
        text, start = part.text, 0
        while start < len(text):
            end = start + _PASSAGE_LENGTH
            if end < len(text):
                cuts = (text.rfind(gap, start + 1, end) for gap in ("\n\n", "\n", "。", " "))
                end = next((cut for cut in cuts if cut > 0), end)
            yield part.reference, storable(text[start:end])
            start = end


def index(catalogue: Catalogue, path: str, texts: list[tuple[str, str]]) -> None:
    for reference, text in texts:
        number = catalogue.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?)", (path, reference, text)).lastrowid
        catalogue.execute("INSERT INTO search (rowid, text) VALUES (?, ?)", (number, spaced(text)))


def unindex(catalogue: Catalogue, path: str) -> None:
    for number, text in catalogue.execute("SELECT id, text FROM passages WHERE path = ?", (path,)):
        catalogue.execute("INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", (number, spaced(text)))
    catalogue.execute("DELETE FROM passages WHERE path = ?", (path,))


def terms(query: str) -> list[str]:
    """The words and quoted phrases of a query. Nothing else in it is an operator."""
    found = (phrase or word for phrase, word in _TERM.findall(storable(query).replace("\0", " ")))
    return [term for term in found if any(character.isalnum() for character in term)]


def expression(term: str) -> str:
    """A term for MATCH. Its last word may go on, so that results come while it is typed."""
    return '"' + spaced(term).replace('"', " ") + '" *'


class _Plain(dict[int, str]):
    """Maps each character to one without case or accent, so that offsets stay."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, unicodedata.normalize("NFKD", chr(code)).lower()[0])


_PLAIN = _Plain()


def first_match(catalogue: Catalogue, path: str, passage: int, query: str) -> SearchHit | None:
    """Where the query stands in a passage that holds its first term: as a whole if it does, or else that term."""
    row = catalogue.execute("SELECT reference, text FROM passages WHERE id = ? AND path = ?", (passage, path))
    for reference, text in row:
        plain, wanted = text.translate(_PLAIN), terms(query)
        for phrase in " ".join(wanted), wanted[0]:
            words = (word.translate(_PLAIN) for word in re.findall(r"[^\W_]+", spaced(phrase)))
            pattern = rf"(?:(?<![^\W_{_UNSPACED}])|(?!\b)(?=[^\0-\u0dff]))" + r"[\W_]*".join(map(re.escape, words))
            if hit := re.search(pattern, plain):
                start, end = hit.span()
                before = ("…" if start > _BEFORE else "") + text[max(start - _BEFORE, 0) : start]
                return SearchHit(Reference(reference), before, text[start:end], text[end : end + _AFTER])
        return SearchHit(Reference(reference), "", "", text[:_AFTER])
    return None
