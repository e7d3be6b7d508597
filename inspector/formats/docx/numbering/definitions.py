"""The definitions of lists and their levels (ECMA-376 part 1, 17.9)."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from inspector.formats.docx.formatting.properties import run_properties
from inspector.formats.docx.formatting.styles import WordStyles
from inspector.formats.docx.markup import VAL, child, is_on, value
from inspector.formats.numerals import BULLET
from inspector.formats.ooxml.markup import Element, W, integer
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.text.symbol_fonts import from_symbols

LIST_LEVELS = 9
# In characters. Word allows no longer marker, and without a limit every item would repeat a huge one.
LONGEST_MARKER = 255
_SAMPLES = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
# Word's three lists for LISTNUM fields are not stored in the file. These are the first numbers of their levels.
_BUILT_IN = {
    "NumberDefault": "1) a) i) (1) (a) (i) 1. a. i.",
    "OutlineDefault": "I. A. 1. a) (1) (a) (i) (a) (i)",
    "LegalDefault": " ".join("1." * depth for depth in range(1, LIST_LEVELS + 1)),
}


class ListLevel(NamedTuple):
    start: int = 0
    form: str = "decimal"
    pattern: str = ""
    restart_after: int = LIST_LEVELS  # It restarts after any higher level whose depth is less than this.
    legal: bool = False  # All numbers in its pattern are written in digits.
    style: str | None = None
    hidden: bool = False
    element: Element | None = None  # Its `w:lvl`.


class ListDefinition(NamedTuple):
    """A `w:num`. All that share an abstract definition count as one list."""

    abstract: int
    levels: dict[int, ListLevel]
    restarts: frozenset[int]  # The levels that start anew where it is first used.


def number_format(properties: Element | None) -> str | None:
    """The name of a number format. A custom one is in the first branch of an `mc:AlternateContent`."""
    element = None if properties is None else next(properties.iter(W + "numFmt"), None)
    return None if element is None else element.get(W + "format") or element.get(VAL)


def _bullet(text: str, font: str | None) -> str:
    signs = "◦" if text == "o" else from_symbols(text, font)
    return BULLET if any(unicodedata.category(sign) == "Co" for sign in signs) else signs


def _level(element: Element, base: ListLevel, theme: OfficeTheme) -> ListLevel:
    properties = run_properties(child(element, "rPr"), theme)
    form, pattern = number_format(element) or base.form, value(element, "lvlText")
    pattern = base.pattern if pattern is None else pattern[:LONGEST_MARKER]
    if form == "bullet":
        pattern = BULLET if child(element, "lvlPicBulletId") is not None else _bullet(pattern, properties.get("font"))
    start, restart = integer(value(element, "start")), integer(value(element, "lvlRestart"))
    return ListLevel(
        start=base.start if start is None else start,
        form=form,
        pattern=pattern,
        restart_after=LIST_LEVELS if restart is None else restart,
        legal=is_on(child(element, "isLgl")),
        style=value(element, "pStyle") or base.style,
        hidden=properties.get("vanish", False),
        element=element,
    )


def _built_in_levels(samples: str) -> dict[int, ListLevel]:
    """Derive each level's pattern and format from its first number, such as `(a)`."""
    levels = {}
    for depth, sample in enumerate(samples.split()):
        *between, last = re.split(r"\w", sample)
        pattern = "".join(f"{text}%{at}" for at, text in enumerate(between, depth + 2 - len(between))) + last
        levels[depth] = ListLevel(1, _SAMPLES[sample.strip("().")[0]], pattern)
    return levels


def _by_number(parent: Element | None, name: str, attribute: str) -> dict[int, Element]:
    found = () if parent is None else parent.iterchildren(W + name)
    return {number: one for one in found if (number := integer(one.get(W + attribute))) is not None}


class NumberingDefinitions:
    def __init__(self, part: PackagePart | None, styles: WordStyles) -> None:
        root = part.root if part else None
        self.language, self._styles = styles.language, styles
        self._abstracts = _by_number(root, "abstractNum", "abstractNumId")
        self._instances = _by_number(root, "num", "numId")
        self._linked = {value(element, "styleLink"): number for number, element in self._abstracts.items()}
        self._definitions: dict[int, ListDefinition | None] = {0: None}
        self._named: dict[str, list[int]] = {}
        # Built-in lists get negative ids, which no list of the file has.
        for list_id, (name, patterns) in enumerate(_BUILT_IN.items(), -len(_BUILT_IN)):
            self._named[name] = [list_id]
            self._definitions[list_id] = ListDefinition(list_id, _built_in_levels(patterns), frozenset())

    def __getitem__(self, list_id: int) -> ListDefinition | None:
        if list_id not in self._definitions:
            self._definitions[list_id] = self._define(list_id)
        return self._definitions[list_id]

    def _abstract_of(self, list_id: int) -> int | None:
        return integer(value(self._instances.get(list_id), "abstractNumId"))

    def _define(self, list_id: int) -> ListDefinition | None:
        abstract = self._abstract_of(list_id)
        if abstract is None or abstract not in self._abstracts:
            return None
        if link := value(self._abstracts[abstract], "numStyleLink"):
            # It only points to a list style, whose own definition has the levels.
            target = self._linked.get(link, self._abstract_of(self._styles[link].paragraph.get("list_id", 0)))
            abstract = target if target is not None and target in self._abstracts else abstract
        elements = _by_number(self._abstracts[abstract], "lvl", "ilvl")
        levels = {depth: _level(element, ListLevel(), self._styles.theme) for depth, element in elements.items()}
        restarts = set()
        for depth, override in _by_number(self._instances[list_id], "lvlOverride", "ilvl").items():
            if (element := child(override, "lvl")) is not None:
                levels[depth] = _level(element, levels.get(depth, ListLevel()), self._styles.theme)
            if depth in levels and (start := integer(value(override, "startOverride"))) is not None:
                levels[depth] = levels[depth]._replace(start=start)
                restarts.add(depth)
        levels = {depth: level for depth, level in levels.items() if 0 <= depth < LIST_LEVELS}
        return ListDefinition(abstract, levels, frozenset(restarts))

    def level_element(self, list_id: int, depth: int) -> Element | None:
        definition = self[list_id]
        return definition.levels[depth].element if definition and depth in definition.levels else None

    def named(self, name: str) -> list[int]:
        """The lists that a LISTNUM field can mean by this name."""
        if name not in self._named:
            abstracts = {number for number, element in self._abstracts.items() if value(element, "name") == name}
            self._named[name] = [list_id for list_id in self._instances if self._abstract_of(list_id) in abstracts]
        return self._named[name]

    def depth_of_style(self, list_id: int, style_id: str | None) -> int | None:
        """The level that names this paragraph style."""
        definition = self[list_id] if style_id else None
        levels = definition.levels.items() if definition else ()
        return next((depth for depth, level in levels if level.style == style_id), None)
