"""Keeping a document's text from turning into Markdown's markup.

Only what could take effect in CommonMark, or in GitHub's tables and strikethrough, gets a backslash, so that
`snake_case`, `2 * 3` and `[1]` stay as they are for a model or a person who reads the source.
"""

from __future__ import annotations

import re

# These stand for markup while a text is escaped. Cleaning removes such characters from every document.
LINK_START, LINK_END, EMPHASIS = "\1", "\2", "\3"

_MAY_NEED_ESCAPE = re.compile(r"[\\`*_~<&\]\x01]")
_ALWAYS_ESCAPED = re.compile(
    r"""\\(?=[!-/:-@\[-`{-~\0-\x03]|$)   # an escape or a line break
      | <(?=[A-Za-z/!?]|[^\s<>]*+>)      # a tag or an autolink
      | &(?=\#?\w{1,32};)                # an entity
      | (?<=\])\(                        # the target of a link
    """,
    re.VERBOSE | re.MULTILINE,
)
_LINK_TEXT = re.compile(f"!?{LINK_START}[^{LINK_END}]*")
_ENDS_LINK = re.compile(f"[][]|^!(?={LINK_START})")
# An asterisk between spaces can neither open nor close emphasis.
_ACTIVE_ASTERISK = re.compile(r"(?<! )\*|\*(?! )")
_DELIMITERS = {mark: re.compile(f"[{mark}]+") for mark in "*_~"}
_BLOCK_START = re.compile(
    r"""^(?: \d{1,9}(?=[.)](?:[ \t]|$))   # the backslash goes after a list's number
           | (?= \#{1,6}(?:[ \t]|$) | > | [-+*](?:[ \t]|$) | ~~~
               | (?:[*_][ \t]*+){3,}+$ | =++$ | [|: \t]*+-[-|: \t]*+$    # a rule, an underline, a table's rule
               | \[(?:(?:[^\[\]\\]|\\[\s\S])*+\]:|[ xX]\][ \t])         # a link's definition, a check box
             )
         )""",
    re.VERBOSE | re.MULTILINE,
)


def _openers(text: str, mark: str) -> list[int]:
    """The offsets of those emphasis marks that a later one could close (CommonMark 0.31, 6.2)."""
    found: list[int] = []
    waiting: list[int] = []
    for match in _DELIMITERS[mark].finditer(text):
        start, end = match.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if before not in " \t\n" and not (mark == "_" and after.isalnum()):
            found += waiting
            waiting = []
        if after not in " \t\n" and not (mark == "_" and before.isalnum()):
            waiting += range(start, end)
    return found


def _escape_inline(text: str) -> str:
    if not _MAY_NEED_ESCAPE.search(text):
        return text
    offsets = [match.start() for match in _ALWAYS_ESCAPED.finditer(text)]
    for mark in _DELIMITERS:
        offsets += _openers(text, mark) if mark in text else ()
    if text.count("`") > 1:
        offsets += [match.start() for match in re.finditer("`", text)]
    for link in _LINK_TEXT.finditer(text):
        offsets += [link.start() + match.start() for match in _ENDS_LINK.finditer(link[0])]
    if EMPHASIS in text:
        offsets += [match.start() for match in _ACTIVE_ASTERISK.finditer(text)]
    offsets = sorted(set(offsets))
    return "\\".join(text[start:end] for start, end in zip([0, *offsets], [*offsets, len(text)], strict=True))


def escape_paragraph(text: str) -> str:
    """Escape text that starts a line. Line ends become hard breaks. Indentation is removed, as it would mean code."""
    if "\n" not in text:
        return _BLOCK_START.sub(r"\g<0>\\", _escape_inline(text.strip()))
    paragraphs = re.split(r"\n{2,}", "\n".join(line.strip() for line in text.strip().split("\n")))
    return "\n\n".join(_BLOCK_START.sub(r"\g<0>\\", _escape_inline(one)).replace("\n", "  \n") for one in paragraphs)


def escape_heading(title: str) -> str:
    return re.sub(r"(?<!\S)(?=#++$)", r"\\", _escape_inline(title))


def escape_cell(text: str) -> str:
    # Emphasis reaches across a `<br>`, so line ends are replaced by a non-space character while escaping.
    escaped = _escape_inline(re.sub(r"\n+", "\0", text) if "\n" in text else text)
    return escaped.replace("|", "\\|").replace("\0", "<br>")
