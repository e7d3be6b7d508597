"""Searches what an independent reader found in a copy for the words that should be gone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from inspector.checks.secrets import Secrets
from inspector.model.blocks import REDACTION_MARK
from inspector.repairs.protocols import ContentKind, StoredContent
from inspector.text.words import letters_and_digits

# Letters and digits. A shorter passage turns up by chance in a font, in markup or across neighbouring words.
_TELLING_LENGTH = 10
_ENCODINGS = "utf-8", "utf-16-be", "utf-16-le", "cp1252"


@dataclass(frozen=True, slots=True)
class LeftoverSearch:
    secrets: frozenset[str] = field(repr=False)
    removed: frozenset[str] = field(repr=False)  # Hidden or deleted passages. Only the body is searched for them.
    allowed_text: str = field(repr=False)  # What the document shows, and what the user chose to leave in it.

    def _telling(self, passages: Iterable[str]) -> dict[str, str]:
        """The letters of each passage that is long enough to be looked for as a whole."""
        allowed = letters_and_digits(self.allowed_text)
        letters = {passage: letters_and_digits(passage) for passage in passages}
        return {passage: own for passage, own in letters.items() if len(own) >= _TELLING_LENGTH and own not in allowed}

    def places(self, stored: Iterable[StoredContent]) -> Iterator[str]:
        """The places that still hold some of those words."""
        finder = Secrets(self.secrets, lambda: self.allowed_text)
        shown = set(map(letters_and_digits, self.allowed_text.split()))
        # A hidden copy of visible words may have them in another order than the text does.
        removed = (
            passage for passage in self.removed if not shown.issuperset(map(letters_and_digits, passage.split()))
        )
        passages = self._telling([*self.secrets, *removed])
        spellings = {
            encoded
            for passage in self.secrets & passages.keys()
            for encoding in _ENCODINGS
            if (encoded := passage.encode(encoding, "ignore")).decode(encoding) == passage
        }
        for kind, place, content in stored:
            if isinstance(content, bytes):
                found = any(spelling in content for spelling in spellings)
            elif kind is ContentKind.BODY:
                # Readers cut and order a page's words in their own ways, so a part of a secret may arise by chance.
                letters = letters_and_digits(content)
                found = any(passage in letters for passage in passages.values()) or _has_word(content, finder)
            else:
                found = bool(finder.find(content.replace(REDACTION_MARK, " ")))
            if found:
                yield place


def _has_word(text: str, finder: Secrets) -> bool:
    return any(len(word) >= _TELLING_LENGTH and finder.find(word) for word in set(text.split()))
