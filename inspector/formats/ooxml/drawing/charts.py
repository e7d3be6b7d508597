"""A chart's titles, and the values that it plots as a table (ECMA-376 part 1, 21.2)."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from lxml import etree

from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.markup import ON_VALUES, Element, R, integer
from inspector.formats.ooxml.package import PackagePart
from inspector.model import Block, BlockKind, Cell, Run, table
from inspector.model.reasons.office import Graphic

# The texts of a series' categories or values, by their index.
Points = dict[int, str]
# A title or a name by its text, or the values of one category by its index.
ChartLabel = str | int

_SECONDS_IN_A_DAY = 86_400

_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


class ChartSeries(NamedTuple):
    name: str
    categories: Points
    values: Points
    labels: Points


def _formatted(text: str, form: str, epoch: datetime) -> str:
    """Dates and percentages are stored as plain numbers. Write them as the chart shows them."""
    form = _LITERAL.sub("", form).lower()
    try:
        number = float(text)
        if re.search("[dy]|mmm|h+:m", form):
            moment = (epoch + timedelta(seconds=round(number * _SECONDS_IN_A_DAY))).isoformat(" ")
            return moment.removesuffix(" 00:00:00") if re.search("[dy]|mmm", form) else moment.partition(" ")[2]
        return f"{number * 100:.13g}%" if "%" in form else f"{number:.15g}"
    except (ValueError, OverflowError):
        return text


def _points(data: Element | None, epoch: datetime) -> Points:
    """The cached values by their index. Categories of several levels are joined, outermost first."""
    points: Points = {}
    for point in () if data is None else data.iter("{*}pt"):
        cache = next(point.iterancestors())
        text = point.findtext("{*}v") or (point.text or "").strip()
        # The format is the first child of a number cache. A search for it would read the cache again for each point.
        if form := point.get("formatCode") or cache.get("formatCode") or _format_code(cache[0]):
            text = _formatted(text, form, epoch)
        index = integer(point.get("idx")) or 0
        points[index] = f"{text} {points[index]}" if index in points else text
    return points


def _format_code(element: Element) -> str | None:
    return element.text if str(element.tag).endswith("}formatCode") else None


def label_text(element: Element | None) -> str:
    if element is None:
        return ""
    return drawing_text(element) or " ".join(one.text or "" for one in element.iter("{*}v"))


def _typed_text(label: Element) -> str:
    """What was typed into a point's label. Its fields stand for names and values that the table has."""
    typed = copy.deepcopy(label)
    etree.strip_elements(typed, "{*}fld")
    text = drawing_text(typed)
    return text if any(map(str.isalnum, text)) else ""


def _is_plotted(series: Element) -> bool:
    """A series that was filtered out of the chart is kept in an extension."""
    return next(series.iterancestors("{*}extLst"), None) is None


def _point_labels(series: Element) -> Element | None:
    """The labels that a series takes from cells, if it shows them."""
    shown = any(one.get("val") in ON_VALUES for one in series.iter("{*}showDataLabelsRange"))
    return series.find(".//{*}datalabelsRange") if shown else None


def chart_series(root: Element) -> Iterator[ChartSeries]:
    """The charts that Office 2016 added keep their data outside the series, and link to it by an id."""
    date1904 = root.find("{*}date1904")
    from_1904 = date1904 is not None and date1904.get("val") in ON_VALUES
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    shared = {data.get("id"): data for data in root.iterfind("{*}chartData/{*}data")}
    for series in filter(_is_plotted, root.iter("{*}ser", "{*}series")):
        link = series.find("{*}dataId")
        data = series if link is None else shared.get(link.get("val"), series)
        categories = next(data.iterchildren("{*}cat", "{*}xVal", "{*}strDim"), None)
        values = next(data.iterchildren("{*}val", "{*}yVal", "{*}numDim"), None)
        points = (_points(one, epoch) for one in (categories, values, _point_labels(series)))
        yield ChartSeries(label_text(series.find("{*}tx")), *points)


def _tables(root: Element) -> Iterator[list[list[tuple[str, ChartLabel]]]]:
    """The rows of a table for each set of categories, with a column for each series and one for its points' labels.

    A text comes with its label.
    """
    groups: dict[tuple[tuple[int, str], ...], list[ChartSeries]] = {}
    for series in chart_series(root):
        group = groups.setdefault(tuple(series.categories.items()), [])
        group += [series, series._replace(name="", values=series.labels)] if series.labels else [series]
    for group in groups.values():
        categories = group[0].categories
        indexes = sorted({*categories, *(index for series in group for index in series.values)})
        rows: list[list[tuple[str, ChartLabel]]] = [[(series.name, series.name) for series in group]]
        rows += [[(series.values.get(index, ""), index) for series in group] for index in indexes]
        names = ["", *(categories.get(index, "") for index in indexes)]
        yield [[(name, name), *row] for name, row in zip(names, rows, strict=True)] if categories else rows


def read_chart(
    part: PackagePart | None, template: Run, covered: Mapping[ChartLabel, Run] | None = None, with_values: bool = True
) -> Iterator[Block]:
    """Each run is a copy of `template`, or of its label's in `covered`, which gives it its layer and source.

    Without its values, a chart still gives the names of series that were typed into it.
    """
    if part is None:
        return
    covered = covered or {}
    labels = [label_text(title) for title in part.root.iter("{*}title")]
    labels += map(_typed_text, part.root.iterfind(".//{*}dLbl/{*}tx"))
    if not with_values:
        labels += [name.text or "" for name in part.root.iterfind(".//{*}ser/{*}tx/{*}v") if _is_plotted(name)]
    for link in part.root.iterchildren("{*}userShapes"):
        if shapes := part.follow(link.get(R + "id")):
            labels.append(drawing_text(shapes.root))
    for label in filter(str.strip, labels):
        yield Block(BlockKind.CAPTION, (covered.get(label, template)._replace(text=label),), reason=Graphic.CHART_LABEL)
    for rows in _tables(part.root) if with_values else ():
        cells = [
            (Cell(row, column, header=not row), [covered.get(label, template)._replace(text=text)] if text else [])
            for row, texts in enumerate(rows)
            for column, (text, label) in enumerate(texts)
        ]
        if any(runs for _, runs in cells):
            yield table(cells, reason=Graphic.CHART_VALUES)
