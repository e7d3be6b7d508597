"""Conditional formats, as far as they decide whether a value is seen (ECMA-376 part 1, 18.3.1.10)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import UNKNOWN_FILL
from inspector.formats.ooxml.markup import Element, integer
from inspector.formats.xlsx.conditions.formulas import FormulaPlace, holds
from inspector.formats.xlsx.markup import is_on
from inspector.formats.xlsx.ranges import CellRange, cell_ranges
from inspector.formats.xlsx.stored_cells import CellValue
from inspector.formats.xlsx.styles import StyleChange, WorkbookStyles
from inspector.model.sheets import cell_name

# The rules that store only the operands of a comparison, or nothing. All others store their whole formula.
_COMPARED = {
    "lessThan": "{cell}<({0})",
    "lessThanOrEqual": "{cell}<=({0})",
    "equal": "{cell}=({0})",
    "notEqual": "{cell}<>({0})",
    "greaterThanOrEqual": "{cell}>=({0})",
    "greaterThan": "{cell}>({0})",
    "between": "({cell}-({0}))*({cell}-({1}))<=0",
    "notBetween": "({cell}-({0}))*({cell}-({1}))>0",
}
_IMPLIED = {
    "containsErrors": "ISERROR({cell})",
    "notContainsErrors": "NOT(ISERROR({cell}))",
    **dict.fromkeys(("colorScale", "dataBar", "iconSet"), "ISNUMBER({cell})"),
}
# These pick cells by comparing them with all others of the range. A formula that they may have is something else.
_RANKING = ("top10", "aboveAverage", "duplicateValues", "uniqueValues")


class ConditionalRule(NamedTuple):
    priority: int  # The lowest number wins.
    formula: str  # Empty if the rule has none.
    origin: CellRange
    change: StyleChange
    stops: bool  # Where it holds, later rules do not count.


def _formula(rule: Element, origin: CellRange) -> str:
    kind, cell = rule.get("type", ""), cell_name(origin.top, origin.left)
    stored = [one.text or "" for one in rule.iterchildren("{*}formula", "{*}f")]
    if kind == "cellIs":
        return _COMPARED.get(rule.get("operator", ""), "").format(*stored, "", "", cell=cell)
    return _IMPLIED[kind].format(cell=cell) if kind in _IMPLIED else "" if kind in _RANKING else "".join(stored[:1])


def _change(rule: Element, styles: WorkbookStyles) -> StyleChange:
    if rule.get("type") == "colorScale":
        return StyleChange(fill=UNKNOWN_FILL)
    own = rule.find("{*}dxf")
    return styles.listed_change(rule.get("dxfId")) if own is None else styles.change(own)


def conditional_rules(sheet: Element, styles: WorkbookStyles) -> Iterator[tuple[CellRange, ConditionalRule]]:
    """Excel 2010 added more kinds of rule, which it stores among the sheet's extensions."""
    for group in sheet.iter("{*}conditionalFormatting"):
        if ranges := list(cell_ranges(group.get("sqref") or group.findtext("{*}sqref"))):
            origin = ranges[0]._replace(top=min(one.top for one in ranges), left=min(one.left for one in ranges))
            for element in group.iterchildren("{*}cfRule"):
                change, stops = _change(element, styles), is_on(element, "stopIfTrue")
                if stops or change != StyleChange():
                    priority = integer(element.get("priority")) or 0
                    rule = ConditionalRule(priority, _formula(element, origin), origin, change, stops)
                    yield from ((cells, rule) for cells in ranges)


def possible_changes(
    rules: Iterable[ConditionalRule], row: int, column: int, value_at: Callable[[int, int], CellValue]
) -> list[StyleChange]:
    """What the rules do to a cell if none of those that cannot be worked out holds, and then if each of those does."""
    outcomes = [(rule, holds(rule.formula, FormulaPlace(row, column, rule.origin, value_at))) for rule in rules]

    def combined(assumed: ConditionalRule | None) -> StyleChange:
        change = StyleChange()
        for rule, outcome in outcomes:
            if outcome or rule is assumed:
                change = change.over(rule.change)
                if rule.stops:
                    break
        return change

    return [combined(None), *(combined(rule) for rule, outcome in outcomes if outcome is None)]
