"""What a caller can ask for, and the limits on the work."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, fields
from enum import StrEnum
from pathlib import Path

from inspector.model.blocks import Layer
from inspector.model.errors import DocumentLimitError

MEGABYTE = 1_000_000


def _limit(default: float, unit: str, subject: str) -> float:
    return field(default=default, metadata={"unit": unit, "subject": subject})


@dataclass(frozen=True, slots=True)
class Limits:
    """Each is also a command option: `max_pages` is `--max-pages`."""

    max_pdf_mb: float = _limit(1000, "MB", "a PDF")
    max_file_mb: float = _limit(200, "MB", "a file other than a PDF")
    max_pages: float = _limit(50_000, "pages", "a document")
    max_xml_mb: float = _limit(200, "MB", "unpacked XML")
    max_attachments: float = _limit(10_000, "files", "a document's attachments")
    max_attachment_depth: float = _limit(10, "levels", "attachments within attachments")
    max_unpacked_mb: float = _limit(2000, "MB", "a document's unpacked attachments")
    max_unpacked_ratio: float = _limit(200, "times the file's size", "its unpacked attachments")
    max_cells: float = _limit(20_000_000, "cells", "a file's sheets")
    max_page_seconds: float = _limit(30, "s", "a page")
    max_ocr_seconds: float = _limit(120, "s", "a page with OCR")
    max_stuck_pages: float = _limit(10, "pages", "neighbouring pages that each run out of time or memory")
    max_file_seconds: float = _limit(300, "s", "a file without pages")
    max_download_seconds: float = _limit(60, "s", "a download")
    max_memory_mb: float = _limit(2000, "MB", "a worker's memory")
    timeout: float = _limit(math.inf, "s", "a whole document")

    def __post_init__(self) -> None:
        for limit in fields(self):
            value = getattr(self, limit.name)
            if not isinstance(value, int | float):
                raise TypeError(f"{limit.name} must be a number, not {type(value).__name__}")
            if not value > 0:
                raise ValueError(f"{limit.name} must be a number above 0, not {value}")

    def or_timeout(self, name: str) -> str:
        """The name of this time limit, or that of the timeout if it is shorter."""
        return "timeout" if self.timeout < getattr(self, name) else name

    def check_size(self, name: str, size: int) -> None:
        """Raise an error if so many bytes are past the limit of this name, which is in megabytes."""
        if size > getattr(self, name) * MEGABYTE:
            raise self.exceeded(name)

    def exceeded(self, name: str) -> DocumentLimitError:
        """The error for passing the limit of this name."""
        about = next(limit.metadata for limit in fields(self) if limit.name == name)
        error = DocumentLimitError(
            f"Past the limit of {getattr(self, name):,.15g} {about['unit']} for {about['subject']}.",
            f"If you trust the file, raise the limit with --{name.replace('_', '-')}.",
        )
        error.limit = name
        return error


class Ocr(StrEnum):
    AUTO = "auto"
    NEVER = "never"
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class Options:
    password: str | None = field(default=None, repr=False)
    pages: tuple[range, ...] | None = None
    ocr: Ocr = Ocr.AUTO
    languages: tuple[str, ...] = ()  # For OCR; found from the page if empty.
    include: frozenset[Layer] = frozenset()  # Layers to add to `text`.
    layout: bool = True  # Off for a check, which needs verdicts only.
    fold: bool = False  # Fold compatibility forms (NFKC).
    join_hyphens: bool = False  # In plain text, join words hyphenated at line ends.
    encoding: str | None = None  # Of a text file; detected if None.
    select: tuple[str, ...] = ()  # CSS selectors or XPaths for a web page's content.
    render: bool = False  # Run a web page's scripts in a browser first.
    attachments: bool = True  # Read attachments. Otherwise they are only listed.
    keep_redacted: bool = False  # Keep redacted text in the runs, though not in `text` or any export.
    keep_markup: bool = False  # Keep each block's markup in its `fragment`, unless that would show redacted text.
    limits: Limits = Limits()
    # A folder in which recognised text is kept. What it holds is used even with `Ocr.NEVER`. Only the window has one.
    ocr_cache: Path | None = None

    @property
    def usable_ocr_cache(self) -> Path | None:
        """Nothing of a file that is read with a password is stored."""
        return None if self.password else self.ocr_cache


def parse_pages(text: str) -> tuple[range, ...]:
    """Read a list such as `1-5,9,12-`."""
    ranges = []
    for item in text.split(","):
        match = re.fullmatch(r"\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?", item)
        pages = range(0)
        if match:
            first, dash, last = match.groups()
            pages = range(int(first), (int(last or 2**31) if dash else int(first)) + 1)
        if not pages or pages.start < 1:
            raise ValueError(f"'{item}' is not a page or a range of pages; write them as in 1-5,9")
        ranges.append(pages)
    return tuple(ranges)
