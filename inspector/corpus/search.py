"""Searching the text of all files with FTS5."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import storable
from inspector.model import ExtractedDocument, Reference
from inspector.text.scripts import HANGUL_SYLLABLES, UNSPACED_LETTERS
from inspector.text.sentences import BREAKS

# Short enough that locating a match in a passage is instant, and long enough that few phrases are cut in two.
_PASSAGE_LENGTH = 8000
# Characters of context before and after a match: as many as a cell of the window's table can show.
_BEFORE, _AFTER = 30, 160
# Scripts that are written without spaces, and Korean, which joins its endings to the word.
_UNSPACED = UNSPACED_LETTERS + HANGUL_SYLLABLES
# Schema version 1 did not index these rarer letters one by one. Searching and deleting must tokenise exactly as
# indexing did, so they stay out until a migration rebuilds the index.
_NOT_SPLIT = "\u2e80-\u2fdf\u3005-\u3007\u3100-\u33ff\uf900-\ufaff\uff66-\uff9f"
_UNSPACED_RUN = re.compile(f"(?:[{_UNSPACED}](?<![{_NOT_SPLIT}]))+")
# A match starts a word. Within a word it may start only in the scripts from Thai on, which include all unspaced ones.
_MATCH_START = rf"(?:(?<![^\W_{_UNSPACED}])|(?!\b)(?=[^\0-\u0dff]))"
_TERM = re.compile(r'["“”]([^"“”]+)["“”]?|([^\s"“”]+)')


class StoredPassage(NamedTuple):
    reference: Reference
    text: str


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


def passages(document: ExtractedDocument) -> Iterator[StoredPassage]:
    """The text of each part. A long one is cut between paragraphs, or else between lines, sentences or words."""
    for part in document.parts:
        text, start = part.text, 0
        while start < len(text):
            end = start + _PASSAGE_LENGTH
            if end < len(text):
                cuts = (at + len(gap.rstrip()) for gap in BREAKS if (at := text.rfind(gap, start + 1, end)) > 0)
                end = next(cuts, end)
            yield StoredPassage(part.reference, storable(text[start:end]))
            start = end


def index(catalogue: Catalogue, path: str, texts: list[StoredPassage]) -> None:
    for passage in texts:
        values = path, passage.reference, passage.text
        number = catalogue.execute("INSERT INTO passages (path, reference, text) VALUES (?, ?, ?)", values).lastrowid
        catalogue.execute("INSERT INTO search (rowid, text) VALUES (?, ?)", (number, spaced(passage.text)))


def unindex(catalogue: Catalogue, path: str) -> None:
    for number, text in catalogue.execute("SELECT id, text FROM passages WHERE path = ?", (path,)):
        catalogue.execute("INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", (number, spaced(text)))
    catalogue.execute("DELETE FROM passages WHERE path = ?", (path,))


def terms(query: str) -> list[str]:
    """The words and quoted phrases of a query. Nothing else in it is an operator."""
    found = (phrase or word for phrase, word in _TERM.findall(storable(query).replace("\0", " ")))
    return [term for term in found if any(character.isalnum() for character in term)]


def expression(term: str) -> str:
    """A term as an FTS5 query. Its last word is a prefix, so that results come while the user types."""
    return '"' + spaced(term).replace('"', " ") + '" *'


class _FoldingTable(dict[int, str]):
    """Maps each character to exactly one without case or accent, so that offsets do not change."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, unicodedata.normalize("NFKD", chr(code)).lower()[0])


_FOLDING = _FoldingTable()


def first_match(catalogue: Catalogue, path: str, passage: int, query: str) -> SearchHit | None:
    """Locate the whole query in a passage, or else its first term, which the passage is known to hold."""
    row = catalogue.execute("SELECT reference, text FROM passages WHERE id = ? AND path = ?", (passage, path))
    for reference, text in row:
        plain, wanted = text.translate(_FOLDING), terms(query)
        for phrase in " ".join(wanted), wanted[0]:
            words = (word.translate(_FOLDING) for word in re.findall(r"[^\W_]+", spaced(phrase)))
            pattern = _MATCH_START + r"[\W_]*".join(map(re.escape, words))
            if hit := re.search(pattern, plain):
                start, end = hit.span()
                before = ("…" if start > _BEFORE else "") + text[max(start - _BEFORE, 0) : start]
                return SearchHit(Reference(reference), before, text[start:end], text[end : end + _AFTER])
        return SearchHit(Reference(reference), "", "", text[:_AFTER])
    return None
