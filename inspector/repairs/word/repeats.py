"""Removes the repeats of secrets from all that a reader does not see on the page."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Set
from urllib.parse import unquote

from inspector.checks.masking import Gate
from inspector.formats.ooxml.markup import Element, W, local_name, tags
from inspector.formats.ooxml.package import PackagePart
from inspector.intake.file_types import ZIP_SIGNATURE
from inspector.repairs.word.erasure import TEXTS, set_text
from inspector.repairs.word.package import EditedPackage, drop_targets

# Attributes that hold people's words. Any other may equal a secret by chance, as a colour or a length does.
_WORDED_ATTRIBUTES = tags(
    "descr title alt tooltip instr string author initials displayText href userId docLocation",
    "",
)
_WORDED_ELEMENTS = tags(
    "alias tag docVar tblCaption tblDescription listItem listEntry default helpText statusText attr query", W
)
_NAMED_ELEMENTS = "docPr", "cNvPr", "property"
# A bookmark's name, and the links to it. Such a name may have no brackets.
_BOOKMARK_NAMES = {W + "bookmarkStart": W + "name", W + "hyperlink": W + "anchor"}
# Programs refuse a property that is not a date or a number where they expect one.
_TYPED_VALUES = tags(
    "created modified lastPrinted revision TotalTime Pages Words Characters CharactersWithSpaces Lines Paragraphs "
    "AppVersion DocSecurity i4 bool",
    "",
)


def worded_attributes(element: Element) -> list[str]:
    """The names of an element's attributes that may hold any words."""
    is_named = local_name(element) in _NAMED_ELEMENTS
    return [
        name
        for name, _ in element.items()
        if element.tag in _WORDED_ELEMENTS
        or name.rpartition("}")[2] in _WORDED_ATTRIBUTES
        or (is_named and name == "name")
        or name == _BOOKMARK_NAMES.get(str(element.tag))
    ]


def is_data(part_name: str) -> bool:
    """Whether the part holds properties or custom data, where any element may have words."""
    return part_name.lstrip("/").lower().startswith(("docprops/", "customxml/"))


def worded_values(root: Element) -> Iterator[Element]:
    """The elements of such a part that hold text."""
    filled = (element for element in root.iter() if element.text)
    return (element for element in filled if local_name(element) not in _TYPED_VALUES or _is_custom_value(element))


def _is_custom_value(element: Element) -> bool:
    """Whether it is the value of a custom property, whose tag names its type."""
    parent = element.getparent()
    return (
        parent is not None
        and local_name(parent) == "property"
        and local_name(element.getroottree().getroot()) == "Properties"
    )


class WordRepeatRemover:
    """`shown` has the elements whose text is on the page. Whatever it repeats gives nothing away."""

    def __init__(self, package: EditedPackage, gate: Gate, shown: Set[Element]) -> None:
        self._package, self._gate, self._shown = package, gate, shown
        self._bookmarks: dict[str, str] = {}
        self.count = 0

    def repeats(self, text: str) -> bool:
        return self._gate.text(text) != text

    def _mask_texts(self, elements: list[Element]) -> None:
        """These are masked together, because a word may be spread over several."""
        texts = [element.text or "" for element in elements]
        if (masked := self._gate.pieces(texts)) != texts:
            self.count += 1
            for element, text in zip(elements, masked, strict=True):
                if element.tag in TEXTS:
                    set_text(element, text)
                else:
                    element.text = text
                if _is_custom_value(element):  # It may have been a number or a date, and is a text now.
                    element.tag = str(element.tag).removesuffix(local_name(element)) + "lpwstr"

    def _bookmark(self, name: str) -> str:
        return self._bookmarks.setdefault(name, f"_Ref{len(self._bookmarks) + 1}") if self.repeats(name) else name

    def _mask_attributes(self, element: Element) -> None:
        for name in worded_attributes(element):
            value = element.get(name, "")
            is_bookmark = name == _BOOKMARK_NAMES.get(str(element.tag))
            if (masked := self._bookmark(value) if is_bookmark else self._gate.text(value)) != value:
                element.set(name, masked)
                self.count += 1

    def _mask_field_codes(self, paragraph: Element) -> None:
        codes = list(paragraph.iter(W + "instrText", W + "delInstrText"))
        for code in codes if self._bookmarks else ():
            code.text = re.sub(r"\w+", lambda word: self._bookmarks.get(word[0], word[0]), code.text or "")
        self._mask_texts(codes)

    def _embedded_text(self, name: str) -> Iterator[str]:
        """The strings of an embedded file, such as a chart's workbook."""
        content = self._package.content(name)
        if not content.startswith(ZIP_SIGNATURE):
            yield from (content.decode(encoding, "ignore") for encoding in ("utf-8", "utf-16-le"))
            return
        inner = EditedPackage(io.BytesIO(content), self._package.budget, self._package.scratch)
        yield from (" ".join(map(str, part.root.itertext())) for part in inner.xml_parts())

    def _drop_targets(self, part: PackagePart) -> None:
        """Remove the links and embedded files that repeat a secret."""
        dropped = {
            key
            for key, one in part.relationships.items()
            if (one.external and self.repeats(unquote(one.target)))
            or (
                one.kind in ("package", "oleObject")
                and not one.external
                and any(map(self.repeats, self._embedded_text(one.target)))
            )
        }
        drop_targets(part, dropped)
        self.count += len(dropped)

    def run(self) -> None:
        parts = list(self._package.xml_parts())
        for part in parts:
            self._drop_targets(part)
            for element in part.root.iter():
                self._mask_attributes(element)
        for part in parts:
            for element in worded_values(part.root) if is_data(part.name) else ():
                self._mask_texts([element])
            for paragraph in part.root.iter(W + "p"):
                self._mask_field_codes(paragraph)
                self._mask_texts([text for text in paragraph.iter(*TEXTS) if text not in self._shown])
