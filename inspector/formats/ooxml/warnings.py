"""Warnings whose message is the sentence of their reason."""

from __future__ import annotations

from inspector.model import Code, DocumentWarning, Severity, warn
from inspector.model.phrases import quote
from inspector.model.reasons import Reason, explain
from inspector.model.references import UNPLACED, Reference


def reason_warning(
    code: Code,
    reason: Reason,
    name: str | None = None,
    *,
    severity: Severity | None = None,
    reference: Reference = UNPLACED,
) -> DocumentWarning:
    """`name` says what the warning is about. It comes from the file, so it is quoted and shortened."""
    message = explain(reason, quote(name) if name else None) or ""
    return warn(code, message, reason=reason, severity=severity, reference=reference)
