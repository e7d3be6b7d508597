"""A chart under other shapes. Each of its labels is either read or covered as a whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.checks.visibility import Appearance, Extent, is_dark, judge
from inspector.formats.ooxml.drawing.chart_layout import LabelPlace, label_places
from inspector.formats.ooxml.drawing.charts import ChartLabel, read_chart
from inspector.formats.ooxml.drawing.picture_placement import ShapeSize
from inspector.formats.ooxml.drawing.picture_views import PictureCover
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.unseen_text import unseen_run
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import Block, Box, Code, DocumentWarning, Run, Severity
from inspector.model.reasons.visibility import Unverified

# A cover is on a label's place if they share so much of the narrower one's width, and of the lower one's height.
_SHARED = 0.4
_LARGEST_DOT = 15  # In points. A shape that is no longer is a marker, or a key that was drawn by hand.


def is_black_cover(cover: PictureCover) -> bool:
    return cover.patch.colour is not None and is_dark(cover.patch.colour) and not cover.is_caption


def cover_doubt() -> DocumentWarning:
    return reason_warning(Code.NOT_VERIFIED, Unverified.COVER, severity=Severity.WARNING)


def _is_under(place: LabelPlace, cover: Box, black: bool) -> bool:
    """Shapes of other colours are also drawn over a chart as ornaments, so they must lie right on a name."""
    room = place.box
    if not black:
        return isinstance(place.label, str) and cover.contains((room.x0 + room.x1) / 2, (room.y0 + room.y1) / 2)
    across = min(room.x1, cover.x1) - max(room.x0, cover.x0)
    down = min(room.y1, cover.y1) - max(room.y0, cover.y0)
    return across > _SHARED * min(room.width, cover.width) and down > _SHARED * min(room.height, cover.height)


def read_covered_chart(
    chart: PackagePart | None,
    size: ShapeSize | None,
    covers: Sequence[PictureCover],
    template: Run,
    with_values: bool = True,
) -> Iterator[Block | DocumentWarning]:
    """A black bar that is on no label's estimated place raises a doubt."""
    covers = [one for one in covers if one.patch.colour is not None and not one.is_caption]
    if chart is None or size is None or not covers:
        yield from read_chart(chart, template, with_values=with_values)
        return
    places = list(label_places(chart.root, size.width, size.height))
    covered: dict[ChartLabel, Run] = {}
    in_doubt = False
    for cover in covers:
        area, black = cover.area, is_black_cover(cover)
        box = Box(area.x0 * size.width, area.y0 * size.height, area.x1 * size.width, area.y1 * size.height)
        if max(box.width, box.height) <= _LARGEST_DOT:
            continue
        reason = judge(Appearance(cover=cover.patch._replace(extent=Extent.BAR))).reason
        labels = [place.label for place in places if _is_under(place, box, black)]
        covered |= {label: unseen_run(template, reason) for label in labels if black or label not in covered}
        in_doubt |= black and not labels
    yield from read_chart(chart, template, covered, with_values)
    if in_doubt:
        yield cover_doubt()
