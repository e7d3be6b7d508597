"""The pages that frames show, where those are saved with the page."""

from __future__ import annotations

from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.archive import PAGE_TYPES
from inspector.formats.html.markup import decode_part
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.structure.blocks import HtmlBlock, with_concealment
from inspector.formats.html.style.computed_style import Concealment
from inspector.formats.html.tree import HtmlTree
from inspector.model import Layer

FRAME_TAGS = frozenset({"frame", "iframe", "object", "embed"})
_DEEPEST = 3  # A frame can show the page that holds it. Frames that nest deeper are not read.
_MOST_FRAMES = 200  # Frames can show the same page many times over, so no more are read for one file.


class FramedPage(NamedTuple):
    tree: HtmlTree
    files: SavedFiles


class Frames:
    """Opens the frames of one file, at any depth."""

    def __init__(self) -> None:
        self._opened = 0
        self.read: set[HtmlElement] = set()
        self.skipped = False  # A limit kept a saved frame from being read.

    def open(self, frame: HtmlElement, files: SavedFiles, depth: int) -> FramedPage | None:
        markup = frame.get("srcdoc") if frame.tag == "iframe" else None
        part = None if markup else files.find(frame.get("src") or frame.get("data") or "")
        if not markup and (part is None or part.media_type not in PAGE_TYPES):
            return None
        self.read.add(frame)
        self._opened += 1
        if depth >= _DEEPEST or self._opened > _MOST_FRAMES:
            self.skipped = True
            return None
        if part:
            return FramedPage(HtmlTree(decode_part(part).text), files.seen_from(part))
        return FramedPage(HtmlTree(f"<!doctype html>{markup}"), files)


def in_frame(one: HtmlBlock, frame: HtmlElement, source: str, hidden: Concealment | None) -> HtmlBlock:
    """A block of a frame's page as a block of the page around it. `hidden` is what conceals the frame."""
    runs, concealed = [run._replace(source=source) for run in one.block.runs], list(one.concealed)
    if hidden:
        concealed += [(hidden, run.text) for run in runs if run.layer is Layer.BODY]
        runs = [with_concealment(run, hidden) if run.layer is Layer.BODY else run for run in runs]
    return HtmlBlock(one.block._replace(runs=tuple(runs)), frame, concealed)
