"""The backgrounds of an OpenDocument file's sections, which LibreOffice's conversion drops, as Word has none."""

from __future__ import annotations

import copy

from lxml import etree

from inspector.formats.libreoffice.markup import DRAW, FO, OFFICE, STYLE, TABLE, TEXT
from inspector.formats.ooxml.markup import Element

_BACKGROUND = FO + "background-color"
_NAME, _FAMILY, _PARENT = (STYLE + name for name in ("name", "family", "parent-style-name"))
_STYLE_NAME = TEXT + "style-name"
_MOST_ANCESTORS = 20  # Styles may form a cycle.
# The family of each element that can have a background, and the attribute that names its style.
_FAMILIES = {
    TEXT + "p": ("paragraph", _STYLE_NAME),
    TEXT + "h": ("paragraph", _STYLE_NAME),
    TEXT + "section": ("section", _STYLE_NAME),
    **{TABLE + name: (name, TABLE + "style-name") for name in ("table", "table-row", "table-cell")},
}
_OFF_THE_SECTION = (TEXT + "note", OFFICE + "annotation", DRAW + "text-box", DRAW + "custom-shape")


class _SectionShader:
    def __init__(self, automatic: Element, named: Element | None) -> None:
        self._automatic = automatic
        styles = (one for root in (named, automatic) if root is not None for one in root.iterchildren(STYLE + "style"))
        self._styles = {(one.get(_FAMILY), one.get(_NAME)): one for one in styles}

    def _background(self, element: Element) -> str | None:
        family, attribute = _FAMILIES[str(element.tag)]
        name = element.get(attribute)
        for _ in range(_MOST_ANCESTORS):
            if (style := self._styles.get((family, name))) is None:
                break
            properties = style.find(f"{STYLE}{family}-properties")
            if properties is not None and (colour := properties.get(_BACKGROUND)):
                return None if colour == "transparent" else colour
            name = style.get(_PARENT)
        return None

    def _section_colour(self, paragraph: Element) -> str | None:
        """The colour of the section that shows behind a paragraph, if one does."""
        for element in (paragraph, *paragraph.iterancestors(*_FAMILIES, *_OFF_THE_SECTION)):
            if element.tag in _OFF_THE_SECTION:
                return None
            if colour := self._background(element):
                return colour if element.tag == TEXT + "section" else None
        return None

    def _shaded_style(self, base: str | None, colour: str) -> str:
        name = f"{base or ''}_on_{colour.lstrip('#')}"
        if ("paragraph", name) not in self._styles:
            original = self._styles.get(("paragraph", base))
            if original is not None and original.getparent() is self._automatic:
                style = copy.deepcopy(original)  # Nothing can inherit from an automatic style.
            else:
                style = etree.Element(STYLE + "style", {_FAMILY: "paragraph"} | ({_PARENT: base} if base else {}))
            style.set(_NAME, name)
            if (properties := style.find(STYLE + "paragraph-properties")) is None:
                style.insert(0, properties := etree.Element(STYLE + "paragraph-properties"))
            properties.set(_BACKGROUND, colour)
            self._automatic.append(style)
            self._styles["paragraph", name] = style
        return name

    def shade(self, paragraph: Element) -> bool:
        if colour := self._section_colour(paragraph):
            paragraph.set(_STYLE_NAME, self._shaded_style(paragraph.get(_STYLE_NAME), colour))
        return bool(colour)


def shade_sections(content: Element, styles: Element | None) -> bool:
    """Give each section's colour to its paragraphs. Returns whether there was any."""
    automatic = content.find(OFFICE + "automatic-styles")
    if automatic is None or automatic.find(f"*/{STYLE}section-properties[@{_BACKGROUND}]") is None:
        return False
    shader = _SectionShader(automatic, None if styles is None else styles.find(OFFICE + "styles"))
    return sum(map(shader.shade, content.iter(TEXT + "p", TEXT + "h"))) > 0
