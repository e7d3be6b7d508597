"""CSS text as tokens. The tokeniser is tinycss2, which is imported only for a page that has CSS."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tinycss2.ast import Node

# The value of a property that a rule sets in a way that is not understood. It is no valid value of any property.
UNKNOWN = "?"
_BRACKETED = "function", "() block", "[] block", "{} block"
_DEEPEST = 40  # Brackets that nest deeper are not followed, which leaves room for recursion.


def significant(tokens: Iterable[Node]) -> list[Node]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


@functools.lru_cache(maxsize=4096)
def components(text: str) -> list[Node]:
    """The tokens of a value, without white space. A function with its arguments is one token."""
    import tinycss2

    tokens = tinycss2.parse_component_value_list(text, skip_comments=True)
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
