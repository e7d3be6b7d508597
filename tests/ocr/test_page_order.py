import random

import pymupdf
import pytest

import inspector
from tests.formats.pdf.making import OTHER, PROSE
from tests.ocr.scans import DPI, encoded, scan, squeezed, turned

THIRD = (
    "A small boat brings the mail to the island twice a week, unless the wind is too strong for it to leave the "
    "harbour. The keeper of the lighthouse then sorts the letters at his kitchen table and walks from door to door. "
)


def extracted(page, tmp_path, skew=0):
    picture = turned(page.get_pixmap(dpi=DPI, colorspace="gray").pil_image(), skew)
    (path := tmp_path / "scan.png").write_bytes(encoded(picture, dpi=(DPI, DPI)))
    return inspector.extract(path, isolate=False)


@pytest.mark.parametrize(("gutter", "skew"), [(6, 0), (11, 1)])
def test_columns_are_read_one_after_the_other_however_narrow_the_gutter(tmp_path, gutter, skew):
    page, texts = pymupdf.open().new_page(width=400, height=260), [PROSE, THIRD + OTHER]
    page.insert_text((90, 40), "Notes from the harbour office", fontsize=18, fontname="tibo")
    for left, text in zip((30, 190 + gutter), texts, strict=True):
        page.insert_textbox((left, 55, left + 160, 250), text, fontsize=10, fontname="tiro", align=3)
    assert squeezed(extracted(page, tmp_path, skew).text) == " ".join(["Notes from the harbour office", *texts])


def test_a_table_of_short_figures_is_read_row_by_row(tmp_path):
    page, draw = pymupdf.open().new_page(width=300, height=330), random.Random(3)
    rows = [
        [str(draw.randrange(low, high)) for low, high in ((2, 10), (10, 99), (100, 999), (2, 10))] for _ in range(20)
    ]
    for number, row in enumerate(rows):
        for column, figure in enumerate(row):
            page.insert_text((50 + 60 * column, 50 + 12.5 * number), figure, fontname="tiro", fontsize=10)
    assert extracted(page, tmp_path).text.replace("|", " ").split() == [figure for row in rows for figure in row]


def test_a_script_that_no_engine_knows_gives_no_senseless_letters(tmp_path):
    thai = "เรือข้ามฟากออกจากท่าเรือเวลาเจ็ดโมงเช้าทุกวัน และกลับมาพร้อมกับน้ำขึ้นตอนเย็น "
    (path := tmp_path / "thai.png").write_bytes(encoded(scan(thai * 3)))
    document = list(inspector.stream(path, lang="zh", isolate=False))[-1].document
    assert document.text == ""
    assert "not-verified" in [warning.code for warning in document.warnings]
