"""The blocks of a text body, with each run in its layer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from inspector.formats.ooxml.unseen_text import unseen_run, with_replaced_words
from inspector.formats.pptx.text.layout import TextBody
from inspector.formats.pptx.text.paragraphs import SlideSpan, SpanFormat
from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.reasons import Reason
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.slides import SlideText


def _run(text: str, span_format: SpanFormat, reason: Reason | None, template: Run) -> Run:
    run = template._replace(text=text, style=span_format.style, link=span_format.link)
    if span_format.is_slide_number and run.layer is Layer.FURNITURE:
        run = run._replace(reason=SlideText.NUMBER, left_out=True)
    run = unseen_run(run, reason)
    if span_format.struck_out and text.strip() and run.layer not in (Layer.HIDDEN, Layer.REDACTED):
        return run._replace(layer=Layer.DELETED, reason=Revision.STRUCK_OUT)
    return run


def _runs(pieces: Sequence[SlideSpan], reasons: list[Reason | None], template: Run) -> list[Run]:
    words = [at for at, piece in enumerate(pieces) if not piece.text.isspace()]
    for before, after in zip([words[0], *words], [*words, words[-1]], strict=True):
        if after > before and reasons[before] is reasons[after]:  # White space goes with the words around it.
            reasons[before:after] = [reasons[before]] * (after - before)
    groups = groupby(zip(pieces, reasons, strict=True), lambda pair: (pair[0].format, pair[1]))
    runs = [_run("".join(piece.text for piece, _ in group), *key, template) for key, group in groups]
    return with_replaced_words(runs)


def text_blocks(body: TextBody, reasons: Iterable[Reason | None], template: Run) -> Iterator[Block]:
    """A block for each paragraph. `reasons` has one for each piece, and `template` gives the runs their layer."""
    remaining, in_list = iter(reasons), False
    for paragraph, pieces in zip(body.paragraphs, body.pieces, strict=True):
        own = list(islice(remaining, len(pieces)))
        if all(piece.text.isspace() for piece in pieces):
            continue
        runs = _runs(pieces, own, template)
        if marker := paragraph.marker:
            worded = [run for run in runs if run.text.strip()]
            # A bullet alone says nothing, so it is left out with the last of its words.
            shown = next((run for run in worded if run.layer not in (Layer.HIDDEN, Layer.DELETED)), None)
            mark = (template if shown else worded[0])._replace(text=marker + " ", link=None)
            yield Block(
                BlockKind.LIST_ITEM,
                (mark, *runs),
                paragraph.level,
                tight=in_list,
                marker=marker if shown else None,
                reason=SlideText.LIST_ITEM,
            )
        else:
            yield Block(BlockKind.PARAGRAPH, tuple(runs))
        in_list = bool(marker)


def as_lines(blocks: Iterable[Block]) -> list[Run]:
    """The runs of several blocks for one cell, title or comment, each block on its own line."""
    runs: list[Run] = []
    for block in blocks:
        if runs:
            runs.append(Run("\n", next((run.layer for run in block.runs if run.layer is Layer.NOTE), Layer.BODY)))
        runs += block.runs
    return runs
