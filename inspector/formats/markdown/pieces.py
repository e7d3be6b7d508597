"""Cutting a Markdown source wherever its look may change, and building the page that a renderer would make of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, html_inline, strikethrough
from markdown_it.token import Token

# In the page, each piece of text is replaced by its number in these brackets.
PLACEHOLDER = re.compile(r"⟦(\d+)⟧")
_ATTRIBUTES = r"""(?:[^<>"']|"[^"]*+"|'[^']*+')*+"""
_HTML = re.compile(
    r"(?P<comment><!--(?:-?>|.*?(?:-->|\Z)))"
    rf"|<(?P<code>style|script)\b{_ATTRIBUTES}>(?:(?!<(?P=code)\b).)*?</(?P=code)\s*>"
    rf"|</?(?P<name>[a-z][\w-]*+){_ATTRIBUTES}>",
    re.IGNORECASE | re.DOTALL,
)
_CLOSING_TAG = re.compile(r"</([\w-]+)")
_BARE_TAG = re.compile(r"<[\w-]+>")
# What the parser strips from a block's lines never holds these, so the n-th in its content is the n-th in the source.
_ANCHORS = re.compile(r"[<~]")
_TILDES = "~~"


class PieceKind(Enum):
    TEXT = auto()
    TAG = auto()
    COMMENT = auto()


class SourcePiece(NamedTuple):
    """A piece of the source. It ends where the next piece starts."""

    start: int
    kind: PieceKind
    struck: bool = False


def _with_positions(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """The parser gives inline tokens no positions, so its rules are made to note them."""

    def noting(state: StateInline, silent: bool) -> bool:
        before = len(state.tokens)
        if matched := rule(state, silent):
            end = state.pos
            for token in reversed(state.tokens[before:]):
                end = token.meta["start"] = end - len(token.content)
        return matched

    return noting


_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_INLINE.inline.ruler.at("html_inline", _with_positions(html_inline))
_INLINE.inline.ruler.at("strikethrough", _with_positions(strikethrough.tokenize))


class SourceCutter:
    def __init__(self, text: str, line_starts: Sequence[int], tokens: Sequence[Token]) -> None:
        self.pieces = [SourcePiece(0, PieceKind.TEXT)]
        self.tags: list[str] = []  # The HTML that the author wrote.
        self.page: list[str] = []
        self._text, self._cursor, self._struck = text, 0, 0
        for token in tokens:
            if token.nesting:
                self.page.append("" if token.hidden else f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>")
            elif token.map:
                line_start = line_starts[token.map[0]]
                if line_start < self._cursor:  # A further cell in a table's row.
                    line_start = max(text.find("|", self._cursor, line_starts[token.map[1]]), self._cursor)
                self._cut(line_start)
                self._leaf(token)

    def _cut(self, start: int, kind: PieceKind = PieceKind.TEXT) -> None:
        if kind is PieceKind.TEXT:
            self.page.append(f"⟦{len(self.pieces)}⟧")
        self._cursor = max(start, self._cursor)
        self.pieces.append(SourcePiece(self._cursor, kind, self._struck > 0))

    def _leaf(self, token: Token) -> None:
        content = token.content
        if token.type not in ("inline", "html_block"):
            return
        start = self._cursor
        if _ANCHORS.search(content):
            pairs = zip(_ANCHORS.finditer(content), _ANCHORS.finditer(self._text, start), strict=False)
            places = {own.start(): in_source.start() for own, in_source in pairs}
            if token.type == "inline":
                self._inline(content, places)
            else:
                for match in _HTML.finditer(content):
                    self._html(match, places[match.start()])
            self._cursor = max(self._cursor, max(places.values()) + 1)
        self._cursor = max(self._cursor, start + 1)

    def _inline(self, content: str, places: dict[int, int]) -> None:
        if "<" not in content and _TILDES not in content:
            return
        closed = {name.lower() for name in _CLOSING_TAG.findall(content)}
        for token in _inline_markup(content):
            if (start := places[token.meta["start"]]) < self._cursor:
                continue  # It is inside a style sheet or a script.
            if token.type != "html_inline":
                self._struck += token.nesting
                self._cut(start if token.nesting > 0 else start + len(_TILDES))
            elif (match := _HTML.match(content, token.meta["start"])) and not _is_placeholder(match, closed):
                self._html(match, start)

    def _html(self, match: re.Match[str], start: int) -> None:
        self._cut(start, PieceKind.COMMENT if match["comment"] else PieceKind.TAG)
        if not match["comment"]:
            self.page.append(match[0])
            self.tags.append(match[0])
        end = start
        for word in match[0].replace("|", " ").split():  # The source may have indents, quote marks and escapes between.
            if (found := self._text.find(word, end)) >= 0:
                end = found + len(word)
        self._cut(end)


def _inline_markup(content: str) -> Iterator[Token]:
    tokens = _INLINE.parseInline(content)[0].children or []
    return (token for token in tokens if token.type in ("html_inline", "s_open", "s_close"))


def _is_placeholder(tag: re.Match[str], closed: set[str]) -> bool:
    """In a sentence, a bare tag that is never closed mostly stands for a value, as in "copy <s> to <title>"."""
    return bool(_BARE_TAG.fullmatch(tag[0])) and tag["name"].lower() not in closed
