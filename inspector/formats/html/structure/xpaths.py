"""The XPath of each element, which is the source of its runs."""

from __future__ import annotations

from lxml.html import HtmlElement

_LONGEST_ID = 100  # In characters. A longer id is not used in an XPath, which each run in the element would repeat.


class ElementPaths(dict[HtmlElement, str]):
    """Each path starts from the nearest element that has an id, and is made when it is first asked for."""

    def __missing__(self, element: HtmlElement) -> str:
        if (parent := element.getparent()) is None:
            return "/html"
        above = self[parent]
        met: dict[object, int] = {}
        for child in parent:
            tag, name = child.tag, child.get("id")
            met[tag] = number = met.get(tag, 0) + 1
            if name is not None and '"' not in name and len(name) <= _LONGEST_ID and name.isprintable():
                self[child] = f'//*[@id="{name}"]'
            else:
                self[child] = f"{above}/body" if tag == "body" else f"{above}/{tag!s}[{number}]"
        return self[element]
