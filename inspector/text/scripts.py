"""Writing systems. Standard library only."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections import Counter

from inspector.model.lazy_patterns import lazy_pattern

# A script is named as in Unicode's character names: "Latin", "Cyrillic", "Arabic". Kana count as Han.
LATIN, GREEK, CYRILLIC, HAN = "Latin", "Greek", "Cyrillic", "Han"

# For character classes. Scripts that put no space between words: Thai, Lao, Burmese, Khmer, Chinese and Japanese.
UNSPACED_LETTERS = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u2fdf\u3005-\u3007\u3040-\u312f\u3190-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003134f"
)
# The same with their punctuation and full-width forms.
UNSPACED_RANGES = UNSPACED_LETTERS + "\u2ff0-\u303f\ufe30-\ufe4f\uff00-\uff65"
HANGUL_SYLLABLES = "\uac00-\ud7af"
PRIVATE_USE_RANGES = "\ue000-\uf8ff\U000f0000-\U0010ffff"

UNSPACED = lazy_pattern(f"[{UNSPACED_RANGES}]")
# Chinese, Japanese and Korean characters, which are as wide as they are high. A pattern for them takes milliseconds to
# compile, so text is first compared with `FIRST_WIDE`.
FIRST_WIDE = "\u2e80"
WIDE = lazy_pattern(f"[{FIRST_WIDE}-\ud7ff]")
# Letters of Hebrew, Arabic and their neighbours. Arabic digits are left out, as they run from left to right.
RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# These and the scripts of South and South-East Asia, which draw several characters as one cluster.
SHAPED = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")

_ALIASES = {
    **dict.fromkeys(["Cjk", "Hiragana", "Katakana", "Katakana-Hiragana", "Ideographic"], HAN),
    **dict.fromkeys(["Feminine", "Masculine", "Modifier"], LATIN),
}


@functools.cache
def script_of_letter(letter: str) -> str:
    first = unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "Unknown").split()[0].title()
    return _ALIASES.get(first, first)


def script_of(text: str) -> str | None:
    """The script of most of the text's letters, or None if it has no letters."""
    counts = Counter(map(script_of_letter, filter(str.isalpha, text)))
    return max(counts, key=counts.__getitem__, default=None)
