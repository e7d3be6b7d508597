"""Dropping the rules that cannot matter to a page, before its style sheet is parsed.

Most of a site's rules name classes that a page lacks. Finding those in the text costs a twentieth of tokenising them.
This step only saves time: whatever it is not sure about stays for the parser.
"""

from __future__ import annotations

import re
from collections.abc import Container

from inspector.formats.html.css.properties import PROPERTIES

# Text up to the next brace or semicolon that is outside strings, comments, escapes and addresses.
_PIECE = r"""(?:[^{};"'/\\(]++|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|/\*.*?(?:\*/|\Z)|\\.?|[/]|
    (?<=url)\([^)"']*+\)?|\()*+"""
_INNERMOST_RULE = re.compile(rf"({_PIECE})(?:\{{((?:{_PIECE};)*+{_PIECE})\}}|[{{}};]|\Z)", re.DOTALL | re.VERBOSE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
# A name between brackets need not be in the page.
_BRACKETS = re.compile(r"(?<!\\)(?:\([^()\[\]]*+\)|\[[^()\[\]]*+\])")
_STILL_OPEN = re.compile(r"""(?<!\\)[(\["']|\\,""")
_NAME = re.compile(r"(?<!\\)[.#](?:[\w-]|[^\x00-\x7f]|\\[^\da-fA-F\s])++(?!\\)")
_PROPERTY = re.compile(r"([\w-]++)\s*+:")
_OPAQUE = re.compile(r"opacity\s*:\s*1")


def pruned(sheet: str, names: Container[str]) -> str:
    """`names` holds each `.class` and `#id` of the page, in lower case."""

    def keep(rule: re.Match[str]) -> str:
        prelude, body = rule.groups()
        if body is None:
            return rule[0]
        prelude = _COMMENT.sub("", prelude).strip().lower()
        if "@" in prelude:
            return "" if prelude == "@font-face" else rule[0]
        prelude = _BRACKETS.sub(" ", _BRACKETS.sub(" ", prelude))
        # A rule that makes something opaque matters even if only a script can make it match.
        enough = any if _OPAQUE.search(body) else all
        for selector in ("" if _STILL_OPEN.search(prelude) else prelude).split(","):
            wanted = _NAME.findall(selector)
            if not wanted or enough(name.replace("\\", "") in names for name in wanted):
                return rule[0] if _sets_something(body) else ""
        return ""

    return _INNERMOST_RULE.sub(keep, sheet)


def _sets_something(body: str) -> bool:
    return "--" in body or "\\" in body or "/*" in body or not PROPERTIES.isdisjoint(_PROPERTY.findall(body.lower()))
