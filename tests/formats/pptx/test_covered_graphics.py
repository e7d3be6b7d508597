"""Shapes over the labels of charts and SmartArt. The places of the bars are those of LibreOffice's rendering."""

import pymupdf
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.util import Pt

import inspector
from inspector.formats.libreoffice.conversion import find_program
from tests.formats.pptx.building import NAMESPACES, converted, element, figure, new_slide, one_slide
from tests.formats.pptx.test_content import relate
from tests.formats.pptx.test_findings import alarms

CLIENTS, SERIES, TITLE = ("Amberley", "Quillfeather", "Dunlin Group"), ("Turnover", "Forecast"), "Project Teasel"
CHARTS = [
    (XL_CHART_TYPE.COLUMN_CLUSTERED, XL_LEGEND_POSITION.BOTTOM),
    (XL_CHART_TYPE.BAR_CLUSTERED, XL_LEGEND_POSITION.RIGHT),
    (XL_CHART_TYPE.LINE, XL_LEGEND_POSITION.TOP),
    (XL_CHART_TYPE.PIE, XL_LEGEND_POSITION.RIGHT),
]


def add_chart(slide, kind=XL_CHART_TYPE.COLUMN_CLUSTERED, legend=XL_LEGEND_POSITION.BOTTOM):
    data = CategoryChartData()
    data.categories = CLIENTS
    for name in SERIES[: 1 if kind == XL_CHART_TYPE.PIE else None]:
        data.add_series(name, (31, 42, 23))
    chart = slide.shapes.add_chart(kind, *map(Pt, (72, 144, 576, 324)), data).chart
    chart.font.size, chart.has_legend, chart.chart_title.text_frame.text = Pt(12), True, TITLE
    chart.legend.position, chart.legend.include_in_layout = legend, False
    return chart


@pytest.mark.skipif(not find_program(), reason="needs LibreOffice")
def test_a_bar_on_any_label_of_a_chart_redacts_it(read, tmp_path):
    deck, _ = one_slide("Plans")
    for chart in CHARTS:
        add_chart(new_slide(deck), *chart)
    barred, labels = one_slide("Plans")[0], []
    for chart, page in zip(CHARTS, list(pymupdf.open(converted(deck, "pdf", tmp_path)))[1:], strict=True):
        for label in (*CLIENTS, *SERIES, TITLE):
            for box in page.search_for(label):
                add_chart(slide := new_slide(barred), *chart)
                figure(slide, "000000", (box.x0, box.y0, box.width, box.height))
                labels.append(label)
    document = read(barred)
    assert len(labels) >= 20
    assert set(alarms(document)) == {("failed-redaction", "under-bar")}
    for label, part in zip(labels, document.parts[1:], strict=True):
        assert label not in part.text
        assert 1 <= part.text.count("[redacted]") <= 2


@pytest.mark.parametrize(
    ("colour", "place", "expected"),
    [
        ("FFFFFF", (280, 150, 160, 32), [("hidden-text", "under-shape")]),
        ("C00000", (280, 150, 160, 32), [("failed-redaction", "under-bar")]),
        ("000000", (300, 280, 90, 20), [("not-verified", "unknown-cover")]),
        ("C00000", (300, 280, 90, 20), []),
        ("000000", (355, 160, 10, 10), []),
    ],
)
def test_other_shapes_over_a_chart(read, colour, place, expected):
    deck, slide = one_slide("Plans")
    add_chart(slide)
    figure(slide, colour, place)
    document = read(deck)
    assert alarms(document) == expected
    assert (TITLE in document.text) == (place[0] != 280)
    assert "Quillfeather | 42 | 42" in document.text


def test_a_bar_on_a_data_label_takes_the_values_of_its_category(read):
    deck, slide = one_slide("Plans")
    plot = add_chart(slide).plots[0]
    plot.has_data_labels = plot.data_labels.show_value = True
    figure(slide, "000000", (330, 200, 30, 16))
    assert "Amberley | 31 | 31\nQuillfeather | [redacted] | [redacted]\nDunlin Group | 23 | 23" in read(deck).text


def add_diagram(slide, with_drawing):
    """Two nodes, one above the other, in white letters."""
    look = '<a:rPr sz="1800"><a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill><a:latin typeface="Arial"/></a:rPr>'
    texts = [f"<a:p><a:r>{look}<a:t>{text}</a:t></a:r></a:p>" for text in ("Prune trees", "Sell to Quillfeather")]

    def place(left, top, width, height):
        return f'<a:off x="{Pt(left)}" y="{Pt(top)}"/><a:ext cx="{Pt(width)}" cy="{Pt(height)}"/>'

    shapes = "".join(
        f"<sp><txBody><a:bodyPr/>{text}</txBody><txXfrm>{place(0, 100 * at, 400, 40)}</txXfrm></sp>"
        for at, text in enumerate(texts)
    )
    drawing = relate(slide.part, "diagrams/drawing1.xml", "diagramDrawing", f"<drawing {NAMESPACES}>{shapes}</drawing>")
    nodes = "".join(f'<pt modelId="{at}"><t>{text}</t></pt>' for at, text in enumerate(texts))
    nodes += f'<dataModelExt relId="{drawing}"/>' * with_drawing
    key = relate(slide.part, "diagrams/data1.xml", "diagramData", f"<dataModel {NAMESPACES}>{nodes}</dataModel>")
    link = f'<relIds xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" r:dm="{key}"/>'
    graphic = (
        f"<p:xfrm>{place(100, 200, 400, 200)}</p:xfrm><a:graphic><a:graphicData>{link}</a:graphicData></a:graphic>"
    )
    slide.shapes._spTree.append(element(f"<p:graphicFrame>{graphic}</p:graphicFrame>"))


@pytest.mark.parametrize(
    ("with_drawing", "top", "last", "expected"),
    [
        (True, 304, "[redacted]", [("failed-redaction", "under-bar")]),
        (True, 260, "Quillfeather", []),
        (False, 304, "Quillfeather", [("not-verified", "unknown-cover")]),
    ],
)
def test_a_bar_over_smartart(read, with_drawing, top, last, expected):
    deck, slide = one_slide("Plans")
    add_diagram(slide, with_drawing)
    figure(slide, "000000", (160, top, 98, 22))
    document = read(deck)
    assert (document.text, alarms(document)) == (f"Plans\n\n• Prune trees\n• Sell to {last}", expected)
    assert ("Quillfeather" in inspector.to_json(document)) == (last == "Quillfeather")
