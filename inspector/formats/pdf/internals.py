"""Every use of PyMuPDF's private parts, each with its reason.

None of this is a promised interface, so pyproject.toml bounds PyMuPDF's version. tests/formats/pdf/test_internals.py
has a test for each function here, and one that keeps such uses out of all other modules.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import struct
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.model import GlyphPicture

_SPACE = ord(" ")
_ANTIALIAS_BITS = 8
_LARGEST_GLYPH = 1024  # Pixels from its origin. A faulty font may ask for any size.
_SCRATCH_BYTES = 16  # The buffer grows as needed.


def c_struct(wrapper: Any) -> Any:
    """The C structure inside one of MuPDF's wrapper objects.

    The low-level `ll_` functions take it. They are used in loops, where making a wrapper for each result is too slow.
    """
    return wrapper.m_internal


def exists(wrapper: Any) -> bool:
    """Whether a wrapper holds anything. MuPDF returns an empty wrapper for a missing key or at the end of a list."""
    return bool(wrapper.m_internal)


def ignore_calls(device: Any, calls: Iterable[str]) -> None:
    """Makes a device skip these drawing calls from now on, by clearing its function pointers.

    MuPDF has no option to draw a page without its text, and filtering the calls in Python is many times slower.
    """
    for call in calls:
        setattr(device.m_internal, call, None)


@functools.cache
def _c_function(call: str) -> Any:
    return getattr(mupdf._mupdf, f"ll_fz_{call}")


def pass_on(device: Any, call: str, *arguments: Any) -> None:
    """Makes a drawing call with the arguments that a device was given. The wrappers of some refuse a C colour."""
    _c_function(call)(device, *arguments)


def wrap_pixmap(pixmap: mupdf.FzPixmap) -> pymupdf.Pixmap:
    """PyMuPDF's public constructors attach separations to a pixmap, which sends every colour through CMYK."""
    return pymupdf.Pixmap("raw", pixmap)


def text_trace_device(spans: list[dict[str, Any]]) -> Any:
    """A device that adds to `spans` what `Page.get_texttrace` returns.

    That method includes annotations and undoes the page's rotation, so its order and positions would not match ours.
    """
    return pymupdf.extra.JM_new_texttrace_device(spans)


def displayed_paths(page: pymupdf.Page) -> list[dict[str, Any]]:
    """What `Page.get_cdrawings` returns, but on the page as displayed. That method undoes the page's rotation."""
    paths: list[dict[str, Any]] = pymupdf.extra.get_cdrawings(page.this, None, None, None)
    return paths


def page_labels(document: pymupdf.Document) -> Iterator[str]:
    """The label of each page, or an empty string. `Page.get_label` loads its page and reads all rules on every call."""
    rules, current = dict(document._get_page_labels()), None
    for index in range(document.page_count):
        current = (index, rules[index]) if index in rules else current
        yield pymupdf.utils.get_label_pno(index, [current]) if current else ""


def _linked_list(link: Any) -> Iterator[Any]:
    """The items of one of MuPDF's linked lists. Its own iterators take ten times as long."""
    while link:
        yield link
        link = link.next


class TextItem(NamedTuple):
    """MuPDF's `fz_text_item`. A glyph id of -1 adds a character to the glyph before it, as in a ligature."""

    x: float
    y: float
    advance: float
    glyph_id: int
    unicode: int
    code: int


_TEXT_ITEM = struct.Struct("3f3i")
_ITEM_FIELDS = len(TextItem._fields)
_GLYPH_ID, _UNICODE = map(TextItem._fields.index, ("glyph_id", "unicode"))
_TEXT_HEAD = struct.Struct("4xP")  # The start of MuPDF's `fz_text`, up to the address of its first span.
_TEXT_SPAN = struct.Struct("P6fI2iPP")  # MuPDF's `fz_text_span`.
_MATRIX, _INTEGER = struct.Struct("6f"), struct.Struct("i")
_GLYPH_AND_UNICODE = struct.Struct("2i")
# An offset in this is an address. Nothing is read until it is unpacked, which is quicker than `ctypes.string_at`.
_MEMORY = (ctypes.c_char * sys.maxsize).from_address(0)
# Parts of MuPDF's `fz_stext_char`.
_CHAR_CODE_AND_NEXT = struct.Struct("i60xP")
_CHAR_STYLE = struct.Struct("4x2HI4xf32xfP")  # Its direction, flags, colour, baseline, size and font.
_CHAR_FLAGS, _CHAR_FLAGS_OFFSET = struct.Struct("H"), 6


def text_spans(text: Any) -> Iterator[Any]:
    """The spans of the text that a device is given. Each has one font and one size."""
    return _linked_list(text.head)


def address(pointer: Any) -> int:
    """Tells fonts apart. The public interface knows them only by name, and different fonts can have one name."""
    return int(pointer.this)


def matrix_values(matrix: Any) -> tuple[float, ...]:
    """A matrix's six numbers, read at once: the bindings take a call for each."""
    return _MATRIX.unpack_from(_MEMORY, int(matrix.this))


class TextItems:
    """A copy of some glyphs. The bindings give them one by one, which takes longer than to read the page."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    @classmethod
    def of(cls, span: Any) -> TextItems:
        count = span.len
        return cls(ctypes.string_at(address(span.items), count * _TEXT_ITEM.size) if count else b"")

    def part(self, start: int, stop: int) -> TextItems:
        return TextItems(self.data[start * _TEXT_ITEM.size : stop * _TEXT_ITEM.size])

    def _field(self, index: int) -> list[int]:
        return memoryview(self.data).cast("i")[index::_ITEM_FIELDS].tolist()

    @property
    def glyph_ids(self) -> list[int]:
        return self._field(_GLYPH_ID)

    @property
    def unicodes(self) -> list[int]:
        return self._field(_UNICODE)

    def indexes_of(self, glyph_id: int) -> set[int]:
        """Where a rare glyph id stands. To search the bytes is quicker than to list all ids."""
        wanted, found, at = _INTEGER.pack(glyph_id), set(), -1
        while (at := self.data.find(wanted, at + 1)) >= 0:
            index, offset = divmod(at, _TEXT_ITEM.size)
            if offset == _GLYPH_ID * _INTEGER.size:
                found.add(index)
        return found

    def distinct(self, without: Iterable[int]) -> Iterator[tuple[int, int]]:
        """The different pairs of a glyph id and a Unicode value, leaving out the items at some indexes."""
        # The two fields are neighbours, so they can be read as one number.
        fields = memoryview(self.data).cast("i")[_GLYPH_ID : _UNICODE + 1 - _ITEM_FIELDS]
        pairs: list[Any] = fields.cast("B").cast("q")[:: _ITEM_FIELDS // 2].tolist() if fields else []
        for index in without:
            pairs[index] = None
        different = set(pairs) - {None}
        return _GLYPH_AND_UNICODE.iter_unpack(struct.pack(f"{len(different)}q", *different))

    def __iter__(self) -> Iterator[TextItem]:
        return map(TextItem._make, _TEXT_ITEM.iter_unpack(self.data))


def span_copies(text: Any) -> Iterator[tuple[int, tuple[float, ...], bool, bytes]]:
    """For each of `text_spans`: its font's address, its matrix, whether it is vertical, and its `TextItems`' data.

    Each structure is read at once. A page has a hundred spans, and the bindings take twice as long over them.
    """
    (at,) = _TEXT_HEAD.unpack_from(_MEMORY, int(text.this))
    while at:
        font, a, b, c, d, e, f, flags, count, _, items, at = _TEXT_SPAN.unpack_from(_MEMORY, at)
        data: Any = _MEMORY[items : items + count * _TEXT_ITEM.size] if count else b""
        yield font, (a, b, c, d, e, f), flags & 1 == 1, data


def span_areas(text: Any, matrix: Any) -> list[float]:
    """For each of `text_spans`, the area of its em square on the page. The bindings take ten calls for each."""
    a, b, c, d, _, _ = matrix_values(matrix)
    scale, areas = abs(a * d - b * c), []
    (at,) = _TEXT_HEAD.unpack_from(_MEMORY, int(text.this))
    while at:
        _, a, b, c, d, _, _, _, _, _, _, at = _TEXT_SPAN.unpack_from(_MEMORY, at)
        areas.append(scale * abs(a * d - b * c))
    return areas


def set_unicode(span: Any, index: int, unicode: int) -> None:
    """Changes what a glyph stands for; -1 means nothing. MuPDF has no call to change a font's map while it reads."""
    if not 0 <= index < span.len:
        raise IndexError(index)
    fields = (ctypes.c_int * (span.len * _ITEM_FIELDS)).from_address(address(span.items))
    fields[index * _ITEM_FIELDS + _UNICODE] = unicode


def set_text_item(span: Any, index: int, item: TextItem) -> None:
    """Overwrites one of a span's glyphs. To build a changed copy of the text through the bindings is far slower."""
    if not 0 <= index < span.len:
        raise IndexError(index)
    ctypes.memmove(address(span.items) + index * _TEXT_ITEM.size, _TEXT_ITEM.pack(*item), _TEXT_ITEM.size)


def glyph_pixels(font: Any, glyph_id: int, matrix: mupdf.FzMatrix) -> tuple[int, int, GlyphPicture]:
    """A glyph's left edge, its top and its pixels. The public interface draws characters, and no Type 3 font."""
    limit = mupdf.FzIrect(-_LARGEST_GLYPH, -_LARGEST_GLYPH, _LARGEST_GLYPH, _LARGEST_GLYPH)
    pixmap = mupdf.ll_fz_render_glyph_pixmap(font, glyph_id, matrix.internal(), limit.internal(), _ANTIALIAS_BITS)
    if not pixmap:
        return 0, 0, GlyphPicture(0, 0, b"")
    try:
        x, y, width, height, channels = pixmap.x, pixmap.y, pixmap.w, pixmap.h, pixmap.n
        samples = ctypes.string_at(int(pixmap.samples), pixmap.stride * height) if width and height else b""
        return x, y, GlyphPicture(width, height, samples[channels - 1 :: channels])
    finally:
        mupdf.ll_fz_drop_pixmap(pixmap)


def _unmark_wide_spaces(at: int) -> bool:
    """From the character at this address on, for the spaces between words of one style on one baseline.

    Returns whether the first space is one that MuPDF added.
    """
    step, style = _CHAR_CODE_AND_NEXT.unpack_from, _CHAR_STYLE.unpack_from
    word = before = at
    added = False
    while at:
        code, after = step(_MEMORY, at)
        if code == _SPACE:
            (flags,) = _CHAR_FLAGS.unpack_from(_MEMORY, at + _CHAR_FLAGS_OFFSET)
            if not flags & mupdf.FZ_STEXT_SYNTHETIC or not after:
                break  # A line with spaces of its own has few to gain.
            added = True
            if flags & mupdf.FZ_STEXT_SYNTHETIC_LARGE:
                is_alike = style(_MEMORY, word) == style(_MEMORY, before) == style(_MEMORY, after)
                if is_alike and step(_MEMORY, after)[0] != _SPACE:
                    _CHAR_FLAGS.pack_into(_MEMORY, at + _CHAR_FLAGS_OFFSET, flags ^ mupdf.FZ_STEXT_SYNTHETIC_LARGE)
                word = after
        before, at = at, after
    return added


class NativeTextLines:
    """Reads the characters of single lines of a text page. A line is given by its block and its place in that block.

    `extractRAWDICT` reads the characters of every line, which takes longer than all other work on a plain page.
    """

    def __init__(self, page: pymupdf.TextPage) -> None:
        self._page = page  # It owns the memory that the blocks and lines point to.
        blocks = map(mupdf.FzStextBlock, _linked_list(page.this.m_internal.first_block))
        self._lines = [list(_linked_list(block.begin().m_internal)) for block in blocks]
        self._first_characters = [
            [address(first) if (first := line.first_char) else 0 for line in lines] for lines in self._lines
        ]

    def join_words(self) -> set[tuple[int, int]]:
        """Keeps PyMuPDF from starting a span at each word of a file that leaves gaps in place of spaces, as TeX does.

        MuPDF marks a wide space that it adds, and PyMuPDF takes that mark for another style. Such a page then has six
        times as many spans, which take a tenth of the time for the whole page.
        Returns the lines whose first space is added.
        """
        return {
            (block, at)
            for block, lines in enumerate(self._first_characters)
            for at, first in enumerate(lines)
            if _unmark_wide_spaces(first)
        }

    def spans(self, block: int, line: int) -> list[dict[str, Any]]:
        """The line's spans, as `extractRAWDICT` gives them."""
        found: dict[str, Any] = {}
        scratch, everywhere = mupdf.fz_new_buffer(_SCRATCH_BYTES), mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
        pymupdf.extra.JM_make_spanlist(found, mupdf.FzStextLine(self._lines[block][line]), True, scratch, everywhere)
        spans: list[dict[str, Any]] = found["spans"]
        return spans

    def synthetic_spaces(self, block: int, line: int) -> Iterator[bool]:
        """For each space of the line, whether MuPDF added it for a gap."""
        at = self._first_characters[block][line]
        while at:
            code, after = _CHAR_CODE_AND_NEXT.unpack_from(_MEMORY, at)
            if code == _SPACE:
                (flags,) = _CHAR_FLAGS.unpack_from(_MEMORY, at + _CHAR_FLAGS_OFFSET)
                yield bool(flags & mupdf.FZ_STEXT_SYNTHETIC)
            at = after


@contextlib.contextmanager
def _replaced(module: object, name: str, value: object) -> Iterator[None]:
    original = getattr(module, name)
    setattr(module, name, value)
    try:
        yield
    finally:
        setattr(module, name, original)


def _single_threaded_session(path: str, providers: list[str]) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(path, options, providers=providers)


@functools.cache
def layout_model() -> Any:
    """PyMuPDF's small layout model. Its public interface offers only the large one, with a thread for every core."""
    # Importing the package loads the large model, unless a layout function is already set.
    with _replaced(pymupdf, "_get_layout", lambda *_: None):
        from pymupdf.layout.onnx import BoxRFDGNN as network

    # The other cores have workers of their own. Our own rules find cells, so the model for that stays unloaded.
    with (
        _replaced(network, "make_session", _single_threaded_session),
        _replaced(network, "TableGridExtractorV2", lambda *_, **__: None),
    ):
        return network.BoxRFDGNN(feature_set_name="rf", imf_model_path="")


def predict_layout(page: pymupdf.Page, most_lines: int) -> list[Any]:
    """The layout model's boxes, each with its class. There are none if it sees more than so many lines."""
    model = layout_model()
    from pymupdf.layout import pymupdf_util as inputs

    extract = vars(inputs)["extract_base_elements"]

    def bounded(**options: Any) -> Any:
        elements = extract(**options)
        if len(elements["bboxes"]) > most_lines:
            raise OverflowError
        return elements

    with _replaced(inputs, "extract_base_elements", bounded), contextlib.suppress(OverflowError):
        return list(model.predict(page))
    return []
