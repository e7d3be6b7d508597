"""What a row of the list of findings shows."""

from __future__ import annotations

from inspector.gui import theme
from inspector.gui.review.rows import FindingRow, ListedGroup
from inspector.gui.state.contents import Contents
from inspector.gui.state.titles import reference_title
from inspector.gui.widgets import CellData
from inspector.model import DocumentWarning, Severity
from inspector.model.phrases import count
from inspector.review.findings import ReviewState
from inspector.review.remedies import plain_remedy

COLUMNS = {"Warning": 22, "Where": 20, "Message": 0, "Remedy": 28, "Decision": 17}


def _state_cell(state: ReviewState | None, severity: Severity) -> CellData:
    colours = theme.colours()
    if state is ReviewState.CONFIRMED:
        return CellData("Confirmed", icon=("flag", colours.accent.foreground))
    if state is ReviewState.DISMISSED:
        return CellData("Dismissed", colours.muted.foreground, icon=("close-circle-outline", colours.muted.foreground))
    if severity is Severity.INFO:
        return CellData("")
    return CellData("Open", icon=("circle-outline", colours.muted.foreground))


def _states(listed: ListedGroup) -> list[ReviewState | None]:
    """Those of the members that pass the filter."""
    everything = listed.members is listed.group.members
    return [state for state, own in listed.group.by_state.items() if own and (everything or own is listed.members)]


def _mixed_cell(listed: ListedGroup) -> CellData:
    by_state = listed.group.by_state
    state = None if by_state[None] else ReviewState.CONFIRMED
    cell = _state_cell(state, Severity.WARNING)
    return cell._replace(text=f"{len(by_state[state]):,} {cell.text.lower()}")


def copied_texts(contents: Contents, warning: DocumentWarning) -> list[str]:
    decision = contents.decisions.get(warning.id)
    decided = [decision.state.capitalize(), decision.note] if decision else []
    where = reference_title(contents, warning.reference)
    return [warning.code.caption, where, warning.message, plain_remedy(warning.remedy), *decided]


def cells(contents: Contents, row: FindingRow) -> list[CellData]:
    colours, listed = theme.colours(), row.listed
    muted, accent = colours.muted.foreground, colours.accent.foreground
    warning = contents.findings.warnings[listed.open_members[0] if row.position is None else row.position]
    decision = contents.decisions.get(warning.id)
    states = _states(listed) if row.position is None else [decision.state if decision else None]
    faded = muted if states == [ReviewState.DISMISSED] else None
    icon = theme.SEVERITY_ICONS[warning.severity], faded or colours.tone(warning.severity).foreground
    title = CellData(warning.code.caption, faded, theme.font(bold=not faded), icon)
    where, message = CellData(reference_title(contents, warning.reference), faded or accent), warning.message
    if row.position is None:
        chevron = "chevron-down" if listed.unfolded is listed.members else "chevron-right"
        where = CellData(count(len(listed.members), "place"), faded or accent, icon=(chevron, muted))
        message += f" And {len(listed.members) - 1:,} more like it."
    elif len(listed.members) > 1:
        title = CellData(warning.code.caption, faded, icon=("subdirectory-arrow-right", muted))
    noted = decision and decision.note and len(states) == 1
    return [
        title,
        where,
        CellData(message, faded),
        CellData(f"Note: {decision.note}") if decision and noted else CellData(plain_remedy(warning.remedy), muted),
        _state_cell(states[0], warning.severity) if len(states) == 1 else _mixed_cell(listed),
    ]
