"""Whether optional content is shown when the file opens (PDF 32000-1, 8.11)."""

from __future__ import annotations

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import catalog_entry, elements, name_at

_MOST_TERMS = 1000  # No real expression is longer. One that refers to itself would never end.


def _numbers(groups: mupdf.PdfObj) -> set[int]:
    return {mupdf.pdf_to_num(group) for group in elements(groups)}


def _intents(holder: mupdf.PdfObj) -> set[str]:
    return {mupdf.pdf_to_name(intent) for intent in elements(mupdf.pdf_dict_gets(holder, "Intent"))} or {"View"}


class OptionalContent:
    """The states of a file's groups in its default configuration."""

    def __init__(self, document: pymupdf.Document) -> None:
        configuration = catalog_entry(document, "OCProperties/D")
        self._declared = _numbers(catalog_entry(document, "OCProperties/OCGs"))
        self._off = _numbers(mupdf.pdf_dict_gets(configuration, "OFF"))
        if name_at(configuration, "BaseState") == "OFF":
            self._off |= self._declared - _numbers(mupdf.pdf_dict_gets(configuration, "ON"))
        self._intents = _intents(configuration)
        self._set_by_usage = {
            number
            for application in elements(mupdf.pdf_dict_gets(configuration, "AS"))
            if name_at(application, "Event") == "View"
            for number in _numbers(mupdf.pdf_dict_gets(application, "OCGs"))
        }
        self._terms = 0

    def __bool__(self) -> bool:
        return bool(self._declared)

    def _is_on(self, group: mupdf.PdfObj) -> bool:
        number, usage = mupdf.pdf_to_num(group), name_at(group, "Usage/View/ViewState")
        if "All" not in self._intents and not self._intents & _intents(group):
            return True  # A group that is meant for another use has no effect.
        # Most viewers hide a group that is not for viewing, even if the configuration does not ask them to.
        if usage == "OFF" or (usage == "ON" and number in self._set_by_usage):
            return usage == "ON"
        return number not in self._off

    def _holds(self, expression: mupdf.PdfObj, depth: int = 0) -> bool:
        self._terms += 1
        if not mupdf.pdf_array_len(expression):
            return self._is_on(expression)
        if self._terms > _MOST_TERMS or depth > _MOST_TERMS / 10:
            return True
        operator, *operands = elements(expression)
        values = [self._holds(operand, depth + 1) for operand in operands if not mupdf.pdf_is_null(operand)]
        results = {"And": all(values), "Or": any(values), "Not": not all(values)}
        return results.get(mupdf.pdf_to_name(operator), True) or not values

    def shows(self, condition: mupdf.PdfObj) -> bool:
        """Whether content that depends on this group or membership dictionary is shown."""
        if name_at(condition, "Type") != "OCMD":
            return self._is_on(condition)
        if mupdf.pdf_array_len(expression := mupdf.pdf_dict_gets(condition, "VE")):
            self._terms = 0
            return self._holds(expression)
        groups = filter(mupdf.pdf_is_dict, elements(mupdf.pdf_dict_gets(condition, "OCGs")))
        states = [self._is_on(group) for group in groups]
        policies = {"AllOn": all(states), "AnyOff": not all(states), "AllOff": not any(states)}
        return policies.get(name_at(condition, "P"), any(states)) or not states
