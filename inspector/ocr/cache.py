"""Results of OCR, kept on the disk under a digest of the pixels that were read.

Only pixels that a reader sees may come here, with their redactions painted black. So no secret is ever stored.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

import msgspec

from inspector.model import Box, Options
from inspector.ocr.languages import installed_languages
from inspector.ocr.page import OcrResult, read_picture
from inspector.ocr.results import Grey


def _entry(picture: Grey, options: Options, choice: str) -> Path | None:
    if not (folder := options.usable_ocr_cache):
        return None
    settings = picture.shape, options.languages, sorted(installed_languages()), choice
    digest = hashlib.sha256(json.dumps(settings).encode())
    digest.update(picture.tobytes())
    return folder / f"{digest.hexdigest()}.ocr"


def _load(entry: Path | None) -> OcrResult | None:
    """An entry that was cut short, or is otherwise damaged, is as good as none."""
    try:
        return msgspec.msgpack.decode(entry.read_bytes(), type=OcrResult) if entry else None
    except (OSError, msgspec.DecodeError):
        return None


def cached_result(picture: Grey, options: Options) -> OcrResult | None:
    """The result for a whole picture, if it has been read before."""
    return _load(_entry(picture, options, ""))


def read_with_cache(
    picture: Grey, options: Options, wanted: Callable[[Box], bool] = lambda _: True, choice: str = ""
) -> OcrResult:
    """`choice` must differ wherever `wanted` could choose other lines of the same picture."""
    entry = _entry(picture, options, choice)
    if (result := _load(entry)) is None:
        result = read_picture(picture, options.languages, wanted)
        if entry:
            with contextlib.suppress(OSError):  # A full disk must not cost the text.
                entry.parent.mkdir(0o700, parents=True, exist_ok=True)
                entry.write_bytes(msgspec.msgpack.encode(result, enc_hook=lambda number: number.item()))
    return result
