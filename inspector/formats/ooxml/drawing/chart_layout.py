"""An estimate of where a chart's labels lie. A file seldom stores that: each program lays the chart out anew."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.formats.ooxml.drawing.charts import ChartLabel, chart_series, label_text
from inspector.formats.ooxml.drawing.font_metrics import font_metrics
from inspector.formats.ooxml.markup import ON_VALUES, Element, integer
from inspector.model import Box

_USUAL_POINTS, _TITLE_RATIO = 10, 1.3  # The size of labels that name none, and of a title beside them.
_MARGIN = 8  # In points, around the whole chart.
# These are in sizes of the label's font.
_LINE, _LEGEND_ROW, _LEGEND_KEY, _VALUE_AXIS = 1.9, 1.7, 1.6, 2.5
_WIDEST_SIDE = 0.4  # Labels beside the plot wrap before they take more than this share of the width.
_PIE_LABEL_RADII = 0.55, 1.15  # A slice's label lies between these shares of the radius.
_PIES = ("{*}pieChart", "{*}pie3DChart", "{*}doughnutChart")


class LabelPlace(NamedTuple):
    label: ChartLabel
    box: Box  # All the room that the label may lie in, in points from the chart's top left.


def _setting(owner: Element | None, path: str) -> str | None:
    found = None if owner is None else owner.find("/".join("{*}" + name for name in path.split("/")))
    return None if found is None else found.get("val", "1")


def _number(text: str | None) -> float | None:
    try:
        return number if math.isfinite(number := float(text or "")) else None
    except ValueError:
        return None


def _font_size(owner: Element | None, inherited: float) -> float:
    sizes = (
        integer(one.get("sz"))
        for path in ("{*}tx//{*}rPr", "{*}tx//{*}defRPr", "{*}txPr//{*}defRPr")
        for one in (() if owner is None else owner.iterfind(path))
    )
    return next((size / 100 for size in sizes if size and size > 0), inherited)


def _width(text: str, size: float) -> float:
    return max(map(font_metrics("Arial", False).width, text.split("\n"))) * size


def _slots(area: Box, shares: Sequence[float], across: bool) -> Iterator[Box]:
    """The area cut into strips of these relative sizes, from the left or from the top."""
    start, total = 0.0, sum(shares) or 1
    for share in shares:
        first, last = start / total, (start := start + share) / total
        if across:
            yield area._replace(x0=area.x0 + first * area.width, x1=area.x0 + last * area.width)
        else:
            yield area._replace(y0=area.y0 + first * area.height, y1=area.y0 + last * area.height)


class _ChartLayout:
    """The title and the legend each take a side of the free area, and the plot with its axes gets the rest."""

    def __init__(self, root: Element, plot: Element, width: float, height: float) -> None:
        self._plot, self._whole = plot, Box(0, 0, width, height)
        self._free, self._size = self._whole.grown(-_MARGIN), _font_size(root, _USUAL_POINTS)
        self._series = list(chart_series(root))
        self._categories = dict(sorted(self._series[0].categories.items())) if self._series else {}
        self._is_pie = next(plot.iterchildren(*_PIES), None) is not None

    def _take(self, side: str, width: float, height: float, overlay: bool = False) -> Box:
        free = self._free
        x, y = (free.x0 + free.x1 - width) / 2, (free.y0 + free.y1 - height) / 2
        match side:
            case "t":
                y, free = free.y0, free._replace(y0=free.y0 + height)
            case "b":
                y, free = free.y1 - height, free._replace(y1=free.y1 - height)
            case "l":
                x, free = free.x0, free._replace(x0=free.x0 + width)
            case _:
                x, free = free.x1 - width, free._replace(x1=free.x1 - width)
        self._free = self._free if overlay else free
        return Box(x, y, x + width, y + height)

    def _moved(self, owner: Element, box: Box) -> Box:
        """Where the author has dragged it, if anywhere. That is stored in shares of the chart's sides."""
        x, y, width, height = (_number(_setting(owner, f"layout/manualLayout/{name}")) for name in "xywh")
        if x is None or y is None or _setting(owner, "layout/manualLayout/xMode") != "edge":
            return box
        across, down = self._whole.width, self._whole.height
        width, height = width or box.width / across, height or box.height / down
        return Box(x * across, y * down, (x + width) * across, (y + height) * down)

    def title(self, title: Element | None, side: str) -> Iterator[LabelPlace]:
        if title is None:
            return
        text = label_text(title) or (self._series[0].name if len(self._series) == 1 else "")
        size = _font_size(title, self._size * (_TITLE_RATIO if side == "t" else 1))
        length, depth = _width(text, size), size * (_LINE + text.count("\n"))
        width, height = (length, depth) if side in ("t", "b") else (depth, length)
        box = self._take(side, width, height, _setting(title, "overlay") in ON_VALUES)
        yield LabelPlace(text, self._moved(title, box))

    def legend(self, legend: Element | None) -> Iterator[LabelPlace]:
        by_category = self._is_pie or (len(self._series) == 1 and self._is_on("varyColors"))
        names = [*self._categories.values()] if by_category else [one.name for one in self._series]
        if legend is None or not names:
            return
        side, size = _setting(legend, "legendPos") or "r", _font_size(legend, self._size)
        widths = [_width(name, size) + _LEGEND_KEY * size for name in names]
        overlay = _setting(legend, "overlay") in ON_VALUES
        if across := side in ("t", "b"):
            box = self._take(side, min(sum(widths), self._free.width), _LINE * size, overlay)
        else:
            width = min(max(widths), _WIDEST_SIDE * self._whole.width)
            box = self._take(side, width, _LEGEND_ROW * size * len(names), overlay)
            # A legend at the side follows the order in which the series lie from the top.
            is_stacked = "stacked" in (_setting(self._plot, "*/grouping") or "").lower()
            names = names[::-1] if not by_category and is_stacked != self._is_sideways else names
        # Programs differ: some make all entries equally wide, and some centre a legend on the whole chart's height.
        if across:
            more = (max(widths) * len(names) - sum(widths)) / 2
            other = box._replace(x0=box.x0 - more, x1=box.x1 + more)
        else:
            other = box._replace(y0=(top := (self._whole.height - box.height) / 2), y1=top + box.height)
        equal = [1.0] * len(names)
        for area, shares in ((box, widths if across else equal), (other, equal)):
            slots = _slots(self._moved(legend, area), shares, across)
            yield from (LabelPlace(name, slot) for name, slot in zip(names, slots, strict=True))

    @property
    def _is_sideways(self) -> bool:
        return _setting(self._plot, "*/barDir") == "bar"

    def _is_on(self, name: str) -> bool:
        return any(one.get("val", "1") in ON_VALUES for one in self._plot.iter("{*}" + name))

    def _data_labels(self, index: int, box: Box) -> Iterator[LabelPlace]:
        if self._is_on("showVal") or self._is_on("showPercent"):
            yield LabelPlace(index, box)
        if self._is_on("showCatName"):
            yield LabelPlace(self._categories[index], box)

    def _slices(self) -> Iterator[LabelPlace]:
        area = self._moved(self._plot, self._free)
        x, y, radius = (area.x0 + area.x1) / 2, (area.y0 + area.y1) / 2, min(area.width, area.height) / 2
        values = [abs(_number(self._series[0].values.get(index, "").rstrip("%")) or 0) for index in self._categories]
        start = math.radians(integer(_setting(self._plot, "*/firstSliceAng")) or 0)
        for index, turn in zip(self._categories, _slots(Box(0, 0, math.tau, 0), values, True), strict=True):
            angle = start + (turn.x0 + turn.x1) / 2
            ends = ((x + math.sin(angle) * radius * at, y - math.cos(angle) * radius * at) for at in _PIE_LABEL_RADII)
            yield from self._data_labels(index, Box.around(Box(*end, *end) for end in ends).grown(self._size))

    def plot(self) -> Iterator[LabelPlace]:
        axis, sideways = self._plot.find("{*}catAx"), self._is_sideways
        if self._is_pie and self._categories:
            yield from self._slices()
        if axis is None or not self._categories or self._plot.find("{*}radarChart") is not None:
            return
        yield from self.title(axis.find("{*}title"), "l" if sideways else "b")
        yield from self.title(self._plot.find("{*}valAx/{*}title"), "b" if sideways else "l")
        size, names = _font_size(axis, self._size), self._categories
        longest = max(_width(name, size) for name in names.values())
        left = min(longest + size, _WIDEST_SIDE * self._whole.width) if sideways else _VALUE_AXIS * size
        # Names that are wider than their column wrap or slant.
        below = _LINE * size + (size if not sideways and longest * len(names) > self._free.width else 0)
        is_inner = _setting(self._plot, "layout/manualLayout/layoutTarget") == "inner"
        outer = self._free if is_inner else self._moved(self._plot, self._free)
        inner = outer._replace(x0=outer.x0 + left, y1=outer.y1 - below)
        inner = self._moved(self._plot, inner) if is_inner else inner
        backwards = sideways != (_setting(axis, "scaling/orientation") == "maxMin")
        is_labelled = _setting(axis, "delete") not in ON_VALUES and _setting(axis, "tickLblPos") != "none"
        strips = _slots(inner, [1] * len(names), not sideways)
        for index, strip in zip(sorted(names, reverse=backwards), strips, strict=True):
            yield from self._data_labels(index, strip)
            if is_labelled:
                beside = strip._replace(x0=strip.x0 - left, x1=strip.x0)
                under = strip._replace(y0=strip.y1, y1=strip.y1 + below)
                yield LabelPlace(names[index], beside if sideways else under)


def label_places(root: Element, width: float, height: float) -> Iterator[LabelPlace]:
    """Of a chart of this size. Scatter, radar and date axes are left out, as are the charts of Office 2016."""
    if (plot := root.find("{*}chart/{*}plotArea")) is None or not width or not height:
        return
    layout = _ChartLayout(root, plot, width, height)
    yield from layout.title(root.find("{*}chart/{*}title"), "t")
    yield from layout.legend(root.find("{*}chart/{*}legend"))
    yield from layout.plot()
