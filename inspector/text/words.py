"""Letters and words, in scripts with and without spaces."""

from __future__ import annotations

import functools
import re
import unicodedata

from inspector.model.lazy_patterns import lazy_pattern
from inspector.text.raised import LOWERED_FIGURES, RAISED_FIGURES
from inspector.text.scripts import FIRST_WIDE, RIGHT_TO_LEFT, UNSPACED, UNSPACED_LETTERS, UNSPACED_RANGES, WIDE

# To a regular expression, raised and lowered figures are word characters but no digits.
LETTER = re.compile(rf"[^\W\d_{RAISED_FIGURES}{LOWERED_FIGURES}]")
WORD = lazy_pattern(rf"[{UNSPACED_RANGES}]{{1,2}}|{LETTER.pattern}{{2,}}")
# Accents, vowel signs and invisible joiners, which Python does not count as parts of a word.
WORD_MARKS = "\xad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200b-\u200d\u2060"
_FIRST_UNSPACED = "\u0e00"


@functools.lru_cache(maxsize=512)  # Several steps of layout count the words of the same lines.
def word_count(text: str) -> int:
    """Words of two letters or more. In Chinese two characters count as a word."""
    return len(WORD.findall(text))


def unspaced(before: str, after: str) -> bool:
    """Whether two stretches of text meet in a script that has no spaces."""
    return before[-1:] >= _FIRST_UNSPACED and bool(UNSPACED.match(before[-1]) and UNSPACED.match(after))


def is_right_to_left(text: str) -> bool:
    """Whether most of its letters are written from right to left."""
    right_to_left = 0 if text.isascii() else len(RIGHT_TO_LEFT.findall(text))
    return right_to_left > 0 and 2 * right_to_left > len(LETTER.findall(text))


def text_width(text: str) -> int:
    """In Latin characters: a Chinese, Japanese or Korean one takes the room of two."""
    return len(text) if text.isascii() or max(text) < FIRST_WIDE else len(text) + len(WIDE.findall(text))


def prose_word_count(text: str) -> int:
    """Words of letters alone. Names from code, such as `MD013` and `toc-start`, do not count."""
    return len(re.findall(rf"[{UNSPACED_LETTERS}]{{2}}|(?<![^\s(\"'])[^\W\d_{UNSPACED_LETTERS}]+(?![\w=/-])", text))


def letters_and_digits(text: str) -> str:
    """The text without case, accents, punctuation and spaces, for comparing two spellings."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
