import json

import pymupdf
import pytest

from inspector.model import BlockKind, Layer
from tests.page.layout.pages import ORCHARD, texts


def field(pdf, rect, value, kind=pymupdf.PDF_WIDGET_TYPE_TEXT, **more):
    widget = pymupdf.Widget()
    widget.field_name, widget.field_type, widget.field_value = str(rect), kind, value
    widget.rect = pymupdf.Rect(rect)
    for name, setting in more.items():
        setattr(widget, name, setting)
    pdf.page.add_widget(widget)


@pytest.mark.parametrize("rotation", [0, 90])
def test_form_values_stand_beside_their_labels(pdf, rotation):
    pdf.line(72, 200, "Name:")
    pdf.line(72, 240, "Port:")
    pdf.line(92, 280, "Sheep on board")
    field(pdf, (150, 226, 300, 246), "ELL", pymupdf.PDF_WIDGET_TYPE_COMBOBOX, choice_values=[("ELL", "Port Ellen")])
    field(pdf, (150, 186, 300, 206), "Morag Bell")
    field(pdf, (72, 270, 84, 282), True, pymupdf.PDF_WIDGET_TYPE_CHECKBOX)
    pdf.page.set_rotation(rotation)
    assert texts(pdf.extract()) == ["Name: Morag Bell", "Port: Port Ellen", "☒ Sheep on board"]


def test_a_check_counts_a_form_that_has_only_values_as_text(pdf, command):
    field(pdf, (150, 186, 400, 206), "Morag Bell of the Harbour Office")
    pdf.extract()
    assert json.loads(command("check", "--format", "json", pdf.path).stdout)["status"] == "ok"


def test_a_value_that_the_page_also_prints_reads_once(pdf):
    pdf.line(72, 200, "Name:")
    pdf.line(152, 200, "Morag Bell")
    field(pdf, (150, 186, 300, 206), "Morag Bell")
    assert pdf.extract().text == "Name: Morag Bell"


def test_a_comment_is_a_note_after_the_text(pdf):
    pdf.paragraph(100)
    pdf.page.add_text_annot((500, 100), "Which miller?")
    document = pdf.extract()
    comment = list(document.blocks)[-1]
    assert (comment.kind, comment.runs[0].layer) == (BlockKind.COMMENT, Layer.NOTE)
    assert document.text == f"{ORCHARD}\n\n[Comment] Which miller?"


def test_annotations_do_not_bring_back_what_is_redacted(pdf):
    pdf.paragraph(100)
    pdf.line(72, 300, "Morag Bell")
    pdf.page.draw_rect((70, 288, 140, 305), fill=(0, 0, 0))
    pdf.page.add_highlight_annot(pymupdf.Rect(70, 288, 140, 305)).set_info(content="Morag, the witness")
    pdf.page.add_text_annot((500, 500), "Ask morag bell again")
    field(pdf, (150, 386, 300, 406), "Morag of Islay")
    pdf.page.add_redact_annot((145, 380, 305, 410))
    assert "orag" not in repr(list(pdf.extract().blocks))
