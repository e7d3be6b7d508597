"""What formatting means: raised figures, strikes, check boxes, ruby and vertical writing."""

import pytest
from pymupdf import Point, Rect

import inspector
from inspector.export.markdown import to_markdown
from inspector.model import Layer
from inspector.text.raised import levelled
from tests.formats.pdf.making import (
    BLACK,
    PROSE,
    WHITE,
    add_content,
    alarms,
    check,
    dejavu,
    new_page,
    only,
    remap,
    saved,
    words,
    write_embedded,
)

BLUE, RED = (0, 0.4, 1), (1, 0, 0)
both_orders = pytest.mark.parametrize("layout", [True, False], ids=["laid out", "file order"])


def read(page, folder, layout=True):
    return (inspector.extract if layout else inspector.check)(saved(page, folder), isolate=False, ocr="never")


def added(page, folder, **settings):
    return words(read(page, folder, **settings)).removeprefix(PROSE).strip()


def set_in_type(pieces):
    """A line of texts, each with its size and rise."""
    page = new_page()
    shown = " ".join(f"/helv {size} Tf {rise} Ts ({text}) Tj" for text, size, rise in pieces)
    add_content(page, f"BT 72 600 Td {shown} ET")
    return page


@both_orders
@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ([("5 x 10", 11, 0), ("6", 7, 4), (" cells", 11, 0)], "5 x 10⁶ cells"),
        ([("It costs $500.", 11, 0), ("12", 7, 4)], "It costs $500.¹²"),
        ([("SO", 11, 0), ("4", 9, -3), ("2-", 9, 4.5), (" ions", 11, 0)], "SO₄²⁻ ions"),
        ([("14", 7, 4), ("C decays", 11, 0)], "¹⁴C decays"),
        ([("10", 11, 0), ("3", 11, 4), (" and H", 11, 0), ("2", 11, -3), ("O", 11, 0)], "10³ and H₂O"),
        ([("the 1", 11, 0), ("st", 7, 4), (" of x", 11, 0), ("n+1", 7, 4)], "the 1st of x^(n+1)"),
        ([("5 ", 12, 0), ("M", 8, 0), ("2", 10, 4.5), (" OF", 8, 0)], "5 M² OF"),
        ([("Total", 11, 0), ("a", 7, 4), (" is 5", 11, 0)], "Total^a is 5"),
        ([("e", 7, 4), ("Estimated. ", 11, 0), ("f", 7, 4), ("In tons", 11, 0)], "e Estimated. f In tons"),
        ([("M", 11, 0), ("c", 7, 4), ("Donald", 11, 0)], "McDonald"),
        ([("at 20 ", 11, 0), ("o", 7, 4), ("C or less", 11, 0)], "at 20 oC or less"),
        ([("Room ", 11, 0), ("12", 8, 0)], "Room 12"),
        ([("45%", 20, 0), (" more than in 2019", 10, 4)], "45% more than in 2019"),
    ],
)
def test_raised_and_lowered_figures(pieces, text, layout, tmp_path):
    assert added(set_in_type(pieces), tmp_path, layout=layout) == text


CLAUSE = "We shall not pay $500750 a month."


def clause():
    page = new_page()
    page.insert_text((72, 300), CLAUSE, fontsize=10)
    places = [page.search_for(word)[-1] for word in ("not", "500")]
    return page, places


@both_orders
@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("how", ["line", "rectangle", "annotation"])
def test_struck_out_words_are_deleted(how, turn, layout, tmp_path):
    page, places = clause()
    for place in places:
        if how == "line":
            page.draw_line((place.x0, 297), (place.x1, 297), color=RED, width=0.5)
        elif how == "rectangle":
            page.draw_rect((place.x0, 296.7, place.x1, 297.3), color=None, fill=BLACK)
        else:
            page.add_strikeout_annot(place)
    page.set_rotation(turn)
    document = read(page, tmp_path, layout=layout)
    assert words(document).endswith("We shall pay $750 a month.")
    deleted = [run.text.strip() for block in document.blocks for run in block.runs if run.layer is Layer.DELETED]
    assert deleted == ["not", "500"]
    assert "not … 500" in only(check(page, tmp_path), "struck-out").message


@pytest.mark.parametrize(
    "lines",
    [
        [(72, 301.5, 230, 301.5)],
        [(72, 291, 230, 291)],
        [(40, 297, 500, 297)],
        [(x, 297, x + 6, 297) for x in range(40, 400, 9)],
        [(72, 297, 230, 297), (72, 280, 72, 320), (230, 280, 230, 320)],
        [(232, 297, 400, 297)],
        [(72, 303, 230, 290)],
    ],
    ids=["underline", "overline", "grid line", "dashed grid line", "table rule", "leader", "chart line"],
)
def test_other_lines_strike_nothing(lines, tmp_path):
    page, _ = clause()
    for x0, y0, x1, y1 in lines:
        page.draw_line((x0, y0), (x1, y1), width=0.5)
    document = read(page, tmp_path)
    assert (words(document).endswith(CLAUSE), alarms(document)) == (True, [])


def crossed(page, box, ticked):
    page.draw_rect(box, width=0.6)
    if ticked:
        page.draw_line(box.tl, box.br, width=0.5)
        page.draw_line(box.bl, box.tr, width=0.5)


def as_a_browser_prints(page, box, ticked):
    page.draw_rect(box, color=None if ticked else (0.5, 0.5, 0.5), fill=BLUE if ticked else WHITE, radius=0.2)
    if ticked:
        page.draw_polyline(
            [box.tl + Point(2, 5), box.tl + Point(4, 7), box.tl + Point(8, 2)], color=WHITE, closePath=False
        )


def as_two_fills(page, box, ticked):
    page.draw_rect(box, color=None, fill=BLACK)
    page.draw_rect(box + Rect(0.6, 0.6, -0.6, -0.6), color=None, fill=WHITE)
    if ticked:
        page.insert_text(box.bl + Point(2, -2), "X", fontsize=9)


def radio_button(page, box, ticked):
    page.draw_oval(box, width=0.7)
    if ticked:
        page.draw_oval(box + Rect(2.5, 2.5, -2.5, -2.5), color=None, fill=BLUE)


def choices(draw):
    page = new_page()
    for number, label in enumerate(["Fire", "Flood"]):
        page.insert_text((86 + 90 * number, 309), label)
        draw(page, Rect(72 + 90 * number, 300, 82 + 90 * number, 310), number == 0)
    return page


@both_orders
@pytest.mark.parametrize("draw", [crossed, as_a_browser_prints, as_two_fills, radio_button])
def test_drawn_check_boxes_read_in_place(draw, layout, tmp_path):
    assert added(choices(draw), tmp_path, layout=layout) == "☒ Fire ☐ Flood"


@pytest.mark.parametrize(
    "draw",
    [
        lambda page, box, first: page.draw_rect(box, fill=RED if first else WHITE),
        lambda page, box, _: page.draw_oval(box + Rect(3, 3, -3, -3), width=0.5),
        lambda page, box, _: [page.draw_rect(box), page.draw_rect(box - (10, 0, 10, 0))],
        lambda page, box, _: [page.draw_rect(box), page.draw_line(box.tl + Point(-8, 5), box.tr + Point(3, 5))],
    ],
    ids=["legend", "bullets", "cells", "markers"],
)
def test_other_small_frames_are_no_check_boxes(draw, tmp_path):
    assert not set("☒☐") & set(added(choices(draw), tmp_path))


@both_orders
def test_a_reading_follows_its_word(layout, tmp_path):
    page = new_page("")
    page.insert_text((96, 288), "そうこ", fontname="japan", fontsize=6)
    page.insert_text((69, 300), "品を倉庫へ届ける。", fontname="japan", fontsize=12)
    assert words(read(page, tmp_path, layout=layout)) == "品を倉庫(そうこ)へ届ける。"


def test_a_reading_beside_a_vertical_line_follows_its_word(tmp_path):
    page = new_page("")
    for row, text in enumerate("商品の注文を受ける"):
        page.insert_text((400, 200 + 12 * row), text, fontname="japan", fontsize=12)
    for row, text in enumerate("ちゅうもん"):
        page.insert_text((412, 227.5 + 6 * row), text, fontname="japan", fontsize=6)
    assert words(read(page, tmp_path)) == "商品の注文(ちゅうもん)を受ける"


@both_orders
def test_digits_side_by_side_belong_to_their_vertical_line(layout, tmp_path):
    page = new_page("")
    for row, text in enumerate([*"契約は令和", "12", *"年に終わる"]):
        page.insert_text((400, 200 + 11 * row), text, fontname="helv" if text.isascii() else "japan")
    assert words(read(page, tmp_path, layout=layout)) == "契約は令和12年に終わる"


@both_orders
@pytest.mark.parametrize(
    ("shown", "text"),
    [("10⁶ cells", "10⁶ cells"), ("3 x 10⁻⁴ in 2020¹²", "3 x 10⁻⁴ in 2020¹²"), ("5¹⁄₂ in", "5 1⁄2 in")],
)
def test_a_font_s_own_small_figures_do_not_fuse(shown, text, layout, tmp_path):
    page = new_page()
    remap(page, write_embedded(page, shown, Rect(72, 400, 500, 450), dejavu()), shown, levelled, dejavu())
    assert added(page, tmp_path, layout=layout) == text


def stacked(size, bar):
    page = new_page()
    page.insert_text((72, 300), "Add 3")
    page.insert_text((101.5, 295), "1", fontsize=size)
    page.insert_text((101.5, 297 + size), "2", fontsize=size)
    page.insert_text((111, 300), "cups")
    if bar:
        page.draw_line((101.5, 296.5), (101.5 + 0.56 * size, 296.5), width=0.4)
    return page


@both_orders
def test_a_stacked_fraction_gets_a_stroke(layout, tmp_path):
    assert added(stacked(7, bar=True), tmp_path, layout=layout) == "Add 3 1/2 cups"


@pytest.mark.parametrize(("upper", "lower", "text"), [("a", "b", "a/b"), ("1", "n", "1/n"), ("3b", "2a", "3b/(2a)")])
def test_a_stacked_fraction_may_have_letters(upper, lower, text, tmp_path):
    page = new_page()
    page.insert_text((72, 300), "Add")
    page.insert_text((95, 295), upper, fontsize=7)
    page.insert_text((95, 304), lower, fontsize=7)
    page.insert_text((107, 300), "cups")
    page.draw_line((95, 296.5), (95 + 3.9 * len(lower), 296.5), width=0.4)
    assert added(page, tmp_path) == f"Add {text} cups"


@pytest.mark.parametrize(("size", "bar"), [(7, False), (11, True)], ids=["indexes", "cells"])
def test_other_stacked_figures_are_no_fraction(size, bar, tmp_path):
    assert "/" not in added(stacked(size, bar), tmp_path)


def strike(page, text):
    place = page.search_for(text)[-1]
    page.draw_line((place.x0, place.y1 - 6.5), (place.x1, place.y1 - 6.5), width=0.5)
    return place


def test_a_paragraph_goes_on_after_lines_that_are_struck_out(tmp_path):
    page = new_page()
    struck = ["The porter shall hold", "the keys of the cellar and of the attic at all times", "while the lease runs."]
    lines = [f"The tenant keeps the house. {struck[0]}", *struck[1:], "Rent is due on the first day of every month."]
    page.insert_text((72, 300), lines, lineheight=1.25)
    for text in struck:
        strike(page, text)
    assert read(page, tmp_path).text.split("\n\n")[-1].strip() == f"The tenant keeps the house. {lines[-1]}"


def test_a_strike_may_start_at_the_border_of_its_cell(tmp_path):
    page = new_page()
    page.insert_text((72, 300), "500 750")
    strike(page, "500")
    page.draw_line((71.8, 285), (71.8, 310))
    assert added(page, tmp_path) == "750"


def test_the_strips_of_a_gradient_strike_nothing(tmp_path):
    page = new_page()
    for step in range(100):
        page.draw_rect((66, 350 + step * 0.6, 212, 350.6 + step * 0.6), color=None, fill=(0.9 - step / 400,) * 3)
    page.insert_text((72, 400), "MARSH", fontsize=38)
    assert added(page, tmp_path) == "MARSH"


def test_a_speck_of_a_map_strikes_no_letter_of_its_label(tmp_path):
    page = new_page()
    page.insert_text((72, 300), "Trout Lake")
    page.draw_line((74, 297), (76.9, 297), color=(0.6, 0.6, 0.6), width=0.3)
    assert added(page, tmp_path) == "Trout Lake"


def test_the_outline_of_a_letter_strikes_nothing(tmp_path):
    page = new_page()
    page.insert_text((72, 300), "E is a vowel")
    page.draw_line((72.2, 297), (79, 297), width=0.3)
    page.draw_line((72.2, 292), (72.2, 300), width=0.3)
    assert added(page, tmp_path) == "E is a vowel"


VERTICAL = "吾輩は猫である名前はまだ無い", "どこで生れたか見当がつかぬ。"


def write_vertically(page):
    for column, line in enumerate(VERTICAL):
        for row, text in enumerate(line):
            page.insert_text((400 - 18 * column, 400 + 12 * row), text, fontname="japan", fontsize=12)


def test_a_title_runs_across_a_vertical_page(tmp_path):
    page = new_page("")
    for at, text in enumerate("第一章の話"):
        page.insert_text((340 + 12 * at, 350), text, fontname="japan", fontsize=12, color=(0, 0, at % 2 / 4))
    write_vertically(page)
    assert words(read(page, tmp_path)).replace(" ", "") == "第一章の話" + "".join(VERTICAL)


def test_a_vertical_passage_on_a_level_page_reads_downwards(tmp_path):
    page = new_page("")
    page.insert_text((72, 40), [f"Line {number} of the notes on this story" for number in range(30)], fontsize=7)
    write_vertically(page)
    assert words(read(page, tmp_path)).replace(" ", "").endswith("".join(VERTICAL))


def test_full_size_figures_half_a_line_lower_are_no_subscript(tmp_path):
    assert added(set_in_type([("Total 40", 11, 0), ("12", 11, -5)]), tmp_path) == "Total 40 12"


def test_a_strike_that_fills_its_cell_deletes_the_figure_and_divides_no_row(tmp_path):
    page = new_page()
    xs, ys = (72, 150, 189.7, 260), (400, 430, 460, 490)
    for x in xs:
        page.draw_line((x, ys[0]), (x, ys[-1]), width=0.3)
    for y in ys:
        page.draw_line((xs[0], y), (xs[-1], y), width=0.3)
    for y, row in zip(ys, ["Item Old New", "Rent 1,200.00 1,300.00", "Gas 45 50"], strict=False):
        for x, text in zip((76, 150.4, 200), row.split(), strict=True):
            page.insert_text((x, y + 14), text, fontsize=10)
    page.draw_line((150.4, 441), (189.3, 441), width=0.5)
    assert "| Rent |  | 1,300.00 |" in to_markdown(read(page, tmp_path))
