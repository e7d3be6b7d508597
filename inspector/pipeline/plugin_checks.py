"""Running the checks that plug-ins add. Each gets the finished, masked document in a worker."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from inspector.checks.masking import without_redacted_text
from inspector.intake import Source
from inspector.model import Code, DocumentWarning, ExtractedDocument, Options, Reference, Severity, references, warn
from inspector.model.block_texts import with_texts
from inspector.model.reasons import explain
from inspector.model.reasons.plugins import PluginFault
from inspector.model.reasons.undeclared import undeclared_reason
from inspector.pipeline.job import Job
from inspector.plugins import Extensible, report_skipped
from inspector.workers.calls import own_errors

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Check = Callable[[ExtractedDocument], Iterable[DocumentWarning] | None]


def _accept(_: EntryPoint, loaded: object) -> Check:
    if not callable(loaded):
        raise TypeError("a check must be a function that takes a document and yields warnings")
    return loaded


CHECKS = Extensible("checks", {}, _accept)


def _valid(warning: object, name: str) -> DocumentWarning:
    """A plug-in may give plain strings for the reference, the severity and the reason."""
    if not isinstance(warning, DocumentWarning):
        raise TypeError("a check must yield only what inspector.warn returns")
    if warning.reference and not re.fullmatch(references.PATTERN, warning.reference):
        raise ValueError(f"'{warning.reference}' is not a reference such as page:3")
    reason = undeclared_reason(str(warning.reason or name), warning.message)
    return replace(warning, reference=Reference(warning.reference), severity=Severity(warning.severity), reason=reason)


def _run_check(_: Source, options: Options, name: str, document: ExtractedDocument) -> list[DocumentWarning]:
    if options.keep_redacted:  # The window and a comparison have the words in their runs. A check must not quote them.
        parts = (replace(part, blocks=tuple(map(without_redacted_text, part.blocks))) for part in document.all_parts)
        document = replace(document, all_parts=tuple(parts))
    with own_errors("Its check"):
        return [_valid(one, name) for one in CHECKS[name](with_texts(document)) or ()]


def plugin_warnings(job: Job, document: ExtractedDocument) -> Iterator[DocumentWarning]:
    """A check that fails, hangs or crashes costs only its own findings, and the document says so."""
    done = dict(job.spread(iter(CHECKS), lambda name: job.submit(_run_check, name, document, limit="max_file_seconds")))
    for name in CHECKS:
        if error := done[name].exception():
            report_skipped(name, str(error))
            reason, severity = PluginFault.CHECK_FAILED, Severity.WARNING if job.timed_out else None
            yield warn(Code.NOT_VERIFIED, explain(reason, name) or "", reason=reason, severity=severity)
        else:
            yield from done[name].result()
