"""A body in RTF, turned into HTML, whose reader finds its structure and judges what is hidden.

Mostly the RTF only wraps the HTML or the plain text that was sent (MS-OXRTFEX), and that is taken out again.
"""

from __future__ import annotations

import html
import re
from dataclasses import dataclass, replace

from w3lib.encoding import resolve_encoding

from inspector.formats.mail.code_pages import code_page_label
from inspector.formats.mail.message import MailBody

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<sign>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n\0]+)",
    re.DOTALL,
)
_WRAPPED = re.compile(rb"\\from(html|text)")
_HEADER_BYTES = 200  # The word that says what is wrapped is among the first ten.
_WITHOUT_TEXT = {
    "stylesheet",
    "info",
    "pict",
    "objdata",
    "fldinst",
    "listtable",
    "nonesttables",
    "xe",
    "tc",
    "sp",
    "shprslt",
}
_WITH_TEXT = {"htmltag", "shpinst"}  # Of the groups that start with `\*`, which a reader may ignore.
_SIGNS = {
    **dict.fromkeys(("par", "line", "sect", "page", "nestrow", "\n", "\r"), "\n"),
    **dict.fromkeys(("tab", "nestcell"), "\t"),
    **dict.fromkeys(("emspace", "enspace", "qmspace"), " "),
    **dict(zip(("lquote", "rquote", "ldblquote", "rdblquote", "bullet", "endash", "emdash"), "‘’“”•–—", strict=True)),
    "~": "\xa0",
    "_": "‑",
}
# The code page for each `\fcharset`.
_CHARSETS = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
_CHARSETS |= {178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_SWITCHES = {
    "b": ("font-weight", "bold"),
    "i": ("font-style", "italic"),
    "v": ("display", "none"),
    "strike": ("text-decoration", "line-through"),
    "super": ("vertical-align", "super"),
    "sub": ("vertical-align", "sub"),
}
_COLOURED = {"cf": "color", **dict.fromkeys(("highlight", "cb", "chcbpat"), "background-color")}


@dataclass(slots=True)
class _RtfGroup:
    """What holds up to the end of a group in braces."""

    style: dict[str, str]  # As CSS. It is replaced and never changed, since inner groups share it.
    destination: str = ""  # Empty for the text itself.
    font: int | None = None
    fallback_length: int = 1  # So many characters after `\u` are for readers that do not know it.
    rtf_only: bool = False  # It is no part of the wrapped HTML.


class _RtfConverter:
    def __init__(self, wrapped: bytes | None) -> None:
        self._wrapped, self._groups = wrapped, [_RtfGroup({})]
        self._page = 1252
        self._font_pages: dict[int | None, int] = {}
        self._default_font: int | None = None
        self._colours: list[dict[str, int]] = [{}]
        self._bytes = bytearray()  # Waiting to be decoded together, since a character may have several.
        self._to_skip, self._optional = 0, False
        self._output: list[str] = []
        self._runs: list[tuple[dict[str, str], list[str]]] = []  # Of the open paragraph.
        self._in_table, self._shading = False, ""
        self._paragraphs: list[str] = []  # Of the open cell.
        self._cells: list[str] = []  # Of the open row.
        self._cell_shadings = [""]
        self._rows: list[str] = []  # Of the open table.

    def convert(self, data: bytes) -> str:
        at = 0
        while token := _TOKEN.search(data, at):
            at = token.end()
            if token["hex"] or token["text"] or token["sign"] in (b"\\", b"{", b"}"):
                piece = bytes.fromhex(token["hex"].decode()) if token["hex"] else token["text"] or token["sign"]
                self._bytes += piece[self._to_skip :]
                self._to_skip = max(self._to_skip - len(piece), 0)
                continue
            self._decode()
            if token["brace"] == b"{":
                self._groups.append(replace(self._groups[-1]))
            elif token["brace"]:
                del self._groups[max(len(self._groups) - 1, 1) :]
                self._to_skip = 0
            elif token["word"] == b"bin":
                at += max(int(token["number"] or 0), 0)
            else:
                number = int(token["number"]) if token["number"] else None
                self._control((token["word"] or token["sign"]).decode("latin-1"), number)
        self._decode()
        self._in_table = False
        self._end_paragraph()
        # A character beyond U+FFFF comes as two halves.
        return "".join(self._output).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _decode(self) -> None:
        group, data = self._groups[-1], bytes(self._bytes)
        self._bytes.clear()
        if group.destination == "colortbl":
            self._colours += [{} for _ in range(data.count(b";"))]
        elif data:
            font = self._default_font if group.font is None else group.font
            page = self._page if group.destination == "htmltag" else self._font_pages.get(font, self._page)
            self._write(data.decode(resolve_encoding(code_page_label(page) or "") or "cp1252", "replace"))

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.destination not in ("", *_WITH_TEXT) or (group.rtf_only and self._wrapped):
            return
        if self._wrapped:
            self._output.append(text)
        elif self._runs and self._runs[-1][0] == group.style:
            self._runs[-1][1].append(text)
        else:
            self._runs.append((group.style, [text]))

    def _control(self, word: str, number: int | None) -> None:
        group, optional, self._optional = self._groups[-1], self._optional, word == "*"
        if word in ("fonttbl", "colortbl", *_WITHOUT_TEXT) or optional:
            if group.destination in ("", *_WITH_TEXT) or word not in _WITH_TEXT:
                group.destination = word
                group.rtf_only &= word != "htmltag"
        elif word == "u" and number is not None:
            self._write(chr(number % 0x10000))
            self._to_skip = group.fallback_length
        elif word in ("par", "cell", "row", "\n", "\r") and not self._wrapped and group.destination in ("", "shpinst"):
            self._end(word)
        elif word in _SIGNS:
            self._write(_SIGNS[word])
        elif word == "htmlrtf":
            group.rtf_only = number != 0
        else:
            self._set_encoding(group, word, number or 0)
            self._set_looks(group, word, number)

    def _set_encoding(self, group: _RtfGroup, word: str, number: int) -> None:
        if word == "ansicpg":
            self._page = number
        elif word == "deff":
            self._default_font = number
        elif word in ("f", "plain"):
            group.font = number if word == "f" else None
        elif word == "fcharset" and number in _CHARSETS:
            self._font_pages[group.font] = _CHARSETS[number]
        elif word == "uc":
            group.fallback_length = max(number, 0)

    def _colour(self, number: int | None) -> str:
        """In CSS. It is empty for the automatic colour."""
        levels = self._colours[number] if number is not None and 0 <= number < len(self._colours) else {}
        return f"rgb({','.join(str(levels.get(name, 0)) for name in ('red', 'green', 'blue'))})" if levels else ""

    def _set_looks(self, group: _RtfGroup, word: str, number: int | None) -> None:
        if word in ("red", "green", "blue"):
            self._colours[-1][word] = number or 0
        elif word in _SWITCHES:
            name, value = _SWITCHES[word]
            group.style = group.style | {name: "" if number == 0 else value}
        elif word in _COLOURED:
            group.style = group.style | {_COLOURED[word]: self._colour(number) if number or word == "cf" else ""}
        elif word == "fs" and number is not None:
            group.style = group.style | {"font-size": f"{number / 2}pt"}
        elif word in ("plain", "nosupersub"):
            group.style = {} if word == "plain" else group.style | {"vertical-align": ""}
        elif group.destination:
            return
        elif word in ("pard", "intbl"):
            self._in_table, self._shading = word == "intbl", self._shading if word == "intbl" else ""
        elif word == "cbpat":
            self._shading = self._colour(number)
        elif word in ("trowd", "cellx"):
            self._cell_shadings = [*self._cell_shadings, ""] if word == "cellx" else [""]
        elif word == "clcbpat":
            self._cell_shadings[-1] = self._colour(number)

    def _end(self, word: str) -> None:
        self._in_table |= word in ("cell", "row")
        self._end_paragraph()
        if word == "cell":
            self._cells.append("".join(self._paragraphs))
            self._paragraphs = []
        elif word == "row":
            shadings = [*self._cell_shadings, *[""] * len(self._cells)]
            cells = (_element("td", text, {"background-color": shadings[at]}) for at, text in enumerate(self._cells))
            self._rows.append(f"<tr>{''.join(cells)}</tr>")
            self._cells = []

    def _end_paragraph(self) -> None:
        spans = (_element("span", html.escape("".join(texts)).replace("\n", "<br>"), css) for css, texts in self._runs)
        paragraph = _element("p", "".join(spans), {"background-color": self._shading}) if self._runs else ""
        self._runs = []
        if self._in_table:
            self._paragraphs.append(paragraph)
            return
        if self._rows:
            self._output.append(f"<table border=1>{''.join(self._rows)}</table>")
        self._output += [*self._cells, *self._paragraphs, paragraph]  # With what a damaged table has left open.
        self._rows, self._cells, self._paragraphs = [], [], []


def _element(tag: str, content: str, style: dict[str, str]) -> str:
    rules = ";".join(f"{name}:{value}" for name, value in style.items() if value)
    return f'<{tag} style="{rules}">{content}</{tag}>'


def rtf_body(data: bytes) -> MailBody:
    wrapped = found[1] if (found := _WRAPPED.search(data[:_HEADER_BYTES])) else None
    return MailBody(_RtfConverter(wrapped).convert(data), html=wrapped != b"text")
