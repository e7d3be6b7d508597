"""A file and its attachments at any depth: read under one set of limits, masked by one gate, and joined."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from inspector.checks.masking import OPEN_GATE, Gate, masking_gate, unsearched_gate
from inspector.intake import Source
from inspector.model import (
    DOCUMENT,
    Code,
    DocumentExtractionError,
    DocumentReadError,
    DocumentWarning,
    ExtractedDocument,
    ExtractionCancelledError,
    Limits,
    Metadata,
    Options,
    Reason,
    Severity,
    Status,
    warn,
)
from inspector.model.attachments import as_attachment, attached_parts, attached_warnings
from inspector.model.options import MEGABYTE
from inspector.model.parts import with_parts
from inspector.model.phrases import quote
from inspector.model.reasons import explain
from inspector.model.reasons.attachments import UnreadAttachment
from inspector.model.references import Route
from inspector.pipeline.events import Event, Progress
from inspector.pipeline.reading import FileReading, with_failure
from inspector.pipeline.unpacking import Allowance, UnpackedFile

# Any file may unpack to this much, however small it is. It is read in seconds, so it does no harm.
_HARMLESS_BYTES = 20 * MEGABYTE
_FAILURE_REASONS = {
    "unsupported": UnreadAttachment.UNSUPPORTED,
    "encrypted": UnreadAttachment.ENCRYPTED,
    "limit": UnreadAttachment.LIMIT,
}
_CYCLE = DocumentReadError("It is a copy of a file that holds it.", "Get a fresh copy of the outer file.").failure


def first_allowance(source: Source, limits: Limits) -> Allowance:
    """What all the attachments of a file may use together."""
    sizes = {
        "max_unpacked_mb": limits.max_unpacked_mb * MEGABYTE,
        "max_unpacked_ratio": max(limits.max_unpacked_ratio * source.size, _HARMLESS_BYTES),
    }
    tightest = min(sizes, key=sizes.__getitem__)
    return Allowance(limits.max_attachment_depth, limits.max_attachments, sizes[tightest], tightest)


class _Child(NamedTuple):
    file: UnpackedFile
    reading: FileReading | None


class Family:
    def __init__(self, root: FileReading, start: Callable[[Source, Options, Allowance], FileReading]) -> None:
        self._root, self._start, self._limits = root, start, root.options.limits
        # Pages and selectors name parts of the file itself, and no attachment may make a browser load anything.
        self._options = replace(root.options, pages=None, select=(), render=False)
        self._left = root.exchange.allowance
        self._children: dict[Route, _Child] = {}  # Each before its own attachments.
        self._past_file_limit: set[Route] = set()  # The members that have more attachments than were listed.
        self._listed = 0
        # A file that is attached many times is read once. That also keeps nested ZIP bombs cheap.
        self._readings: dict[tuple[str, str, str | None, int], FileReading] = {}

    @property
    def readings(self) -> list[FileReading]:
        return [self._root, *self._readings.copy().values()]

    def member(self, route: Route) -> FileReading:
        """Raises a `KeyError` for an attachment that was not read."""
        if reading := self._children[route].reading if route else self._root:
            return reading
        raise KeyError(route)

    def path(self, route: Route) -> Path | None:
        return self._children[route].file.path

    def release(self) -> None:
        for reading in self.readings:
            reading.release()
            # A worker may still have a copy open, which would keep its content on the disk.
            for path in filter(None, (file.path for file in reading.exchange.files)):
                with contextlib.suppress(OSError):
                    os.truncate(path, 0)

    def read_attachments(self) -> Iterator[Event]:
        return self._read_children(self._root, (), frozenset())

    def _admit(self, parent: FileReading, route: Route, ancestors: frozenset[str]) -> Iterator[UnpackedFile]:
        """Count a member's attachments against the limits. `ancestors` has the hashes of the files that hold them."""
        for file in parent.exchange.files:
            if self._left.files < 1:
                self._past_file_limit.add(route)
                return
            size = (file.size or 0) if file.path else 0
            if size > self._left.size:
                file, size = replace(file, source=None, failure=self._limits.exceeded(self._left.size_limit).failure), 0
            elif file.sha256 in ancestors:
                file = replace(file, source=None, failure=_CYCLE)
            self._left = self._left._replace(files=self._left.files - 1, size=self._left.size - size)
            self._listed += 1
            yield file

    def _read_children(self, parent: FileReading, route: Route, ancestors: frozenset[str]) -> Iterator[Event]:
        ancestors |= {parent.source.sha256}
        for number, file in enumerate(list(self._admit(parent, route, ancestors)), 1):
            parent.job.stop_if_cancelled()
            yield Progress("Reading attachments", len(self._children), self._listed)
            reading = self._read(file.source, len(route) + 1) if file.source else None
            self._children[*route, number] = _Child(file, reading)
            if reading:
                yield from self._read_children(reading, (*route, number), ancestors)

    def _read(self, source: Source, depth: int) -> FileReading:
        key = source.sha256, source.name, source.encoding, depth
        if key not in self._readings:
            allowance = self._left._replace(levels=self._left.levels - depth)
            self._readings[key] = reading = self._start(source, self._options, allowance)
            try:
                for _ in reading.read("", preview=False, focus=lambda: None):
                    pass  # Its pages go out with the finished document, once the secrets of all members are known.
            except ExtractionCancelledError:
                raise
            except DocumentExtractionError as error:
                reading.document = with_failure(reading.document, error)
        return self._readings[key]

    def document(self) -> ExtractedDocument:
        """The file's document with its attachments' parts and warnings after its own."""
        if not self._root.exchange.files:
            return self._root.document
        members = {route: _document(child) for route, child in self._children.items()}
        secrets = set().union(*(reading.exchange.secrets for reading in self.readings))
        blocks = (block for one in (self._root.document, *members.values()) for block in one.blocks)
        gate = masking_gate(secrets, blocks, self._options)
        own, attachments = _masked(self._root.document, gate), []
        parts, warnings = list(own.all_parts), [*_without_little_text(own.warnings), *self._too_many_warning(())]
        for route, member in members.items():
            holders = (self.member(route[:depth]).exchange for depth in range(len(route)))
            is_unsafe = any(holder.has_unknown_secrets for holder in holders)
            child = _masked_child(member, unsearched_gate(self._options) if is_unsafe else gate)
            found = *_unread_warning(child, self._children[route].file.skipped), *_without_little_text(child.warnings)
            parts += attached_parts(child, route)
            warnings += attached_warnings(replace(child, warnings=(*found, *self._too_many_warning(route))), route)
            attachments.append(as_attachment(child, route))
        return with_parts(replace(own, warnings=tuple(warnings), attachments=tuple(attachments)), parts)

    def _too_many_warning(self, route: Route) -> Iterator[DocumentWarning]:
        if route in self._past_file_limit:
            reason, error = UnreadAttachment.TOO_MANY, self._limits.exceeded("max_attachments")
            message = f"{reason.sentence} {error.message}"
            yield warn(Code.UNREAD_CONTENT, message, reason=reason, remedy=error.remedy, reference=DOCUMENT)


def _document(child: _Child) -> ExtractedDocument:
    if child.reading:
        return child.reading.document
    file = child.file
    about = Metadata(original_name=file.name, size_bytes=file.size, sha256=file.sha256)
    return ExtractedDocument("", Status.ERROR if file.failure else Status.UNREAD, about, error=file.failure)


def _masked(document: ExtractedDocument, gate: Gate) -> ExtractedDocument:
    if gate is OPEN_GATE or not document.all_parts:
        return gate.document(document)
    return with_parts(gate.document(document), [gate.part(part, document.include) for part in document.all_parts])


def _masked_child(child: ExtractedDocument, gate: Gate) -> ExtractedDocument:
    """An attachment's name may repeat a secret too, and so may a parser's error, which can quote the file."""
    child = _masked(child, gate)
    about = replace(child.metadata, original_name=gate.text(child.metadata.original_name))
    error = child.error and replace(child.error, message=gate.text(child.error.message))
    return replace(child, metadata=about, error=error)


def _without_little_text(warnings: Iterable[DocumentWarning]) -> Iterator[DocumentWarning]:
    """In a family, a member with little text is no sign that the wrong file was chosen."""
    return (warning for warning in warnings if warning.code is not Code.LITTLE_TEXT)


def _unread_warning(child: ExtractedDocument, skipped: Reason | None) -> Iterator[DocumentWarning]:
    name = quote(child.metadata.original_name)
    if failure := child.error:
        reason = _FAILURE_REASONS.get(failure.code, UnreadAttachment.UNREADABLE)
        message = f"{explain(reason, name)} {failure.message}"
        remedy = None if reason is UnreadAttachment.UNSUPPORTED else failure.remedy
        yield warn(Code.UNREAD_CONTENT, message, reason=reason, remedy=remedy, reference=DOCUMENT)
    elif skipped:
        message = explain(skipped, name) or ""
        yield warn(Code.UNREAD_CONTENT, message, reason=skipped, severity=Severity.INFO, reference=DOCUMENT)
