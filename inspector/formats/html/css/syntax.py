"""CSS text as tokens. The tokeniser is tinycss2, which is imported only for a page that has CSS."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tinycss2.ast import Node

# The value of a property that a rule sets in a way that is not understood. It is no valid value of any property.
UNKNOWN = "?"
_BRACKETED = "function", "() block", "[] block", "{} block"
_DEEPEST = 40  # Brackets that nest deeper are not followed, which leaves room for recursion.
LARGEST_NUMBER = 3.4e38  # Browsers keep a number in single precision, and take a larger one to be this.
_MANY_DIGITS = re.compile("(?<![0-9])[0-9]{300}")  # A float cannot be much longer.
_NAME_OR_NUMBER = re.compile(
    r"""u\+[\da-f?]{1,6}(?:-[\da-f]{1,6})?  # A range of characters.
    | (?:[#a-z_]|[^\0-\x7f]|\\\S)[\w-]*+
    | (?P<number>(?:\d*+\.)?\d++(?:e[+-]?\d++)?)""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


def tokenise(text: str) -> list[Node]:
    """The tokens without comments. tinycss2 fails on a number of very many digits, so that is written anew first."""
    import tinycss2

    if _MANY_DIGITS.search(text):
        text = _NAME_OR_NUMBER.sub(_shortened, text)
    return list(tinycss2.parse_component_value_list(text, skip_comments=True))


def _shortened(token: re.Match[str]) -> str:
    if not (token["number"] and _MANY_DIGITS.search(token[0])):
        return token[0]
    return f"{min(float(token[0]), LARGEST_NUMBER):f}".removesuffix(".000000")


def significant(tokens: Iterable[Node]) -> list[Node]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


@functools.lru_cache(maxsize=4096)
def components(text: str) -> list[Node]:
    """The tokens of a value, without white space. A function with its arguments is one token."""
    tokens = tokenise(text)
    return [] if is_too_deep(tokens) else significant(tokens)


def text_of(tokens: Iterable[Node]) -> str:
    import tinycss2

    return str(tinycss2.serialize(tokens)).strip()


def _children(token: Node) -> list[Node]:
    """What is between a token's brackets."""
    return list(token.arguments if token.type == "function" else token.content)


def is_too_deep(tokens: Iterable[Node], room: int = _DEEPEST) -> bool:
    return not room or any(is_too_deep(_children(token), room - 1) for token in tokens if token.type in _BRACKETED)


def split(tokens: Iterable[Node], separator: str = ",") -> list[list[Node]]:
    groups: list[list[Node]] = [[]]
    for token in tokens:
        if token.type == "literal" and token.value == separator:
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def arguments(function: Node) -> list[Node]:
    """A function's arguments, whether commas or spaces separate them."""
    return [token for token in significant(function.arguments) if token != ","]


def keyword(token: Node) -> str:
    """An identifier in lower case. Empty for any other token."""
    return token.lower_value if token.type == "ident" else ""


def function_name(token: Node) -> str:
    return token.lower_name if token.type == "function" else ""
