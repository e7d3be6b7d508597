"""The signs that change what a text says, and the ways in which tools write each of them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from inspector.comparison.pairing.tokens import RAISED_AND_LOWERED
from inspector.text.scripts import HANGUL_SYLLABLES, UNSPACED_RANGES

DASHES = "-‐‑‒–—−﹣－⁻"
# A number may follow these without a space: East Asian text, and the private-use brackets of symbol fonts.
NEEDS_NO_SPACE = UNSPACED_RANGES + HANGUL_SYLLABLES + r"\ue000-\uf8ff"


class SignBinding(Enum):
    """Which word a sign belongs to."""

    DIGITS = auto()  # The digits that follow it. It is a part of their number.
    OPERATOR = auto()  # The nearer word, or else the next one.
    UNIT = auto()  # The nearer word, or else the one before it.


@dataclass(frozen=True, eq=False)
class SignMeaning:
    characters: str  # Those that are looked for in a text.
    spellings: re.Pattern[str]  # All that says the same in the other text.
    binding: SignBinding
    is_markup: bool  # Markup has it too, so a text that gains one has not changed.


def _meaning(
    characters: str, others: str = "", binding: SignBinding = SignBinding.OPERATOR, markup: bool = False
) -> SignMeaning:
    spellings = "|".join(filter(None, [f"[{re.escape(characters)}]", others]))
    return SignMeaning(characters, re.compile(spellings), binding, markup)


DASH = _meaning("-−–⁻", f"[{DASHES}]", SignBinding.DIGITS)
COMMA = _meaning(",", "[，٫]", SignBinding.DIGITS)
SLASH = _meaning("/", "[／⁄∕]", SignBinding.DIGITS)
RAISED = _meaning(RAISED_AND_LOWERED, binding=SignBinding.DIGITS)
TICKED_BOX = _meaning("☒☑⊠🗹🗷", r"\[[xX✓]\]|[✓✔✅✕✗✘×]")
EMPTY_BOX = _meaning("☐", r"\[\s?\]|[□◻❏❑]")
_ALL = (
    DASH,
    COMMA,
    SLASH,
    RAISED,
    _meaning(".", "[．·٫]", SignBinding.DIGITS),
    _meaning(":", "[：∶]", SignBinding.DIGITS),
    _meaning("≤⩽≦", r"<=|=<|\\le|&le;"),
    _meaning("≥⩾≧", r">=|\\ge|&ge;"),
    _meaning("<＜", r"&lt;|\\lt|\\textless", markup=True),
    _meaning(">＞", r"&gt;|\\gt|\\textgreater", markup=True),
    _meaning("=＝", markup=True),
    _meaning("≠", r"!=|<>|/=|=\s*\u0338|\u0338\s*=|\\ne|\\not|&ne;"),
    _meaning("≈≃≅", r"[~∼]|\\approx|\\sim|\\cong|&asymp;"),
    _meaning("±", r"\+\s?/?\s?[-−]|\\pm|&plusmn;"),
    _meaning("∓", r"[-−]/?\+|\\mp"),
    _meaning("+＋", markup=True),
    _meaning("×", r"[xX*✕⨯]|\\times|&times;"),
    _meaning("÷", r"/|\\div|&divide;"),
    _meaning("∞", r"inf|&infin;"),
    _meaning("%％٪", r"per\s?cent", SignBinding.UNIT),
    _meaning("‰", r"\\permil|&permil;", SignBinding.UNIT),
    _meaning("°", r"[º˚◦∘℃℉]|deg|\\circ", SignBinding.UNIT),
    _meaning("$＄", "USD", markup=True),
    _meaning("€", "EUR|&euro;"),
    _meaning("£￡", r"GBP|&pound;|\\pounds"),
    _meaning("¥￥", "JPY|CNY|&yen;"),
    *map(_meaning, "¢₽₹₩₪₺₴₫₦₱฿₿"),
    TICKED_BOX,
    EMPTY_BOX,
    _meaning("✓✔✅", r"[√☑]|\[[xX]\]|\\checkmark"),
    _meaning("✗✘❌", "[×✕✖☒xX]"),
)
MEANINGS = {character: meaning for meaning in _ALL for character in meaning.characters}
_ANYWHERE = "".join(
    one.characters for one in _ALL if one.binding is not SignBinding.DIGITS and one.characters[0] not in "<>=+"
)
_CURRENCY = "$€£¥₽₹"
# A hyphen between digits is left out, since tools drop it at a line's end.
SIGN = re.compile(
    rf"""[{re.escape("".join(MEANINGS))}]
    (?: (?<=[{re.escape(_ANYWHERE)}])
      | (?<=\d[{RAISED_AND_LOWERED}]) | (?<=⁻)(?=[{RAISED_AND_LOWERED}])
      | (?<=[<>=＜＞＝]) (?<![<>=!\n-].) (?<!^.) (?<![a-z"/]>) (?=\ ?[-−.{_CURRENCY}]?\d)    # not a tag or a quotation
      | (?<=\d\ [+＋]) (?=\ \d) | (?<=\d[+＋])
      | (?=[{_CURRENCY}]?\d)
        (?: (?<=[-−–]) (?<![^\s(\[=≈<>≤≥|,;:{_CURRENCY}\u200e\u200f\u202a-\u202e{NEEDS_NO_SPACE}].)    # a minus
          | (?<=\d[eE][-−]) | (?<=\d[−–.:/])          # an exponent; a range, a decimal point, a time, a fraction
          | (?<=\.) (?<![^\s(=<>−-].)                 # a point that starts a number
          | (?<=\d,) (?!\d{{3}}(?!\d)) | (?<=\b0,)    # a comma, unless it may separate thousands
        )
    )""",
    re.VERBOSE,
)
