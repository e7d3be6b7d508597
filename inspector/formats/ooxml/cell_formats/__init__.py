"""Excel's number formats, which turn a stored value into what a cell displays (ECMA-376 part 1, 18.8.31)."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from inspector.formats.ooxml.cell_formats.dates import DateWriter
from inspector.formats.ooxml.cell_formats.numbers import general, number_writer
from inspector.formats.ooxml.cell_formats.syntax import Condition, FormatSection, TokenKind, parse_sections

# Excel words some of these by the reader's regional settings. They are given as in the United States.
_ACCOUNTING = '_({0}* #,##0{1}_);_({0}* \\(#,##0{1}\\);_({0}* "-"_);_(@_)'
BUILT_IN_CODES = {
    **dict(enumerate(("General", "0", "0.00", "#,##0", "#,##0.00", "$#,##0;($#,##0)", "$#,##0;[Red]($#,##0)"))),
    **dict(enumerate(("$#,##0.00;($#,##0.00)", "$#,##0.00;[Red]($#,##0.00)", "0%", "0.00%", "0.00E+00"), 7)),
    **dict(enumerate(("# ?/?", "# ??/??", "m/d/yyyy", "d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM"), 12)),
    **dict(enumerate(("h:mm:ss AM/PM", "h:mm", "h:mm:ss", "m/d/yyyy h:mm"), 19)),
    **dict(enumerate(("#,##0;(#,##0)", "#,##0;[Red](#,##0)", "#,##0.00;(#,##0.00)", "#,##0.00;[Red](#,##0.00)"), 37)),
    **dict(enumerate((_ACCOUNTING.format(sign, cents) for cents in ("", ".00") for sign in ("", "$")), 41)),
    **dict(enumerate(("mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"), 45)),
    # These are dates and times in East Asian and Thai editions, each of which words them differently.
    **dict.fromkeys((*range(27, 37), *range(50, 59), *range(71, 75), 81), "yyyy/m/d"),
    31: 'yyyy"年"m"月"d"日"',
    32: "h:mm",
    33: "h:mm:ss",
    75: "h:mm",
    76: "h:mm:ss",
    59: "0",
    60: "0.00",
    61: "#,##0",
    62: "#,##0.00",
    67: "0%",
    68: "0.00%",
}
_NEGATIVE, _NOT_NEGATIVE, _POSITIVE = Condition("<", 0), Condition(">=", 0), Condition(">", 0)
# What the sections for numbers apply to if they do not say, by how many there are.
_USUAL_CONDITIONS = {1: (None,), 2: (_NOT_NEGATIVE, None), 3: (_POSITIVE, _NEGATIVE, None)}
_NUMBER_SECTIONS = 3  # A fourth is for text.


class DisplayedValue(NamedTuple):
    text: str  # Empty if the format shows nothing of the value.
    colour: int | None = None  # As an index into the workbook's palette.
    has_value: bool = True  # False if the text is the format's own wording only.


class _NumberCase(NamedTuple):
    condition: Condition | None
    write: Callable[[float], str]
    colour: int | None
    has_value: bool
    signed: bool  # False for a section that is for negative numbers only, as it brings its own sign.


class CellFormat:
    def __init__(self, code: str, date1904: bool) -> None:
        sections = parse_sections(code or "General")
        for_text = len(sections) > _NUMBER_SECTIONS or sections[-1].has(TokenKind.TEXT)
        self._for_text = sections[: _NUMBER_SECTIONS + 1][-1] if for_text else None
        numeric = sections[: min(len(sections) - for_text, _NUMBER_SECTIONS)] or parse_sections("General")
        self._cases: list[_NumberCase] = []
        for at, (section, usual) in enumerate(zip(numeric, _USUAL_CONDITIONS[len(numeric)], strict=True)):
            condition = section.condition or usual
            follows_positives = at == 1 and not condition and self._cases[0].condition in (_NOT_NEGATIVE, _POSITIVE)
            unsigned = follows_positives or bool(at and condition and condition.only_negative)
            unsigned |= bool(section.condition and section.condition.only_negative)
            has_value = any(token.kind not in (TokenKind.LITERAL, TokenKind.SIGN) for token in section.tokens)
            self._cases.append(
                _NumberCase(condition, _writer(section, date1904), section.colour, has_value, not unsigned)
            )
        only = self._cases[0]
        is_plain = only.condition is None and only.has_value and only.colour is None
        # A finite number's text, or None if that has a colour or is not the value's. Most formats skip a step here.
        self.plain_number: Callable[[float], str | None] = only.write if is_plain else self._plain_number
        # Whether every text is displayed as it is stored.
        self.keeps_text = self._for_text is None or self.text("text") == DisplayedValue("text")

    def number(self, value: float) -> DisplayedValue:
        """The value must be finite."""
        for case in self._cases:
            if case.condition is None or case.condition.holds(value):
                return DisplayedValue(case.write(value if case.signed else abs(value)), case.colour, case.has_value)
        return DisplayedValue(general(value))

    def _plain_number(self, value: float) -> str | None:
        shown = self.number(value)
        return shown.text if shown.has_value and shown.colour is None else None

    def text(self, value: str) -> DisplayedValue:
        if (section := self._for_text) is None:
            return DisplayedValue(value)
        values = (TokenKind.TEXT, TokenKind.GENERAL)
        shown = "".join([value if token.kind in values else token.text for token in section.tokens])
        return DisplayedValue(shown.strip(), section.colour, any(map(section.has, values)))


def _writer(section: FormatSection, date1904: bool) -> Callable[[float], str]:
    if section.has(TokenKind.DATE) or section.has(TokenKind.ELAPSED):
        return lru_cache(maxsize=4096)(DateWriter(section, date1904).write)
    return number_writer(section)


@lru_cache(maxsize=1024)
def cell_format(code: str, date1904: bool = False) -> CellFormat:
    """The format of this code. `date1904` tells whether the workbook counts days from 1904 and not from 1900."""
    return CellFormat(code, date1904)
