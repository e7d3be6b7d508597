"""The ways in which text is kept from a reader, and the warnings about them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum

from inspector.formats.pdf.reading.passages import Passage, in_margin, text_of
from inspector.model import Box, Code, DocumentWarning, Layer, Severity, warn
from inspector.model.phrases import count, quote


class Hiding(StrEnum):
    """Each value is a run's reason, and goes into a message."""

    COLOUR = "In the colour of its background"
    INVISIBLE = "Printed without ink"
    MICROSCOPIC = "Too small to read"
    OFF_PAGE = "Beyond the edge of the page"
    CLIPPED = "Clipped or masked away"
    COVERED = "Covered by a shape"
    UNDER_BACKGROUND = "Covered by the page's background"
    UNDER_PICTURE = "Covered by a picture"
    SWITCHED_OFF = "In a layer that is switched off"
    COPY = "An unseen copy of text that the page shows"
    BLACKED_OUT = "Under a redaction"
    HATCHED = "Under hatching"
    MARKED = "Marked for a redaction that was never applied"

    def apply(self, passage: Passage) -> Passage:
        redacted = self in (Hiding.BLACKED_OUT, Hiding.HATCHED, Hiding.MARKED)
        return passage.moved_to(Layer.REDACTED if redacted else Layer.HIDDEN, self.value)


# What typesetting programs and printers leave in the margins: file names, time stamps, job numbers and credits.
_SLUG = re.compile(
    r"\.(indd|indb|qx[dp]|fm|ai|eps|pdf|docx?|sgm|xml|3d|p65|pmd|cdr)\b|\d:\d\d|\b(Jkt|Frm|Fmt|Sfmt) \d|on DSK\w+"
    r"|(powered|created|generated|produced) (by|with)",
    re.IGNORECASE,
)
# Stray figures and letters under a chart are labelled in their runs, but are not worth a warning.
_WORD = re.compile(r"\S{3}|[^\x00-\u2e7f]{2}|(?:\S ){5}")
_LONGEST_SLUG = 200  # Characters; more would leave room for a message.
_PLACEHOLDER = re.compile(r"click to (edit|add)|(second|third|fourth|fifth) level$|lorem ipsum", re.IGNORECASE)


def _is_leftover(passages: Sequence[Passage], page: Box) -> bool:
    """Whether this is a printer's or producer's mark, or a template's prompts or running head."""
    text = text_of(passages)
    painted_over = passages[0].span.reason == Hiding.UNDER_BACKGROUND
    slug = in_margin(passages, page) and len(text) <= _LONGEST_SLUG and (painted_over or bool(_SLUG.search(text)))
    return slug or all(_PLACEHOLDER.match(passage.span.text.strip()) for passage in passages)


def hiding_warnings(passages: Sequence[Passage], marked: Sequence[Box], page: Box) -> Iterator[DocumentWarning]:
    """One warning for each way of hiding. Redacted words are counted, never quoted."""
    groups: dict[tuple[Layer, str], list[Passage]] = defaultdict(list)
    for passage in passages:
        span = passage.span
        if span.layer in (Layer.HIDDEN, Layer.REDACTED) and span.reason and any(map(is_substance, span.text)):
            groups[span.layer, span.reason].append(passage)
    if marked:
        message = "An area was marked for redaction, but the redaction was never applied: its content is still there."
        yield warn(Code.FAILED_REDACTION, message, boxes=marked)
    for (layer, reason), group in groups.items():
        text, boxes = text_of(group), [passage.span.box for passage in group]
        if reason in (Hiding.MARKED, Hiding.COPY):
            continue
        if layer is Layer.REDACTED:
            message = f"{count(len(text.split()), 'word')} {reason.lower()} can still be copied from the file."
            yield warn(Code.FAILED_REDACTION, message, boxes=boxes)
        elif _WORD.search(text):
            severity = Severity.INFO if _is_leftover(group, page) else None
            yield warn(Code.HIDDEN_TEXT, f"{reason}: {quote(text)}", severity=severity, boxes=boxes)


def is_substance(character: str) -> bool:
    """Whether it is, or may stand for, a letter or a digit."""
    return character.isalnum() or character == "\ufffd" or character < " "
