"""Content controls (ECMA-376 part 1, 17.5.2) whose stored content is not what Word shows.

Word fills a bound control from its XML data whenever it opens the file. The same is done here to the parsed tree,
before it is read.
"""

from __future__ import annotations

import copy
import re
from functools import cached_property

from lxml import etree

from inspector.formats.docx.markup import VAL, W14, child, is_on
from inspector.formats.ooxml.markup import ON_VALUES, Element, W
from inspector.formats.ooxml.package import PackagePart

# Wraps the runs that a control stores although Word shows another value.
STALE_CONTENT = "{urn:document-inspector}stale"

_DATA_STORE = "{http://schemas.openxmlformats.org/officeDocument/2006/customXml}"
# The ids by which a control refers to the file's own properties.
_PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "core-properties",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "extended-properties",
}
_PREFIX = re.compile(r"""xmlns:([\w.-]+)\s*=\s*["']([^"']+)["']""")
# The plain paths that Word writes. Any other expression could take very long to evaluate.
_PLAIN_PATH = re.compile(r"(?:/?/@?[\w.:-]+(?:\[[0-9]+\])?)(?:/@?[\w.:-]+(?:\[[0-9]+\])?)*")
_NOT_PLAIN_TEXT = tuple(W + name for name in ("sdt", "tbl", "tc", "drawing", "pict", "ins", "del", "fldChar"))
_CHECKED, _UNCHECKED = "☒", "☐"
_DATE_LENGTH = len("2000-01-31")


def _stored_text(content: Element) -> str:
    return "".join(one.text or "" for one in content.iter(W + "t"))


def _displayed(properties: Element, data: str) -> str | None:
    """How the control shows this data. None if its stored content is right, or if that cannot be told."""
    if properties.find(W14 + "checkbox") is not None:
        return _CHECKED if data.strip().lower() in ON_VALUES else _UNCHECKED
    if (date := child(properties, "date")) is not None:
        stored = date.get(W + "fullDate", "")[:_DATE_LENGTH]
        if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", data):
            return data[:_DATE_LENGTH] if stored and not data.startswith(stored) else None
    for entry in properties.iter(W + "listItem"):
        if entry.get(W + "value") == data:
            return entry.get(W + "displayText", data)
    # A picture and formatted text are stored as encoded files.
    return None if child(properties, "picture") is not None or data.lstrip().startswith("<") else data


def _show(content: Element, text: str, keep_stale: bool) -> None:
    """Put this text in place of the content's runs, in the format of the first."""
    runs = list(content.iter(W + "r"))
    shown = etree.Element(W + "r")
    if runs and (properties := child(runs[0], "rPr")) is not None:
        shown.append(copy.deepcopy(properties))
    for number, line in enumerate(text.splitlines()):
        if number:
            etree.SubElement(shown, W + "br")
        etree.SubElement(shown, W + "t").text = line
    if runs:
        runs[0].addprevious(shown)
    else:
        next(content.iter(W + "p"), content).append(shown)
    stale = etree.Element(STALE_CONTENT)
    stale.extend(runs)
    if keep_stale:
        shown.addnext(stale)


class ContentControls:
    def __init__(self, main: PackagePart) -> None:
        self._main = main

    @cached_property
    def _stores(self) -> dict[str, Element]:
        package, stores = self._main.package, {}
        for key, kind in _PROPERTY_STORES.items():
            if part := package.related(package.relationships(""), kind, "", holds_text=False):
                stores[key] = part.root
        for one in self._main.relationships.values():
            if one.kind == "customXml" and one.target in package and (part := package.part(one.target, False)):
                names = part.related("customXmlProps", holds_text=False)
                stores[names.root.get(_DATA_STORE + "itemID", "").upper() if names else one.target] = part.root
        return stores

    def _data(self, binding: Element) -> str:
        path, key = binding.get(W + "xpath", ""), binding.get(W + "storeItemID", "").upper()
        if not _PLAIN_PATH.fullmatch(path):
            return ""
        prefixes = dict(_PREFIX.findall(binding.get(W + "prefixMappings", "")))
        # Where the id names no store, Word takes the first in which the path finds something.
        for store in [self._stores[key]] if key in self._stores else self._stores.values():
            try:
                if data := store.xpath(f"string({path})", namespaces=prefixes):
                    return str(data)
            except etree.XPathError:
                break
        return ""

    def refresh(self, root: Element) -> None:
        """Give each bound control its value, and each check box the sign for its state."""
        for properties in list(root.iter(W + "sdtPr")):
            content = child(properties.getparent(), "sdtContent")
            if content is not None and content.find(W + "tc") is not None and len(content) == 1:
                content = content[0]  # A control around a whole cell.
            if content is None or next(content.iterdescendants(*_NOT_PLAIN_TEXT), None) is not None:
                continue
            stored, binding = _stored_text(content), child(properties, "dataBinding")
            box = properties.find(W14 + "checkbox")
            if box is not None and stored.strip() not in (_CHECKED, _UNCHECKED):
                stored = _CHECKED if is_on(box.find(W14 + "checked"), W14 + "val") else _UNCHECKED
                _show(content, stored, keep_stale=False)
            data = "" if binding is None else self._data(binding)
            shown = _displayed(properties, data) if data.strip() else None
            if shown is not None and "".join(shown.split()) != "".join(stored.split()):
                _show(content, shown, keep_stale=not is_on(child(properties, "showingPlcHdr"), VAL))
