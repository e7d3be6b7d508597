"""What holds for any page, however senseless."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.model import Box, Layer, Page, Properties, Style
from inspector.model.joining import block_text
from inspector.page.content import Overview, PageContent
from inspector.page.judged_page import JudgedPage, Picture, Shape, Span
from inspector.page.layout.analysis import lay_out
from inspector.page.layout.document.last_pass import finish
from inspector.page.layout.file_order import paragraphs
from inspector.page.layout.page_summary import Bookmark

WORDS = ["Table 1.", "•", "1.", "2.1", "17", "0", "10", "Page 2", "the pond", "Orchard", "geese winter by the mill"]
WORDS += ["שלום עולם", "果园坐落", "T", "x = y", "Ferries . . . . . . 9", "Source:", "Sold."]
XS, YS = st.sampled_from([20, 72, 90, 180, 300, 320, 450]), st.sampled_from([30, *range(100, 240, 14), 600, 780])


@st.composite
def spans(draw, layers=(Layer.BODY,)):
    text, x, y = draw(st.sampled_from(WORDS)), draw(XS), draw(YS)
    size, face = draw(st.sampled_from([7, 11, 11, 11, 16, 40])), draw(st.integers(0, 5))
    style = Style("Serif", size, 0, bold=face == 1, monospace=face == 2)
    box = Box(x, y - 0.8 * size, x + 0.5 * size * len(text), y + 0.2 * size)
    angle = draw(st.sampled_from([0] * 8 + [90, 45]))
    return Span(f"{text} ", box, (x, y), style, angle, draw(st.sampled_from(layers)))


@st.composite
def shapes(draw):
    (x0, x1), (y0, y1) = sorted([draw(XS), draw(XS)]), sorted([draw(YS), draw(YS)])
    colours = draw(st.sampled_from([(None, 0), (0xCCCCCC, None)]))
    return Shape(Box(x0 - 4, y0 + 3, x1 - 4, y1 + 3), *colours, curved=draw(st.integers(0, 5)) == 0)


def judged_page(own, drawn=(), pictures=()):
    return JudgedPage(1, 600, 800, own, lambda: drawn, [Picture(s.box, at) for at, s in enumerate(pictures)])


def judged_pages(layers):
    drawn = st.lists(shapes(), max_size=12), st.lists(shapes(), max_size=2)
    return st.builds(judged_page, st.lists(spans(layers), min_size=8, max_size=45), *drawn)


def letters(texts):
    return Counter(character for text in texts for character in text if character.isalnum())


@settings(max_examples=100)
@given(st.lists(judged_pages([Layer.BODY] * 6 + [Layer.HIDDEN, Layer.REDACTED, Layer.GARBLED]), min_size=1, max_size=2))
def test_layout_neither_loses_nor_doubles_anything_in_any_layer(pages):
    contents = []
    for number, page in enumerate(pages, 1):
        blocks, notes = lay_out(replace(page, number=number))
        blocks = tuple(block._replace(id=f"p{number}b{at}") for at, block in enumerate(blocks))
        contents.append(PageContent(Page(number), blocks, layout=notes))
    outline = [Bookmark(1, "Orchard", 1, None), Bookmark(2, "The pond", 1, 150), Bookmark(1, "Boats", 1, 90)]
    finished = finish(contents, Overview(Properties(), (None,) * len(pages), outline=outline))
    for page, content in zip(pages, finished, strict=True):
        runs = [run for block in content.blocks for run in block.runs]
        assert len({block.id for block in content.blocks}) == len(content.blocks)
        for layers in ({Layer.BODY, Layer.NOTE, Layer.FURNITURE}, {Layer.HIDDEN}, {Layer.REDACTED}, {Layer.GARBLED}):
            expected = letters(span.text for span in page.spans if span.layer in layers)
            assert letters(run.text for run in runs if run.layer in layers) == expected


def words(texts):
    return Counter(
        word for text in texts for word in text.split() if word.isascii() and word.isalpha() and len(word) > 1
    )


@given(judged_pages([Layer.BODY] * 4 + [Layer.HIDDEN, Layer.REDACTED]))
def test_words_stay_apart_with_and_without_layout(page):
    page = replace(page, spans=[span for span in page.spans if span.text != "T "])
    for include in (frozenset(), {Layer.HIDDEN, Layer.REDACTED}):
        expected = words(span.text for span in page.spans if span.layer is Layer.BODY or span.layer in include)
        for blocks in (lay_out(page)[0], paragraphs(page.spans)):
            assert words(block_text(block, include) for block in blocks) == expected


@given(judged_pages([Layer.BODY, Layer.BODY, Layer.HIDDEN]))
def test_hidden_text_does_not_steer_the_layout(page):
    def seen(own):
        blocks, _ = lay_out(replace(page, spans=own))
        return [(block.kind, text.split()) for block in blocks if (text := block_text(block))]

    assert seen(page.spans) == seen([span for span in page.spans if span.layer is Layer.BODY])


def calls(count):
    """The number of calls that it takes to lay out a page of so many scattered labels and strokes."""
    places = [(at * 7919 % 3001, at * 104729 % 2999) for at in range(count)]
    own = [Span(f"{at}", Box(x, y - 2, x + 5, y), (x, y), Style("Serif", 2)) for at, (x, y) in enumerate(places)]
    drawn = [
        Shape(Box(x, y, x + at % 40, y + at % 30), 0x3366CC, None, at % 2 == 0) for at, (x, y) in enumerate(places)
    ]
    total = 0

    def count_call(*_):
        nonlocal total
        total += 1

    sys.setprofile(count_call)
    try:
        lay_out(replace(judged_page(own, drawn), width=3100, height=3100))
    finally:
        sys.setprofile(None)
    return total


def test_the_work_on_a_map_grows_no_faster_than_its_labels():
    assert calls(4000) < 6 * calls(1000)


def test_the_last_pass_loads_no_parser():
    code = (
        "import sys, inspector.page.layout.document.last_pass; sys.exit(bool({'pymupdf', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
