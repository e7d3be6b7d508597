"""Compares the value that a field stores with what its appearance draws. A format may change all but its meaning."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from inspector.model.lazy_patterns import lazy_pattern
from inspector.text.redaction_labels import BLOCK_CHARACTERS
from inspector.text.scripts import RIGHT_TO_LEFT

_NUMBER = lazy_pattern(r"[-+]?[$€£¥]? ?[.,]?\d[\d.,]*(?: ?[$€£¥])?")
_SHOWN_NUMBER = lazy_pattern(r"[.,]?\d(?:[\d.,'’\s]*\d)?")
_MINUS, _BRACKETED = lazy_pattern(r"^[^\w]*[-−–]|\d\s*-$"), lazy_pattern(r"\(.*\d.*\)|CR$")
_DECIMALS = lazy_pattern(r"\d[.,]\d\d?(?![\d.,])")
_DIGITS = lazy_pattern(r"\d+")
_COMPACT_DATE = lazy_pattern(r"(?:D:)?((?:19|20)\d\d)([01]\d)([0-3]\d)(?:\d{4,6}\S*)?")
_DATE = lazy_pattern(r"\d{1,4}[-./ ]+\w{1,9}[-./, ]+\d{1,4}(?:[ T].{4,14})?|\w{3,9} \d\d?,? \d{4}|\d\d?:\d\d.{0,6}")
_MONTH = lazy_pattern(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_MONTH_NUMBERS = {name: number for number, name in enumerate(_MONTH.pattern.split("|"), 1)}
_HALF_DAY = 12
_LONGEST_FORMATTED = 60  # Characters. A longer value is neither a number nor a date.
# Three or more of these in a row stand in for characters that a reader is not meant to see.
_MASK = lazy_pattern(rf"[{BLOCK_CHARACTERS}*•●#Xx]{{3}}|(?i:redacted|withheld)")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _readings(shown: str) -> Iterator[tuple[Decimal, int]]:
    """The values that a formatted number may have, each with its decimal places. Either mark may be the decimal one."""
    for mark in ".,":
        whole, _, fraction = shown.partition(mark)
        groups = re.split(r"\D+", whole)
        if (fraction.isdecimal() or not fraction) and (len(groups) == 1 or len(groups[-1]) == 3):
            yield Decimal(f"0{''.join(groups)}.{fraction}"), len(fraction)


def _same_number(stored: str, drawn: str, red: bool) -> bool:
    """A number may be grouped, rounded, given a unit or shown as a percentage. Red or brackets may replace its sign."""
    values = [value for number in _SHOWN_NUMBER.findall(stored) for value, _ in _readings(number)]
    negative, minus = stored.startswith("-"), bool(_MINUS.search(drawn))
    if any(values) and negative != minus and not (negative and (red or _BRACKETED.search(drawn))):
        return False
    if "%" in drawn:
        values += [100 * value for value in values]
    readings = (reading for shown in _SHOWN_NUMBER.findall(drawn) for reading in _readings(shown))
    if any(2 * abs(shown - one) * 10**places <= 1 for shown, places in readings for one in values):
        return True
    # A mask only adds punctuation, as in a telephone number.
    return stored == "".join(_DIGITS.findall(drawn)) and not minus and not _DECIMALS.search(drawn)


def _date_parts(text: str) -> Counter[int]:
    """The numbers of a date or a time, without its century and its zeros."""
    compact = _COMPACT_DATE.fullmatch(text)
    numbers = [int(part[-2:]) for part in (compact.groups() if compact else _DIGITS.findall(text))]
    return Counter(filter(None, [*numbers, *(_MONTH_NUMBERS[name.lower()] for name in _MONTH.findall(text))]))


def _same_date(stored: str, drawn: str) -> bool:
    """A date may be reordered, lose its century or its time, and have its month spelled out."""
    kept, shown = _date_parts(stored), _date_parts(drawn)
    return bool(shown) and all(":" in stored and part + _HALF_DAY in kept for part in shown - kept)


def same_meaning(stored: str, drawn: str, red: bool = False) -> bool:
    stored, drawn = " ".join(stored.split()), " ".join(drawn.split())
    if "".join(stored.split()) == "".join(drawn.split()):
        return True
    if max(len(stored), len(drawn)) <= _LONGEST_FORMATTED:
        if (_DATE.fullmatch(stored) or _COMPACT_DATE.fullmatch(stored)) and _same_date(stored, drawn):
            return True
        if _NUMBER.fullmatch(stored):
            return _same_number(stored, drawn, red)
    kept, shown = _letters(stored), _letters(drawn)
    if RIGHT_TO_LEFT.search(stored):
        return sorted(kept) == sorted(shown)
    return kept == shown and _DECIMALS.findall(stored.replace(",", ".")) == _DECIMALS.findall(drawn.replace(",", "."))


def is_masked(stored: str, drawn: str) -> bool:
    """Whether the appearance puts stars, crosses or a label in place of the value."""
    return bool(_MASK.search(drawn)) and not _MASK.search(stored)
