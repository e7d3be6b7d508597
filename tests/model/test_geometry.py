from hypothesis import given
from hypothesis import strategies as st

from inspector.model import Box
from inspector.model.geometry import SpatialIndex

PLACES, SIZES = st.integers(-300, 1200), st.integers(1, 400)
BOXES = st.builds(lambda x, y, width, height: Box(x, y, x + width, y + height), PLACES, PLACES, SIZES, SIZES)


@given(st.lists(BOXES, max_size=30), BOXES, st.sampled_from([None, 1, 800]))
def test_the_index_finds_what_trying_every_box_finds_also_off_the_page(boxes, wanted, height):
    index = SpatialIndex([(box, number) for number, box in enumerate(boxes)], height)
    assert index.overlapping(wanted) == [number for number, box in enumerate(boxes) if box.overlap(wanted)]


def test_a_search_in_a_heap_of_boxes_stops_at_its_limit():
    box = Box(10, 10, 20, 12)
    assert SpatialIndex([(box, number) for number in range(1000)], 800).overlapping(box, limit=3) == [0, 1, 2]
