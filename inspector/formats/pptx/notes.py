"""A slide's speaker notes and comments. They are read in panes of their own, so their colours hide nothing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat

from inspector.checks.comments import comment_label
from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.markup import A
from inspector.formats.pptx.deck import Deck, Slide, placeholder_of
from inspector.formats.pptx.markup import Inherited, P
from inspector.formats.pptx.text.blocks import text_blocks
from inspector.formats.pptx.text.layout import USUAL_INSETS, TextBody
from inspector.formats.pptx.text.paragraphs import TextDefaults, read_paragraphs
from inspector.model import Block, BlockKind, Layer, Run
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
