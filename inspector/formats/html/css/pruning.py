"""Dropping the rules that cannot matter to a page, before its style sheet is parsed.

Most of a site's rules name classes that a page lacks. Finding those in the text costs a twentieth of tokenising them.
This step only saves time: whatever it is not sure about stays for the parser.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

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
_DECLARATION = re.compile(rf"\s*+((?:([\w-]++)\s*+:)?{_PIECE});?", re.DOTALL | re.VERBOSE)
# Selectors for a passing state, or for a part of a control. They do not match the text of a page that has just opened.
_PASSING = re.compile(r"(?<!\\):(?:hover|focus|active|visited|:-|:selection|:placeholder)")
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
            if _PASSING.search(selector) or selector.endswith("%"):  # The latter is a step of an animation.
                continue
            wanted = _NAME.findall(selector)
            if not wanted or enough(name.replace("\\", "") in names for name in wanted):
                kept = _relevant_declarations(body)
                return f"{rule[1]}{{{kept}}}" if kept else ""
        return ""

    return _INNERMOST_RULE.sub(_unless_empty, _INNERMOST_RULE.sub(keep, sheet))


def innermost_rules(sheet: str) -> Iterator[tuple[str, str, str]]:
    """For each rule that holds no other: the prelude of the rule around it, its selectors and its declarations."""
    around: list[str] = []
    for rule in _INNERMOST_RULE.finditer(sheet):
        prelude = _COMMENT.sub("", rule[1]).strip()
        if rule[2] is not None:
            yield around[-1] if around else "", prelude, rule[2]
        elif rule[0].endswith("{"):
            around.append(prelude)
        elif rule[0].endswith("}"):
            del around[-1:]


def _unless_empty(rule: re.Match[str]) -> str:
    """Most `@media` blocks have no rule left."""
    return "" if rule[2] is not None and not rule[2].strip() and rule[1].lstrip().startswith("@media") else rule[0]


def _relevant_declarations(body: str) -> str:
    declarations = _DECLARATION.findall(body)
    return ";".join(
        text
        for text, name in declarations
        if text and (not name or name.lower() in PROPERTIES or name.startswith("--"))
    )
