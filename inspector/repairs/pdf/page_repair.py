"""Mends one page, and says what was done."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from inspector.formats.pdf.reader import PdfFile
from inspector.model import Box, Code, Layer, page_reference
from inspector.model.phrases import count
from inspector.model.reasons.pages import Garbled
from inspector.page.glyphs.runs import GlyphRun, text_of
from inspector.page.recognition.printed_words import PrintedWord, printed_word
from inspector.repairs.pdf.bilevel import deflate_faxes
from inspector.repairs.pdf.content.pages import EditablePage
from inspector.repairs.pdf.content.streams import PRIVATE_COPIES, append_to_page
from inspector.repairs.pdf.flattening import outlines_source, turn_into_picture
from inspector.repairs.pdf.objects import delete_keys
from inspector.repairs.pdf.page_findings import PageFindings
from inspector.repairs.pdf.removal.annotations import (
    bars_source,
    links_within,
    redaction_marks,
    remove_annotations,
    store_only,
)
from inspector.repairs.pdf.removal.font_subsets import RemovedLetters
from inspector.repairs.pdf.removal.glyphs import glyphs_of
from inspector.repairs.pdf.removal.page import PageRemoval
from inspector.repairs.pdf.searchable.font_maps import FontMaps, spelled_words
from inspector.repairs.pdf.searchable.text_layer import TextLayer
from inspector.repairs.results import Change
from inspector.text.words import letters_and_digits

_PICTURED = "The page was turned into a picture with a text layer, as nothing else was safe. It has no fields now."


@dataclass(frozen=True)
class SharedEdits:
    """What the pages of a document contribute to, and what is written after the last."""

    layer: TextLayer
    maps: FontMaps
    letters: RemovedLetters


def layer_change(number: int, words: Sequence[PrintedWord], code: Code) -> Change:
    return Change(page_reference(number), f"An invisible text layer of {count(len(words), 'word')} was added.", code)


def _words_in(runs: Sequence[GlyphRun]) -> str:
    """Counted as the warning counts them, so a group of figures is a word."""
    return count(max(len(text_of(runs).split()), 1), "word")


class PageRepair:
    def __init__(self, page: EditablePage, findings: PageFindings, shared: SharedEdits) -> None:
        self._page, self._findings, self._shared = page, findings, shared
        self._drawn_over: list[bytes] = []
        self.redrawn: list[Box] = []  # Where the same print is drawn in another way.

    def _change(self, message: str, code: Code | None, boxes: Sequence[Box] = ()) -> Change:
        return Change(page_reference(self._page.number), message, code, tuple(boxes))

    def _boxes(self, runs: Sequence[GlyphRun]) -> list[Box]:
        annotations = {run.annotation for run in runs if run.annotation is not None}
        return [*(run.span.box for run in runs), *(self._findings.annotation(at)[1].box for at in annotations)]

    def _remove(self, open_trial: Callable[[], EditablePage]) -> Iterator[Change]:
        findings, code = self._findings, Code.FAILED_REDACTION
        removal = PageRemoval(self._page, findings, open_trial)
        removal.run()
        self._shared.letters.add(removal.glyphs)
        by_layer = {layer: [run for run in findings.unwanted_runs if run.span.layer is layer] for layer in Layer}
        if words := [run for run in by_layer[Layer.REDACTED] if not findings.is_picture(run)]:
            yield self._change(f"Redacted text of {_words_in(words)} was removed.", code, self._boxes(words))
        if removal.pictures or removal.paths:
            kinds = zip((removal.pictures, removal.paths), ("picture", "drawing"), strict=True)
            what = " and ".join(count(number, noun) for number, noun in kinds if number)
            yield self._change(f"The covered parts of {what} were removed.", code, removal.covered)
        if removal.links:
            yield self._change(f"{count(len(removal.links), 'link was', 'links were')} removed.", code, removal.links)
        if findings.marks:
            self._drawn_over.append(bars_source(self._page, findings.marks))
            marks = redaction_marks(self._page)
            boxes = [*findings.marks, *map(self._page.annotation_box, marks)]
            remove_annotations(self._page, marks)
            yield self._change(
                f"The redaction of {count(len(findings.marks), 'marked area')} was applied.", code, boxes
            )
        if hidden := by_layer[Layer.HIDDEN]:
            message = f"Hidden text of {_words_in(hidden)} was removed."
            yield self._change(message, Code.HIDDEN_TEXT, self._boxes(hidden))
        if by_layer[Layer.GARBLED] or by_layer[Layer.BODY]:
            yield self._change("The wrong text of an earlier OCR layer was removed.", Code.GARBLED_TEXT)

    def _mend_characters(self) -> Iterator[Change]:
        checks, parts = self._findings.evidence.glyph_checks(), list(self._page.parts)
        glyphs = [glyph for part in parts for glyph in part.painted.glyphs]
        if mended := self._shared.maps.mend_by_shapes(checks, glyphs):
            message = f"Fonts got right maps for {count(mended, 'character')}, going by their shapes."
            yield self._change(message, Code.GARBLED_TEXT)
        if any(fix.reason is Garbled.FALSE_REPLACEMENT for fix in self._findings.fixes):
            false = {letters_and_digits(one.stored.text) for check in checks for one in check.false_replacements}
            for marked in (marked for part in parts for marked in part.painted.marked):
                if false.intersection(map(letters_and_digits, marked.texts)):
                    marked.remove_words()
            yield self._change("Replacement text that differed from the page was removed.", Code.GARBLED_TEXT)

    def _mend_printed_junk(self, words: list[PrintedWord]) -> Iterator[Change]:
        """Visible glyphs with wrong text. The words that their fonts' maps now give are taken out of `words`."""
        findings = self._findings
        if not words or not (junk := [run for run in findings.other_runs if findings.is_junk(run)]):
            return
        sound_runs = [run for run in findings.runs if run.annotation is None and not findings.is_junk(run)]
        every = self._page.content.painted.glyphs
        glyphs = glyphs_of(junk, sound_runs, every)
        spelled = [word for word in spelled_words(words, glyphs) if word.glyphs]
        if not spelled:
            return
        for marked in {one.place: one for glyph in glyphs for one in glyph.marked}.values():
            marked.remove_words()
        if self._shared.maps.mend_by_words(spelled, glyphs, list(set(every).difference(glyphs))):
            mapped = {word.word for word in spelled}
            words[:] = [word for word in words if word not in mapped]
            message = f"Fonts got right maps for {count(len(spelled), 'word')}, going by OCR."
            yield self._change(message, Code.GARBLED_TEXT)
            return
        self._drawn_over.insert(0, outlines_source(self._page, glyphs))
        for glyph in glyphs:
            glyph.remove()
        self.redrawn = [run.span.box.grown(run.size / 2) for run in junk]
        message = "Garbled text that no map could mend is now drawn as outlines."
        yield self._change(message, Code.GARBLED_TEXT, self.redrawn)

    def run(self, open_trial: Callable[[], EditablePage]) -> Iterator[Change]:
        """`open_trial` gives the same page in a spare copy of the file."""
        findings, words = self._findings, list(self._findings.recognised.words)
        is_garbled = any(fix.code is Code.GARBLED_TEXT for fix in findings.fixes)
        if findings.removes:
            yield from self._remove(open_trial)
        if is_garbled:
            yield from self._mend_characters()
        yield from self._mend_printed_junk(words)
        if findings.runs:
            self._page.write_edits()
        if self._drawn_over:
            append_to_page(self._page.document, self._page.source, b"".join(self._drawn_over))
        if words:
            self._shared.layer.add(self._page.source, words)
            deflate_faxes(self._page.document, self._page.number)
            yield layer_change(self._page.number, words, findings.text_layer_code)

    def as_picture(self, original: PdfFile) -> Iterator[Change]:
        findings, page = self._findings, self._page
        masks = [*findings.redacted_areas, *findings.marks]
        for at in {run.annotation for run in findings.unwanted_runs if run.annotation is not None}:
            store_only(page.document, page.annotations[findings.annotation(at)[0]], "")
        remove_annotations(page, links_within(page, masks))
        delete_keys(page.source, *PRIVATE_COPIES)
        turn_into_picture(page, original, masks)
        seen = (run for run in findings.other_runs if run.span.layer in (Layer.BODY, Layer.DELETED))
        own = [word.span for run in seen if not findings.is_junk(run) for word in run.words() if word.span.text.strip()]
        self._shared.layer.add(page.source, [*map(printed_word, own), *findings.recognised.words])
        yield self._change(_PICTURED, None, [original.area(page.number)])
