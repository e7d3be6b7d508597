"""Walking over a page's elements in order."""

from __future__ import annotations

from collections.abc import Sequence, Set

from lxml.html import HtmlElement

from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.pictures import SavedPicture
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.structure import tables
from inspector.formats.html.structure.block_builder import BlockBuilder
from inspector.formats.html.structure.blocks import HtmlBlock, as_furniture, with_concealment
from inspector.formats.html.structure.check_boxes import check_mark, has_label, is_interface_switch
from inspector.formats.html.structure.context import WalkContext, with_block_kind
from inspector.formats.html.structure.formulas import mathml_of, source_of
from inspector.formats.html.structure.frames import FRAME_TAGS, Frames, in_frame
from inspector.formats.html.structure.inline import (
    emphasised,
    furniture_reason,
    generated_text,
    link_of,
    replacement_text,
    script_writer,
)
from inspector.formats.html.structure.xpaths import ElementPaths
from inspector.formats.html.style.computed_style import Concealment, StyleResolver
from inspector.formats.html.style.covered_words import MeasuredBars, TextNode
from inspector.formats.html.style.display import arranges_children, is_block, is_set
from inspector.formats.html.tree import HtmlTree
from inspector.model import BlockKind, Cell, Layer, Run, table
from inspector.model.reasons.visibility import Redacted
from inspector.model.reasons.web import HtmlStructure, InlineFurniture

# Code, data and fallbacks, none of which a browser shows as text.
_NO_TEXT = {"head", "title", "script", "style", "template", "desc", "metadata", "annotation", "annotation-xml", "rp"}
_NO_TEXT |= {"noembed", "noframes", "video", "audio", "datalist", "defs"}
_NO_TEXT |= {"path", "use", "circle", "rect", "line", "polygon", "polyline", "ellipse", "source", "meta", "link"}
_ORNAMENTS = {"div", "span", "i", "a", "svg", "button"}


class DomWalker:
    def __init__(
        self,
        tree: HtmlTree,
        files: SavedFiles,
        address: str | None = None,
        outer: DomWalker | None = None,
        measured: MeasuredBars | None = None,
    ) -> None:
        """`outer` is the walker of the page that shows this one in a frame."""
        self._files = files
        self._depth: int = outer._depth + 1 if outer else 0
        self.frames: Frames = outer.frames if outer else Frames()
        self.pictures: list[SavedPicture] = []
        self._cascade = Cascade(tree, files)
        self._styles = StyleResolver(tree, self._cascade, measured or MeasuredBars())
        self.missing_sheets = list(self._cascade.missing_sheets)
        self.sheet_texts = self._cascade.sheet_texts
        self.doubts, self.possible_bars = self._styles.doubts, self._styles.possible_bars
        self._base = link_of(next(tree.root.iter("base"), tree.root), address) or address
        self._xpaths = ElementPaths()
        self._skipped: Set[HtmlElement] = frozenset()
        self._out = BlockBuilder()

    def walk(self, top: HtmlElement, skipped: Set[HtmlElement] = frozenset()) -> list[HtmlBlock]:
        """The blocks of an element, without those of the skipped elements."""
        self._out, self._skipped = BlockBuilder(), skipped
        context = self._inherited_context(top)
        if top.tag == "tr":
            self._rows([top], context)
        else:
            self._visit(top, context)
        self._out.flush(context)
        return self._out.blocks

    def text_block(self, text: str, owner: HtmlElement) -> list[HtmlBlock]:
        """A block of one text or attribute of an element. It is visible or hidden as that element is."""
        self._out = BlockBuilder()
        context = self._enter(owner, self._cascade.of(owner), self._inherited_context(owner))
        if text:
            self._out.add_text(text, context)
        self._out.flush(context)
        return self._out.blocks

    def _inherited_context(self, element: HtmlElement) -> WalkContext:
        context = WalkContext(self._styles.initial, Run(""), element)
        for ancestor in reversed(list(element.iterancestors())):
            context = self._enter(ancestor, self._cascade.of(ancestor), context)
        return context._replace(template=context.template._replace(source=self._xpaths[element]))

    def _enter(self, element: HtmlElement, style: Declarations, context: WalkContext) -> WalkContext:
        """The context inside an element, as far as it does not depend on being a block."""
        computed, template = self._styles.compute(element, style, context.computed), context.template
        if (concealment := computed.concealment) is not context.computed.concealment:
            template = with_concealment(template, concealment)
        if template.layer is Layer.BODY and (reason := furniture_reason(element)):
            template = as_furniture(template, reason)
        if element.tag == "a":
            template = template._replace(link=link_of(element, self._base))
        template = emphasised(template, element, computed.paint)
        if template is not context.template or computed is not context.computed:
            context = context._replace(computed=computed, template=template)
        if spacing := style.get("white-space"):
            context = context._replace(verbatim=spacing.startswith("pre") or context.kind is BlockKind.CODE)
        return context

    def _visit(self, element: HtmlElement, outer: WalkContext) -> None:
        tag = str(element.tag)
        if (tag in _NO_TEXT and not source_of(element)) or element in self._skipped:
            return
        if tag in _ORNAMENTS and not element.text and not len(element) and self._can_be_skipped(element):
            return
        style = self._cascade.of(element)
        inner = self._enter(element, style, outer)
        if tag in FRAME_TAGS and (self._frame(element, inner, outer) or tag == "iframe"):
            return
        if (tag == "input" or element.get("aria-checked")) and (mark := check_mark(element)):
            self._check_box(element, mark, inner, outer)
            if tag == "input":
                return
        if not is_block(tag, style):
            apart = self._stands_apart(element, style) and not inner.computed.removed
            if apart:
                self._out.runs.gap(" ")
            write = script_writer(element, style, inner.computed.paint, outer.computed.paint) if style else None
            builder, start = self._out.runs, self._out.runs.mark()
            self._inline(element, inner, outer)
            if write and builder is self._out.runs:
                builder.rewrite(start, write)
            if apart:
                self._out.runs.gap(" ")
        elif inner.computed.removed and not outer.computed.removed and self._out.runs.has_visible_text:
            self._children(element, inner._replace(flat=True))  # A hidden block does not split the visible text.
        elif outer.flat:
            space = " " if outer.kind is BlockKind.HEADING or tag in ("td", "th") else "\n"
            self._out.runs.gap(space)
            self._children(element, inner._replace(verbatim=True) if tag == "pre" else inner)
            self._out.runs.gap(space)
        else:
            self._out.flush(outer)
            self._block(element, style, inner)

    def _can_be_skipped(self, empty: HtmlElement) -> bool:
        """Whether an empty element can neither end a block nor be a bar or a check box. Skipping these saves time."""
        return not self._out.runs and bool(self.missing_sheets) and not empty.get("aria-checked")

    def _check_box(self, box: HtmlElement, mark: str, inner: WalkContext, outer: WalkContext) -> None:
        context = outer if inner.computed.removed and box.tag == "input" and has_label(box) else inner
        if is_interface_switch(box):
            context = inner._replace(template=as_furniture(inner.template, InlineFurniture.SWITCH))
        self._out.add_text(f" {mark} ", context)

    def _frame(self, frame: HtmlElement, inner: WalkContext, outer: WalkContext) -> bool:
        """Read the page that a frame shows, if that is saved with this one."""
        if not (page := self.frames.open(frame, self._files, self._depth)):
            return False
        walker = DomWalker(page.tree, page.files, self._base, self)
        blocks = walker.walk(page.tree.root)
        self.missing_sheets += walker.missing_sheets
        self.doubts |= walker.doubts
        hidden = inner.computed.concealment if inner.computed.removed else self._styles.collapsed_frame(frame)
        blocks = [in_frame(one, frame, self._xpaths[frame], hidden) for one in blocks]
        if not outer.flat:
            self._out.flush(outer)
        if not hidden:
            before = len(self._out.blocks)
            self.pictures += [one._replace(element=frame, position=before + one.position) for one in walker.pictures]
        self._out.add_blocks(blocks, outer.flat)
        return True

    def _stands_apart(self, element: HtmlElement, style: Declarations) -> bool:
        """Whether it is laid out as a box, which separates words. A box of one letter is only a visual effect."""
        parent = element.getparent()
        arranged = parent is not None and arranges_children(self._cascade.of(parent))
        spaced = style.get("display") == "inline-block" and is_set(style, "margin-right", "padding-right")
        return (arranged or spaced) and len(element.text_content().strip()) > 1

    def _inline(self, element: HtmlElement, inner: WalkContext, outer: WalkContext) -> None:
        tag = element.tag
        if tag == "br" and not (inner.computed.removed and not outer.computed.removed):
            self._out.runs.gap(" ") if inner.kind is BlockKind.HEADING else self._out.runs.line_break()
        elif text := replacement_text(element):
            self._out.add_text(text, inner)
        elif (formula := mathml_of(element)) is not None:
            self._children(formula, inner)
        elif tag == "img":
            if inner.template.layer is Layer.BODY and (saved := self._files.find(element.get("src", ""))):
                self.pictures.append(
                    SavedPicture(element, saved.data, inner.template, len(self._out.blocks) + bool(self._out.runs))
                )
            if description := element.get("alt", "").strip():
                self._out.runs.add(description, as_furniture(inner.template, InlineFurniture.ALT_TEXT))
        else:
            before, after = generated_text(element)
            if before:
                self._out.add_text(before, inner)
            self._children(element, inner)
            if after:
                self._out.add_text(after, inner)

    def _block(self, element: HtmlElement, style: Declarations, context: WalkContext) -> None:
        tag = str(element.tag)
        context = context._replace(
            block_element=element, template=context.template._replace(source=self._xpaths[element])
        )
        context = with_block_kind(context, element, style)
        if tag == "li":
            self._out.open_item(element, style, context)
        if tag == "table" and tables.holds_data(element, rows := tables.rows_of(element)):
            for caption in element.iterchildren("caption"):
                self._visit(caption, context)
            self._rows(rows, context)
        else:
            self._children(element, context)
            self._out.flush(context)
        if tag == "li":
            self._out.close_item()

    def _children(self, element: HtmlElement, context: WalkContext) -> None:
        if text := element.text:
            self._text(text, element, False, context)
        for child in element:
            self._visit(child, context)
            if text := child.tail:
                self._text(text, child, True, context)

    def _text(self, text: str, element: HtmlElement, is_tail: bool, context: WalkContext) -> None:
        words = self._styles.covered_words
        if not words.by_node or (node := TextNode(element, is_tail)) not in words.by_node or context.computed.removed:
            self._out.add_text(text, context)
            return
        bar = Concealment(element, Layer.REDACTED, Redacted.UNDER_BAR)
        under_bar = context._replace(
            computed=context.computed._replace(concealment=bar), template=with_concealment(context.template, bar)
        )
        for piece, covered in words.pieces(node):
            self._out.add_text(piece, under_bar if covered else context)

    def _rows(self, rows: Sequence[HtmlElement], context: WalkContext) -> None:
        start = 0
        for index, row in enumerate(rows):
            if tables.is_title_row(row):
                self._grid(rows[start:index], context)
                self._visit(row, context)
                start = index + 1
        self._grid(rows[start:], context)

    def _grid(self, rows: Sequence[HtmlElement], context: WalkContext) -> None:
        contexts: dict[HtmlElement | None, WalkContext] = {context.block_element: context._replace(flat=True)}

        def inside(element: HtmlElement | None) -> WalkContext:
            if element not in contexts:
                assert element is not None
                contexts[element] = self._enter(element, self._cascade.of(element), inside(element.getparent()))
            return contexts[element]

        contents: list[tuple[Cell, list[Run]]] = []
        for element, cell in tables.place_cells([row for row in rows if row not in self._skipped]):
            if element not in self._skipped:
                row_context = inside(element.getparent())
                self._children(element, self._enter(element, self._cascade.of(element), row_context))
            contents.append((cell, self._out.take_runs()))
        if any(runs for _, runs in contents):
            self._out.emit(table(contents, reason=HtmlStructure.DATA_TABLE), context)
