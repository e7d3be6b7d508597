"""The properties that bear on whether text is seen and on how it reads, with the shorthands that set them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from inspector.formats.html.css.colours import CURRENT, is_colour, parse_colour
from inspector.formats.html.css.lengths import FONT_SIZE_KEYWORDS, measure
from inspector.formats.html.css.syntax import UNKNOWN, components, function_name, is_too_deep, keyword, split, text_of

if TYPE_CHECKING:
    from tinycss2.ast import Node

# From the name of a longhand property to its value in lower case.
Declarations = Mapping[str, str]
# A declaration as it is written: its name and its value.
Written = tuple[str, str]
_Value = TypeVar("_Value")

SIDES = "top", "right", "bottom", "left"
_GLOBAL = {"inherit", "initial", "unset", "revert", "revert-layer", UNKNOWN}
_COLOURS = {"color", "background-color", "-webkit-text-fill-color"}
_LENGTHS = {"font-size", "text-indent", *SIDES, *(f"{box}-{side}" for box in ("margin", "padding") for side in SIDES)}
_LENGTHS |= {limit + size for limit in ("", "min-", "max-") for size in ("width", "height")}
_DISPLAYS = {"none", "contents", "block", "inline", "flex", "grid", "table", "flow", "flow-root", "list-item", "ruby"}
_DISPLAY_FAMILIES = "inline-", "table-", "ruby-", "-webkit-", "math"
_OTHERS = {"display", "visibility", "content-visibility", "opacity", "position", "float", "z-index", "content"}
_OTHERS |= {"background-image", "background-clip", "background-size", "box-shadow", "text-shadow", "color-scheme"}
_OTHERS |= {"-webkit-text-stroke-width", "filter", "backdrop-filter", "mix-blend-mode", "mask-image", "contain"}
_OTHERS |= {"clip", "clip-path", "overflow-x", "overflow-y", "transform", "translate", "scale", "zoom", "flex-grow"}
_OTHERS |= {"transition-property", "animation-name", "white-space", "list-style-type", "line-height"}
_OTHERS |= {"font-weight", "font-style", "vertical-align", "text-decoration-line", "text-decoration-color"}
_OTHERS |= {"text-decoration-thickness", "font-variant-position", "-webkit-text-security"}
_OTHERS |= {"background-repeat", "outline-offset", "grid-area", "grid-row", "grid-column", "letter-spacing"}
_OTHERS |= {"border-image-source", "border-image-slice"}
_BORDERS, _EDGE_PARTS = tuple(f"border-{side}" for side in SIDES), ("width", "style", "color")
_OTHERS |= {f"{edge}-{part}" for edge in (*_BORDERS, "outline") for part in _EDGE_PARTS}
_LONGHANDS = _COLOURS | _LENGTHS | _OTHERS
_INHERITED = {"color", "-webkit-text-fill-color", "-webkit-text-stroke-width", "text-shadow", "visibility"}
_INHERITED |= {"font-size", "font-weight", "font-style", "white-space", "list-style-type", "letter-spacing"}
_ALIASES = {f"-webkit-{name}": name for name in ("background-clip", "transform", "clip-path", "mask-image", "filter")}
_ALIASES |= {"inline-size": "width", "block-size": "height", "max-block-size": "max-height", "mask": "mask-image"}
_ALIASES |= {"max-inline-size": "max-width", "min-block-size": "min-height", "min-inline-size": "min-width"}
_ALIASES |= {"inset-inline-start": "left", "inset-block-start": "top", "margin-inline-start": "margin-left"}
_ALIASES |= {"list-style": "list-style-type", "animation": "animation-name", "transition": "transition-property"}
_ALIASES |= {"-webkit-text-stroke": "-webkit-text-stroke-width", "flex": "flex-grow"}


def four_sides(values: Sequence[_Value]) -> dict[str, _Value]:
    """The value of each side, from the one to four that a shorthand gives. Nothing for any other number."""
    order = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}.get(len(values), ())
    return {side: values[index] for side, index in zip(SIDES, order, strict=False)}


def _sides(prefix: str, tokens: list[Node]) -> dict[str, str]:
    return {prefix + side: token.serialize() for side, token in four_sides(tokens).items()}


def _overflow(tokens: list[Node]) -> dict[str, str]:
    return {"overflow-x": keyword(tokens[0]), "overflow-y": keyword(tokens[-1])}


def _background(tokens: list[Node]) -> dict[str, str]:
    colours = [token for token in tokens if is_colour(token)]
    images = [one for one in tokens if one.type in ("url", "function") and not is_colour(one) and measure(one) is None]
    repeats = [word for word in map(keyword, tokens) if "repeat" in word or word in ("space", "round")]
    after_slash = tokens[tokens.index("/") + 1 :] if "/" in tokens else []
    size = [one for one in after_slash if one.type != "ident" or keyword(one) in ("auto", "cover", "contain")]
    return {
        "background-color": colours[-1].serialize() if colours else "initial",
        "background-image": ",".join(image.serialize() for image in images) or "none",
        "background-clip": "text" if "text" in map(keyword, tokens) else "initial",
        "background-size": " ".join(one.serialize() for one in size if one not in images and one not in colours)
        or "initial",
        "background-repeat": " ".join(repeats) or "initial",
    }


def _edges(names: Sequence[str], tokens: list[Node]) -> dict[str, str]:
    """Only a solid border or outline can make a bar, so any other counts as none."""
    parts = dict.fromkeys(_EDGE_PARTS, "initial")
    for token in tokens:
        if keyword(token) == "solid":
            parts["style"] = "solid"
        elif is_colour(token):
            parts["color"] = token.serialize()
        elif measure(token) is not None:
            parts["width"] = token.serialize()
    return {f"{name}-{part}": value for name in names for part, value in parts.items()}


def _border_part(part: str, tokens: list[Node]) -> dict[str, str]:
    return {f"{name}-{part}": value for name, value in _sides("border-", tokens).items()}


def _border_image(tokens: list[Node]) -> dict[str, str]:
    """Of the slice, only `fill` matters: it paints the picture's middle behind the text."""
    source = next(
        (one.serialize() for one in tokens if one.type in ("url", "function") and measure(one) is None), "none"
    )
    return {
        "border-image-source": source,
        "border-image-slice": "fill" if "fill" in map(keyword, tokens) else "initial",
    }


def _font(tokens: list[Node]) -> dict[str, str]:
    found = {"font-size": "medium", "font-weight": "normal", "font-style": "normal", "line-height": "normal"}
    before_family = split(tokens)[0]
    for index, token in enumerate(before_family):
        word = keyword(token)
        if word in ("bold", "bolder") or (token.type == "number" and token.value):
            found["font-weight"] = token.serialize()
        elif word in ("italic", "oblique"):
            found["font-style"] = word
        elif word in FONT_SIZE_KEYWORDS or token.type in ("dimension", "percentage", "number", "function"):
            # Without a family after the size, a browser drops the declaration.
            has_family = any(one.type in ("ident", "string") for one in before_family[index + 1 :])
            return found | {"font-size": token.serialize()} if has_family else {}
    return found


def _text_decoration(tokens: list[Node]) -> dict[str, str]:
    thickness = (token.serialize() for token in tokens if token.type in ("dimension", "percentage"))
    return {
        "text-decoration-line": "line-through" if "line-through" in map(keyword, tokens) else "none",
        "text-decoration-color": next((token.serialize() for token in tokens if is_colour(token)), CURRENT),
        "text-decoration-thickness": next(thickness, "auto"),
    }


_SHORTHANDS: dict[str, Callable[[list[Node]], dict[str, str]]] = {
    "margin": functools.partial(_sides, "margin-"),
    "padding": functools.partial(_sides, "padding-"),
    "inset": functools.partial(_sides, ""),
    "overflow": _overflow,
    "background": _background,
    "border": functools.partial(_edges, _BORDERS),
    **{name: functools.partial(_edges, [name]) for name in (*_BORDERS, "outline")},
    **{f"border-{part}": functools.partial(_border_part, part) for part in _EDGE_PARTS},
    "border-image": _border_image,
    "font": _font,
    "text-decoration": _text_decoration,
}
PROPERTIES = frozenset({*_LONGHANDS, *_ALIASES, *_SHORTHANDS, "all"})


@functools.lru_cache(maxsize=8192)
def longhands(name: str, value: str, quirks: bool = False) -> Declarations:
    """What a declaration without variables sets. Nothing, if a browser would drop it as invalid."""
    name, value = _ALIASES.get(name, name), value.lower()
    if name == "all":
        return dict.fromkeys(_LONGHANDS, value) if value in _GLOBAL else {}
    if name not in PROPERTIES:
        return {}
    if value in _GLOBAL:
        return dict.fromkeys(_SHORTHANDS[name](components("0 a")) if name in _SHORTHANDS else [name], value)
    if not (tokens := components(value)):
        return {}
    if name not in _SHORTHANDS:
        if quirks and name in _COLOURS and parse_colour(f"#{value}"):
            return {name: f"#{value}"}
        return {name: value} if _is_valid(name, tokens, quirks) else {}
    found = _SHORTHANDS[name](tokens)
    valid = all(own in _GLOBAL or _is_valid(part, components(own), quirks) for part, own in found.items())
    return found if valid else {}


def _is_valid(name: str, tokens: list[Node], quirks: bool) -> bool:
    if name in _COLOURS:
        return len(tokens) == 1 and _may_be_colour(tokens[0])
    if name == "display":
        return all(word in _DISPLAYS or word.startswith(_DISPLAY_FAMILIES) for word in map(keyword, tokens))
    if name in _LENGTHS and len(tokens) == 1:
        (token,) = tokens
        if token.type == "number":
            return quirks or not token.value
        if name.endswith(("size", "width", "height")) and token.type in ("dimension", "percentage"):
            return bool(token.value >= 0)
    return True


def _may_be_colour(token: Node) -> bool:
    """A name or a function that is not understood may still be a colour to a browser."""
    return is_colour(token) or (token.type in ("ident", "function") and keyword(token) not in ("none", "auto"))


def without_resets(style: Declarations, defaults: Declarations) -> Declarations:
    """The style without the keywords that only undo other declarations. `defaults` is the browser's own style."""
    found = {}
    for name, value in style.items():
        if value == "revert":
            if name in defaults:
                found[name] = defaults[name]
        elif value not in ("initial", "unset"):
            found[name] = UNKNOWN if value == "revert-layer" else value
        elif name == "display":
            found[name] = "inline"
        elif value == "initial" and name in _INHERITED:
            found[name] = value
    return found


def written_declarations(nodes: Iterable[Node]) -> tuple[tuple[Written, ...], tuple[Written, ...]]:
    """The ordinary and the important declarations that matter, in order."""
    ordinary: list[Written] = []
    important: list[Written] = []
    for node in nodes:
        name = node.name if node.name.startswith("--") else node.lower_name
        if name in PROPERTIES or name.startswith("--"):
            value = UNKNOWN if is_too_deep(node.value) else text_of(node.value)
            (important if node.important else ordinary).append((name, value))
    return tuple(ordinary), tuple(important)


def with_variables(tokens: Iterable[Node], lookup: Callable[[str], str | None]) -> str | None:
    """The value with each `var()` replaced. None if a variable is not defined and has no fallback."""
    pieces = []
    for token in tokens:
        if (name := function_name(token)) == "var":
            variable, *fallback = split(token.arguments)
            piece = lookup(text_of(variable))
            if piece is None and fallback:
                piece = with_variables(token.arguments[len(variable) + 1 :], lookup)
        elif name or token.type == "() block":
            piece = with_variables(token.arguments if name else token.content, lookup)
            piece = piece if piece in (None, UNKNOWN) else f"{name}({piece})"
        else:
            piece = token.serialize()
        if piece is None or piece == UNKNOWN:
            return piece
        pieces.append(piece)
    return " ".join(pieces).strip()
