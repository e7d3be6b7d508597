"""Markdown: CommonMark's blocks with their markup, and front matter as metadata."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from inspector.formats.decoding import decode
from inspector.formats.protocols import Item, MarkdownSource
from inspector.intake import Source
from inspector.model import Block, BlockKind, Options, Properties, Run
from inspector.model.cleaning import remove_smuggled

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
# Repeating a value of this many characters costs little more than its alias does.
_SHORT_VALUE = 100
_PROPERTY_KEYS = {
    "title": "title",
    "author": "author",
    "authors": "author",
    "date": "created",
    "created": "created",
    "modified": "modified",
    "updated": "modified",
    "lang": "language",
    "language": "language",
}


def read(source: Source, options: Options) -> Iterator[Item]:
    decoded = decode(source.path.read_bytes(), options.encoding, [source.encoding])
    text, encoding = decoded.text, decoded.encoding
    yield from decoded.warnings
    # The parser takes front matter only on the first line, so empty lines before it are moved behind its first rule.
    tokens, first_line = _WITH_FRONT_MATTER.parse(_LATE_FRONT_MATTER.sub(r"\2\1", text)), 0
    properties = Properties()
    if tokens and tokens[0].type == "front_matter" and (line_range := tokens[0].map):
        if found := _front_matter(tokens[0].content):
            properties, (_, first_line), tokens = found, line_range, tokens[1:]
        else:
            tokens = _BLOCKS.parse(text)  # Two rules with ordinary text between them.
    yield replace(properties, encoding=encoding)
    yield MarkdownSource(remove_smuggled(text))
    yield from _blocks(text.split("\n"), tokens, first_line)


def _front_matter(content: str) -> Properties | None:
    try:
        # The base loader keeps every value as written: `no` stays Norwegian, and a date stays a date's text.
        values = yaml.load(content, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    if not isinstance(values, dict):
        return None
    known, extra = {}, []
    seen: set[int] = set()
    for key, value in values.items():
        if name := _PROPERTY_KEYS.get(key.lower()):
            known[name] = _flatten(value, seen) or None
        else:
            extra.append((key, _flatten(value, seen)))
    return Properties(**known, extra=tuple(extra))


def _flatten(value: object, seen: set[int]) -> str:
    """A value on one line. What is long or nested is given once, because YAML's aliases can multiply it without end."""
    if isinstance(value, str) and len(value) <= _SHORT_VALUE:
        return value.strip()
    if id(value) in seen:
        return "…"
    seen.add(id(value))
    if isinstance(value, dict):
        return ", ".join(f"{_flatten(key, seen)}: {_flatten(item, seen)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(_flatten(item, seen) for item in value)
    return str(value).strip()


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


def _blocks(lines: list[str], tokens: list[Token], first_line: int) -> Iterator[Block]:
    """Each block takes the lines up to the next, so that those without a token, like link definitions, stay."""
    starts = {first_line: Block(BlockKind.PARAGRAPH, ())} | dict(_starts(tokens))
    for (start, block), stop in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=True):
        if (text := "\n".join(lines[start:stop]).rstrip()).strip():
            tight = start > 0 and bool(lines[start - 1].strip())
            yield block._replace(runs=(Run(text, source=start + 1),), tight=tight)
