"""Markdown: CommonMark's blocks with their markup, and front matter as metadata."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.front_matter import front_matter_plugin

from inspector.checks.visibility import visibility_warnings
from inspector.formats.decoding import decode
from inspector.formats.markdown.front_matter import read_front_matter
from inspector.formats.markdown.unseen_text import JudgedSource
from inspector.formats.protocols import Item, MarkdownSource
from inspector.intake import Source
from inspector.model import Block, BlockKind, DocumentWarning, Layer, Options, Properties, Run
from inspector.model.cleaning import clean_source

_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
_WITH_FRONT_MATTER = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"]).use(front_matter_plugin)
_INLINE = MarkdownIt("commonmark")
_KINDS = {
    "heading_open": BlockKind.HEADING,
    "list_item_open": BlockKind.LIST_ITEM,
    "fence": BlockKind.CODE,
    "code_block": BlockKind.CODE,
    "table_open": BlockKind.TABLE,
}
_LATE_FRONT_MATTER = re.compile(r"\A(\n+)(---\n)")
_LISTS = {"bullet_list_open", "ordered_list_open"}


def read(source: Source, options: Options) -> Iterator[Item]:
    decoded = decode(source.path.read_bytes(), options.encoding, [source.encoding])
    text, properties, first_line = decoded.text, Properties(), 0
    found_by_parser: EnvType = {}
    # The parser takes front matter only on the first line, so empty lines before it are moved behind its first rule.
    tokens = _WITH_FRONT_MATTER.parse(_LATE_FRONT_MATTER.sub(r"\2\1", text), found_by_parser)
    if tokens and tokens[0].type == "front_matter" and (line_range := tokens[0].map):
        if found := read_front_matter(tokens[0].content):
            properties, (_, first_line), tokens = found, line_range, tokens[1:]
        else:
            tokens = _BLOCKS.parse(text, found_by_parser := {})  # Two rules with ordinary text between them.
    yield replace(properties, encoding=decoded.encoding)
    yield from decoded.warnings
    judged = JudgedSource(text, tokens, found_by_parser)
    yield MarkdownSource(clean_source(judged.shown(options.include)))
    yield from _blocks(judged, tokens, first_line)


def _starts(tokens: list[Token]) -> Iterator[tuple[int, Block]]:
    """The first line of each block, and the block without its text."""
    in_list = False
    for index, token in enumerate(tokens):
        if token.level == 0 and token.nesting >= 0:
            in_list = token.type in _LISTS
        if not token.map or token.type in _LISTS:
            continue
        kind = _KINDS.get(token.type, BlockKind.PARAGRAPH)
        if kind is BlockKind.HEADING and token.level == 0:
            yield token.map[0], Block(kind, (), int(token.tag[1]), title=_plain(tokens[index + 1].content))
        elif kind is BlockKind.LIST_ITEM and in_list:
            yield token.map[0], Block(kind, (), (token.level + 1) // 2)
        elif token.level == 0 or kind is BlockKind.CODE:
            yield token.map[0], Block(kind, ())


def _plain(title: str) -> str:
    """A heading's words without their inline markup."""
    children = _INLINE.parseInline(title)[0].children or []
    return "".join(" " if "break" in one.type else one.content for one in children if one.type != "html_inline")


def _title(runs: Sequence[Run]) -> str | None:
    """The title of a heading with unseen words, without those words."""
    tokens = _BLOCKS.parse("".join([run.text for run in runs if run.layer is Layer.BODY]))
    return " ".join(" ".join(_plain(token.content) for token in tokens if token.type == "inline").split()) or None


def _blocks(source: JudgedSource, tokens: list[Token], first_line: int) -> Iterator[Block | DocumentWarning]:
    """Each block takes the lines up to the next, so that those without a token, like link definitions, stay."""
    starts = {first_line: Block(BlockKind.PARAGRAPH, ())} | dict(_starts(tokens))
    lines = source.text.split("\n")
    for (start, block), stop in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=True):
        if text := "\n".join(lines[start:stop]).rstrip():
            runs, unseen = source.runs(start, len(text))
            title = _title(runs) if block.title and any(run.reason for run in runs) else block.title
            if runs:
                yield block._replace(runs=runs, title=title, tight=start > 0 and bool(lines[start - 1].strip()))
            if unseen:
                yield from visibility_warnings(unseen)
