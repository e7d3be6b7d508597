"""A deck with a list, a table, a chart and notes, and with the faults that decks have when they are passed on."""

from datetime import datetime

import pptx
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Pt

_WITH_LIST, _TITLE_ONLY = 1, 5  # Layouts of the library's template.


def _slide(deck, title, layout=_TITLE_ONLY):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def _text(slide, text, *place):
    frame = slide.shapes.add_textbox(*map(Pt, place)).text_frame
    frame.text, frame.word_wrap = text, True
    frame.paragraphs[0].runs[0].font.name = "Arial"


def store_update():
    deck = pptx.Presentation()
    about = deck.core_properties
    about.title, about.author, about.comments, about.last_modified_by = "Store update", "Store planning", "", ""
    about.created = about.modified = datetime(2026, 3, 2)

    slide = _slide(deck, "Store update", _WITH_LIST)
    slide.placeholders[
        1
    ].text = "Returns fell for the third month\nDeliveries now take two days\nA new store opens in May"
    slide.notes_slide.notes_text_frame.text = "Thank the warehouse team first."

    slide = _slide(deck, "Returns")
    rows = [("Reason", "Share"), ("Wrong size", "48%"), ("Damaged", "31%"), ("Late", "21%")]
    table = slide.shapes.add_table(len(rows), 2, *map(Pt, (40, 150, 260, 140))).table
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    data = CategoryChartData()
    data.categories = "December", "January", "February"
    data.add_series("Parcels returned", (410, 365, 290))
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *map(Pt, (330, 130, 360, 300)), data)

    slide = _slide(deck, "The new store")
    _text(slide, "We have agreed a ten-year lease with:", 60, 170, 600, 30)
    _text(slide, "Harbourgate Estates", 60, 220, 240, 30)
    bar = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Pt, (60, 218, 240, 34)))
    bar.fill.solid()
    bar.fill.fore_color.rgb = RGBColor(0, 0, 0)
    _text(slide, "We would have paid up to 90,000 a year.", 760, 220, 300, 60)
    slide.notes_slide.notes_text_frame.text = "Harbourgate wants no publicity before April."

    slide = _slide(deck, "Stores that may close", _WITH_LIST)
    slide.placeholders[1].text = "Mill Street\nStation Road"
    slide.element.set("show", "0")
    return deck
