import csv
from itertools import pairwise

import docx
import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from inspector.gui import theme
from inspector.gui.find.search import SearchResults, pattern_for
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import ViewOptions
from inspector.gui.text.row_model import RowIndex, RowModel, RowOptions, _PartCache
from inspector.gui.text.styles import explain
from inspector.gui.text.text_layout import PIECE, piece_at, piece_count, piece_start
from inspector.model import Block, BlockKind, Cell, ExtractedDocument, Layer, Metadata, Run, Status, table
from inspector.model.parts import page_part, with_parts
from tests.gui.user import LEFT, OFFSCREEN, rows_of
from tests.page.layout.pages import Pdf

pytestmark = OFFSCREEN

ACCOUNT = "4402 7719"


def contents_of(*pages):
    parts = [page_part(number, blocks, frozenset()) for number, blocks in enumerate(pages, 1)]
    return Contents.of(with_parts(ExtractedDocument("", Status.OK, Metadata()), parts), finished=True)


def paragraph(text, name="", layer=Layer.BODY):
    return Block(BlockKind.PARAGRAPH, (Run(text, layer),), id=name)


@pytest.fixture
def loader(user, tmp_path):
    def read(text):
        (path := tmp_path / "notes.txt").write_text(text, encoding="utf-8")
        return user.open(path)

    return read


def test_dragging_selects_across_blocks_and_copies_the_text_alone_or_with_its_reference(showcase):
    showcase.go_to("Page 4")
    showcase.drag_over("settled", "Interest")
    assert showcase.copied() == "settled.\n\nDays late | Interest"
    assert showcase.copied(lambda: showcase.press("Ctrl+Shift+C")).endswith("Interest\n(supply-agreement.pdf, page:4)")


def test_select_all_copies_exactly_what_is_exported(showcase):
    showcase.press("Ctrl+A")
    assert showcase.copied() == showcase.session.contents.document.text


def test_hidden_words_are_copied_only_when_nothing_else_is_selected(showcase):
    showcase.go_to("Page 4")
    showcase.drag_over("Payments go", "without review")
    assert showcase.copied() == "Payments go to account [redacted]"
    showcase.drag_over("Approve", "claim")
    assert showcase.copied() == "Approve this claim"


def test_the_keys_select_by_character_word_and_line_also_beyond_the_basic_plane(loader):
    user = loader("😀😀 first line\nsecond line\n\nthird")
    user.press("Ctrl+Home", "Right", "Shift+Right")
    assert user.copied() == "😀"
    user.press("Right", "Ctrl+Shift+Right")
    assert user.copied() == "first"
    user.press("Down", "Home", "Shift+End")
    assert user.copied() == "second line"
    user.press("Ctrl+Shift+End")
    assert user.copied() == "second line\n\nthird"


def test_a_double_click_selects_a_word(loader):
    user = loader("😀 Some <b>bold</b> claims, and more of them.")
    QTest.mouseDClick(user.view.viewport(), LEFT, pos=user.point_of("laims"))
    assert user.copied() == "claims"
    assert "<b>bold</b>" in user.visible_text()


def test_find_counts_steps_and_goes_round(loader):
    user = loader(
        "".join(f"Item {number} is " + ("none.\n\n" if number % 100 else "a Red\nfox.\n\n") for number in range(1, 301))
    )
    assert user.find("red fox") == "1 of 3"
    for key, item, count in ("F3", 200, 2), ("Return", 300, 3), ("F3", 100, 1), ("Shift+F3", 300, 3):
        user.press(key)
        assert (f"Item {item} " in user.visible_text(), user.window.tab.find_box.count.text()) == (
            True,
            f"{count} of 3",
        )
    assert user.find("(a|b)*") == "No matches"


def test_find_reaches_the_end_of_a_line_without_spaces(loader):
    user = loader("x" * 300_000 + "needle" + "y" * 50)
    assert user.find("needle") == "1 of 1"
    assert "needle" in user.visible_text()
    assert len(user.visible_text()) < 4 * PIECE


def test_redacted_text_shows_on_a_click_and_is_never_found_copied_or_exported(showcase, tmp_path):
    showcase.go_to("Page 4")
    showcase.press("Right")
    selection = showcase.switch_to("Selection")
    assert "left out: failed redaction" in showcase.visible_text()
    showcase.press("Ctrl+U")
    assert ACCOUNT not in showcase.visible_text()
    showcase.press("Ctrl+U")
    showcase.click_text("failed redaction")
    assert ACCOUNT in showcase.visible_text()
    showcase.drag_over("Payments go", ACCOUNT)
    seen = [
        showcase.copied(),
        selection.toPlainText(),
        showcase.window.tab.status.breadcrumb.text(),
        str(rows_of(showcase.panes.parts)),
    ]
    showcase.drag_over("4402", "7719")
    seen.append(showcase.copied())
    assert showcase.find(ACCOUNT) == "No matches"
    for title in "Plain text", "Markdown", "JSON", "Outline", "Chunks", "HTML report":
        seen.append(showcase.save(f"{title}…", tmp_path / title))
        assert "Payment" in seen[-1] or "Failed redaction" in seen[-1]
    for tab in "Markdown", "Chunks", "Compare":
        showcase.switch_to(tab)
        showcase.wait(lambda: showcase.view.row_model)
        seen += [part.text + str(part.blocks) for part in showcase.view.row_model.contents.parts]
    assert not [text for text in seen if ACCOUNT in text]


def test_the_text_before_cleaning_spells_out_invisible_characters(loader):
    user = loader("A zero\u200bwidth space and a ﬁne ligature.")
    assert user.visible_text() == "A zerowidth space and a fine ligature."
    user.choose("Text before cleaning")
    assert user.visible_text() == "A zero⟨U+200B⟩width space and a ⟨U+FB01⟩ne ligature."
    assert user.panes.tabs.tabText(0) == "Text before cleaning"


def test_a_table_is_copied_and_saved_without_formulas(user, tmp_path):
    rows = "<tr><th>Item</th><th>Sum</th></tr><tr><td>Tents</td><td>=1+1</td></tr><tr><td>Ropes</td><td>4</td></tr>"
    (path := tmp_path / "sums.html").write_text(f"<main><p>The sums of the month.</p><table>{rows}</table></main>")
    user.open(path)
    assert not user.action("Copy table").isEnabled()
    user.click_text("Tents")
    assert user.copied(lambda: user.choose("Copy table")).splitlines()[1] == "Tents\t'=1+1"
    assert "Copied the table" in user.window.tab.status.message.text()
    assert '"Tents","\'=1+1"' in user.save("Save table as CSV…", tmp_path / "sums.csv")


@pytest.mark.parametrize("page", [1, 3])
def test_a_table_over_several_pages_is_copied_and_saved_whole(user, tmp_path, page):
    pdf, header = Pdf(tmp_path), ["Kind", "Crates", "Price"]
    rows = [[f"Russet {number}", str(number), f"{number}.50"] for number in range(90)]
    for start in 0, 30, 60:
        if start:
            pdf.new_page()
        pdf.cells(120, [header, *rows[start : start + 30]])
    pdf.document.save(pdf.path)
    user.open(pdf.path)
    user.go_to(f"Page {page}")
    user.click_text(f"Russet {30 * (page - 1)}")
    copied = user.copied(lambda: user.choose("Copy table"))
    assert [line.split("\t") for line in copied.splitlines()] == [header, *rows]
    saved = user.save("Save table as CSV…", tmp_path / "crates.csv")
    assert list(csv.reader(saved.removeprefix("\ufeff").splitlines())) == [header, *rows]


def test_a_doubtful_word_is_marked_and_explained(loader):
    user = loader("A file to stand in for a recognised page.")
    runs = Run("The sum is ", confidence=0.99), Run("8l0", confidence=0.4)
    user.view.set_contents(contents_of([Block(BlockKind.PARAGRAPH, runs)]))
    image = user.view.viewport().grab().toImage()
    behind = [image.pixelColor(user.point_of(word) + QPoint(4, -7)).name() for word in ("sum", "8l0")]
    assert behind == [theme.colours().base, theme.colours().warning.background]
    assert explain(runs[1], set()) == "Doubtful: recognised with 40% confidence."


def test_refining_does_not_move_what_is_being_read(loader):
    user = loader("A file to stand in for a long one.")
    view = user.view
    body = [paragraph(f"Paragraph {number} of the second page.", f"b{number}") for number in range(40)]
    header = paragraph("Running header", "header")
    view.set_contents(None)
    view.set_contents(contents_of([], [header, *body]))
    view.scroll_to(RowIndex(1, 0), above=10)
    before = user.point_of("Paragraph 3 ")
    gone = header._replace(runs=())
    view.set_contents(contents_of(body * 3, [paragraph("A block that was added.", "new"), gone, *body]))
    assert user.point_of("Paragraph 3 ") == before


def test_only_the_rows_in_view_are_laid_out_in_a_long_table(loader):
    user = loader("A file to stand in for a long one.")
    view = user.view
    cells = ((Cell(row, column), [Run(f"r{row}c{column}")]) for row in range(20_000) for column in range(2))
    view.set_contents(None)
    view.set_contents(contents_of([table(cells)]))
    view.verticalScrollBar().setValue(view.verticalScrollBar().maximum())
    assert user.visible_text().endswith("r19999c1")
    caches = [one for one in vars(view.row_model).values() if isinstance(one, _PartCache)]
    assert 0 < sum(len(cache._values) for cache in caches) < 1000


texts = st.lists(
    st.tuples(st.sampled_from(["ab", " ", "\n", ". ", "😀"]), st.integers(1, 3000)), min_size=1, max_size=6
).map(lambda runs: "".join(text * times for text, times in runs))


@given(texts, st.data())
def test_the_pieces_of_a_text_cover_it_and_stay_short(text, data):
    starts = [piece_start(text, piece) for piece in range(piece_count(text) + 1)]
    assert (starts[0], starts[-1]) == (0, len(text))
    assert all(0 < stop - start <= 2 * PIECE for start, stop in pairwise(starts))
    piece = piece_at(text, offset := data.draw(st.integers(0, len(text) - 1)))
    assert starts[piece] <= offset < starts[piece + 1]


blocks = st.one_of(
    texts.map(paragraph),
    st.lists(texts, min_size=1, max_size=3).map(
        lambda column: table((Cell(row, 0), [Run(text)]) for row, text in enumerate(column))
    ),
)
documents = st.lists(st.lists(blocks, max_size=3), min_size=1, max_size=3)


@given(documents)
def test_rows_are_the_same_walked_either_way_and_found_by_their_place_on_the_scroll_bar(pages):
    row_model = RowModel(contents_of(*pages), ViewOptions(), 0, 500, RowOptions())
    spots = list(row_model.walk(RowIndex(0)))
    assert spots == sorted(set(spots)) == list(row_model.walk(row_model.last(len(pages) - 1), forward=False))[::-1]
    assert [row_model.at_position(row_model.position(row_index, 0.5))[0] for row_index in spots] == spots


@given(documents, st.sampled_from(["AB", "b.", "😀", "b a"]))
def test_every_match_is_counted_once_and_found_by_its_number(pages, query):
    contents, pattern = contents_of(*pages), pattern_for(query)
    matches = SearchResults(contents, ViewOptions(), pattern, CancelToken())
    runs = [run for blocks in pages for block in blocks for run in block.runs]
    assert len(matches) == sum(len(pattern.findall(run.text)) for run in runs)
    for number in {0, len(matches) // 2, len(matches) - 1} if matches else ():
        assert matches.count_before(matches[number][0]) == number


def redacted_pdf(path):
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 90), "Report on Quillfeather", fontsize=20, fontname="hebo")
    page.insert_text((72, 130), ["The witness Quillfeather arrived at noon and left at dusk."] * 4, fontsize=11)
    for box in page.search_for("Quillfeather"):
        page.draw_rect(box, fill=(0, 0, 0))
    document.save(path)


def redacted_word_file(path):
    document = docx.Document()
    for paragraph in document.add_heading("Report on "), document.add_paragraph("The witness was "):
        font = paragraph.add_run("Quillfeather").font
        font.highlight_color, font.color.rgb = docx.enum.text.WD_COLOR_INDEX.BLACK, docx.shared.RGBColor(0, 0, 0)
    document.save(path)


@pytest.mark.parametrize(("name", "write"), [("report.pdf", redacted_pdf), ("report.docx", redacted_word_file)])
def test_a_redacted_name_in_a_heading_is_in_no_pane_and_no_comparison(user, tmp_path, name, write):
    write(tmp_path / name)
    (theirs := tmp_path / "theirs.txt").write_text("Report on Quillfeather\nThe witness Quillfeather arrived")
    panes, seen = user.open(tmp_path / name).panes, []
    selection = user.switch_to("Selection")

    def style():
        user.wait(lambda: user.view.row_model)
        labels = (label.text() for label in user.window.findChildren(QLabel))
        tables = (rows_of(table) for table in (panes.parts, panes.outline, panes.warnings, panes.metadata))
        seen.extend([user.visible_text(), selection.toPlainText(), *labels, *tables])

    for key in "Ctrl+U", "Ctrl+U", "Ctrl+2", "Ctrl+3", "Ctrl+4":
        user.press(key)
        style()
        user.click_text("Report on")
        user.press("End", "F8")
        style()
    user.drop(theirs)
    style()
    user.press("F8")
    style()
    assert user.find("Quill") == "No matches"
    assert "Failed redaction" in str(seen)
    assert "quill" not in str(seen).lower()
