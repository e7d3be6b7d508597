"""From the order in which a line with right-to-left text is shown to the order in which it is read.

This undoes the Unicode bidirectional algorithm (UAX 9), much simplified. Texts are those of clusters, from the left.
"""

from __future__ import annotations

import functools
import unicodedata
from collections.abc import Iterator, Sequence

from inspector.model.lazy_patterns import lazy_pattern

# L is a left-to-right letter, R a Hebrew and A an Arabic one, and D a digit. T goes with a number, as a currency does.
# C separates the digits of any number; H, a hyphen, does so only outside Arabic. N is anything else.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "D", "AN": "D", "ET": "T", "CS": "C", "ES": "H", "WS": " "}
_OPENING, _CLOSING = "([{", ")]}"
_OWN_CLASSES = {**dict.fromkeys(_OPENING, "("), **dict.fromkeys(_CLOSING, ")"), "%": "%", "٪": "%"}

# What keeps its order in a right-to-left phrase: Latin words with all between them, and numbers.
_LATIN = r"L(?:[^RA]*\([^RA()]*[LD][^RA()]*\)(?![^RA]*[LD])|[^RA]*[LD][T%]?)?"
_UNIT_IN_HEBREW = lazy_pattern(rf"{_LATIN}|T?D(?:[CH]?D)*[T%]?L*|.")
_UNIT_IN_ARABIC = lazy_pattern(rf"{_LATIN}|T?D(?:C?D)*[T%]?L*|.")
_EMBEDDED = lazy_pattern(r"[RA](?:[^L]*[RA])?|.")  # A right-to-left phrase in a left-to-right line.

# Most files store the bracket that is meant, and some the one that is shown, which in such text faces the other way.
_FACING_IN = lazy_pattern(r"(?:^| )\([RALD]|[RALD]\)(?:$|[ CN])")
_FACING_OUT = lazy_pattern(r"(?:^| )\)[RALD]|[RALD]\((?:$|[ CN])")
_MIRRORED = str.maketrans(_OPENING + _CLOSING, _CLOSING + _OPENING)


@functools.lru_cache(maxsize=4096)
def _class(text: str) -> str:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("R", "AL"))
    return _OWN_CLASSES.get(text) or _CLASSES.get(next(strong, unicodedata.bidirectional(text[0])), "N")


def runs_leftwards(texts: Sequence[str]) -> bool:
    """Whether a line's main direction is from right to left. Such lines often quote long Latin names."""
    letters = [kind != "L" for kind in map(_class, texts) if kind in "LRA"]
    if not any(letters):
        return False
    share = sum(letters) / len(letters)
    return share >= (1 / 3 if letters[-1] else 1 / 2) or (letters[0] and letters[-1])


def _reversed(texts: Sequence[str], classes: str, start: int, stop: int) -> Iterator[tuple[int, str]]:
    pattern = _UNIT_IN_ARABIC if "A" in classes else _UNIT_IN_HEBREW
    units = [range(*unit.span()) for unit in pattern.finditer(classes, start, stop)][::-1]
    read = "".join([classes[unit.start] if len(unit) == 1 else "L" for unit in units])
    as_shown = len(_FACING_OUT.findall(read)) > len(_FACING_IN.findall(read))
    for unit in units:
        for at in unit:
            yield at, texts[at].translate(_MIRRORED) if as_shown and len(unit) == 1 else texts[at]


def logical_order(texts: Sequence[str], leftwards: bool) -> list[tuple[int, str]]:
    """The index of each text in reading order, and what it reads."""
    classes = "".join(map(_class, texts))
    if "R" not in classes and "A" not in classes:
        return list(enumerate(texts))
    if leftwards:
        return list(_reversed(texts, classes, 0, len(texts)))
    parts = (part.span() for part in _EMBEDDED.finditer(classes))
    return [
        one
        for start, stop in parts
        for one in (_reversed(texts, classes, start, stop) if stop - start > 1 else [(start, texts[start])])
    ]
