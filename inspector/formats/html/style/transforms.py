"""How far a transform moves and shrinks an element."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.html.css.lengths import FontSizes, measure, pixels
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.css.syntax import arguments, components, function_name

if TYPE_CHECKING:
    from tinycss2.ast import Node

TRANSFORM_PROPERTIES = frozenset({"transform", "translate", "scale"})
_SLIGHT_TILT = 3  # In degrees, as of a stroke by hand.
_RADIANS = {"deg": math.pi / 180, "grad": math.pi / 200, "turn": math.tau, "rad": 1}


class BoxTransform(NamedTuple):
    right: float = 0
    down: float = 0
    scale_x: float = 1
    scale_y: float = 1

    @property
    def scale(self) -> float:
        """The scale in the direction that is squeezed most."""
        return min(abs(self.scale_x), abs(self.scale_y))

    def then(self, inner: BoxTransform) -> BoxTransform:
        right, down = self.right + inner.right * self.scale_x, self.down + inner.down * self.scale_y
        return BoxTransform(right, down, self.scale_x * inner.scale_x, self.scale_y * inner.scale_y)


def transform_of(
    style: Declarations, fonts: FontSizes, width: float | None = None, height: float | None = None
) -> BoxTransform:
    """All of a style's transforms as one. A step that is not understood, or needs an unknown size, is skipped."""
    own = "".join(f"{name}({style[name]})" for name in ("translate", "scale") if name in style)
    whole = BoxTransform()
    for token in components(own + style.get("transform", "")) if own or "transform" in style else ():
        if (name := function_name(token)) and (values := arguments(token)):
            whole = whole.then(_step(name, values, fonts, width, height))
    return whole


def _step(name: str, values: list[Node], fonts: FontSizes, width: float | None, height: float | None) -> BoxTransform:
    if name in ("translate", "translate3d", "translatex"):
        down = measure(values[1], fonts, height) if len(values) > 1 else 0
        return BoxTransform(measure(values[0], fonts, width) or 0, down or 0)
    if name == "translatey":
        return BoxTransform(down=measure(values[0], fonts, height) or 0)
    if name in ("rotatex", "rotatey") and values[0].type == "dimension":
        angle = values[0].value * _RADIANS.get(values[0].lower_unit, 0)
        return BoxTransform(scale_x=round(math.cos(angle), 6) if math.isfinite(angle) else 1)
    match name, [measure(value, fonts, 1) for value in values]:
        case "scale", [float(factor)]:
            return BoxTransform(scale_x=factor, scale_y=factor)
        case "scale" | "scale3d", [float(across), float(along), *_]:
            return BoxTransform(scale_x=across, scale_y=along)
        case "scalex", [float(factor)]:
            return BoxTransform(scale_x=factor)
        case "scaley", [float(factor)]:
            return BoxTransform(scale_y=factor)
        case "matrix", [float(a), float(b), float(c), float(d), float(right), float(down)]:
            return BoxTransform(right, down, math.hypot(a, b), math.hypot(c, d))
    return BoxTransform()


def zoom_of(style: Declarations) -> float:
    """A zoom of zero counts as no zoom."""
    return abs(pixels(style.get("zoom"), whole=1) or 1)


def is_slight_tilt(step: Node) -> bool:
    """Whether it turns a box so little that the box stays over the same line of text."""
    angles = arguments(step) if function_name(step) in ("rotate", "skew", "skewx") else []
    return bool(angles) and all(
        one.type == "dimension" and one.lower_unit == "deg" and abs(one.value) <= _SLIGHT_TILT for one in angles
    )
