"""The warnings about a slide's unseen text: one for each shape and reason, and one for a whole hidden slide."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from inspector.checks.visibility import Role, UnseenText, visibility_warnings
from inspector.formats.ooxml.unseen_text import unseen_text_warnings
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import Block, BlockKind, Code, DocumentWarning, Reference, Run
from inspector.model.blocks import REDACTION_MARK
from inspector.model.reasons.visibility import Hidden

SlideItem = Block | DocumentWarning

_WHOLE_SLIDE = (Hidden.HIDDEN_SLIDE, Hidden.UNLISTED_SLIDE)
_GAP = Run("")  # It keeps a warning from running the words of two cells or paragraphs together.


def _separated_runs(block: Block) -> list[Run]:
    texts = map(block.runs_of, block.cells) if block.cells else [block.runs]
    return [run for runs in texts for run in (*runs, _GAP)]


def _own_runs(block: Block) -> list[Run]:
    """Those that no other warning is about. A picture's reader reports what covers the picture."""
    is_picture = block.kind is BlockKind.IMAGE
    return [
        _GAP if run.reason in _WHOLE_SLIDE or (is_picture and run.text.endswith(REDACTION_MARK)) else run
        for run in _separated_runs(block)
    ]


def with_warnings(items: Sequence[SlideItem], role: Role = Role.CONTENT) -> Iterator[SlideItem]:
    """The items of one shape, with each warning after the first block that it is about."""
    runs = [run for item in items if isinstance(item, Block) for run in _own_runs(item)]
    waiting = list(unseen_text_warnings(runs, role))
    for item in items:
        yield item
        if waiting and isinstance(item, Block):
            reasons = {run.reason for run in item.runs}
            yield from (warning for warning in waiting if warning.reason in reasons)
            waiting = [warning for warning in waiting if warning.reason not in reasons]


def with_slide_warning(items: Iterable[SlideItem], unseen: Hidden, reference: Reference) -> Iterator[SlideItem]:
    """The items of a slide that the show does not have. It is reported even if it has no text."""
    found = []
    for item in items:
        yield item
        if isinstance(item, Block):
            groups = groupby(_separated_runs(item), lambda run: run.reason is unseen)
            found += [UnseenText(unseen, "".join(run.text for run in runs)) for hidden, runs in groups if hidden]
    warning = next(visibility_warnings(found), None) or reason_warning(Code.HIDDEN_TEXT, unseen)
    yield replace(warning, reference=reference)
