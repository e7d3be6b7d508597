"""Searching the text of all files with FTS5."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.indexed_text import FOLDING, UNSPACED, indexed, spaced
from inspector.corpus.paths import storable
from inspector.model import ExtractedDocument, Reference
from inspector.model.phrases import cut_after, cut_before
from inspector.text.sentences import BREAKS

# Short enough that locating a match in a passage is instant, and long enough that few phrases are cut in two.
_PASSAGE_LENGTH = 8000
# Characters of context before and after a match: as many as a cell of the window's table can show.
_BEFORE, _AFTER = 30, 160
# A match starts a word. Within a word it may start only in the scripts from Thai on, which include all unspaced ones.
_MATCH_START = rf"(?:(?<![^\W_{UNSPACED}])|(?!\b)(?=[^\0-\u0dff]))"
_TERM = re.compile(r'["“”]([^"“”]+)["“”]?|([^\s"“”]+)')


class StoredPassage(NamedTuple):
    reference: Reference
    text: str


class SearchHit(NamedTuple):
    reference: Reference
    before: str
    found: str  # As the file spells it.
    after: str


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
        catalogue.execute("INSERT INTO search (rowid, text) VALUES (?, ?)", (number, indexed(passage.text)))


def unindex(catalogue: Catalogue, path: str) -> None:
    for number, text in catalogue.execute("SELECT id, text FROM passages WHERE path = ?", (path,)):
        catalogue.execute("INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", (number, indexed(text)))
    catalogue.execute("DELETE FROM passages WHERE path = ?", (path,))


def terms(query: str) -> list[str]:
    """The words and quoted phrases of a query. Nothing else in it is an operator."""
    found = (phrase or word for phrase, word in _TERM.findall(storable(query).replace("\0", " ")))
    return [term for term in found if any(character.isalnum() for character in term)]


def expression(catalogue: Catalogue, term: str) -> str:
    """A term as an FTS5 query. Its last word is a prefix, so that results come while the user types."""
    words = spaced(term) if catalogue.value("PRAGMA user_version") == 1 else indexed(term)
    return '"' + words.replace('"', " ") + '" *'


def _original_span(text: str, hit: re.Match[str]) -> tuple[int, int]:
    """Where a match in the folded text is in the text itself, with the accents of its last letter."""
    if text.isascii():
        return hit.span()
    starts = list(itertools.accumulate((len(FOLDING[ord(character)]) for character in text), initial=0))
    start = bisect.bisect_right(starts, hit.start()) - 1
    return start, max(bisect.bisect_right(starts, hit.end()) - 1, bisect.bisect_left(starts, hit.end()))


def first_match(catalogue: Catalogue, path: str, passage: int, query: str) -> SearchHit | None:
    """Locate the whole query in a passage, or else its first term, which the passage is known to hold."""
    row = catalogue.execute("SELECT reference, text FROM passages WHERE id = ? AND path = ?", (passage, path))
    for reference, text in row:
        plain, wanted = text.translate(FOLDING), terms(query)
        for phrase in " ".join(wanted), wanted[0]:
            words = re.findall(r"[^\W_]+", indexed(phrase).lower())
            pattern = _MATCH_START + r"[\W_]*".join(map(re.escape, words))
            if hit := re.search(pattern, plain):
                start, end = _original_span(text, hit)
                before = cut_before(text[start - _BEFORE : start]) if start > _BEFORE else text[:start]
                after = cut_after(text[end : end + _AFTER]) if len(text) > end + _AFTER else text[end:]
                return SearchHit(Reference(reference), before, text[start:end], after)
        return SearchHit(Reference(reference), "", "", text[:_AFTER])
    return None
