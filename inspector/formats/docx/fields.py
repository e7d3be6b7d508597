"""Fields (ECMA-376 part 1, 17.16). A reader sees a field's result, never its code."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from inspector.formats.docx.markup import VAL, child, is_on, value
from inspector.formats.docx.numbering.counters import ListCounters
from inspector.formats.ooxml.list_numbers import write_number
from inspector.formats.ooxml.markup import Element, W, integer
from inspector.formats.ooxml.symbol_fonts import symbol
from inspector.model import Layer, Run
from inspector.model.reasons.visibility import Hidden
from inspector.model.reasons.word import WordText

_PAGE_NUMBERS = frozenset({"PAGE", "NUMPAGES", "SECTIONPAGES"})
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_FORMS = {"ALPHABETIC": "upperLetter", "alphabetic": "lowerLetter", "ROMAN": "upperRoman", "roman": "lowerRoman"}
_RUBY = re.compile(r"\\o(?:\\a\w)?\(\\s\\up ?\d+\(([^()]*)\)[,;]([^()]*)\)")
_EQUATION_SWITCH = re.compile(r'\\\* *(?:"[^"]*"|\S+)|\\[a-zA-Z]+ ?-?\d*')
_FRACTION = re.compile(r"\\f\(([^(),;]*)[,;]([^()]*)\)", re.IGNORECASE)


@dataclass(slots=True)
class OpenField:
    form_data: Element | None = None  # A form field's settings.
    within_code: bool = False  # It is nested in the code of another field.
    link: str | None = None
    page_number: bool = False
    code: list[str] = field(default_factory=list)
    in_code: bool = True  # Its result has not started yet.
    has_result: bool = False
    stores_only: bool = False  # Its result is kept for other fields, and is not shown.


def _words(code: str) -> list[str]:
    return [quoted or bare for quoted, bare in _WORD.findall(code)] or [""]


def _switch(words: list[str], name: str) -> str | None:
    return words[words.index(name) + 1] if name in words[:-1] else None


def _address(words: list[str]) -> str | None:
    plain = (word for before, word in pairwise(words) if before not in (r"\l", r"\o", r"\t"))
    address, place = next((word for word in plain if not word.startswith("\\")), ""), _switch(words, r"\l")
    return address + (f"#{place}" if place else "") or None


def _form_value(data: Element | None) -> str:
    if (box := child(data, "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    if (choices := child(data, "ddList")) is not None:
        entries = dict(enumerate(entry.get(VAL, "") for entry in choices.iterchildren(W + "listEntry")))
        return entries.get(integer(value(choices, "result") or value(choices, "default")) or 0, "")
    return ""


def _equation(code: str) -> str:
    """The text of an EQ field, the old form of equations. It is also used for ruby."""
    return _EQUATION_SWITCH.sub("", _FRACTION.sub(r"(\1)/(\2)", _RUBY.sub(r"\2(\1)", code))).strip()


class FieldStack:
    """The open fields of one story. They nest, and they span paragraphs."""

    def __init__(self, counters: ListCounters) -> None:
        self.open: list[OpenField] = []
        self._counters = counters
        self._code_runs: list[Run] = []  # The runs met in the open code, in case the field turns out to be broken.
        self._broken = False  # Ordinary text was met in the code of the outermost field.
        self._automatic: Counter[str] = Counter()

    def begin(self, data: Element | None = None) -> None:
        outer = self.open[-1] if self.open else OpenField(in_code=False)
        self.open.append(OpenField(data, outer.within_code or outer.in_code, outer.link, outer.page_number))

    def add_code(self, text: str) -> None:
        if self.open and self.open[-1].in_code:
            self.open[-1].code.append(text)

    def separate(self) -> None:
        if self.open and (current := self.open[-1]).in_code:
            words = _words("".join(current.code))
            current.in_code = False
            current.page_number |= words[0].upper() in _PAGE_NUMBERS
            current.stores_only = words[0].upper() in ("SET", "ASK")
            if words[0].upper() == "HYPERLINK":
                current.link = _address(words)
            if not current.within_code:
                self._code_runs, self._broken = [], False

    def end(self) -> None:
        if self.open and (ended := self.open.pop()) and self.open:
            outer = self.open[-1]
            outer.has_result |= ended.has_result
            outer.page_number |= ended.page_number and outer.in_code  # As in { = { PAGE } - 1 }.

    def shown_run(self, run: Run, furniture: bool) -> Run | None:
        """A run inside a field, as a reader sees it. None if it is part of the field's code."""
        current = self.open[-1]
        if current.in_code or current.within_code:
            self.add_code(run.text)
            self._code_runs.append(run)
            self._broken |= not current.within_code and not run.text.isspace()
            return None
        current.has_result = True
        if current.stores_only and run.layer in (Layer.BODY, Layer.NOTE, Layer.FURNITURE):
            return run._replace(layer=Layer.HIDDEN, reason=Hidden.UNSHOWN_VALUE, detail=None)
        if current.page_number and furniture:
            return run._replace(left_out=True, reason=WordText.PAGE_NUMBER, detail=None)
        return run._replace(link=current.link) if current.link else run

    def end_paragraph(self) -> list[Run]:
        """Close a broken field, so that it cannot swallow the rest of the story, and give back the text in its code."""
        if not self._broken and not self.open[-1].page_number:
            return []
        released, self._code_runs, self._broken = self._code_runs, [], False
        self.open.clear()
        return released

    def unstored_result(self) -> str:
        """What the innermost field shows, if it is of a kind whose result Word works out instead of storing it."""
        if not self.open or (current := self.open[-1]).has_result:
            return ""
        code = "".join(current.code).strip()
        words = _words(code)
        match words[0].upper():
            case "MACROBUTTON" | "GOTOBUTTON":
                return "".join(code.split(None, 2)[2:])
            case "SYMBOL" if len(words) > 1:
                return symbol(words[1], _switch(words, r"\f"), 16 if "x" in words[1].lower() else 10)
            case "EQ":
                return _equation(code[2:])
            case "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" as kind:
                self._automatic[kind] += 1
                form = _FORMS.get(_switch(words, r"\*") or "", "upperRoman" if kind == "AUTONUMOUT" else "decimal")
                return write_number(self._automatic[kind], form) + ("" if r"\e" in words else ".")
            case "LISTNUM":
                level, start = integer(_switch(words, r"\l")), integer(_switch(words, r"\s"))
                return self._counters.next_in_field("".join(words[1:2]), level - 1 if level else None, start)
        return _form_value(current.form_data)
