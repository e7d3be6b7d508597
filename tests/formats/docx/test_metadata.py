import io

import docx as python_docx
import pytest

from tests.formats.docx.building import (
    p,
    r,
    val,
)


def test_a_file_made_by_python_docx_gives_its_text_and_properties(open_word):
    made = python_docx.Document()
    made.core_properties.title, made.core_properties.author = "Returns", "Ann"
    made.add_heading("Refunds", 2)
    made.add_paragraph("Keep the receipt.", "List Number")
    made.save(saved := io.BytesIO())
    document = open_word(saved.getvalue())
    about = document.metadata
    assert (document.text, document.parts[0].heading_level, document.warnings) == (
        "Refunds\n\n1. Keep the receipt.",
        2,
        (),
    )
    assert (about.title, about.author, about.language, about.page_count) == ("Returns", "Ann", "en-US", None)
    assert about.created == "2013-12-23T23:15:00+00:00"


@pytest.mark.parametrize(
    ("text", "own", "language"),
    [("Terms", "", "en-US"), ("条款", "", "zh-CN"), ("Условия", "", None), ("Условия", val("lang", "ru-RU"), "ru-RU")],
)
def test_the_language_is_the_one_that_the_text_is_marked_with(read, text, own, language):
    usual = '<w:rPrDefault><w:rPr><w:lang w:val="en-US" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault>'
    assert read(p(r(text, own)), styles=f"<w:docDefaults>{usual}</w:docDefaults>").metadata.language == language
