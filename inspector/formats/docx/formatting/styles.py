"""Styles and their inheritance (ECMA-376 part 1, 17.7), for the properties that bear on text."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.formats.docx.formatting.properties import (
    OnOffProperty,
    ParagraphProperties,
    RunProperties,
    paragraph_properties,
    run_properties,
)
from inspector.formats.docx.markup import child, value
from inspector.formats.ooxml.markup import ON_VALUES, Element, W
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.theme import OfficeTheme

_HEADING = re.compile(r"heading ?([1-9])")
# Real styles have a handful of ancestors. Keeping all of a very long chain would take quadratic memory.
_MOST_ANCESTORS = 20
_TOGGLES: tuple[OnOffProperty, ...] = ("bold", "italic", "complex_bold", "complex_italic", "strike", "vanish")


class NamedStyle(NamedTuple):
    """A style with all that it inherits."""

    name: str
    run: RunProperties
    paragraph: ParagraphProperties
    heading: int | None = None  # Its heading level, from 1.
    numbered_as: str | None = None  # The id of the style, itself or an ancestor, that sets its numbering.
    languages: Element | None = None  # Its `w:lang`.
    definitions: tuple[Element, ...] = ()  # Its `w:style` and those of its ancestors, the furthest first.


_PLAIN = NamedStyle("", {}, {})


def heading_level(properties: ParagraphProperties, style: NamedStyle) -> int | None:
    """A paragraph can set its own outline level, but it cannot turn a built-in heading style into body text."""
    if own := properties.get("outline_level"):
        return own
    return style.heading if "outline_level" not in properties or style.name.lower().startswith("heading") else None


def _derive(base: NamedStyle, style_id: str, element: Element, theme: OfficeTheme) -> NamedStyle:
    name, own = value(element, "name") or style_id, paragraph_properties(element, theme)
    # Built-in styles are stored under English names. Word ignores the outline level that a built-in heading sets.
    built_in = _HEADING.fullmatch(name.lower())
    languages = child(element, "rPr/lang")
    return NamedStyle(
        name=name,
        run=base.run | run_properties(child(element, "rPr"), theme),
        paragraph=base.paragraph | own,
        heading=int(built_in[1]) if built_in else own.get("outline_level", base.heading),
        numbered_as=style_id if "list_id" in own or "list_level" in own else base.numbered_as,
        languages=base.languages if languages is None else languages,
        definitions=(*base.definitions[-_MOST_ANCESTORS:], element),
    )


class WordStyles:
    def __init__(self, part: PackagePart | None, theme: OfficeTheme) -> None:
        root = part.root if part else None
        elements = [] if root is None else root.findall(W + "style")
        self._elements = {element.get(W + "styleId", ""): element for element in elements}
        self._resolved: dict[str | None, NamedStyle] = {None: _PLAIN}
        defaults = child(root, "docDefaults/rPrDefault/rPr")
        self._defaults = run_properties(defaults, theme)
        self.theme, self.paragraph_defaults = theme, child(root, "docDefaults/pPrDefault")
        self.languages, self.language = child(defaults, "lang"), value(defaults, "lang")
        self._default_style_id = next(
            (
                element.get(W + "styleId")
                for element in reversed(elements)
                if element.get(W + "type") == "paragraph" and element.get(W + "default") in ON_VALUES
            ),
            None,
        )
        self._theme_fonts = {
            role + script: font
            for role, font in (("major", theme.major_font), ("minor", theme.minor_font))
            if font is not None
            for script in ("HAnsi", "Ascii", "Bidi", "EastAsia")
        }

    def __getitem__(self, style_id: str | None) -> NamedStyle:
        """The style with all that it inherits. If `basedOn` links form a cycle, each style in it is applied once."""
        if style_id not in self._resolved:
            chain: dict[str, Element] = {}
            step = style_id
            while step in self._elements and step not in self._resolved and step not in chain:
                chain[step] = self._elements[step]
                step = value(chain[step], "basedOn")
            style = self._resolved.get(step, _PLAIN)
            for name, element in reversed(chain.items()):
                style = self._resolved[name] = _derive(style, name, element, self.theme)
        return self._resolved.get(style_id, _PLAIN)

    def of_paragraph(self, style_id: str | None) -> NamedStyle:
        if style_id in self._elements:
            return self[style_id]
        # Some programs use a built-in heading style without defining it.
        built_in = _HEADING.fullmatch(style_id.lower()) if style_id else None
        default = self[self._default_style_id]
        return default._replace(name=built_in[0], heading=int(built_in[1])) if built_in else default

    def of_run(self, paragraph_style: str | None, direct: RunProperties, container: RunProperties) -> RunProperties:
        """A run's effective properties: the defaults, its table's or shape's, its two styles' and its direct ones."""
        outer, inner = self.of_paragraph(paragraph_style).run, self[direct.get("style")].run
        properties = self._defaults | container | outer | inner
        for name in _TOGGLES:
            if name in outer and name in inner:  # A toggle property that both styles turn on is off (17.7.3).
                properties[name] = outer[name] != inner[name]
        properties |= direct
        if font := self._theme_fonts.get(properties.get("font", "")):
            properties["font"] = font
        return properties
