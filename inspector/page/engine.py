"""Runs the stages of a page in a worker: verdicts, then OCR, then layout, then recovery from damage."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from inspector.checks.masking import redacted_passages
from inspector.model import Block, Box, DocumentReadError, Layer, Options, Page, Verdict
from inspector.page.annotations.comments import comment_blocks, comment_warnings, with_comment_anchors
from inspector.page.content import FontAnswer, FontQuestion, PageContent, PriorResults
from inspector.page.evidence import ContentDamage, PagedFile, PageEvidence, Raster
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.judged_page import JudgedPage, Picture
from inspector.page.layout import file_order
from inspector.page.recognition.printed_words import recognised_page
from inspector.page.recognition.spans import reskewed_blocks
from inspector.page.rendering import RenderCache, line_crop, upright, within_budget
from inspector.page.structure import laid_out_blocks
from inspector.page.verdicts.damage import recovered_blocks, with_damage
from inspector.page.verdicts.garbled.samples import LineSample, best_samples
from inspector.page.verdicts.page import font_samples, judge_page, runs_with_visibility, with_unseen_text
from inspector.page.verdicts.visibility.leftovers import leftover_words
from inspector.page.verdicts.visibility.seen_page import SeenPage, seen_page

if TYPE_CHECKING:
    from inspector.ocr.results import Grey


def _judged_page(evidence: PageEvidence, runs: Sequence[GlyphRun]) -> JudgedPage:
    return JudgedPage(
        number=evidence.number,
        width=evidence.area.width,
        height=evidence.area.height,
        spans=[run.splittable_span() for run in runs],
        shapes=functools.cache(evidence.shapes),
        pictures=[Picture(image.box, number) for number, image in enumerate(evidence.paint.images)],
    )


class PageEngine:
    """Reads the pages of one open file."""

    def __init__(self, file: PagedFile, options: Options) -> None:
        self._file, self._options = file, options
        self._redactions: dict[int, list[Box]] = {}  # For each page that has been judged.

    def read_page(self, number: int, prior: PriorResults, recognise: bool) -> PageContent:
        try:
            evidence = self._file.evidence(number)
        except DocumentReadError:
            if not (recovered := self._recover(number, [])):
                raise
            return with_damage(PageContent(Page(number)), ContentDamage(cut_off=True), recovered)
        judgement = judge_page(evidence, prior)
        seen, comments = self._seen(evidence, judgement.runs), comment_blocks(evidence.annotations(), judgement.runs)
        verdict = judgement.verdict
        warnings = [*judgement.warnings, *seen.warnings, *comment_warnings(comments)]
        page = _judged_page(evidence, with_comment_anchors(seen.runs, evidence.annotations()))
        if recognise:
            from inspector.page.recognition.merging import recognise_page

            render = functools.partial(self.masked_pixels, number)
            page, warnings = recognise_page(page, verdict, warnings, evidence, render, self._options)
        if self._options.layout:
            blocks, layout = laid_out_blocks(page, evidence)
        else:
            blocks, layout = file_order.paragraphs(page.spans), None
        content = PageContent(
            page=Page(number, None, verdict, page.width, page.height, recognise),
            blocks=(*(reskewed_blocks(blocks, page) if page.skew else blocks), *comments),
            warnings=tuple(warnings),
            recognisable=judgement.recognisable,
            layout=layout,
            fonts=judgement.fonts,
            has_attachments=evidence.has_attachments(),
            image_text=judgement.image_text,
            secrets=seen.secrets,
            recognised_words=recognised_page(page, blocks).packed() if recognise else b"",
        )
        if evidence.damage.found or (self._file.repaired and verdict is Verdict.BLANK):
            return with_damage(content, evidence.damage, self._recover(number, judgement.runs))
        return content

    def _recover(self, number: int, runs: Sequence[GlyphRun]) -> list[Block]:
        """A second reading does not say what is redacted, so it is not used on a page with a redaction."""
        return [] if self._redactions.get(number) else recovered_blocks(self._file.second_reading(number), runs)

    def pages_to_search(self, numbers: Sequence[int]) -> list[int]:
        return list(filter(self._file.may_hold_redaction, numbers))

    def secrets(self, number: int) -> frozenset[str]:
        seen = self._look_at(number)
        return seen.secrets | redacted_passages(file_order.paragraphs(run.span for run in seen.runs))

    def answer(self, question: FontQuestion) -> FontAnswer | None:
        """Compares a few lines of a font with the page. None means that the font is sound."""
        from inspector.page.verdicts.garbled.comparison import compare_with_page

        def crop(sample: LineSample) -> Grey:
            return upright(self.masked_pixels(sample.page, *line_crop(sample.box, sample.size)), sample.angle)

        pages = map(self._file.evidence, question.sample_pages)
        samples = [sample for evidence in pages for sample in font_samples(question.key, evidence)]
        return compare_with_page(question, best_samples(samples), crop)

    def _seen(self, evidence: PageEvidence, runs: list[GlyphRun]) -> SeenPage:
        seen = seen_page(runs, evidence)
        self._redactions[evidence.number] = seen.redactions
        if left := list(leftover_words(runs, evidence, functools.partial(self._file.descriptions, evidence.number))):
            warnings = [*seen.warnings, *dict.fromkeys(one.warning for one in left)]
            return seen._replace(warnings=warnings, secrets=seen.secrets.union(one.text for one in left))
        return seen

    def _look_at(self, number: int) -> SeenPage:
        """A page with its fonts unjudged, which is enough to know what is redacted."""
        evidence = self._file.evidence(number)
        return self._seen(evidence, with_unseen_text(runs_with_visibility(evidence, RenderCache(evidence)), evidence))

    def masked_pixels(self, number: int, scale: float, area: Box | None = None) -> Raster:
        """The only way to a page's pixels for OCR and for output: within the budget, and with redactions black."""
        if number not in self._redactions:
            self._look_at(number)
        scale = within_budget(scale, area or self._file.area(number))
        return self._file.render(number, scale, area, self._redactions[number])

    def words(self, number: int) -> list[tuple[Box, str]]:
        """The page's words that are not redacted."""
        runs = self._look_at(number).runs
        words = (word.span for run in runs if run.span.layer is not Layer.REDACTED for word in run.words())
        return [(word.box, word.text.strip()) for word in words]
