"""Calculates the simple formulas that conditional formats use. Of any other, the result is not known."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from inspector.formats.ooxml.cell_formats.numbers import general
from inspector.formats.ooxml.cell_formats.syntax import COMPARISONS
from inspector.formats.xlsx.ranges import CellRange, column_number
from inspector.formats.xlsx.stored_cells import CellError, CellValue
from inspector.formats.xlsx.strings import plain_text

Operand = float | str | bool | CellError | None

_TOKEN = re.compile(
    r'"(?P<text>(?:[^"]|"")*)"|(?P<function>[A-Z][\w.]*)\(|(?P<number>\d+\.?\d*(?:E[-+]?\d+)?|\.\d+)'
    r"|(?P<cell>(?P<fixed_column>\$?)(?P<column>[A-Z]{1,3})(?P<fixed_row>\$?)(?P<row>\d{1,7}))\b"
    r"|(?P<truth>TRUE|FALSE)\b|<>|[<>]=|\S",
    re.IGNORECASE,
)
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_PRECEDENCE = (tuple(COMPARISONS), ("&",), ("+", "-"), ("*", "/"))
_WRONG_VALUE = CellError("#VALUE!")


class _NotCalculableError(Exception):
    """The formula uses something that is not implemented."""


class FormulaPlace(NamedTuple):
    """The cell that a formula is calculated for. The formula is written for the top left cell of `origin`."""

    row: int
    column: int
    origin: CellRange
    value_at: Callable[[int, int], CellValue]


def _text(value: Operand) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return general(value) if isinstance(value, float) else str(value or "")


def _number(value: Operand) -> float:
    return float(value) if isinstance(value, float | str) else float(bool(value))


def _order(value: Operand, other: Operand) -> tuple[int, float, str]:
    """Numbers come before texts, and those before truth values. An empty cell is 0 or "", as the other side is."""
    if isinstance(value, str) or (value is None and isinstance(other, str)):
        return 1, 0, _text(value).casefold()
    return 2 * isinstance(other if value is None else value, bool), _number(value), ""


_TESTS: dict[str, Callable[[Operand], bool]] = {
    "ISERROR": lambda value: isinstance(value, CellError),
    "ISERR": lambda value: isinstance(value, CellError) and value.text != "#N/A",
    "ISNA": lambda value: value == CellError("#N/A"),
    "ISBLANK": lambda value: value is None,
    "ISNUMBER": lambda value: isinstance(value, float),
    "ISTEXT": lambda value: isinstance(value, str),
}
_FUNCTIONS: dict[str, Callable[..., Operand]] = {
    "TRUE": lambda: True,
    "FALSE": lambda: False,
    "AND": lambda *values: all(map(_number, values)),
    "OR": lambda *values: any(map(_number, values)),
    "NOT": lambda value: not _number(value),
    "IF": lambda test, yes, no=False: yes if _number(test) else no,
    "ABS": lambda value: abs(_number(value)),
    "MOD": lambda value, divisor: _number(value) % _number(divisor),
    "ISEVEN": lambda value: int(_number(value)) % 2 == 0,
    "ISODD": lambda value: int(_number(value)) % 2 == 1,
    "LEN": lambda value: float(len(_text(value))),
    "TRIM": lambda value: " ".join(_text(value).split()),
    "UPPER": lambda value: _text(value).upper(),
    "LOWER": lambda value: _text(value).lower(),
    "LEFT": lambda value, count=1.0: _text(value)[: int(_number(count))],
    "RIGHT": lambda value, count=1.0: _text(value)[max(len(_text(value)) - int(_number(count)), 0) :],
    "FIND": lambda wanted, value: _text(value).index(_text(wanted)) + 1.0,
    "SEARCH": lambda wanted, value: _text(value).casefold().index(_text(wanted).casefold()) + 1.0,
}


def _call(function: Callable[..., Operand], arguments: Sequence[Operand]) -> Operand:
    """An error passes through any function."""
    try:
        return next((one for one in arguments if isinstance(one, CellError)), None) or function(*arguments)
    except (ValueError, ArithmeticError):
        return _WRONG_VALUE
    except TypeError as error:  # It has another number of arguments.
        raise _NotCalculableError from error


def _operation(sign: str, left: Operand, right: Operand) -> Operand:
    if sign in COMPARISONS:
        return bool(COMPARISONS[sign](_order(left, right), _order(right, left)))
    return _text(left) + _text(right) if sign == "&" else float(_ARITHMETIC[sign](_number(left), _number(right)))


class _Calculation:
    def __init__(self, formula: str, place: FormulaPlace) -> None:
        self._tokens, self._place = list(_TOKEN.finditer(formula))[::-1], place

    def _take(self, *signs: str) -> str | None:
        return self._tokens.pop()[0] if self._tokens and self._tokens[-1][0] in signs else None

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            raise _NotCalculableError

    def result(self) -> Operand:
        value = self._expression()
        if self._tokens:
            raise _NotCalculableError
        return value

    def _expression(self, level: int = 0) -> Operand:
        if level == len(_PRECEDENCE):
            return self._operand()
        value = self._expression(level + 1)
        while sign := self._take(*_PRECEDENCE[level]):
            value = _call(_operation, (sign, value, self._expression(level + 1)))
        return value

    def _function(self, name: str) -> Operand:
        arguments: list[Operand] = []
        while not self._take(")"):
            if arguments:
                self._expect(",")
            arguments.append(self._expression())
        if name in ("ROW", "COLUMN") and not arguments:
            return float(self._place.row if name == "ROW" else self._place.column)
        if name in _TESTS and len(arguments) == 1:
            return _TESTS[name](*arguments)
        if name not in _FUNCTIONS:
            raise _NotCalculableError
        return _call(_FUNCTIONS[name], arguments)

    def _cell(self, token: re.Match[str]) -> Operand:
        place = self._place
        row = int(token["row"]) + (0 if token["fixed_row"] else place.row - place.origin.top)
        column = column_number(token["column"]) + (0 if token["fixed_column"] else place.column - place.origin.left)
        value = place.value_at(row, column)
        return plain_text(value) if isinstance(value, tuple) else value

    def _operand(self) -> Operand:
        if sign := self._take("-", "+"):
            return _call(_operation, (sign, 0.0, self._operand()))
        if self._take("("):
            value = self._expression()
            self._expect(")")
            return value
        if not self._tokens or not (token := self._tokens.pop()).lastgroup:
            raise _NotCalculableError
        if token["function"]:
            return self._function(token["function"].upper())
        if token["cell"]:
            return self._cell(token)
        if token["truth"]:
            return token["truth"].upper() == "TRUE"
        return float(token["number"]) if token["number"] else token["text"].replace('""', '"')


def holds(formula: str, place: FormulaPlace) -> bool | None:
    """Whether a formula is true at this place, or None if that cannot be worked out."""
    try:
        value = _Calculation(formula, place).result()
    except (_NotCalculableError, RecursionError):
        return None
    return isinstance(value, float | bool) and bool(value)
