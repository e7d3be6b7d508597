"""Compares the value that a field stores with what its appearance draws. A format may change all but its meaning."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from inspector.text.scripts import RIGHT_TO_LEFT

_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)")
_SHOWN_NUMBER = re.compile(r"[.,]?\d(?:[\d.,'’\s]*\d)?")
_NEGATIVE = re.compile(r"^\D*[-−–]|\d\s*-$")
_DECIMALS = re.compile(r"^\D*[\d,]+[.,]\d\d?\D*$")
_DIGITS = re.compile(r"\d+")
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)(?:\d{4,6}\S*)?|.*\d[-./: ]+\w+[-./:, ]+\d.*|\w+ \d+,? \d+|\d+:\d\d.*")
_CENTURY, _HALF_DAY, _MONTHS = 100, 12, 12
# Three or more of these in a row stand in for characters that a reader is not meant to see.
_MASK = re.compile(r"[*•●█■#Xx]{3}|(?i:redacted|withheld)")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _readings(shown: str) -> Iterator[tuple[Decimal, int]]:
    """The values that a formatted number may have, each with its decimal places. Either mark may be the decimal one."""
    for mark in ".,":
        whole, _, fraction = shown.partition(mark)
        groups = re.split(r"\D+", whole)
        if (fraction.isdecimal() or not fraction) and (len(groups) == 1 or len(groups[-1]) == 3):
            yield Decimal(f"0{''.join(groups)}.{fraction}"), len(fraction)


def _same_number(stored: str, drawn: str) -> bool:
    """A number may be grouped, rounded, given a unit or shown as a percentage. Red or brackets may replace its sign."""
    value = Decimal(stored.replace(",", "."))
    if _NEGATIVE.search(drawn) and value > 0:
        return False
    values = [abs(value), abs(value) * 100] if "%" in drawn else [abs(value)]
    readings = (reading for shown in _SHOWN_NUMBER.findall(drawn) for reading in _readings(shown))
    return any(abs(shown - one) * 10**places <= Decimal("0.5") for shown, places in readings for one in values)


def _date_parts(text: str) -> Counter[int]:
    compact = _DATE.fullmatch(text)
    parts = compact.groups() if compact and compact[1] else _DIGITS.findall(text)
    return Counter(int(part[-2:]) % _CENTURY for part in parts if int(part[-2:]))


def _same_date(stored: str, drawn: str) -> bool:
    """A date may be reordered, lose its century or its time, and have its month spelled out."""
    kept, shown = _date_parts(stored), _date_parts(drawn)
    spelled = any(map(str.isalpha, stored))
    added = [part for part in (shown - kept).elements() if part + _HALF_DAY not in kept]
    return bool(shown) and (not added or (spelled and len(added) == 1 and added[0] <= _MONTHS))


def same_meaning(stored: str, drawn: str) -> bool:
    stored, drawn = " ".join(stored.split()), " ".join(drawn.split())
    kept, shown = _letters(stored), _letters(drawn)
    if "".join(stored.split()) == "".join(drawn.split()):
        return True
    if _NUMBER.fullmatch(stored) and _same_number(stored, drawn):
        return True
    if _DATE.fullmatch(stored) and _same_date(stored, drawn):
        return True
    if _NUMBER.fullmatch(stored) and (not stored.isdecimal() or _DECIMALS.search(drawn)):
        return False  # The same digits with the decimal mark elsewhere are another number.
    if RIGHT_TO_LEFT.search(stored):
        return sorted(kept) == sorted(shown)
    # A mask adds punctuation, as in a telephone number, and a format may add a unit or a prefix.
    return kept == shown or (_DIGITS.findall(kept) == _DIGITS.findall(shown) != [] and kept in shown)


def is_masked(stored: str, drawn: str) -> bool:
    """Whether the appearance puts stars, crosses or a label in place of the value."""
    return bool(_MASK.search(drawn)) and not _MASK.search(stored)
