"""SmartArt on a slide, with the words that other shapes cover."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from inspector.formats.ooxml.drawing.covered_charts import cover_doubt, is_black_cover
from inspector.formats.ooxml.drawing.frames import GroupSpace, read_frame
from inspector.formats.ooxml.drawing.picture_views import PictureCover
from inspector.formats.ooxml.drawing.smartart import read_smartart
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.unseen_text import unseen_run
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.findings import SlideItem
from inspector.formats.pptx.markup import Inherited
from inspector.formats.pptx.scene.surroundings import SlideScene
from inspector.formats.pptx.scene.visibility import piece_reasons
from inspector.formats.pptx.shapes import SlideShape
from inspector.formats.pptx.text.layout import TextBody, read_insets
from inspector.formats.pptx.text.paragraphs import TextDefaults, read_paragraphs
from inspector.formats.pptx.text.placed import PlacedText
from inspector.model import Box, Run
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

_COVERINGS = (Redacted.UNDER_BAR, Redacted.UNDER_STROKES, Hidden.UNDER_SHAPE, Hidden.UNDER_PICTURE, Unverified.COVER)


def _drawn_texts(drawing: PackagePart, shape: SlideShape, slide: Slide) -> Iterator[PlacedText]:
    """Office saves the shapes that it has laid a diagram out in, with their places inside the diagram's frame."""
    if shape.frame is None:
        return
    space = GroupSpace(shape.frame, Box(0, 0, shape.frame.width, shape.frame.height))
    for node in drawing.root.iter("{*}sp"):
        text = node.find("{*}txBody")
        frame = read_frame(node.find("{*}txXfrm")) or read_frame(node.find("{*}spPr/{*}xfrm"))
        if text is not None and frame is not None:
            settings = Inherited([text.find("{*}bodyPr")])
            body = TextBody(read_paragraphs(text, TextDefaults(slide, drawing, ())), settings, read_insets(settings))
            yield PlacedText(replace(shape, element=node), body, body.text_frame(space.place(frame)))


def _letter_reasons(texts: Sequence[PlacedText], scene: SlideScene) -> dict[str, list[Reason | None]]:
    """For each line that is partly covered, the reason of each of its characters."""
    lines: dict[str, list[Reason | None]] = {}
    for text in texts:
        # The diagram's own fills are not in the scene, so only what lies over it can be judged.
        reasons = (one if one in _COVERINGS else None for one in piece_reasons(scene, text))
        for pieces in text.body.pieces:
            words = list(zip(pieces, islice(reasons, len(pieces)), strict=True))
            if any(reason for _, reason in words):
                lines["".join(piece.text for piece in pieces)] = [one for piece, one in words for _ in piece.text]
    return lines


def _covered_runs(run: Run, lines: dict[str, list[Reason | None]]) -> Iterator[Run]:
    """A node's run is its bullet and its lines."""
    start = run.text.index(" ") + 1
    reasons: list[Reason | None] = [None] * len(run.text)
    for line, own in lines.items():
        if (at := f"\n{run.text[start:]}\n".find(f"\n{line}\n")) >= 0:
            reasons[start + at : start + at + len(line)] = own
    for at in range(1, len(reasons) - 1):
        if run.text[at].isspace() and reasons[at - 1] is reasons[at + 1]:
            reasons[at] = reasons[at - 1]
    for reason, letters in groupby(zip(run.text, reasons, strict=True), lambda pair: pair[1]):
        yield unseen_run(run._replace(text="".join(letter for letter, _ in letters)), reason)


def _saved_drawing(data: PackagePart, owner: PackagePart) -> PackagePart | None:
    link = data.root.find(".//{*}dataModelExt")
    target = None if link is None else owner.relationships.get(link.get("relId", ""))
    return owner.package.part(target.target, holds_text=False) if target and target.target in owner.package else None


def smartart_items(
    data: PackagePart | None,
    shape: SlideShape,
    covers: Sequence[PictureCover],
    template: Run,
    slide: Slide,
    scene: SlideScene,
) -> Iterator[SlideItem]:
    blocks = list(read_smartart(data, template))
    drawing = _saved_drawing(data, shape.part) if data and covers else None
    texts = list(_drawn_texts(drawing, shape, slide)) if drawing else []
    lines = _letter_reasons(texts, scene)
    covered = [one._replace(runs=tuple(new for run in one.runs for new in _covered_runs(run, lines))) for one in blocks]
    yield from covered
    if any(map(is_black_cover, covers)) and (not texts or (lines and covered == blocks)):
        yield cover_doubt()
