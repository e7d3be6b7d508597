"""A content stream with the edits that are planned for it.

A form is one of these for each time that it is drawn, and an edited one is written as a new object. So the same form
keeps its words wherever they are visible.
"""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Iterator

import pymupdf
from pymupdf import mupdf

from inspector.repairs.pdf.content.syntax import Operand, Operation, operations
from inspector.repairs.pdf.objects import (
    Object,
    add_resource,
    delete_keys,
    new_stream,
    number_source,
    numbers_source,
    page_data,
    page_resources,
    stream_data,
)

# These may hold the words or the picture once more, in forms that cannot be searched.
PRIVATE_COPIES = "Thumb", "PieceInfo", "Alternates", "OPI"
_PLACING = "Td", "TD", "Tm", "T*", "ET"  # After these, the advance of the text before them has no effect.


def shown_items(operation: Operation) -> list[Operand]:
    """The strings and adjustments of an operation that shows text."""
    last = operation.operands[-1] if operation.operands else None
    return last if isinstance(last, list) else [last] if isinstance(last, bytes) else []


class ContentStream:
    def __init__(self, document: pymupdf.Document, source: Object, data: bytes, resources: Object) -> None:
        self.document, self.source, self.resources, self._data = document, source, resources, data
        self.operations = list(operations(data))
        self.copied = False  # It is to be written as a new object even without edits.
        # All by the index of an operation.
        self.forms: dict[int, ContentStream] = {}
        self.replacements: dict[int, bytes] = {}
        self.pictures: dict[int, Object] = {}  # To be drawn in place of the old ones.
        # For each glyph to remove, by its string and its offset in that: its length, and the adjustment in its place.
        self.removed_glyphs: dict[int, dict[tuple[int, int], tuple[int, float]]] = defaultdict(dict)

    @classmethod
    def of_page(cls, document: pymupdf.Document, page: Object) -> ContentStream:
        return cls(document, page, page_data(page), page_resources(page))

    @classmethod
    def of_form(cls, document: pymupdf.Document, form: Object, outer_resources: Object) -> ContentStream:
        own = mupdf.pdf_dict_gets(form, "Resources")
        return cls(document, form, stream_data(form), own if mupdf.pdf_is_dict(own) else outer_resources)

    @property
    def edited(self) -> bool:
        own = self.copied or self.replacements or self.pictures or self.removed_glyphs
        return bool(own) or any(form.edited for form in self.forms.values())

    def _without_glyphs(self, index: int) -> list[bytes | float]:
        """The items of a text operation. Neighbouring adjustments are added up, as their widths would spell a word."""
        kept: list[bytes | float] = []

        def add(item: bytes | float) -> None:
            if isinstance(item, float) and kept and isinstance(last := kept[-1], float):
                kept[-1] = last + item
            elif item:
                kept.append(item)

        removed = sorted(self.removed_glyphs[index].items())
        for at, item in enumerate(shown_items(self.operations[index])):
            if isinstance(item, float):
                add(item)
            elif isinstance(item, bytes):
                position = 0
                for (string, offset), (length, adjustment) in removed:
                    if string == at:
                        add(item[position:offset])
                        add(adjustment)
                        position = offset + length
                add(item[position:])
        return kept

    def _operator_at(self, index: int) -> str:
        return self.operations[index].operator if 0 <= index < len(self.operations) else ""

    def _text_edits(self) -> dict[int, bytes]:
        edits: dict[int, bytes] = {}
        moves: dict[int, list[float]] = {}
        for index in sorted(self.removed_glyphs):
            operation, items = self.operations[index], self._without_glyphs(index)
            before, after = self._operator_at(index - 1), self._operator_at(index + 1)
            if after in _PLACING and items and isinstance(items[-1], float):
                items.pop()
            shown = " ".join(f"<{item.hex()}>" if isinstance(item, bytes) else number_source(item) for item in items)
            word_spacing, spacing = map(number_source, operation.numbers(2))
            start = {"'": "T* ", '"': f"{word_spacing} Tw {spacing} Tc T* "}.get(operation.operator, "")
            edits[index] = (start + (f"[{shown}]TJ" if items else "")).encode()
            # Some programs place each glyph by itself, and those steps would spell the word too.
            if not edits[index] and before in ("Td", "Tm") and after in ("Tm", "ET"):
                edits[index - 1] = b""
            elif not edits[index] and before == after == "Td":
                first, second = (
                    moves.get(index - 1) or self.operations[index - 1].numbers(2),
                    self.operations[index + 1],
                )
                moves[index + 1] = [one + other for one, other in zip(first, second.numbers(2), strict=True)]
                edits[index - 1], edits[index + 1] = b"", f"{numbers_source(*moves[index + 1], decimals=6)} Td".encode()
        return edits

    def edited_data(self) -> bytes:
        """The instructions with all edits made. This adds the edited forms and pictures to the resources."""
        edits = self._text_edits() | self.replacements
        forms = {index: form.edited_form() for index, form in self.forms.items() if form.edited}
        for index, drawing in (forms | self.pictures).items():
            edits[index] = f"/{add_resource(self.resources, 'XObject', drawing)} Do".encode()
        pieces, position = [], 0
        for index, replacement in sorted(edits.items()):
            pieces += [self._data[position : self.operations[index].start], replacement]
            position = self.operations[index].end
        return b" ".join([*pieces, self._data[position:]])

    def edited_form(self) -> Object:
        form = new_stream(self.document, self.edited_data(), self.source)
        delete_keys(form, "Metadata", *PRIVATE_COPIES)
        return form

    @contextlib.contextmanager
    def trying(self, edits: dict[int, bytes]) -> Iterator[None]:
        """Makes these replacements for a while."""
        before = self.replacements
        self.replacements = before | edits
        try:
            yield
        finally:
            self.replacements = before


def append_to_page(document: pymupdf.Document, page: Object, data: bytes) -> None:
    """Draw over all that a page's content draws, whatever graphics state that leaves behind."""
    old, depth, lowest = page_data(page), 0, 0
    for operation in operations(old):
        depth += (operation.operator == "q") - (operation.operator == "Q")
        lowest = min(lowest, depth)
    saves = 1 - lowest
    wrapped = b"".join([b"q\n" * saves, old, b"\nQ" * (saves + depth), b"\n", data])
    mupdf.pdf_dict_puts(page, "Contents", new_stream(document, wrapped))
