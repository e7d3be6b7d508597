"""Turns a page's comments into blocks, and marks the words that they are about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspector.checks.comments import comment_label, comments_warning
from inspector.model import Block, BlockKind, DocumentWarning, Layer, Run
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.pages import Annotated
from inspector.model.reasons.revisions import CommentAnchor
from inspector.page.annotations.values import runs_by_annotation
from inspector.page.evidence import AnnotationKind, PageAnnotation
from inspector.page.glyphs.runs import GlyphRun, text_of


def _block(comment: PageAnnotation) -> Block:
    label = comment_label(comment.author)
    runs = tuple(Run(text, Layer.NOTE, comment.box) for text in (label + " ", comment.text.strip()))
    return Block(BlockKind.COMMENT, runs, box=comment.box, marker=label, reason=Annotated.COMMENT)


def comment_blocks(annotations: Sequence[PageAnnotation], runs: Sequence[GlyphRun]) -> list[Block]:
    """A block for each comment, from the top of the page down. A stamp that repeats what it draws is no comment."""
    drawn = runs_by_annotation(runs) if annotations else {}
    comments = [
        one
        for at, one in enumerate(annotations)
        if one.kind is AnnotationKind.COMMENT
        and not one.not_drawn
        and " ".join(one.text.casefold().split()) not in text_of(drawn.get(at, ())).casefold()
    ]
    return [_block(comment) for comment in sorted(comments, key=lambda comment: comment.box.y0)]


def with_comment_anchors(runs: Sequence[GlyphRun], annotations: Sequence[PageAnnotation]) -> Sequence[GlyphRun]:
    """The runs, cut where a highlight or an underline that has a comment starts and ends."""
    areas = [(box, box) for one in annotations if one.text.strip() and not one.not_drawn for box in one.marked]
    if not areas:
        return runs
    index = SpatialIndex(areas)

    def cut(run: GlyphRun) -> Iterator[GlyphRun]:
        near = index.overlapping(run.span.box, MOST_NEIGHBOURS)
        glyphs = run.glyphs() if near and run.span.layer is Layer.BODY and not run.span.reason else ()
        centres = (((glyph.box.x0 + glyph.box.x1) / 2, (glyph.box.y0 + glyph.box.y1) / 2) for glyph in glyphs)
        if not any(marked := [any(box.contains(*centre) for box in near) for centre in centres]):
            yield run
            return
        for is_marked, piece in run.split(marked):
            yield piece.moved_to(Layer.BODY, CommentAnchor.COMMENTED) if is_marked else piece

    return [piece for run in runs for piece in cut(run)]


def comment_warnings(comments: Sequence[Block]) -> Iterator[DocumentWarning]:
    if comments:
        boxes = (comment.box for comment in comments if comment.box)
        yield replace(comments_warning(len(comments), "page"), boxes=tuple(boxes))
