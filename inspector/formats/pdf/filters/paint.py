"""Leaves chosen painting operations out of a rendering, to show what lies under them."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any

from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.filters.calls import GRAPHICS_CALLS

# The graphics and these calls are counted as `formats/pdf/paint.py` counts them, so that the orders match.
_TEXT = "fill_text", "stroke_text", "ignore_text"
_STRUCTURE = (
    *("clip_path", "clip_stroke_path", "clip_text", "clip_stroke_text", "clip_image_mask", "pop_clip"),
    *("begin_mask", "end_mask", "begin_group", "end_group"),
)
_OTHER_NAMES = {"end_mask": "end_mask_tr"}  # The functions that take the same arguments as the device's calls.


def _forwarder(call: str) -> Callable[..., None]:
    function = getattr(mupdf, f"ll_fz_{_OTHER_NAMES.get(call, call)}")

    def forward(device: PaintFilter, _context: Any, *arguments: Any) -> None:
        if call in _STRUCTURE or (call in GRAPHICS_CALLS and device.order not in device.omitted):
            function(device.target, *arguments)
        device.order += call not in _STRUCTURE

    return forward


class PaintFilter(mupdf.FzDevice2):  # type: ignore[misc]
    """A device that hands on to another all graphics but the omitted ones, and no text."""

    def __init__(self, target: Any, omitted: Container[int]) -> None:
        super().__init__()
        self.target, self.omitted, self.order = internals.c_struct(target), omitted, 0
        for call in (*GRAPHICS_CALLS, *_TEXT, *_STRUCTURE):
            getattr(self, f"use_virtual_{call}")()


for _call in (*GRAPHICS_CALLS, *_TEXT, *_STRUCTURE):
    setattr(PaintFilter, _call, _forwarder(_call))
