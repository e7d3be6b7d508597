"""Bold, italics and links within a paragraph or a cell of Markdown."""

from __future__ import annotations

import html
import re
import string
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from enum import IntFlag
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import quote

from inspector.export.escaping import EMPHASIS, LINK_END, LINK_START
from inspector.model import Layer, Run
from inspector.model.joining import Piece

_SAFE_LINK = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)
_PLACEHOLDER = re.compile(f"[{LINK_START}{LINK_END}{EMPHASIS}]")
_SEPARATOR = Run("")  # Stands for the run of a piece that has none.
_LINE_ENDS = re.compile(r"(\n+)")
_ASCII_BOUNDARIES = f"{string.punctuation} \t\n{LINK_START}{LINK_END}"
_INVISIBLE_RENDER_MODE = 3  # PDF 32000-1, 9.3.6. The fonts of a scan's invisible text are only guesses.


class Emphasis(IntFlag):
    """Its value is the number of asterisks that stand for it."""

    NONE = 0
    ITALIC = 1
    BOLD = 2


_BOLD_ITALIC = Emphasis.BOLD | Emphasis.ITALIC
_TAGS = {Emphasis.BOLD: "strong", Emphasis.ITALIC: "em"}


class StyledText(NamedTuple):
    text: str
    emphasis: Emphasis = Emphasis.NONE
    link: str | None = None


def emphasis_of(run: Run) -> Emphasis:
    style = run.style
    if not style or not (style.bold or style.italic):
        return Emphasis.NONE
    if run.confidence is not None or style.render_mode == _INVISIBLE_RENDER_MODE:  # The style of OCR is a guess.
        return Emphasis.NONE
    return _BOLD_ITALIC if style.bold and style.italic else Emphasis.BOLD if style.bold else Emphasis.ITALIC


def styled_texts(runs: Sequence[Run], pieces: Sequence[Piece], without: Emphasis = Emphasis.NONE) -> list[StyledText]:
    """The pieces, joined where they look alike. Spaces and redaction marks have the emphasis that is on both sides."""
    if not any(run.link or (run.style and (run.style.bold or run.style.italic)) for run in runs):
        return [StyledText("".join([text for text, _ in pieces]))]
    texts: list[str] = []
    looks: list[tuple[Emphasis, str | None]] = []
    last, neutral_from = None, 0  # The emphasis of the last words, and the index of the first piece after them.
    for text, index in pieces:
        run = _SEPARATOR if index is None else runs[index]
        texts.append(text)
        if text.isspace() or run.layer is Layer.REDACTED:
            looks.append((Emphasis.NONE, run.link))
            continue
        emphasis = emphasis_of(run) & ~without if without else emphasis_of(run)
        if emphasis and emphasis == last:
            looks[neutral_from:] = [(emphasis, link) for _, link in looks[neutral_from:]]
        looks.append((emphasis, run.link))
        last, neutral_from = emphasis, len(looks)
    remaining = iter(texts)
    return [
        StyledText("".join([next(remaining) for _ in alike]), emphasis, link)
        for (emphasis, link), alike in groupby(looks)
    ]


def without_start(styled: Sequence[StyledText], length: int) -> list[StyledText]:
    """The texts without so many of their first characters."""
    rest = []
    for one in styled:
        if text := one.text[max(length, 0) :]:
            rest.append(one._replace(text=text))
        length -= len(one.text)
    return rest


def _is_word_character(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _is_boundary(character: str) -> bool:
    """Whether asterisks take effect between this character and punctuation (CommonMark 0.31, 6.2)."""
    return character in _ASCII_BOUNDARIES or unicodedata.category(character).startswith(("P", "Zs"))


def _emphasised_span(text: str, before: str, after: str) -> tuple[int, int] | None:
    """Where the asterisks go. Punctuation at an end stays outside them if a word touches it, as is usual in Chinese."""
    if not any(map(str.isalnum, text)):
        return None
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if not _is_boundary(text[start - 1] if start else before):
        while not _is_word_character(text[start]):
            start += 1
    if not _is_boundary(text[end : end + 1] or after):
        while not _is_word_character(text[end - 1]):
            end -= 1
    return start, end


def _tags(emphasis: Emphasis) -> tuple[str, str]:
    names = [name for flag, name in _TAGS.items() if flag & emphasis]
    return "".join(f"<{name}>" for name in names), "".join(f"</{name}>" for name in reversed(names))


def _with_link_ends(styled: Sequence[StyledText]) -> Iterator[StyledText]:
    """The texts line by line, with a text of its own for each end of a link. Only the closing one has a `link`."""
    for link, group in groupby(styled, attrgetter("link")):
        own = [StyledText(line, one.emphasis) for one in group for line in _LINE_ENDS.split(one.text) if line]
        text = "".join([one.text for one in own])
        if not (link and _SAFE_LINK.match(link) and (words := text.strip()) not in link and "\n" not in words):
            yield from own
            continue
        start = len(text) - len(text.lstrip())
        own = without_start(own, start)
        while own[-1].text.isspace():
            own.pop()
        own[-1] = own[-1]._replace(text=own[-1].text.rstrip())
        yield from (StyledText(text[:start] + LINK_START), *own, StyledText(LINK_END, link=link))
        if rest := text[start + len(words) :]:
            yield StyledText(rest)


def inline_markdown(styled: Sequence[StyledText], escape: Callable[[str], str]) -> str:
    """The texts with their markup. Placeholders stand for the markup while `escape` works on the whole."""
    if not any(one.emphasis or one.link for one in styled):
        return escape("".join([one.text for one in styled]))
    is_plain_line = all(one.text and not one.link and "\n" not in one.text for one in styled)
    parts = styled if is_plain_line else list(_with_link_ends(styled))
    texts: list[str] = []
    markup: list[str] = []
    for one, following in zip(parts, [*parts[1:], StyledText(" ")], strict=True):
        text, before = one.text, texts[-1][-1] if texts else " "
        if one.link:
            markup.append(f"]({quote(one.link, '%/:?#@=&;+,!$~', errors='replace')})")
        elif text.endswith(LINK_START):
            markup.append("[")
        elif one.emphasis and (span := _emphasised_span(text, before, following.text[0])):
            start, end = span
            # Asterisks that touch those before them would be read as one run.
            markup += _tags(one.emphasis) if before == EMPHASIS and not start else ["*" * one.emphasis] * 2
            text = EMPHASIS.join([text[:start], text[start:end], text[end:]])
        texts.append(text)
    marks = iter(markup)
    return _PLACEHOLDER.sub(lambda _: next(marks), escape("".join(texts)))


def inline_html(styled: Sequence[StyledText]) -> str:
    """The texts for a cell of an HTML table, in which Markdown has no effect."""
    texts = []
    for one in styled:
        text = html.escape(one.text, quote=False)
        if one.emphasis and any(map(str.isalnum, one.text)):
            text = text.replace(words := text.strip(), words.join(_tags(one.emphasis)), 1)
        texts.append(text)
    return _LINE_ENDS.sub("<br>", "".join(texts))
