"""Dates, times and durations by a format's section. A cell stores them as a number of days."""

from __future__ import annotations

import math
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from inspector.formats.ooxml.cell_formats.numbers import general
from inspector.formats.ooxml.cell_formats.syntax import FormatSection, FormatToken, TokenKind

_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = 86_400
_START_1900, _START_1904 = date(1899, 12, 30), date(1904, 1, 1)
_FALSE_LEAP_DAY = 60  # Excel counts a 29 February 1900, so the days before it are one off.
_LAST_DAY = 2_957_003  # In the year 9999, from either start.
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_BUDDHIST_YEARS = 543
_SHORT_NAME, _FULL_NAME = 3, 4  # How many letters in a code ask for each.


class _Era(NamedTuple):
    start: date
    initial: str
    name: str


_JAPANESE_ERAS = (
    _Era(date(2019, 5, 1), "R", "令和"),
    _Era(date(1989, 1, 8), "H", "平成"),
    _Era(date(1926, 12, 25), "S", "昭和"),
    _Era(date(1912, 7, 30), "T", "大正"),
    _Era(date(1868, 1, 1), "M", "明治"),
)


class _Moment(NamedTuple):
    day: date
    seconds: int  # Since the start of the calendar.
    decimals: str  # Of the second.

    @property
    def hour(self) -> int:
        return self.seconds % _DAY // _SECONDS["h"]

    @property
    def era(self) -> _Era:
        return next((era for era in _JAPANESE_ERAS if era.start <= self.day), _JAPANESE_ERAS[-1])


_Field = Callable[[_Moment], str]


def _letter(token: FormatToken) -> str:
    return token.text[0].lower() if token.kind in (TokenKind.DATE, TokenKind.ELAPSED) and "/" not in token.text else ""


class DateWriter:
    def __init__(self, section: FormatSection, date1904: bool) -> None:
        self._section, self._date1904 = section, date1904
        tokens = section.tokens
        self._letters = [_letter(token) for token in tokens]
        self._twelve_hours = any(token.kind is TokenKind.DATE and "/" in token.text for token in tokens)
        self._decimals = sum(token.kind is TokenKind.DIGIT for token in tokens) if "s" in self._letters else 0
        self._is_duration = section.has(TokenKind.ELAPSED)
        self._fields = [self._field(at, token) for at, token in enumerate(tokens)]

    def _means_minutes(self, at: int) -> bool:
        """`m` is the month, unless it follows hours or comes before seconds."""
        before = next(filter(None, reversed(self._letters[:at])), "")
        return before == "h" or next(filter(None, self._letters[at + 1 :]), "") == "s"

    def _names(self, months: bool, length: int) -> list[str]:
        if not (locale := self._section.locale):
            names = (_MONTHS if months else _WEEKDAYS).split()
            return [name[:_SHORT_NAME] for name in names] if length == _SHORT_NAME else names
        # Slavic languages, for one, inflect a month's name beside a day.
        context = "format" if "d" in self._letters else "stand-alone"
        named = (locale.months if months else locale.days)[context]["abbreviated" if length == _SHORT_NAME else "wide"]
        return [named[key] for key in sorted(named)]

    def _half_of_day(self, code: str) -> _Field:
        morning, _, afternoon = (code.upper() if code.lower() == "am/pm" else code).partition("/")
        return lambda moment: morning if moment.hour < 12 else afternoon

    def _field(self, at: int, token: FormatToken) -> _Field:
        letter, length = self._letters[at], len(token.text)

        def padded(number: Callable[[_Moment], int]) -> _Field:
            return lambda moment: str(number(moment)).zfill(min(length, 2))

        if token.kind is TokenKind.DIGIT and self._decimals:
            place = sum(earlier.kind is TokenKind.DIGIT for earlier in self._section.tokens[:at])
            return lambda moment: moment.decimals[place]
        if token.kind is TokenKind.ELAPSED:
            return padded(lambda moment: moment.seconds // _SECONDS[letter])
        if token.is_sign("/") and (locale := self._section.locale):
            # A bare slash stands for the locale's date separator: German Excel stores `d. mmmm` as `d/ mmmm`.
            separator = next((sign for sign in locale.date_formats["short"].pattern if sign in "./-"), "/")
            return lambda _: separator
        match letter:
            case "":
                return self._half_of_day(token.text) if token.kind is TokenKind.DATE else lambda _: token.text
            case "h":
                return padded(lambda moment: (moment.hour % 12 or 12) if self._twelve_hours else moment.hour)
            case "m" | "s" if letter == "s" or (length < _SHORT_NAME and self._means_minutes(at)):
                return padded(lambda moment: moment.seconds // _SECONDS[letter] % 60)
            case "m" | "d" if length < _SHORT_NAME:
                return padded(lambda moment: moment.day.month if letter == "m" else moment.day.day)
            case "m":
                months = [name[0] if length == _FULL_NAME + 1 else name for name in self._names(True, length)]
                return lambda moment: months[moment.day.month - 1]
            case "d" | "a":
                weekdays = self._names(False, length)
                return lambda moment: weekdays[moment.day.weekday()]
            case "g":
                return lambda moment: moment.era.initial if length == 1 else moment.era.name[: length - 1]
            case "e" if "g" in self._letters:
                return padded(lambda moment: moment.day.year - moment.era.start.year + 1)
        offset, digits = _BUDDHIST_YEARS if letter == "b" else 0, 2 if length <= 2 and letter != "e" else 4
        return lambda moment: str(moment.day.year + offset)[-digits:]

    def write(self, value: float) -> str:
        """A value that is no date, for which Excel fills the cell with `#`, is given as a number."""
        if abs(value) > _LAST_DAY or value < -_START_1900.toordinal() + 2:
            return general(value)
        signed = value < 0 and (self._is_duration or not {"y", "d"} & set(self._letters))
        ticks = 10 ** min(self._decimals, 6)
        seconds, rest = divmod(math.floor((abs(value) if signed else value) * _DAY * ticks + 0.5), ticks)
        days = seconds // _DAY
        day = (
            _START_1904 + timedelta(days)
            if self._date1904
            else _START_1900 + timedelta(days + (0 < days < _FALSE_LEAP_DAY))
        )
        moment = _Moment(day, seconds, str(ticks + rest)[1:].ljust(self._decimals, "0"))
        return "-" * signed + "".join([field(moment) for field in self._fields]).strip()
