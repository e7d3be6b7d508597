"""Text that Unicode itself hides, in any format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.checks.visibility import UnseenText, visibility_warnings
from inspector.model import Block, DocumentWarning, Layer, Run
from inspector.model.cleaning import MAY_SMUGGLE, OVERRIDE, clean
from inspector.model.invisible_messages import InvisibleMessage, invisible_messages
from inspector.model.packed_tables import stored_text
from inspector.model.reasons.visibility import Hidden

_UNREAD = "…"  # What is quoted of a message that could not be decoded.


def _split(run: Run, found: list[UnseenText]) -> Iterator[Run]:
    if run.layer is Layer.REDACTED or not MAY_SMUGGLE.search(run.text):
        yield run
        return
    boxes = (run.box,) if run.box else ()
    if override := OVERRIDE.search(run.text):
        found.append(UnseenText(Hidden.DIRECTION_OVERRIDE, clean(override[1]) or _UNREAD, boxes))
    messages = [one for one in invisible_messages(run.text) if _is_worth_reporting(one)]
    found += [UnseenText(message.reason, message.text or _UNREAD, boxes) for message in messages]
    places = sorted((span, number) for number, message in enumerate(messages) for span in message.spans)
    visible: list[str] = []
    done = 0
    for (start, end), number in places:
        visible.append(run.text[done:start])
        done, message = max(done, end), messages[number]
        if (start, end) == message.spans[-1]:  # A message that is scattered over the text follows its last piece.
            stored = "".join([run.text[slice(*span)] for span in message.spans])
            yield run._replace(text="".join(visible))
            yield run._replace(text=message.text or _UNREAD, original=stored, layer=Layer.HIDDEN, reason=message.reason)
            visible.clear()
    yield run._replace(text=run.text[done:])


def _is_worth_reporting(message: InvisibleMessage) -> bool:
    """Tags that spell nothing are the remains of a flag or of a language tag."""
    return message.reason is not Hidden.TAG_CHARACTERS or bool(message.text.strip())


def decode_invisible(block: Block) -> tuple[Block, list[DocumentWarning]]:
    """The block with what invisible characters spell in hidden runs, and the warnings about them and overrides."""
    whole = stored_text(block)
    if whole.isascii() or not MAY_SMUGGLE.search(whole):
        return block, []
    found: list[UnseenText] = []

    def split(runs: Sequence[Run]) -> list[Run]:
        return [piece for run in runs for piece in _split(run, found)]

    return block.map_runs(split), list(visibility_warnings(found))
