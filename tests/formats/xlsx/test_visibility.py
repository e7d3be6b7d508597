"""What a reader of a sheet does not see, and healthy sheets that look like it."""

import io

import pytest
from PIL import Image

import inspector
from tests.formats.xlsx.workbooks import alarms, body, converted, needs_libreoffice, read, replace_in, workbook

WORDS = "Ottoline Farthingale"
BLACK = {"fill": {"color": "black"}, "line": {"none": True}}


def styled(**style):
    return lambda book, sheet: sheet.write("B2", WORDS, book.add_format(style))


def conditional(rule, cell=None, **style):
    def build(book, sheet):
        styled(**cell or {})(book, sheet)
        sheet.conditional_format("B2:B9", rule | {"format": book.add_format(style)})

    return build


def formula(text):
    return {"type": "formula", "criteria": text}


def under_box(text="", cell="B2", **options):
    return lambda _, sheet: sheet.insert_textbox(cell, text, {"width": 180, "height": 20} | options)


def under_picture(colour):
    def build(_, sheet):
        Image.new("RGBA", (180, 20), colour).save(data := io.BytesIO(), "PNG")
        sheet.insert_image("B2", "bar.png", {"image_data": data})

    return build


def in_table(style, **cell):
    def build(book, sheet):
        sheet.add_table(
            "B2:B3", {"style": style, "columns": [{"header": WORDS, "header_format": book.add_format(cell)}]}
        )

    return build


def in_box(**options):
    def build(_, sheet):
        sheet.write("B2", "-")
        sheet.insert_textbox("E5", WORDS, options)

    return build


def on_sheet(state):
    def build(book, sheet):
        sheet.write("B2", "-")
        other = book.add_worksheet("Drafts")
        other.write("A1", WORDS)
        other.write_comment("A1", WORDS)
        other.insert_textbox("C3", WORDS)
        getattr(other, state)()

    return build


def under_merge(_, sheet):
    sheet.merge_range("A2:B2", "Harbour")
    sheet.write("B2", WORDS)


UNSEEN = {
    "sheet": (on_sheet("hide"), "hidden-sheet"),
    "very hidden sheet": (on_sheet("very_hidden"), "very-hidden-sheet"),
    "row": (lambda _, sheet: sheet.set_row(1, None, None, {"hidden": True}), "hidden-row"),
    "row dragged shut": (lambda _, sheet: sheet.set_row(1, 0.75), "clipped"),
    "column": (lambda _, sheet: sheet.set_column("B:B", None, None, {"hidden": True}), "hidden-column"),
    "blank format": (styled(num_format=";;;"), "blank-number-format"),
    "other wording": (styled(num_format='0;0;0;"see list"'), "blank-number-format"),
    "mask format": (styled(num_format='0;0;0;"*****"'), "masked-value"),
    "white format": (styled(num_format="[White]@"), "same-colour-as-background"),
    "white": (styled(font_color="white"), "same-colour-as-background"),
    "blue on blue": (styled(font_color="#4472C4", bg_color="#4472C4"), "same-colour-as-background"),
    "tiny": (styled(font_size=1), "too-small"),
    "struck": (styled(font_strikeout=True), "struck-out"),
    "black cell": (styled(bg_color="black"), "on-bar"),
    "nearly black cell": (styled(font_color="black", bg_color="#1A1A1A"), "on-bar"),
    "white by rule": (conditional(formula('=$A2="Harbour"'), font_color="white"), "same-colour-as-background"),
    "black by rule": (
        conditional({"type": "text", "criteria": "containing", "value": "otto"}, bg_color="black"),
        "on-bar",
    ),
    "blank by rule": (
        conditional({"type": "cell", "criteria": "!=", "value": 0}, num_format=";;;"),
        "blank-number-format",
    ),
    "under a merge": (under_merge, "under-merged-cell"),
    "under a bar": (under_box(**BLACK), "under-bar"),
    "under a labelled bar": (under_box("REDACTED", font={"color": "white"}, **BLACK), "under-bar"),
    "under a white box": (under_box(), "under-shape"),
    "under a black picture": (under_picture("black"), "under-bar"),
    "white in a plain table": (in_table("Table Style Light 1", font_color="white"), "same-colour-as-background"),
    "chosen black in a table's header": (
        in_table("Table Style Medium 2", font_color="black", bg_color="black"),
        "on-bar",
    ),
    "white in a box": (in_box(font={"color": "white"}), "same-colour-as-background"),
    "black in a black box": (in_box(**BLACK), "on-bar"),
}
SEEN = {
    "repeated under a merge": lambda _, sheet: (sheet.merge_range("B2:C2", WORDS), sheet.write("C2", WORDS)),
    "white on navy": styled(font_color="white", bg_color="#1F3864"),
    "black on a pattern": styled(pattern=3, fg_color="black"),
    "empty hidden row": lambda _, sheet: sheet.set_row(7, None, None, {"hidden": True}),
    "empty hidden sheet": lambda book, _: book.add_worksheet("Spare").hide(),
    "text in a format for numbers": styled(num_format=";;"),
    "rule that does not hold": conditional(formula("=AND(LEN(B2)>99,A2<>0)"), font_color="white"),
    "white on a rule's fill": conditional(formula("=MOD(ROW(),2)=0"), {"font_color": "white"}, bg_color="navy"),
    "rule that is not known": conditional(formula("=COUNTIF(B:B,B2)>1"), font_color="white"),
    "white in a table's header": in_table("Table Style Medium 2", font_color="white"),
    "black fill in a table's header": in_table("Table Style Medium 2", bg_color="black"),
    "bar beside": under_box(cell="D2", **BLACK),
    "bar below": under_box(cell="B3", **BLACK),
    "frame": under_box(fill={"none": True}),
    "clear picture": under_picture((0, 0, 0, 40)),
    "white in a dark box": in_box(font={"color": "white"}, **BLACK),
}


def made(path, build):
    with workbook(path) as (book, sheet):
        sheet.set_column("A:B", 25)
        sheet.write_row("A1", ["Case", "Informant", "Year"])
        sheet.write_row("A2", ["Harbour", WORDS, 2019])
        sheet.write_row("A4", ["Mill", "Nobody", 2020])
        build(book, sheet)
    return path


@pytest.mark.parametrize("name", UNSEEN)
def test_unseen_words_are_left_out_and_reported(tmp_path, name):
    build, reason = UNSEEN[name]
    document = read(path := made(tmp_path / "case.xlsx", build))
    assert "Farthingale" not in document.text + inspector.to_markdown(document)
    assert "Mill" in document.text
    assert alarms(document) == [reason]
    assert WORDS in read(path, include=["hidden", "redacted", "deleted"]).text


@pytest.mark.parametrize("name", SEEN)
def test_healthy_sheets_keep_their_words(tmp_path, name):
    document = read(made(tmp_path / "case.xlsx", SEEN[name]))
    assert WORDS in document.text
    assert alarms(document) == []


def test_a_rule_that_cannot_be_worked_out_is_no_all_clear(tmp_path):
    document = read(made(tmp_path / "case.xlsx", SEEN["rule that is not known"]))
    assert [warning.reason for warning in document.warnings] == ["unknown-condition"]


def test_a_hidden_column_is_closed_up_unless_it_is_asked_for(tmp_path):
    document = read(path := made(tmp_path / "case.xlsx", UNSEEN["column"][0]))
    assert body(document) == "Case | Year\nHarbour | 2019\nMill | 2020"
    assert inspector.tables(document)[0].rows[0] == ["Case", "Year"]
    assert inspector.from_json(inspector.to_json(document)).parts[0].blocks[1].axes.hidden_columns == {2}
    assert "Case | Informant | Year" in read(path, include=["hidden"]).text


def test_a_merged_cell_shows_while_any_of_its_columns_does(tmp_path):
    with workbook(tmp_path / "case.xlsx") as (_, sheet):
        sheet.set_column("A:A", None, None, {"hidden": True})
        sheet.merge_range("A1:B1", WORDS)
        sheet.write("C1", "Harbour")
    document = read(tmp_path / "case.xlsx")
    assert (body(document), alarms(document)) == (f"{WORDS} | Harbour", [])


def test_only_the_white_or_covered_words_of_a_cell_go(tmp_path):
    with workbook(tmp_path / "case.xlsx") as (book, sheet):
        sheet.write_rich_string("A1", "Good work", book.add_format({"font_color": "white"}), " so rank it first")
        sheet.write("A3", "Paid to Farthingale in March")
        sheet.insert_textbox("A3", "", {"x_offset": 46, "width": 74, "height": 20, **BLACK})
        sheet.write("A5", "Signed by Farthingale")
        sheet.write("A6", "Not signed by anyone")
        for name in "B5", "C5", "D6":
            sheet.write(name, None, book.add_format({"bg_color": "black"}))
    shown = "Good work\nPaid to [redacted] in March\nSigned by [redacted]\nNot signed by anyone"
    assert body(read(tmp_path / "case.xlsx")) == shown


def test_a_shape_that_is_set_to_be_hidden_covers_nothing_and_hides_its_words(tmp_path):
    path = made(tmp_path / "case.xlsx", under_box("Old price list"))
    document = read(replace_in(path, "drawing1", "<xdr:cNvPr ", '<xdr:cNvPr hidden="1" '))
    assert (WORDS in document.text, "Old price" in document.text, alarms(document)) == (True, False, ["hidden-shape"])


def freeform(*points):
    steps = "".join(f'<a:lnTo><a:pt x="{x}" y="{y}"/></a:lnTo>' for x, y in points)
    return f'<a:custGeom><a:pathLst><a:path w="10" h="10">{steps}<a:close/></a:path></a:pathLst></a:custGeom>'


@pytest.mark.parametrize(
    ("geometry", "covers"),
    [
        *((f'<a:prstGeom prst="{name}"/>', True) for name in ("flowChartTerminator", "plaque", "wedgeRectCallout")),
        (freeform((0, 0), (5, 0), (10, 0), (10, 10), (5, 10), (0, 10)), True),
        (freeform(("l", "t"), ("r", "t"), ("r", "b"), ("l", "b")), True),
        (freeform((0, 10), (10, 10), (10, 0), (9, 9)), False),
        ('<a:prstGeom prst="leftBracket"/>', False),
    ],
    ids=range(7),
)
def test_a_black_shape_covers_a_cell_if_its_outline_fills_its_frame(tmp_path, geometry, covers):
    path = made(tmp_path / "case.xlsx", under_box(**BLACK))
    document = read(replace_in(path, "drawing1", "<a:prstGeom.*</a:prstGeom>", geometry))
    assert (WORDS in document.text, alarms(document)) == (not covers, ["under-bar"] * covers)


def test_a_control_shows_its_label_and_covers_nothing(tmp_path):
    path = made(tmp_path / "case.xlsx", under_box("Sort the list"))
    mark = '<xdr:cNvPr id="2" name="Button" hidden="1"><a:extLst><a:ext><compatExt/></a:ext></a:extLst></xdr:cNvPr>'
    document = read(replace_in(path, "drawing1", "<xdr:cNvPr [^>]*>", mark))
    assert (WORDS in document.text, "Sort the list" in document.text, alarms(document)) == (True, True, [])


def test_the_note_that_stands_in_for_a_slicer_is_no_text(tmp_path):
    path = made(tmp_path / "case.xlsx", under_box("This shape represents a slicer."))
    twice = r"""<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
    <mc:Choice Requires="sle15"><xdr:graphicFrame/></mc:Choice><mc:Fallback>\g<0></mc:Fallback></mc:AlternateContent>"""
    document = read(replace_in(path, "drawing1", "<xdr:sp .*</xdr:sp>", twice))
    assert (WORDS in document.text, "slicer" in document.text, alarms(document)) == (True, False, [])


def test_a_picture_can_be_saved(tmp_path, command):
    path = made(tmp_path / "case.xlsx", under_picture("red"))
    command("extract", "--ocr", "never", "--images", tmp_path / "out", path)
    assert [Image.open(one).size for one in (tmp_path / "out").rglob("*.png")] == [(180, 20)]


def test_zeros_and_errors_that_are_tidied_away_raise_no_alarm(tmp_path):
    with workbook(tmp_path / "case.xlsx") as (book, sheet):
        sheet.write_row("A1", [12, 0], book.add_format({"num_format": "0;-0;;@"}))
        sheet.write_formula("C1", "=1/0", None, "#DIV/0!")
        sheet.conditional_format("C1", {"type": "errors", "format": book.add_format({"font_color": "white"})})
    document = read(tmp_path / "case.xlsx")
    assert (body(document), alarms(document)) == ("12 | |", [])


@pytest.mark.parametrize("form", ["json", "markdown", "chunks", "outline"])
def test_redacted_words_reach_no_export_by_any_way(tmp_path, command, form):
    def build(book, sheet):
        styled(bg_color="black")(book, sheet)
        sheet.write_comment("A2", f"Ask {WORDS}", {"author": WORDS})
        book.set_properties({"title": WORDS})
        other = book.add_worksheet(WORDS)
        other.write("A1", f"Call {WORDS.upper()}")
        other.hide()

    done = command("extract", "--format", form, "--include", "hidden", made(tmp_path / "case.xlsx", build))
    assert "Harbour | [redacted]" in done.stdout or (form == "markdown" and "[redacted]" in done.stdout)
    assert "farthingale" not in (done.stdout + done.stderr).lower()


@needs_libreoffice
@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_older_and_opendocument_files_give_the_same_findings(tmp_path, kind):
    with workbook(path := tmp_path / "case.xlsx") as (book, sheet):
        sheet.set_column("A:A", 30)
        sheet.write("A1", 0.125, book.add_format({"num_format": "0.0%"}))
        sheet.write("A2", "White remark", book.add_format({"font_color": "white"}))
        sheet.write("A3", "Blank remark", book.add_format({"num_format": ";;;"}))
        sheet.write("A4", "Row remark")
        sheet.set_row(3, None, None, {"hidden": True})
        sheet.write("A5", WORDS, book.add_format({"font_color": "black", "bg_color": "black"}))
        sheet.write("A7", "Covered remark")
        sheet.insert_textbox("A7", "", {"width": 180, "height": 20, **BLACK})
        sheet.write_comment("A1", "Count again")
        sheet.insert_textbox("D9", "Closed on Mondays")
        other = book.add_worksheet("Drafts")
        other.write("A1", "Sheet remark")
        other.hide()
    document = read(*converted([path], kind, tmp_path))
    assert body(document).startswith("12.5%\n[redacted]\n[redacted]\n\nClosed on Mondays\n\n[Comment")
    assert document.text.endswith("A1: Count again")
    assert alarms(document) == alarms(read(path))
    assert len(alarms(document)) == 6
