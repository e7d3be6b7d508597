"""A book's documents are XML, and the HTML parser would misread a few things in them."""

from __future__ import annotations

import html
import re

_CHARACTER_DATA = re.compile(r"(<(style|script)\b[^<>]*(?<!/)>.*?(?:</\2|\Z))|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_DATA_MARKS = re.compile(r"<!\[CDATA\[|\]\]>")
# A switch offers the same content in several languages, and its default is in XHTML (EPUB 3.0.1, 2.1.3.4).
_SWITCH_CASE = re.compile(r"<(\w+:case)\s[^<>]*required-namespace[^<>]*(?<!/)>.*?(?:</\1>|\Z)", re.DOTALL)
_DECLARATION = '<?xml version="1.0"?><!DOCTYPE html>'  # So that it is parsed as XHTML, and never in quirks mode.


def as_html(markup: str) -> str:
    def written_out(match: re.Match[str]) -> str:
        return _DATA_MARKS.sub("", match[1]) if match[1] else html.escape(match[3])

    return _DECLARATION + _SWITCH_CASE.sub("", _CHARACTER_DATA.sub(written_out, markup))
