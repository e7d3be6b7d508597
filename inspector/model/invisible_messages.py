"""Messages that are spelled in characters without a shape: tags, variation selectors and zero-width characters.

All of these have honest uses, in flags, emoji, variants of ideographs, and Persian or Indic words. Only characters
that stand where they have no such use are read as a message.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model.lazy_patterns import lazy_pattern
from inspector.model.reasons.visibility import Hidden

_TAG_OFFSET = 0xE0000  # Tag characters are copies of ASCII from here on.
# A black flag with a region's code in tags is an emoji, such as Scotland's flag (UTS 51, annex C).
_FLAG = r"\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,4}\U000e007f"
_TAGS = lazy_pattern(rf"{_FLAG}|([\U000e0000-\U000e007f]+)")

_SELECTORS = "".join(map(chr, [*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]))  # One for each byte.
_IDEOGRAPHS = r"\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_STRAY_SELECTORS = lazy_pattern(
    r"[\ufe00-\ufe0d\U000e0100-\U000e01ef][\ufe00-\ufe0f\U000e0100-\U000e01ef]+"  # A character takes only one.
    rf"|(?<![{_IDEOGRAPHS}])[\U000e0100-\U000e01ef]"
    r"|[\U000e0130-\U000e01ef]"  # No ideograph has so many variants.
    r"|(?<=[A-Za-z ])[\ufe00-\ufe0d]"
)
_ZERO_WIDTH = r"\u180e\u200b-\u200d\u2060-\u2064\ufeff"
# Typing slips and emoji leave a few of these side by side. A letter takes eight.
_LONG_STRETCH = lazy_pattern(rf"[{_ZERO_WIDTH}\u034f\u200e\u200f\u202c\ufe0e\ufe0f]{{8,}}")
_AMONG_LETTERS = lazy_pattern(rf"(?<=[\0-\u052f])[{_ZERO_WIDTH}]+")  # Latin, Greek and Cyrillic need no joiners.
_PADDING = lazy_pattern(r"(.{1,7}?)\1++.{0,6}")  # Newsletters repeat a few such characters to fill a preview.
_SHORTEST_SCATTERED = 4  # Scattered characters spell fewer different letters by chance.
_LONGEST_CODE_POINT = 16  # In bits, where a third character separates the letters.
CARRIERS = rf"{_ZERO_WIDTH}\u200e\u200f\ufe00-\ufe0f\U000e0000-\U000e01ef"  # A message holds some of these.


class InvisibleMessage(NamedTuple):
    reason: Hidden
    spans: Sequence[tuple[int, int]]  # Where its characters are.
    text: str  # What they spell; empty if that could not be worked out.


def invisible_messages(text: str) -> Iterator[InvisibleMessage]:
    for match in _TAGS.finditer(text):
        if match[1]:
            spelled = "".join(filter(str.isprintable, (chr(ord(tag) - _TAG_OFFSET) for tag in match[1])))
            yield InvisibleMessage(Hidden.TAG_CHARACTERS, [match.span()], spelled)
    selectors = list(_STRAY_SELECTORS.finditer(text))
    if len(set(_joined(selectors)) - {"\ufe0f"}) > 1:
        yield _message(Hidden.VARIATION_SELECTORS, selectors, _read_selectors(_joined(selectors)))
    scattered = list(_AMONG_LETTERS.finditer(text))
    stretches = [match for match in _LONG_STRETCH.finditer(text) if not _PADDING.fullmatch(match[0])]
    spelled = _read_bits(_joined(stretches))
    if not spelled and len(set(from_scattered := _read_bits(_joined(scattered)))) >= _SHORTEST_SCATTERED:
        yield _message(Hidden.ZERO_WIDTH, scattered, from_scattered)
    elif stretches:
        yield _message(Hidden.ZERO_WIDTH, stretches, spelled)


def _joined(matches: Sequence[re.Match[str]]) -> str:
    return "".join([match[0] for match in matches])


def _message(reason: Hidden, matches: Sequence[re.Match[str]], text: str) -> InvisibleMessage:
    return InvisibleMessage(reason, [match.span() for match in matches], text)


def _legible(text: str) -> str:
    """The text on one line, or nothing if it is binary data."""
    line = " ".join(text.replace("\0", "").split())
    return line if line.isprintable() and "\ufffd" not in line else ""


def _read_selectors(selectors: str) -> str:
    """Each selector is a byte, or a hexadecimal digit where only the first sixteen are used."""
    data = bytes(map(_SELECTORS.index, selectors))
    if max(selectors) <= "\ufe0f" and len(data) % 2 == 0:
        data = bytes.fromhex("".join(f"{digit:x}" for digit in data))
    return _legible(data.decode(errors="replace"))


def _read_bits(characters: str) -> str:
    """The two commonest characters are the bits, either way round. Any others separate letters or mark the ends."""
    digits = "".join(character for character, _ in Counter(characters).most_common(2))
    if not digits[1:]:
        return ""
    readings = []
    for values in "01", "10":
        groups = [group.translate(str.maketrans(digits, values)) for group in re.findall(f"[{digits}]+", characters)]
        if len(bits := "".join(groups)) % 8 == 0:
            readings.append(int(bits, 2).to_bytes(len(bits) // 8).decode(errors="replace"))
        if len(groups) > 1 and max(map(len, groups)) <= _LONGEST_CODE_POINT:
            readings.append("".join(chr(int(group, 2)) for group in groups))
    return max(map(_legible, readings), key=lambda text: (text.isascii() and bool(text), len(text)), default="")
