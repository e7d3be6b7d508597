"""The warnings about a sheet."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspector.checks.visibility import Role, UnseenText, visibility_warnings
from inspector.formats.xlsx.stored_cells import FormulaTally
from inspector.model import Block, Code, DocumentWarning, Reason, Reference, Run, Severity, warn
from inspector.model.cleaning import clean
from inspector.model.packed_tables import run_kinds
from inspector.model.phrases import quote
from inspector.model.reasons import explain
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.sheets import FormulaResult
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

_UNSEEN = (Hidden, Redacted, Revision, Unverified)
_SHEET_REASONS = (Hidden.HIDDEN_SHEET, Hidden.VERY_HIDDEN_SHEET)
_NAMED_CELLS = 3
_QUOTED_RUNS = 40  # More than fit a quotation.
# People hide zeros and errors to keep a sheet tidy, and nobody is misled by that.
_TIDIED_AWAY = re.compile(r"[\W0]*|#[A-Z/0]+[!?]?")


def _cells(names: Sequence[str]) -> str:
    """`A1, A2, A3 and 12 more`."""
    rest = len(names) - _NAMED_CELLS
    return ", ".join(names[:_NAMED_CELLS]) + (f" and {rest:,} more" if rest > 0 else "")


def _role(run: Run) -> Role:
    if _TIDIED_AWAY.fullmatch(run.text.strip()):
        return Role.NOISE if run.reason is Hidden.BLANK_FORMAT else Role.ARTEFACT
    # A rule that cannot be worked out is in doubt for every cell of its range, and hides few or none of them.
    return Role.ARTEFACT if run.reason in (Unverified.CONDITION, Hidden.UNUSED_HEADER) else Role.CONTENT


class SheetFindings:
    def __init__(self, name: str) -> None:
        self._name = name
        self._reported: set[Reason] = set()  # A hidden sheet or column is one finding, however long it is.

    def _is_unreported(self, run: Run) -> bool:
        return isinstance(run.reason, _UNSEEN) and run.reason not in self._reported

    def about(self, block: Block) -> Iterator[DocumentWarning]:
        if not any(map(self._is_unreported, run_kinds(block))):
            return
        groups: dict[tuple[Reason, Role], list[Run]] = defaultdict(list)
        for run in filter(self._is_unreported, block.runs):
            if run.reason:
                groups[run.reason, Role.CONTENT if isinstance(run.reason, Redacted) else _role(run)].append(run)
        for (reason, role), runs in groups.items():
            if role is Role.CONTENT and reason in (*_SHEET_REASONS, Hidden.HIDDEN_COLUMN):
                self._reported.add(reason)
            names = list(dict.fromkeys(name for run in runs if (name := str(run.source)).isalnum() and name.isupper()))
            detail = quote(self._name) if reason in _SHEET_REASONS else _cells(names) or None
            quoted = runs if isinstance(reason, Redacted) else runs[:_QUOTED_RUNS]
            yield from visibility_warnings(UnseenText(reason, clean(run.text), (), role, detail) for run in quoted)


def formula_warnings(
    formulas: FormulaTally, calculates_on_load: bool, reference: Reference
) -> Iterator[DocumentWarning]:
    """Libraries that write spreadsheets calculate nothing. They store no result, or 0 in place of each."""
    remedy = "Open the file in Excel or LibreOffice, save it, and read it again."
    placeholders = list(formulas.zeros) if calculates_on_load and not formulas.has_results else []
    for code, reason, names in (
        (Code.UNREAD_CONTENT, FormulaResult.MISSING, list(formulas.missing)),
        (Code.NOT_VERIFIED, FormulaResult.PLACEHOLDER, placeholders),
    ):
        if names:
            message = explain(reason, _cells(names)) or ""
            yield warn(code, message, reason=reason, severity=Severity.WARNING, remedy=remedy, reference=reference)
