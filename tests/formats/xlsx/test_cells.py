"""Values, merges and the structure of a workbook, as different programs write them."""

import io
import re

import openpyxl
import pytest
from msoffcrypto.format.ooxml import OOXMLFile

import inspector
from inspector.model import DocumentReadError, EmptyDocumentError, EncryptedDocumentError, Layer
from tests.formats.xlsx.workbooks import alarms, body, read, replace_in, rewrite, with_rows, workbook


@pytest.fixture
def path(tmp_path):
    return tmp_path / "stock.xlsx"


@pytest.fixture
def stock(path):
    with workbook(path) as (book, sheet):
        sheet.write_row("B2", ["Article", "Share", "In stock"])
        sheet.write_row("B7", ["Oak shelving", None, True])
        sheet.write_formula("C7", "=3/40", book.add_format({"num_format": "0.0%"}), 0.075)
    return path


STOCK = "Article | Share | In stock\nOak shelving | 7.5% | TRUE"


def test_cells_read_as_displayed_and_know_their_place(stock):
    document = read(stock)
    (part,) = document.parts
    assert (part.reference, part.section_title, body(document)) == ("sheet:1", "Stock", STOCK)
    table = part.blocks[1]
    assert [run.source for run in table.runs] == ["B2", "C2", "D2", "B7", "C7", "D7"]
    assert (table.axes.rows, table.axes.columns) == ((2, 7), (2, 3, 4))
    assert [cell.text for cell in table.cells[3:]] == ["Oak shelving", "7.5%", "TRUE"]
    assert not document.warnings


def strict(_, content):
    return re.sub(
        rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/",
        rb"http://purl.oclc.org/ooxml/\1/",
        content,
    )


def prefixed(name, content):
    if name.endswith(("sheet1.xml", "sharedStrings.xml")):
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", content).replace(b"xmlns=", b"xmlns:x=")
    return content


def utf16(name, content):
    return content.decode().replace("UTF-8", "UTF-16").encode("utf-16") if name.startswith("xl/") else content


def indented(_, content):
    return re.sub(rb"(?<=>)(?=<[^/])", b"\r\n  ", content)


@pytest.mark.parametrize("change", [strict, prefixed, utf16, indented])
def test_other_ways_to_write_the_xml_give_the_same_text(stock, change):
    document = read(rewrite(stock, change))
    assert (body(document), document.warnings) == (STOCK, ())


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        ("<row><c><v>1</v></c><c/><c><v>3</v></c></row><row><c/><c><v>2</v></c></row>", "1 | | 3\n| 2"),
        ('<row r="1"><c r="B1"><v>2</v></c><c r="A1"><v>1</v></c></row>', "1 | 2"),
        ('<row><c t="inlineStr"><is><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></is></c></row>', "東京"),
        ('<row><c t="inlineStr"><is><t>a_x000D_\nb _x005F_x0041_ _xD83D__xDE00_</t></is></c></row>', "a b _x0041_ 😀"),
        ('<row><c t="d" s="1"><v>2024-03-05T12:30:00Z</v></c></row>', "2024-03-05 12:30"),
        (
            '<row><c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="str"><f>""</f><v/></c><c><v>NaN</v></c></row>',
            "#DIV/0! | NaN",
        ),
    ],
)
def test_stored_values(path, rows, shown):
    document = read(with_rows(path, rows))
    assert (body(document), alarms(document)) == (shown, [])


def test_dates_of_1904_raised_figures_and_links(path):
    with workbook(path, date_1904=True) as (book, sheet):
        sheet.write("A1", 1, book.add_format({"num_format": 14}))
        sheet.write_rich_string("B1", "10", book.add_format({"font_script": 1}), "6")
        sheet.write_url("C1", "https://example.com/", string="Shop")
    document = read(path)
    assert body(document) == "1/2/1904 | 10⁶ | Shop"
    assert document.parts[0].blocks[1].runs[-1].link == "https://example.com/"


def test_merged_cells_span_and_a_title_row_is_a_caption(path):
    with workbook(path) as (_, sheet):
        sheet.merge_range("A1:C1", "Winter stock")
        sheet.merge_range("A3:A4", "Wood")
        sheet.merge_range("B3:C3", "Crates")
        sheet.write_row("B4", ["full", "empty"])
        sheet.write_row("A5", ["Oak", 4, 2])
    document = read(path)
    assert body(document) == "Winter stock\n\nWood | Crates |\n| full | empty\nOak | 4 | 2"
    assert '<th rowspan="2">Wood</th><th colspan="2">Crates</th>' in inspector.to_markdown(document)
    assert inspector.tables(document)[0].header_rows == 2


def test_sheets_keep_their_numbers_and_a_chart_gives_its_titles(path):
    with workbook(path) as (book, sheet):
        sheet.write_column("A1", [71, 72])
        book.add_worksheet("Unused")
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Stock!$A$1:$A$2"})
        chart.set_title({"name": "Crates by week"})
        book.add_chartsheet("Trend").set_chart(chart)
    document = read(path)
    parts = [(part.reference, part.text) for part in document.parts]
    assert parts == [("sheet:1", "Stock\n\n71\n72"), ("sheet:3", "Trend\n\nCrates by week")]
    assert [chunk.hierarchy for chunk in inspector.to_chunks(document)] == ["Stock", "Trend"]
    assert re.findall("title: (.*)", inspector.to_outline(document)) == ["Stock", "Unused", "Trend"]


def test_a_chart_gives_the_names_of_series_that_no_cell_has(path):
    with workbook(path) as (book, sheet):
        sheet.write_column("A1", ["Oak", 71])
        chart = book.add_chart({"type": "line"})
        for name in ("=Stock!$A$1", "Forecast"):
            chart.add_series({"name": name, "values": "=Stock!$A$2:$A$2"})
        sheet.insert_chart("E2", chart)
    assert body(read(path)) == "Oak\n71\n\nForecast"


def test_comments_text_boxes_and_printed_margins(path):
    with workbook(path) as (_, sheet):
        sheet.write("A1", "Oak")
        sheet.write_comment("A1", "Count again", {"author": "Ines"})
        sheet.insert_textbox("D4", "Closed\non Mondays")
        sheet.set_header('&L&"Arial,Bold"&12Wood && Co&RPage &P')
    document = read(path)
    assert body(document) == "Oak\n\nClosed\non Mondays\n\n[Comment by Ines] A1: Count again\n\nWood & Co"
    assert [run.source for block in document.blocks for run in block.runs if run.layer is Layer.NOTE] == ["A1"]
    assert [warning.code for warning in document.warnings] == ["comments"]


def test_a_formula_without_a_result_is_reported(path):
    book = openpyxl.Workbook()
    book.active.append(["Oak", 4, "=B1*2"])
    book.save(path)
    document = read(path)
    assert alarms(document) == ["formula-without-result"]
    assert "C1" in document.warnings[0].message
    assert "B1*2" not in document.text


def test_zeros_that_stand_in_for_results_are_reported(path):
    with workbook(path) as (_, sheet):
        sheet.write_row("A1", ["Oak", 4, "=B1*2"])
    assert alarms(read(path)) == ["formula-placeholder"]


def test_a_workbook_of_empty_sheets_has_no_text(path):
    with pytest.raises(EmptyDocumentError):
        read(with_rows(path, ""))


def test_a_sheet_that_claims_every_row_and_column_costs_only_its_cells(path):
    rows = '<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>3</v></c></row>'
    rows += '<row r="1048576"><c r="XFD1048576"><v>2</v></c></row>'
    table = read(with_rows(path, rows, '<mergeCells><mergeCell ref="B1:XFC1048575"/></mergeCells>')).parts[0].blocks[1]
    assert (table.shape, table.runs[-1].source) == ((2, 3), "XFD1048576")


def test_a_damaged_sheet_gives_the_rows_that_are_left(stock):
    document = read(replace_in(stock, "sheet1", '<c r="C7".*', ""))
    assert body(document).endswith("Oak shelving")
    assert alarms(document) == ["part-malformed-xml"]


def test_missing_parts_are_named(stock):
    assert "part-corrupt" in alarms(read(rewrite(stock, lambda name, data: None if "Strings" in name else data)))
    with pytest.raises(DocumentReadError, match="list of sheets"):
        read(rewrite(stock, lambda name, data: None if name == "xl/workbook.xml" else data))


def encrypted(plain, target, password):
    with target.open("wb") as file:
        OOXMLFile(io.BytesIO(plain.read_bytes())).encrypt(password, file)
    return target


@pytest.mark.parametrize("name", ["locked.xlsx", "locked.docx"])
def test_a_password_opens_a_workbook_under_any_name(stock, name):
    locked = encrypted(stock, stock.with_name(name), "larch")
    assert body(read(locked, password="larch")) == STOCK
    for password, message in (None, "needs a password"), ("birch", "is wrong"):
        with pytest.raises(EncryptedDocumentError, match=message):
            read(locked, password=password)


def test_a_workbook_that_excel_opens_without_asking_needs_no_password(stock):
    assert body(read(encrypted(stock, stock.with_name("protected.xlsx"), "VelvetSweatshop"))) == STOCK


@pytest.mark.parametrize("index", ["9" * 5000, "-1", "7", "x"], ids=["endless", "negative", "past the end", "a letter"])
def test_a_cell_that_names_no_shared_string_leaves_the_rest_readable(path, index):
    document = read(with_rows(path, f'<row r="1"><c r="A1" t="s"><v>{index}</v></c><c r="B1"><v>5</v></c></row>'))
    assert body(document) == "5"
    assert "damaged-file" in [warning.code for warning in document.warnings]


def test_a_bar_over_a_chart_s_title_redacts_it(path):
    with workbook(path) as (book, sheet):
        sheet.write_column("A1", [71, 72])
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Stock!$A$1:$A$2"})
        chart.set_title({"name": "Quillfeather"})
        sheet.insert_chart("E2", chart)
        bar = {"x_offset": 160, "y_offset": 10, "width": 160, "height": 32, "fill": {"color": "black"}}
        sheet.insert_textbox("E2", "", bar)
    document = read(path)
    assert (body(document), alarms(document)) == ("71\n72\n\n[redacted]", ["under-bar"])
