"""A format code as sections of tokens."""

from __future__ import annotations

import locale
import operator
import re
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_LONGEST_CODE = 1000  # Excel allows 255 characters.
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|\\(?P<escaped>.)|(?P<space>_.)|(?P<fill>\*.)|\[(?P<ELAPSED>h+|m+|s+)\]|\[(?P<bracket>[^]]*)\]'
    r"|(?P<GENERAL>general|standard|g/標準|g/通用格式|g/표준)|(?P<EXPONENT>e[-+])"
    r"|(?P<DATE>am/pm|a/p|上午/下午|y+|m+|d+|h+|s+|e+|g+|b{2,}|a{3,})|(?P<DIGIT>[0#?])|(?P<TEXT>@)|(?P<SIGN>[.,%/])|.",
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"(<>|[<>]=?|=)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*")
_CURRENCY = re.compile(r"\$(?P<symbol>[^-]*)(?:-(?P<locale>.*))?")
_NUMBERED_COLOUR = re.compile(r"color\s*(\d{1,2})")
_COLOURS = ("black", "white", "red", "green", "blue", "yellow", "magenta", "cyan")
_FIRST_COLOUR = 8  # Where those, and `[Color1]`, start in the palette.
# These stand for the reader's own long date and time, whatever follows them.
_SYSTEM_CODES = {
    **dict.fromkeys(("[$-f800]", "[$-x-sysdate]"), 'dddd", "mmmm d", "yyyy'),
    **dict.fromkeys(("[$-f400]", "[$-x-systime]"), "h:mm:ss AM/PM"),
}
_LANGUAGE_BITS = 0xFFFF  # The higher bits choose a calendar and numerals.


class TokenKind(Enum):
    LITERAL = auto()
    DIGIT = auto()  # `0`, `#` or `?`.
    SIGN = auto()  # A point, comma, per cent sign or slash, whose meaning depends on its place.
    EXPONENT = auto()
    GENERAL = auto()
    TEXT = auto()
    DATE = auto()
    ELAPSED = auto()


class FormatToken(NamedTuple):
    kind: TokenKind
    text: str

    def is_sign(self, sign: str) -> bool:
        return self.kind is TokenKind.SIGN and self.text == sign


class Condition(NamedTuple):
    comparison: str
    limit: float

    def holds(self, value: float) -> bool:
        return bool(COMPARISONS[self.comparison](value, self.limit))

    @property
    def only_negative(self) -> bool:
        return (self.comparison == "<" and self.limit <= 0) or (self.comparison in ("<=", "=") and self.limit < 0)


class FormatSection(NamedTuple):
    tokens: tuple[FormatToken, ...] = ()
    colour: int | None = None
    condition: Condition | None = None
    locale: Locale | None = None  # None for American English.

    def has(self, kind: TokenKind) -> bool:
        return any(token.kind is kind for token in self.tokens)

    def followed_by(self, text: str, kind: TokenKind = TokenKind.LITERAL) -> FormatSection:
        return self._replace(tokens=(*self.tokens, FormatToken(kind, text)))


@cache
def _locale(name: str) -> Locale | None:
    """A locale is named by Windows' number for it, or by its tag."""
    name = name.partition(",")[0].partition("-x-")[0]
    if re.fullmatch("[0-9a-fA-F]+", name) and not name.isalpha():
        name = locale.windows_locale.get(int(name, 16) & _LANGUAGE_BITS, "")
    if (name := name.replace("-", "_")) in ("", "en_US", "en_GB"):
        return None
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(name)
    except (ValueError, UnknownLocaleError):
        return None


def _with_bracket(section: FormatSection, content: str) -> FormatSection:
    lower = content.lower()
    if currency := _CURRENCY.fullmatch(content):
        return section.followed_by(currency["symbol"])._replace(locale=_locale(currency["locale"] or ""))
    if condition := _CONDITION.fullmatch(lower):
        return section._replace(condition=Condition(condition[1], float(condition[2])))
    if numbered := _NUMBERED_COLOUR.fullmatch(lower):
        return section._replace(colour=_FIRST_COLOUR + int(numbered[1]) - 1)
    return section._replace(colour=_FIRST_COLOUR + _COLOURS.index(lower)) if lower in _COLOURS else section


def parse_sections(code: str) -> list[FormatSection]:
    code = next((own for mark, own in _SYSTEM_CODES.items() if mark in code.lower()), code)
    sections = [FormatSection()]
    for token in _TOKEN.finditer(code[:_LONGEST_CODE]):
        name = token.lastgroup or ""
        if token[0] == ";":
            sections.append(FormatSection())
        elif name == "bracket":
            sections[-1] = _with_bracket(sections[-1], token[name])
        elif name in TokenKind.__members__:
            sections[-1] = sections[-1].followed_by(token[name], TokenKind[name])
        elif name != "fill":  # A fill repeats a character across the cell's free width.
            sections[-1] = sections[-1].followed_by(" " if name == "space" else token[name or 0])
    return sections
