"""A slide's speaker notes and comments. They are read in panes of their own, so their colours hide nothing."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from inspector.checks.comments import comment_label
from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.markup import A, integer
from inspector.formats.pptx.deck import Deck, Slide, placeholder_of
from inspector.formats.pptx.markup import Inherited, P
from inspector.formats.pptx.text.blocks import text_blocks
from inspector.formats.pptx.text.layout import USUAL_INSETS, TextBody
from inspector.formats.pptx.text.paragraphs import TextDefaults, read_paragraphs
from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.reasons import Reason
from inspector.model.reasons.revisions import CommentAnchor
from inspector.model.reasons.slides import SlideText


def read_notes(slide: Slide) -> Iterator[Block]:
    """All text of the notes page but its header, footer, date and number."""
    for part in slide.part.all_related("notesSlide"):
        template = Run("", Layer.NOTE, source=part.name.rpartition("/")[2], reason=SlideText.SPEAKER_NOTES)
        for body in part.root.iter(P + "txBody", A + "txBody"):
            placeholder = placeholder_of(next(body.iterancestors()))
            is_fallback = next(body.iterancestors("{*}Fallback"), None) is not None
            has_words = body.find(f"{A}p/{A}r") is not None  # Otherwise it holds only fields.
            if has_words and not is_fallback and (placeholder is None or placeholder.kind == "body"):
                text = TextBody(read_paragraphs(body, TextDefaults(slide, part, ())), Inherited(()), USUAL_INSETS)
                for block in text_blocks(text, repeat(None), template):
                    yield block._replace(reason=SlideText.SPEAKER_NOTES)


def _author(deck: Deck, key: str | None) -> str | None:
    lists = filter(None, (deck.shared_part(deck.main, kind) for kind in ("commentAuthors", "authors")))
    return next((one.get("name") for authors in lists for one in authors.root if one.get("id") == key), None)


def commented_ranges(slide: Slide) -> dict[str | None, list[range]]:
    """The characters that comments are about, by the id of their shape. The older comments only have a position."""
    ranges = defaultdict(list)
    for part in slide.part.all_related("comments"):
        for shape in part.root.iter("{*}spMk"):
            text = next(shape.itersiblings("{*}txMk"), None)
            if text is None:
                ranges[shape.get("id")].append(range(sys.maxsize))
            else:
                start, length = (integer(text.get(name)) or 0 for name in ("cp", "len"))
                ranges[shape.get("id")].append(range(start, start + length))
    return ranges


def with_comment_anchors(
    body: TextBody, reasons: Iterable[Reason | None], ranges: Sequence[range]
) -> Iterator[Reason | None]:
    """The reason for each piece of the text. A piece that has none gets one if a comment is about it."""
    remaining, start = iter(reasons), 0
    for pieces in body.pieces:
        for piece, reason in zip(pieces, remaining, strict=False):
            stop = start + len(piece.text)
            is_commented = any(one.start < stop and start < one.stop for one in ranges)
            yield reason or (CommentAnchor.COMMENTED if is_commented else None)
            start = stop
        start += 1  # The end of a paragraph counts as a character.


def read_comments(slide: Slide) -> Iterator[Block]:
    """The older comments, and the threads that PowerPoint has written since 2018 (MS-PPTX, 2.16)."""
    for part in slide.part.all_related("comments"):
        template = Run("", Layer.NOTE, source=part.name.rpartition("/")[2], reason=SlideText.COMMENT)
        for comment in part.root.iter("{*}cm", "{*}reply"):
            text = comment.findtext(P + "text") or "".join(map(drawing_text, comment.iterchildren("{*}txBody")))
            if text.strip():
                label = comment_label(_author(slide.deck, comment.get("authorId")))
                runs = template._replace(text=label + " "), template._replace(text=text.strip())
                yield Block(BlockKind.COMMENT, runs, marker=label, reason=SlideText.COMMENT)
