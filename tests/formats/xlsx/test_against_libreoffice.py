"""Seeded sheets, whose cells are compared with what LibreOffice displays and draws."""

import csv
import os
import random

import pymupdf

import inspector
from tests.formats.xlsx.workbooks import converted, needs_libreoffice, read, workbook

pytestmark = needs_libreoffice
EXAMPLES = int(os.environ.get("INSPECTOR_EXAMPLES", "30"))
AS_DISPLAYED = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"


def number_code(chance):
    """LibreOffice garbles fractions and exponents that have signs around them, so these get none."""
    if chance.random() < 0.25:
        return chance.choice(["# ?/?", "# ??/??", "# ?/8", "0.00E+00", "##0.0E+0"])
    fixed = chance.choice(["0", "#,##0", "000", "#", "0-00"]) + chance.choice(["", ".0", ".00", ".0#", ".000"])
    signed = chance.choice(["", "", "$", '"EUR "', "[$£-809]"]) + chance.choice([fixed, fixed, "#,##0,"])
    code = chance.choice([signed, signed, fixed + "%"])
    code += chance.choice(["", "", '" kg"', "_)"])
    return chance.choice([code, code, f"{code};({code})", f'{code};[Red]-{code};"nil"', f"[>100]{code};[<0](0);0.0"])


def date_code(chance):
    day = chance.choice(["d/m/yy", "yyyy-mm-dd", "ddd d mmm", "dddd, mmmm d, yyyy", "mmm-yy", "[$-40C]d mmmm yyyy"])
    time = chance.choice(["h:mm", "hh:mm:ss", "h:mm AM/PM", "mm:ss"])
    return chance.choice([day, time, f"{day} {time}", "[h]:mm:ss", "[mm]:ss"])


def test_numbers_and_dates_read_as_libreoffice_displays_them(tmp_path):
    chance, cases = random.Random(1), []
    for _ in range(EXAMPLES * 5):
        size = round(chance.uniform(1, 10) * 10 ** chance.randrange(7), chance.randrange(4))
        cases.append((number_code(chance), size * chance.choice([1, 1, -1])))
        cases.append((date_code(chance), chance.randrange(61, 49_000) + (chance.randrange(86_400) + 0.1) / 86_400))
    with workbook(path := tmp_path / "formats.xlsx") as (book, sheet):
        sheet.set_column("A:B", 60)
        for row, (code, value) in enumerate(cases):
            sheet.write_string(row, 0, f"{value} as {code}")
            sheet.write(row, 1, value, book.add_format({"num_format": code}))
    (saved,) = converted([path], AS_DISPLAYED, tmp_path)
    theirs = {case: "".join(shown.split()) for case, shown in csv.reader(saved.read_text("utf-8").splitlines())}
    ours = {case: "".join(shown.split()) for case, shown in inspector.tables(read(path))[0].rows}
    wrong = [f"{case}: {ours[case]}, not {shown}" for case, shown in theirs.items() if ours[case] != shown]
    assert not wrong, "\n".join(wrong)


INSET = 2, 3, -2, -3  # Keeps the edges of a cell out of a word's box.
COLOURS = ["#000000", "#FFFFFF", "#C00000", "#FFE699", "#2F75B5"]


def dress(book, sheet, row, chance):
    """Write a word in this row, with any mix of what can hide it."""
    style = {"font_color": chance.choice(COLOURS)} | chance.choice([{}, {"bg_color": chance.choice(COLOURS)}])
    style |= chance.choice([{}] * 9 + [{"num_format": ";;;"}]) | {"align": chance.choice(["left", "center", "right"])}
    sheet.write(row, 0, chance.randrange(10))
    sheet.write(row, 1, f"word{row}x", book.add_format(style))
    sheet.set_row(row, 24, None, {"hidden": chance.random() < 0.1})
    if chance.random() < 0.4:
        change = book.add_format({chance.choice(["font_color", "bg_color"]): chance.choice(COLOURS)})
        sheet.conditional_format(row, 1, row, 1, {"type": "formula", "criteria": f"=A{row + 1}>4", "format": change})


def drawn_words(path):
    """The words in whose place the rendered page has more than one colour."""
    for page in pymupdf.open(path):
        for *box, word, _, _, _ in page.get_text("words"):
            if word.startswith("word") and not page.get_pixmap(clip=pymupdf.Rect(box) + INSET, dpi=96).is_unicolor:
                yield word


def test_the_text_has_the_words_that_libreoffice_draws(tmp_path):
    chance = random.Random(2)
    with workbook(path := tmp_path / "colours.xlsx") as (book, sheet):
        sheet.set_column("B:B", 40)
        for row in range(EXAMPLES * 2):
            dress(book, sheet, row, chance)
        for row in range(EXAMPLES * 2, EXAMPLES * 3):
            sheet.set_row(row, 24)
            sheet.write(row, 1, f"word{row}x", book.add_format({"align": chance.choice(["left", "right"])}))
            box = {"x_offset": chance.choice([0, 145]), "width": 140, "height": 32, "line": {"none": True}}
            fill = chance.choice([{"none": True}, *({"color": colour} for colour in COLOURS)])
            sheet.insert_textbox(row, 1, "", box | {"fill": fill})
    ours = {word for word in read(path).text.split() if word.startswith("word")}
    assert ours == set(drawn_words(*converted([path], "pdf", tmp_path)))
    assert EXAMPLES < len(ours) < EXAMPLES * 2.7
