"""Which pages of a file have been recognised before. The cache of OCR has their text."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from pathlib import Path

from inspector.intake import Source
from inspector.model import Options

PageLanguages = Mapping[int, tuple[str, ...]]  # By page number, the languages that were named for it.


def _entry(source: Source, options: Options) -> Path | None:
    return folder / f"{source.sha256}.pages" if (folder := options.usable_ocr_cache) else None


def remembered_pages(source: Source, options: Options) -> PageLanguages:
    if not (entry := _entry(source, options)):
        return {}
    try:
        lines = (line.split() for line in entry.read_text("utf-8").splitlines())
        return {int(number): tuple(languages) for number, *languages in lines}
    except (OSError, ValueError):
        return {}


def remember_pages(source: Source, options: Options, pages: PageLanguages) -> None:
    if pages and (entry := _entry(source, options)):
        known = {**remembered_pages(source, options), **pages}
        with contextlib.suppress(OSError):  # The pages can be recognised again.
            entry.parent.mkdir(0o700, parents=True, exist_ok=True)
            entry.write_text("".join(f"{number} {' '.join(known[number])}\n" for number in sorted(known)), "utf-8")
