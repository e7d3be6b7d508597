"""SmartArt, as the outline that Office's text pane shows for it (ECMA-376 part 1, 21.4)."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.formats.numerals import BULLET
from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.markup import integer
from inspector.formats.ooxml.package import PackagePart
from inspector.model import Block, BlockKind, Run
from inspector.model.reasons.office import Graphic

# Office's lists have nine levels.
_DEEPEST_LEVEL = 9


def read_smartart(part: PackagePart | None, template: Run) -> Iterator[Block]:
    """Each run is a copy of `template`, which gives it its layer and source."""
    if part is None:
        return
    points = {point.get("modelId"): point for point in part.root.iter("{*}pt")}
    children: dict[str | None, list[str | None]] = {}
    for link in sorted(part.root.iter("{*}cxn"), key=lambda link: integer(link.get("srcOrd")) or 0):
        if link.get("type", "parOf") == "parOf":
            # The arrows before and after a node can have text too.
            children.setdefault(link.get("srcId"), []).extend(map(link.get, ("parTransId", "destId", "sibTransId")))
    roots = [(key, 0) for key, point in points.items() if point.get("type") == "doc"]
    # A stack: the tree is walked from its roots first, and then come the nodes that no link reaches.
    pending = [*((key, 1) for key in reversed(points)), *roots]
    tight = False
    while pending:
        key, depth = pending.pop()
        if (point := points.pop(key, None)) is not None:
            if text := drawing_text(point):
                runs, level = (template._replace(text=f"{BULLET} {text}"),), min(depth, _DEEPEST_LEVEL) or 1
                yield Block(BlockKind.LIST_ITEM, runs, level, tight=tight, marker=BULLET, reason=Graphic.SMARTART_NODE)
                tight = True
            pending += [(below, depth + 1) for below in reversed(children.get(key, []))]
