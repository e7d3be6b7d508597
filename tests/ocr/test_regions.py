from hypothesis import given
from hypothesis import strategies as st

from inspector.model import Box
from inspector.ocr.lines.geometry import PlacedLine
from inspector.ocr.order.regions import in_reading_order
from inspector.ocr.results import OcrLine, OcrWord

places = st.integers(0, 12).map(lambda step: 50 * step)
# The left end, the top, the size of the type, the number of words in each line, and whether they are figures.
paragraphs = st.tuples(
    places,
    places,
    st.sampled_from([8, 10, 10, 24]),
    st.lists(st.integers(1, 14), min_size=1, max_size=25),
    st.booleans(),
)


def placed_lines(blocks):
    for number, (left, top, size, counts, are_figures) in enumerate(blocks):
        for row, count in enumerate(counts):
            y, label = top + 1.2 * size * row, "7" if are_figures else "ferry"
            boxes = [Box(left + 3 * size * at, y, left + 3 * size * at + 2.7 * size, y + size) for at in range(count)]
            words = tuple(OcrWord(f"{label}{number}-{row}-{at} ", box, 1) for at, box in enumerate(boxes))
            yield PlacedLine(OcrLine(words, "test"), (left, y + 0.8 * size), size, 0)


def words_of(lines):
    return [word.text for placed in lines for word in placed.line.words]


@given(st.lists(paragraphs, min_size=1, max_size=7), st.lists(st.tuples(places, places), max_size=3))
def test_every_word_comes_once_whatever_the_layout(blocks, rules):
    lines = list(placed_lines(blocks))
    ordered = in_reading_order(lines, [Box(x, y, x + 200, y) for x, y in rules], 0)
    assert sorted(words_of(ordered)) == sorted(words_of(lines))
    assert [line.region for line in ordered] == sorted(line.region for line in ordered)


@given(st.lists(st.integers(4, 30), min_size=2, max_size=5), st.randoms(use_true_random=False))
def test_columns_of_any_length_are_read_from_left_to_right(lengths, draw):
    lines = list(placed_lines([(160 * at, 0, 10, [5] * rows, False) for at, rows in enumerate(lengths)]))
    assert words_of(in_reading_order(draw.sample(lines, len(lines)), [], 0)) == words_of(lines)
