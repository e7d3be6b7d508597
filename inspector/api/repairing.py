"""Repairing a document."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from inspector.api.arguments import Input, Settings, make_options, origin_of, string_list, wrong_type
from inspector.api.reading import finished_document, open_extraction
from inspector.model import Code, Ocr
from inspector.model.warning_ids import ID_PATTERN

if TYPE_CHECKING:
    from inspector.repairs import RepairedCopy


def repair(
    path: Input,
    output: str | os.PathLike[str],
    keep: str | Iterable[str] = (),
    *,
    name: str | None = None,
    **settings: Unpack[Settings],
) -> RepairedCopy:
    """Write a proved copy with the file's findings mended, but for those whose code or id is in `keep`.

    `output` is a folder, or the copy's own path if it has an extension and is no folder. Raises a
    `DocumentExtractionError` if there is no copy.
    """
    from inspector.repairs import Repair, copy_name

    if not isinstance(output, str | os.PathLike):
        raise wrong_type("output", "the path of a folder or a file", output)
    kept = string_list("keep", keep)
    if unknown := [one for one in kept if one not in list(Code) and not re.match(ID_PATTERN, one)]:
        raise ValueError(f"keep takes warnings' ids or codes, such as 'hidden-text', not {unknown[0]!r}")
    options = replace(make_options(settings), ocr=Ocr.NEVER)  # The repair recognises the pages that need it.
    with open_extraction(origin_of(path, name), options, settings) as extraction:
        document, target = finished_document(extraction.run(preview=False)), Path(output)
        if target.is_dir() or not target.suffix:
            target /= copy_name(document)
        return Repair(extraction, document, target, kept).result()
