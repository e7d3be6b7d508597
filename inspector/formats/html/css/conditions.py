"""Whether the condition of a `@media` or `@supports` rule holds in a desktop browser. None means it is not known."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from inspector.formats.html.css.lengths import SCREEN_HEIGHT, SCREEN_WIDTH, measure
from inspector.formats.html.css.properties import longhands
from inspector.formats.html.css.syntax import is_too_deep, keyword, significant, split, text_of

if TYPE_CHECKING:
    from tinycss2.ast import Node

_Screen = dict[str, float]  # The values of the features that are numbers.
_STATES = {"orientation": "landscape", "prefers-color-scheme": "light", "scripting": "enabled", "update": "fast"}
_STATES |= {"hover": "hover", "any-hover": "hover", "pointer": "fine", "any-pointer": "fine", "forced-colors": "none"}
_STATES |= dict.fromkeys(("prefers-reduced-motion", "prefers-contrast"), "no-preference")
_STATES |= {"display-mode": "browser", "-ms-high-contrast": "unsupported"}
_RESOLUTIONS = {"dppx": 1, "x": 1, "dpi": 1 / 96, "dpcm": 2.54 / 96}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


def _screen(width: float, height: float) -> _Screen:
    sizes = {"width": width, "height": height, "aspect-ratio": width / height}
    sizes |= {f"device-{name}": value for name, value in sizes.items()}
    return sizes | {"resolution": 1, "device-pixel-ratio": 1, "color": 8, "monochrome": 0, "grid": 0}


_DESKTOP, PHONE = _screen(SCREEN_WIDTH, SCREEN_HEIGHT), _screen(375, 667)


def both(first: bool | None, second: bool | None) -> bool | None:
    return False if first is False or second is False else first and second


def _either(answers: Sequence[bool | None]) -> bool | None:
    return True if any(answers) else None if None in answers else False


def _negated(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def media_holds(tokens: list[Node], screen: _Screen = _DESKTOP) -> bool | None:
    if is_too_deep(tokens):
        return None
    queries = split(significant(tokens))
    return queries == [[]] or _either([_condition(query, partial(_media_feature, screen=screen)) for query in queries])


def is_supported(tokens: list[Node]) -> bool | None:
    return None if is_too_deep(tokens) else _condition(significant(tokens), _supported_declaration)


def _condition(tokens: list[Node], test: Callable[[list[Node]], bool | None]) -> bool | None:
    """Terms joined by `and`, `or` and `not`. `test` answers for what is inside a pair of brackets."""
    if not tokens:
        return None
    if (first := keyword(tokens[0])) in ("not", "only"):
        rest = _condition(tokens[1:], test) if len(tokens) > 1 and keyword(tokens[1]) not in ("not", "only") else None
        return _negated(rest) if first == "not" else rest
    answers = [_term(token, test) for token in tokens if keyword(token) not in ("and", "or", "not")]
    joints = {keyword(token) for token in tokens[1::2]}
    if not joints <= {"and", "or"} or not len(tokens) % 2:
        return False if False in answers else None
    return _either(answers) if "or" in joints else _negated(_either([_negated(answer) for answer in answers]))


def _term(token: Node, test: Callable[[list[Node]], bool | None]) -> bool | None:
    if token.type == "ident":
        return keyword(token) in ("all", "screen")
    if token.type != "() block" or not (inner := significant(token.content)):
        return None
    return _condition(inner, test) if inner[0].type == "() block" or keyword(inner[0]) == "not" else test(inner)


def _media_feature(tokens: list[Node], screen: _Screen) -> bool | None:
    name, *values = split(tokens, ":")
    if len(name) != 1:
        return None if values else _in_range(tokens, screen)
    feature = keyword(name[0])
    if feature in _STATES:
        return text_of(values[0]).lower() == _STATES[feature] if values else not _STATES[feature].startswith("no")
    feature = feature.removeprefix("-webkit-")
    actual = screen.get(feature.removeprefix("min-").removeprefix("max-"))
    if actual is None or not values:
        return None if actual is None else bool(actual)
    compare = operator.ge if feature.startswith("min-") else operator.le if feature.startswith("max-") else operator.eq
    return None if (limit := _quantity(values[0], screen)) is None else compare(actual, limit)


def _in_range(tokens: list[Node], screen: _Screen) -> bool | None:
    """A comparison such as `400px <= width < 80em`."""
    operands: list[list[Node]] = [[]]
    signs: list[str] = []
    for token in tokens:
        if token not in ("<", ">", "="):
            operands[-1].append(token)
        elif operands[-1] or not signs:
            signs.append(token.value)
            operands.append([])
        else:
            signs[-1] += token.value
    values = [value for operand in operands if (value := _quantity(operand, screen)) is not None]
    if not signs or len(values) < len(operands) or not set(signs) <= _COMPARISONS.keys():
        return None
    return all(_COMPARISONS[sign](left, right) for sign, left, right in zip(signs, values, values[1:], strict=False))


def _quantity(tokens: list[Node], screen: _Screen) -> float | None:
    """A length, a ratio, a resolution, or the screen's own value of a feature."""
    match tokens:
        case [token] if token.type == "ident":
            return screen.get(keyword(token))
        case [token] if token.type == "dimension" and token.lower_unit in _RESOLUTIONS:
            return float(token.value * _RESOLUTIONS[token.lower_unit])
        case [token]:
            return measure(token)
        case [above, "/", below] if (dividend := measure(above)) and (divisor := measure(below)):
            return dividend / divisor
    return None


def _supported_declaration(tokens: list[Node]) -> bool | None:
    """A browser supports every declaration that is understood here. Of any other, nothing is known."""
    name, *values = split(tokens, ":")
    if len(name) != 1 or len(values) != 1:
        return None
    if (own := keyword(name[0])).startswith(("-ms-", "-moz-", "-o-")):
        return False
    value = " ".join(token.serialize() for token in values[0])
    return own.startswith("--") or bool(longhands(own, value)) or None
