"""Text that Unicode itself hides, in any format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.checks.visibility import UnseenText, visibility_warnings
from inspector.model import Block, DocumentWarning, Layer, Run
from inspector.model.cleaning import OVERRIDE, SMUGGLED, TAGS, clean
from inspector.model.reasons.visibility import Hidden

_TAG_OFFSET = 0xE0000  # Tag characters are copies of ASCII from here on.


def _split(run: Run, found: list[UnseenText]) -> Iterator[Run]:
    if run.layer is Layer.REDACTED:
        yield run
        return
    boxes = (run.box,) if run.box else ()
    if override := OVERRIDE.search(run.text):
        found.append(UnseenText(Hidden.DIRECTION_OVERRIDE, clean(override[1]) or "…", boxes))
    start = 0
    for match in TAGS.finditer(run.text):
        spelled = "".join(filter(str.isprintable, (chr(ord(tag) - _TAG_OFFSET) for tag in match[1] or "")))
        if spelled.strip():
            yield run._replace(text=run.text[start : match.start()])
            yield run._replace(text=spelled, original=match[1], layer=Layer.HIDDEN, reason=Hidden.TAG_CHARACTERS)
            found.append(UnseenText(Hidden.TAG_CHARACTERS, spelled, boxes))
            start = match.end()
    yield run._replace(text=run.text[start:])


def decode_invisible(block: Block) -> tuple[Block, list[DocumentWarning]]:
    """The block with what invisible characters spell in hidden runs, and the warnings about them and overrides."""
    whole = "".join([run.text for run in block.runs])
    if whole.isascii() or not SMUGGLED.search(whole):
        return block, []
    found: list[UnseenText] = []

    def split(runs: Sequence[Run]) -> list[Run]:
        return [piece for run in runs for piece in _split(run, found)]

    return block.map_runs(split), list(visibility_warnings(found))
