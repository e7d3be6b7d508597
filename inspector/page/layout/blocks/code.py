"""Tells lines of code from text, by their fixed-width font."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.page.layout.lines.text_line import TextLine, is_superscript
from inspector.text.scripts import UNSPACED
from inspector.text.words import word_count

# On a typewritten page at least this share of the characters are in a fixed-width font.
_TYPEWRITTEN_SHARE = 0.9
# For each character, typewritten prose has fewer of the signs of code than the first, and more words than the second.
_CODE_SIGNS_SHARE, _MIN_WORDS_SHARE = 0.015, 0.1
_COMMENT_MARKS = "#", "//", "/*"
_CODE_SIGNS = "{}=;_<>#$()[]"


def is_typewritten(lines: Sequence[TextLine]) -> bool:
    """Whether the page's running text is in a fixed-width font, so that such a font is no sign of code."""
    text = "".join([line.text + " " for line in lines if line.main.style.monospace])
    if len(text) < _TYPEWRITTEN_SHARE * sum(len(line.text) + 1 for line in lines):
        return False
    signs = sum(map(text.count, _CODE_SIGNS))
    return signs < _CODE_SIGNS_SHARE * len(text) and word_count(text) > _MIN_WORDS_SHARE * len(text)


def is_set_as_code(line: TextLine) -> bool:
    """Whether a line is in a fixed-width font, apart from its number, a comment at its end or the brackets of a tag."""
    fragments = line.fragments
    if len(fragments) == 1:
        return line.main.style.monospace
    if fragments[0].text.isdigit() and not is_superscript(fragments[0], line):
        fragments = fragments[fragments[0].size < line.size :]  # The small number of a listing's line.
    if not (fragments[0].style.monospace or line.text[0] == "<"):
        return False
    # TeX takes the backslashes and braces of code from a font of symbols.
    if line.monospace or all(one.style.monospace or not one.text.strip("\\{}") for one in fragments):
        return True
    marks = _COMMENT_MARKS + (("%",) if may_go_on_as_code(line) else ())
    return any(one.style.monospace and one.text.endswith(marks) for one in line.fragments)


def may_go_on_as_code(line: TextLine) -> bool:
    """Whether a line starts as code does, and leaves that font only for Chinese or Japanese, which it lacks."""
    fragments = line.fragments
    return fragments[0].style.monospace and all(one.style.monospace or UNSPACED.search(one.text) for one in fragments)
