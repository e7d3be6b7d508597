"""Text as the search index has it. Deleting must tokenise exactly as indexing did, so a change needs a migration."""

from __future__ import annotations

import contextlib
import re
import unicodedata

from inspector.text.scripts import HANGUL_SYLLABLES, UNSPACED_LETTERS

# Scripts that are written without spaces, and Korean, which joins its endings to the word.
UNSPACED = UNSPACED_LETTERS + HANGUL_SYLLABLES
# Catalogues of version 1 did not split these rarer letters into words, and must still be searchable.
_NOT_SPLIT = "\u2e80-\u2fdf\u3005-\u3007\u3100-\u33ff\uf900-\ufaff\uff66-\uff9f"
_UNSPACED_RUN = re.compile(f"(?:[{UNSPACED}](?<![{_NOT_SPLIT}]))+")
# The combining classes of letters, and of marks that no writer leaves out: the voicing of kana, viramas, and the
# vowels and tones of Telugu, Thai, Lao and Tibetan. All other marks are accents or optional vowels.
_SPELLING_CLASSES = {0, 8, 9, *range(84, 133)}
# Variants of a letter that neither its decomposition nor its name shows, and the stroke that stretches Arabic words.
_PLAIN_FORMS = {"ı": "i", "\N{ARABIC LETTER ALEF WASLA}": "\N{ARABIC LETTER ALEF}", "\N{ARABIC TATWEEL}": ""}


def _base_letter(letter: str) -> str:
    """A stroke or a hook, as in ł, is part of its letter in Unicode. Only the letter's name tells of it."""
    base, has_mark, _ = unicodedata.name(letter, "").partition(" WITH ")
    if has_mark and base.startswith(("LATIN", "CYRILLIC")):
        with contextlib.suppress(KeyError):
            return unicodedata.lookup(base)
    return _PLAIN_FORMS.get(letter, letter)


class _FoldingTable(dict[int, str]):
    """Maps each character to its form without case or accents, which may be empty or several characters long."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code))
        letters = "".join(part for part in parts if unicodedata.combining(part) in _SPELLING_CLASSES).casefold()
        return self.setdefault(code, unicodedata.normalize("NFC", "".join(map(_base_letter, letters))))


FOLDING = _FoldingTable()


def spaced(text: str) -> str:
    """Each character of an unspaced script becomes a word, so any run of them is a phrase."""
    if text.isascii():
        return text
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", unicodedata.normalize("NFKC", text))


def indexed(text: str) -> str:
    """The text as it is indexed. SQLite itself ignores the accents of Latin letters only."""
    return text if text.isascii() else spaced(text.translate(FOLDING))
