"""Walking over a page's elements in order, and making blocks of their text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.elements import HEADINGS, integer_attribute
from inspector.formats.html.known_producers import is_code_listing
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.structure import tables
from inspector.formats.html.structure.blocks import HtmlBlock, as_furniture
from inspector.formats.html.structure.formulas import mathml_of, source_of
from inspector.formats.html.structure.inline import (
    emphasised,
    furniture_reason,
    generated_text,
    link_of,
    replacement_text,
)
from inspector.formats.html.structure.lists import BULLET, ListCounter
from inspector.formats.html.structure.runs import RunBuilder
from inspector.formats.html.style.computed_style import ComputedStyle, Concealment, StyleResolver
from inspector.formats.html.style.display import CAPTION_TAGS, CODE_TAGS, LIST_TAGS, arranges_children, is_block, is_set
from inspector.formats.html.tree import HtmlTree
from inspector.model import Block, BlockKind, Cell, Layer, Run, table
from inspector.model.reasons.web import HtmlStructure, InlineFurniture

# Code, data and fallbacks, none of which a browser shows as text.
_NO_TEXT = {"head", "title", "script", "style", "template", "desc", "metadata", "annotation", "annotation-xml", "rp"}
_NO_TEXT |= {"iframe", "noembed", "noframes", "video", "audio", "datalist", "defs"}
_KINDS = dict.fromkeys(HEADINGS, BlockKind.HEADING)
_KINDS |= dict.fromkeys(CODE_TAGS, BlockKind.CODE) | dict.fromkeys(CAPTION_TAGS, BlockKind.CAPTION)
_ARIA_HEADING_LEVEL = 2  # ARIA's default for `role="heading"`.
_LONGEST_ID = 100  # In characters. A longer id is not used in an XPath, which each run in the element would repeat.


class _PendingItem(NamedTuple):
    """A list item that has no text yet."""

    marker: str
    depth: int


class _WalkContext(NamedTuple):
    """What an element's children inherit."""

    computed: ComputedStyle
    template: Run  # A run without text, from which the runs in the element are made.
    block_element: HtmlElement  # The nearest block element.
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int | None = None
    counter: ListCounter | None = None
    flat: bool = False  # In a heading, a cell or code, where block elements only break lines.
    verbatim: bool = False


def _kind(element: HtmlElement) -> BlockKind | None:
    return BlockKind.CODE if is_code_listing(element) else _KINDS.get(str(element.tag))


def _with_concealment(run: Run, concealment: Concealment | None) -> Run:
    if concealment is None:
        return run._replace(layer=Layer.BODY, reason=None, detail=None, left_out=False)
    return run._replace(layer=concealment.layer, reason=concealment.reason, detail=concealment.detail, left_out=False)


class DomWalker:
    def __init__(self, tree: HtmlTree, files: SavedFiles, address: str | None = None) -> None:
        self._cascade = Cascade(tree, files)
        self._styles = StyleResolver(tree, self._cascade)
        self._base = link_of(next(tree.root.iter("base"), tree.root), address) or address
        self._xpaths: dict[HtmlElement, str] = {}
        self._skipped: Set[HtmlElement] = frozenset()
        self._blocks: list[HtmlBlock] = []
        self._builder = RunBuilder()
        self._concealed: list[tuple[Concealment, str]] = []
        self._item: _PendingItem | None = None
        self._pictures_only = True

    def walk(self, top: HtmlElement, skipped: Set[HtmlElement] = frozenset()) -> list[HtmlBlock]:
        """The blocks of an element, without those of the skipped elements."""
        self._blocks, self._skipped = [], skipped
        context = self._inherited_context(top)
        if top.tag == "tr":
            self._rows([top], context)
        else:
            self._visit(top, context)
        self._flush(context)
        return self._blocks

    def text_block(self, text: str, owner: HtmlElement) -> list[HtmlBlock]:
        """A block of one text or attribute of an element. It is visible or hidden as that element is."""
        self._blocks = []
        context = self._enter(owner, self._cascade.of(owner), self._inherited_context(owner))
        self._text(text, context)
        self._flush(context)
        return self._blocks

    def _inherited_context(self, element: HtmlElement) -> _WalkContext:
        context = _WalkContext(self._styles.initial, Run(""), element)
        for ancestor in reversed(list(element.iterancestors())):
            context = self._enter(ancestor, self._cascade.of(ancestor), context)
        return context._replace(template=context.template._replace(source=self._xpath(element)))

    def _xpath(self, element: HtmlElement) -> str:
        """An XPath from the nearest element that has an id."""
        if element not in self._xpaths:
            if (parent := element.getparent()) is None:
                return "/html"
            above, met = self._xpath(parent), Counter[object]()
            for child in parent:
                met[child.tag] += 1
                name = child.get("id", '"')
                step = f"{above}/{child.tag!s}" + (f"[{met[child.tag]}]" if child.tag != "body" else "")
                usable = '"' not in name and len(name) <= _LONGEST_ID and name.isprintable()
                self._xpaths[child] = f'//*[@id="{name}"]' if usable else step
        return self._xpaths[element]

    def _enter(self, element: HtmlElement, style: Declarations, context: _WalkContext) -> _WalkContext:
        """The context inside an element, as far as it does not depend on being a block."""
        computed, template = self._styles.compute(element, style, context.computed), context.template
        if (concealment := computed.concealment) is not context.computed.concealment:
            template = _with_concealment(template, concealment)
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

    def _visit(self, element: HtmlElement, outer: _WalkContext) -> None:
        tag = str(element.tag)
        if (tag in _NO_TEXT and not source_of(element)) or element in self._skipped:
            return
        style = self._cascade.of(element)
        inner = self._enter(element, style, outer)
        if not is_block(tag, style):
            apart = self._stands_apart(element, style) and not inner.computed.removed
            if apart:
                self._builder.gap(" ")
            self._inline(element, inner, outer)
            if apart:
                self._builder.gap(" ")
        elif inner.computed.removed and not outer.computed.removed and self._builder.has_visible_text:
            self._children(element, inner._replace(flat=True))  # A hidden block does not split the visible text.
        elif outer.flat:
            space = " " if outer.kind is BlockKind.HEADING or tag in ("td", "th") else "\n"
            self._builder.gap(space)
            self._children(element, inner._replace(verbatim=True) if tag == "pre" else inner)
            self._builder.gap(space)
        else:
            self._flush(outer)
            self._block(element, style, inner)

    def _stands_apart(self, element: HtmlElement, style: Declarations) -> bool:
        """Whether it is laid out as a box, which separates words. A box of one letter is only a visual effect."""
        parent = element.getparent()
        arranged = parent is not None and arranges_children(self._cascade.of(parent))
        spaced = style.get("display") == "inline-block" and is_set(style, "margin-right", "padding-right")
        return (arranged or spaced) and len(element.text_content().strip()) > 1

    def _inline(self, element: HtmlElement, inner: _WalkContext, outer: _WalkContext) -> None:
        tag = element.tag
        if tag == "br" and not (inner.computed.removed and not outer.computed.removed):
            self._builder.gap(" ") if inner.kind is BlockKind.HEADING else self._builder.line_break()
        elif text := replacement_text(element):
            self._text(text, inner)
        elif (formula := mathml_of(element)) is not None:
            self._children(formula, inner)
        elif tag == "img":
            if description := element.get("alt", "").strip():
                self._builder.add(description, as_furniture(inner.template, InlineFurniture.ALT_TEXT))
        else:
            before, after = generated_text(element)
            self._text(before, inner)
            self._children(element, inner)
            self._text(after, inner)

    def _block(self, element: HtmlElement, style: Declarations, context: _WalkContext) -> None:
        tag = str(element.tag)
        context = context._replace(
            block_element=element, template=context.template._replace(source=self._xpath(element))
        )
        if (kind := _kind(element)) is BlockKind.HEADING or element.get("role") == "heading":
            level = integer_attribute(element, "aria-level", int(tag[1]) if tag in HEADINGS else _ARIA_HEADING_LEVEL)
            context = context._replace(kind=BlockKind.HEADING, level=min(max(level, 1), len(HEADINGS)), flat=True)
        elif kind:
            code = kind is BlockKind.CODE
            context = context._replace(kind=kind, flat=code, verbatim=code or context.verbatim)
        elif tag in LIST_TAGS:
            depth = context.counter.depth + 1 if context.counter else 1
            context = context._replace(counter=ListCounter(element, style, depth))
        elif tag == "li" and (counter := context.counter):
            self._item = _PendingItem(counter.marker(element, style, not context.computed.removed), counter.depth)
        elif tag == "li":
            self._item = _PendingItem(BULLET, 1)
        if tag == "table" and tables.holds_data(element, rows := tables.rows_of(element)):
            for caption in element.iterchildren("caption"):
                self._visit(caption, context)
            self._rows(rows, context)
        else:
            self._children(element, context)
            self._flush(context)
        if tag == "li":
            self._item = None

    def _children(self, element: HtmlElement, context: _WalkContext) -> None:
        self._text(element.text, context)
        for child in element:
            self._visit(child, context)
            self._text(child.tail, context)

    def _text(self, text: str | None, context: _WalkContext) -> None:
        if text:
            self._builder.add(text, context.template, context.verbatim)
            if not text.isspace():
                self._pictures_only = False
                if concealment := context.computed.concealment:
                    self._concealed.append((concealment, text))

    def _rows(self, rows: Sequence[HtmlElement], context: _WalkContext) -> None:
        start = 0
        for index, row in enumerate(rows):
            if tables.is_title_row(row):
                self._grid(rows[start:index], context)
                self._visit(row, context)
                start = index + 1
        self._grid(rows[start:], context)

    def _grid(self, rows: Sequence[HtmlElement], context: _WalkContext) -> None:
        contexts: dict[HtmlElement | None, _WalkContext] = {context.block_element: context._replace(flat=True)}

        def inside(element: HtmlElement | None) -> _WalkContext:
            if element not in contexts:
                assert element is not None
                contexts[element] = self._enter(element, self._cascade.of(element), inside(element.getparent()))
            return contexts[element]

        contents: list[tuple[Cell, list[Run]]] = []
        for element, cell in tables.place_cells([row for row in rows if row not in self._skipped]):
            if element not in self._skipped:
                row_context = inside(element.getparent())
                self._children(element, self._enter(element, self._cascade.of(element), row_context))
            contents.append((cell, self._builder.runs()))
            self._builder = RunBuilder()
        if any(runs for _, runs in contents):
            self._emit(table(contents, reason=HtmlStructure.DATA_TABLE), context)

    def _flush(self, context: _WalkContext) -> None:
        """End the block that is being gathered."""
        if not self._builder:
            return
        builder, self._builder = self._builder, RunBuilder()
        runs = builder.runs()
        if not any(run.text.strip() for run in runs):
            return
        kind = BlockKind.IMAGE if self._pictures_only else context.kind
        block = Block(
            kind, tuple(runs), context.level, reason=HtmlStructure.ELEMENT, detail=str(context.block_element.tag)
        )
        if (
            self._item
            and kind is not BlockKind.IMAGE
            and (builder.has_visible_text or context.template.layer is not Layer.BODY)
        ):
            block, self._item = self._list_item(block, context.template, self._item), None
        before = self._blocks[-1] if self._blocks else None
        if before and block.kind is before.block.kind:
            described = before.element.tag == "dt" and context.block_element.tag in ("dt", "dd")
            block = block._replace(tight=described or (kind is not block.kind and self._same_list(before, context)))
        self._emit(block, context)

    @staticmethod
    def _same_list(before: HtmlBlock, context: _WalkContext) -> bool:
        outermost = [
            list(element.iterancestors(*LIST_TAGS))[-1:] for element in (before.element, context.block_element)
        ]
        return outermost[0] == outermost[1]

    @staticmethod
    def _list_item(block: Block, template: Run, item: _PendingItem) -> Block:
        marker = item.marker
        if block.kind is BlockKind.PARAGRAPH:
            block = block._replace(kind=BlockKind.LIST_ITEM, level=item.depth, detail="li")
        elif block.kind is BlockKind.CODE or marker == BULLET:
            return block
        if not marker:
            return block
        start = template._replace(text=f"{marker} ", style=None, link=None)
        return block._replace(runs=(start, *block.runs), marker=marker)

    def _emit(self, block: Block, context: _WalkContext) -> None:
        self._blocks.append(HtmlBlock(block, context.block_element, self._concealed or ()))
        self._concealed, self._pictures_only = [], True
