"""Numbers by a format's section: fixed, scientific, as a fraction, or in the General format."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from inspector.formats.ooxml.cell_formats.syntax import FormatSection, FormatToken, TokenKind

Tokens = Sequence[FormatToken]

_EXACT_BELOW = 1e15  # Excel keeps 15 significant digits.
# The General format shows ten significant digits. Large amounts keep their cents and long numbers all their digits,
# where Excel would round them to fit a column.
_LARGE_AMOUNT, _SMALLEST_PLAIN = 1e8, 1e-9
# 2.675 is stored as 2.67499…, and is displayed as 2.68. This factor lifts such a number over the half. It is safe for
# up to 13 digits.
_NUDGE, _NUDGED_BELOW = 1 + 2e-15, 1e13
_ROUNDING = Context(prec=2000, rounding=ROUND_HALF_UP)
_PADDING = {"0": "0", "?": " ", "#": ""}
_PLAIN_DIGITS = re.compile(r"#*0(?:\.0+)?")
_MOST_DENOMINATOR_DIGITS = 7


def general(value: float) -> str:
    size = abs(value)
    if 1 <= size < _LARGE_AMOUNT:
        return f"{value:.10g}"
    if size < _EXACT_BELOW and value == (whole := int(value)):
        return str(whole)
    if not _SMALLEST_PLAIN <= size < _EXACT_BELOW:
        return re.sub(r"\.?0+E", "E", f"{value:.5E}")
    if size >= _LARGE_AMOUNT:
        return f"{value:.2f}".rstrip("0").rstrip(".")
    text = f"{value:.9f}".rstrip("0").rstrip(".")
    # A small number would lose most of its digits.
    return text if size >= 1e-4 or float(text) == value else re.sub(r"\.?0+E", "E", f"{value:.5E}")


def _rounded(size: float, decimals: int) -> str:
    if size < _NUDGED_BELOW * 0.1**decimals:
        return f"{size * _NUDGE:.{decimals}f}"
    return f"{_ROUNDING.quantize(Decimal(f'{size:.15g}'), Decimal(1).scaleb(-decimals)):f}"


def _placeholders(tokens: Tokens) -> str:
    return "".join([token.text for token in tokens if token.kind is TokenKind.DIGIT])


def _literal(tokens: Tokens) -> str:
    return "".join([token.text for token in tokens])


def _whole_part(tokens: Tokens, digits: str, separator: str = "") -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    places = _placeholders(tokens)
    digits = digits.lstrip("0")
    shown = [_PADDING[place] for place in places[: max(len(places) - len(digits), 0)]] + list(digits)
    if separator:
        for at in range(len(shown) - 4, -1, -3):
            shown[at] += separator if shown[at].strip() else ""
    if not places:
        return _literal(tokens) + "".join(shown)
    surplus = len(shown) - len(places) + 1
    filling = iter(["".join(shown[:surplus]), *shown[surplus:]])
    return "".join([next(filling) if token.kind is TokenKind.DIGIT else token.text for token in tokens])


def _decimal_part(tokens: Tokens, digits: str) -> str:
    filling = iter(digits.rstrip("0"))
    return "".join([next(filling, _PADDING[one.text]) if one.kind is TokenKind.DIGIT else one.text for one in tokens])


def _finished(text: str, negative: bool) -> str:
    """Spaces that only align a column are dropped."""
    text = " ".join(text.split())
    return f"-{text}" if negative and text else text


class _FixedWriter:
    """Places for digits, with or without a decimal point."""

    def __init__(self, section: FormatSection) -> None:
        self._point, group = ".", ","
        if section.locale:
            symbols = section.locale.number_symbols["latn"]
            self._point, group = symbols["decimal"], symbols["group"]
        self._separator, self.scale = "", 1.0
        tokens: list[FormatToken] = []
        for at, token in enumerate(section.tokens):
            self.scale *= 100 if token.is_sign("%") else 1
            if not (token.is_sign(",") and tokens and (tokens[-1].kind is TokenKind.DIGIT or tokens[-1].is_sign("."))):
                tokens.append(token)
            elif any(one.kind is TokenKind.DIGIT for one in section.tokens[at + 1 : at + 2]):
                self._separator = group
            else:
                self.scale /= 1000
        point = next((at for at, token in enumerate(tokens) if token.is_sign(".")), None)
        self._whole, self._decimals = tokens[:point], None if point is None else tokens[point + 1 :]
        self.whole_places, self.decimal_places = _placeholders(self._whole), len(_placeholders(self._decimals or ()))
        # The usual formats, such as `$#,##0.00`, are ones that Python can write, which is several times quicker.
        digits = [at for at, token in enumerate(tokens) if token.kind is TokenKind.DIGIT] or [0]
        start, stop = digits[0], digits[-1] + 1
        plain = _PLAIN_DIGITS.fullmatch(_literal(tokens[start:stop])) and not section.locale
        plain = plain and (point is None or start < point < stop)
        self._python_format = f"{self._separator}.{self.decimal_places}f" if plain else None
        self._before, self._after = _literal(tokens[:start]).lstrip(), _literal(tokens[stop:]).rstrip()
        self._quick_below = _NUDGED_BELOW * 0.1**self.decimal_places

    def digits(self, number: str) -> str:
        whole, _, decimals = number.partition(".")
        text = _whole_part(self._whole, whole, self._separator)
        return text if self._decimals is None else text + self._point + _decimal_part(self._decimals, decimals)

    def write(self, value: float) -> str:
        size = abs(value) * self.scale
        if self._python_format and size < self._quick_below:
            number = format(size * _NUDGE, self._python_format)
            return f"{'-' if value < 0 and number.strip('0.') else ''}{self._before}{number}{self._after}"
        number = _rounded(min(size, sys.float_info.max), self.decimal_places)
        return _finished(self.digits(number), value < 0 and bool(number.strip("0.")))


class _ScientificWriter:
    def __init__(self, section: FormatSection, at: int) -> None:
        self._mantissa = _FixedWriter(section._replace(tokens=section.tokens[:at]))
        self._mark, self._exponent = section.tokens[at].text, section.tokens[at + 1 :]

    def write(self, value: float) -> str:
        size, decimals = Decimal(f"{abs(value):.15g}"), self._mantissa.decimal_places
        # With several places before the point, the exponent is a multiple of their number, as engineers write it.
        step = len(self._mantissa.whole_places) or 1
        exponent = size.adjusted() // step * step if size else 0
        if float(_rounded(float(size.scaleb(-exponent)), decimals)) >= 10**step:
            exponent += step
        mantissa = self._mantissa.digits(_rounded(float(size.scaleb(-exponent)), decimals))
        sign = "-" if exponent < 0 else "+" if self._mark.endswith("+") else ""
        power = _whole_part(self._exponent, str(abs(exponent)))
        return _finished(f"{mantissa}{self._mark[0]}{sign}{power}", value < 0)


class _FractionWriter:
    def __init__(self, tokens: Tokens, slash: int) -> None:
        start, stop = slash, slash + 1
        while start and tokens[start - 1].kind is TokenKind.DIGIT:
            start -= 1
        while stop < len(tokens) and (tokens[stop].kind is TokenKind.DIGIT or tokens[stop].text.isdecimal()):
            stop += 1
        self._whole = [token for token in tokens[:start] if not token.is_sign(",")]
        self._separator = "," if len(self._whole) < start else ""
        below = _literal(tokens[slash + 1 : stop])[:_MOST_DENOMINATOR_DIGITS]
        self._denominator = int(below) if below.isdecimal() else 0  # Zero leaves the choice open.
        self._largest, self._after = 10 ** max(len(below), 1) - 1, _literal(tokens[stop:])

    def write(self, value: float) -> str:
        size = Fraction(abs(value))
        denominator = self._denominator or size.limit_denominator(self._largest).denominator
        numerator, whole = math.floor(size * denominator + Fraction(1, 2)), 0
        negative, mixed = value < 0 < numerator, bool(_placeholders(self._whole))
        if mixed:
            whole, numerator = divmod(numerator, denominator)
        if mixed and not numerator:
            places = [
                one._replace(text="0") if one.kind is TokenKind.DIGIT and not whole else one for one in self._whole
            ]
            return _finished(_whole_part(places, str(whole), self._separator).rstrip() + self._after, negative)
        before = _whole_part(self._whole, str(whole), self._separator).lstrip()
        return _finished(f"{before}{numerator}/{denominator}{self._after}", negative)


def number_writer(section: FormatSection) -> Callable[[float], str]:
    tokens = section.tokens
    if [token.kind for token in tokens] == [TokenKind.GENERAL]:
        return general
    if section.has(TokenKind.GENERAL) or not section.has(TokenKind.DIGIT):

        def worded(value: float) -> str:
            number = general(abs(value))
            text = "".join([number if token.kind is TokenKind.GENERAL else token.text for token in tokens])
            return _finished(text, value < 0)

        return worded
    for at, token in enumerate(tokens):
        if token.kind is TokenKind.EXPONENT:
            return _ScientificWriter(section, at).write
        if token.is_sign("/") and at and tokens[at - 1].kind is TokenKind.DIGIT:
            return _FractionWriter(tokens, at).write
    return _FixedWriter(section).write
