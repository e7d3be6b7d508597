import pymupdf
import pytest

from inspector.gui.text.styles import backgrounds
from tests.formats.pptx.test_content import NAMESPACES, one_slide, relate, text_box
from tests.gui.review.reviewing import SENTENCE
from tests.gui.user import OFFSCREEN

pytestmark = OFFSCREEN


def marked_words(user):
    layouts = [layout for visible in user.view.rows() for layout in visible.row.layouts]
    return [
        one.display.text[start:stop].strip()
        for one in layouts
        for start, stop, _ in backgrounds(user.view.row_model.block(one.cell), one.display, one.start, one.stop)
    ]


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_highlight_with_a_comment_marks_its_words(user, tmp_path, rotation):
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 100), f"{SENTENCE}\nThe seller may hold further deliveries until then.")
    for words, comment in ("thirty days", "Too long?"), ("seller", ""):
        page.add_highlight_annot(page.search_for(words)).set_info(content=comment)
    page.set_rotation(rotation)
    document.save(path := tmp_path / "terms.pdf")
    user.open(path)
    assert SENTENCE in user.session.contents.document.text
    assert marked_words(user) == ["thirty days"]


@pytest.mark.parametrize(("anchor", "words"), [('<txMk cp="35" len="11"/>', "thirty days"), ("", SENTENCE)])
def test_a_slide_s_comment_marks_its_words_or_its_shape(user, tmp_path, anchor, words):
    deck, slide = one_slide("Plans")
    shape = text_box(slide, SENTENCE, (40, 200, 600, 60))
    body = "<txBody><a:p><a:r><a:t>Too long?</a:t></a:r></a:p></txBody>"
    thread = f'<cm><txMkLst><spMk id="{shape.shape_id}"/>{anchor}</txMkLst>{body}</cm>'
    relate(slide.part, "comments/new.xml", "comments", f"<cmLst {NAMESPACES}>{thread}</cmLst>")
    deck.save(path := tmp_path / "plans.pptx")
    assert marked_words(user.open(path)) == [words]
