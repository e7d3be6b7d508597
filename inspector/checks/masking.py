"""The one gate for secrets. Every string of a document passes it before any event, message or output has it.

A worker puts `[redacted]` in the redacted runs and reports their words. Once the whole file has been read, the caller
masks the repeats of those words in all that a reader does not see on the page. Until then it withholds all of that.
"""

from __future__ import annotations

import itertools
import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from urllib.parse import unquote

from inspector.checks.secrets import Secrets
from inspector.model import (
    Block,
    BlockKind,
    DocumentWarning,
    ExtractedDocument,
    Layer,
    Metadata,
    Options,
    Page,
    Part,
    Run,
)
from inspector.model.blocks import REDACTION_MARK
from inspector.model.joining import in_text, join_blocks, redacted_ranges, redaction_marks
from inspector.model.packed_tables import PackedRuns, packed_runs, run_kinds
from inspector.model.phrases import QUOTED
from inspector.model.reasons.attachments import MailPart
from inspector.model.reasons.slides import SlideText

# A page's usual label, or mere punctuation.
_HARMLESS = re.compile(r"\W*(?:\d{1,3}|[ivxlc]{1,7}|[IVXLC]{1,7})?\W*")
_WITHHELD = "…"


def _is_redacted(run: Run) -> bool:
    return run.layer is Layer.REDACTED


def _has_redaction(block: Block) -> bool:
    return Layer.REDACTED in [run.layer for run in run_kinds(block)]


def redacted_passages(blocks: Iterable[Block]) -> frozenset[str]:
    """The text of each stretch of redacted runs. In a table, a stretch ends with its cell."""
    passages = (
        "".join([runs[index].text for index in stretch]).replace(REDACTION_MARK, " ").strip()
        for block in filter(_has_redaction, blocks)
        for runs in (map(block.runs_of, block.cells) if block.cells else [block.runs])
        for stretch in redacted_ranges(runs)
    )
    return frozenset(filter(None, passages))


def without_redacted_extras(block: Block) -> Block:
    """The block without what is made from its redacted runs: their links, its title and its marker."""
    if not _has_redaction(block):
        return block
    links = {run.link for run in block.runs if _is_redacted(run) and run.link}
    runs = tuple([run._replace(link=None) if run.link in links else run for run in block.runs])
    return block._replace(runs=runs, title=None, marker=None if _is_redacted(runs[0]) else block.marker)


def without_redacted_text(block: Block) -> Block:
    """The block with `[redacted]` in place of its redacted words. Their runs keep their place and their reason."""
    if not _has_redaction(block):
        return block

    def masked(runs: Sequence[Run]) -> list[Run]:
        marks = redaction_marks(runs)
        return [run._replace(text=marks[at], original=None) if at in marks else run for at, run in enumerate(runs)]

    return without_redacted_extras(block).map_runs(masked)._replace(fragment=None)


def _is_about_document(block: Block) -> bool:
    """Comments, speaker notes and a mail's subject are in the text, but on no page, so nobody blacked them out."""
    return block.kind is BlockKind.COMMENT or block.reason in (MailPart.SUBJECT, SlideText.SPEAKER_NOTES)


def _has_unseen_string(run: Run) -> bool:
    return (
        run.layer is not Layer.BODY
        or bool(run.left_out or run.link or run.detail or run.original)
        or isinstance(run.source, str)
    )


class Gate:
    """Masks the stretches that `find` gives, in every string that a reader does not see on the page."""

    def __init__(self, find: Callable[[str], Sequence[tuple[int, int]]], mark: str) -> None:
        self._find, self._mark = find, mark

    def pieces(self, pieces: Sequence[str]) -> list[str]:
        """The pieces of one text, masked together because a word may be spread over several."""
        if not (stretches := self._find(whole := "".join(pieces))):
            return list(pieces)
        characters = list(whole)
        for start, end in stretches:
            characters[start:end] = [self._mark, *[""] * (end - start - 1)]
        edges = itertools.accumulate(map(len, pieces), initial=0)
        return ["".join(characters[start:end]) for start, end in itertools.pairwise(edges)]

    def text(self, text: str) -> str:
        return self.pieces([text])[0]

    def _optional(self, text: str | None) -> str | None:
        masked = text and self.text(text)
        return None if masked == _WITHHELD != text else masked

    def _link(self, link: str | None) -> str | None:
        return None if link and self.text(address := unquote(link)) != address else link

    def _runs(self, runs: Sequence[Run], comment: bool) -> Iterator[Run]:
        def is_unseen(run: Run) -> bool:
            return not _is_redacted(run) and (comment or not in_text(run))

        for unseen, group in itertools.groupby(runs, is_unseen):
            row = list(group)
            texts = self.pieces([run.text for run in row]) if unseen else [run.text for run in row]
            for run, text in zip(row, texts, strict=True):
                if text != run.text or (run.original and self._find(run.original)):
                    run = run._replace(text=text, original=None)
                if run.link or run.detail:
                    run = run._replace(link=self._link(run.link), detail=self._optional(run.detail))
                if isinstance(run.source, str):
                    run = run._replace(source=self._optional(run.source))
                yield run

    def _leaves_alone(self, packed: PackedRuns) -> bool:
        """Whether a sheet's cells need no masking, and can stay packed. A name such as `B7` is never a secret."""
        unseen = {id(template) for template in packed.distinct if _has_unseen_string(template._replace(source=None))}
        indexes = {at for at, template in enumerate(packed.templates) if id(template) in unseen} if unseen else set()
        for at in {bisect_right(packed.cells.starts, index) - 1 for index in indexes.union(packed.originals)}:
            runs = [run._replace(source=None) for run in packed[packed.cells.starts[at] : packed.cells.starts[at + 1]]]
            if list(self._runs(runs, comment=False)) != runs:
                return False
        return True

    def block(self, block: Block) -> Block:
        if self is OPEN_GATE:
            return block
        comment = _is_about_document(block)
        packed = packed_runs(block)
        has_unseen = not self._leaves_alone(packed) if packed else any(map(_has_unseen_string, run_kinds(block)))
        if comment or has_unseen:
            block = block.map_runs(lambda runs: list(self._runs(runs, comment)))
        if comment and block.marker:  # It holds the author's name.
            block = block._replace(marker=self._optional(block.marker))
        if block.title or block.detail or block.fragment:
            title, detail, fragment = map(self._optional, (block.title, block.detail, block.fragment))
            block = block._replace(title=title, detail=detail, fragment=fragment)
        return block

    def part(self, part: Part, include: Set[Layer]) -> Part:
        """Mask a finished part again, as for the secrets of the other members of its family."""
        blocks = tuple(map(self.block, part.blocks))
        if blocks == part.blocks:
            return part
        title = part.section_title if blocks[0] == part.blocks[0] else self._optional(part.section_title)
        return replace(part, text=join_blocks(blocks, include), section_title=title, blocks=blocks)

    def warning(self, warning: DocumentWarning) -> DocumentWarning:
        def masked(quoted: re.Match[str]) -> str:
            return quoted[0][0] + self.text(quoted[0][1:-1]) + quoted[0][-1]

        return replace(warning, message=QUOTED.sub(masked, warning.message), words=self.text(warning.words))

    def page(self, page: Page) -> Page:
        return replace(page, label=self._optional(page.label)) if page.label else page

    def _metadata(self, metadata: Metadata) -> Metadata:
        return replace(
            metadata,
            title=self._optional(metadata.title),
            author=self._optional(metadata.author),
            producer=self._optional(metadata.producer),
            extra=tuple((self.text(name), self.text(value)) for name, value in metadata.extra),
        )

    def document(self, document: ExtractedDocument) -> ExtractedDocument:
        """Mask the metadata, the pages' labels and the warnings. The caller makes the parts from masked blocks."""
        return replace(
            document,
            metadata=self._metadata(document.metadata),
            pages=tuple(map(self.page, document.pages)),
            warnings=tuple(map(self.warning, document.warnings)),
            markdown=self._optional(document.markdown),
        )


class _RevealingGate(Gate):
    """For a caller who asks for redacted text. Ids are passed on to others, so their words are still masked."""

    def __init__(self, masking: Gate) -> None:
        super().__init__(lambda _: (), REDACTION_MARK)
        self._masking = masking

    def block(self, block: Block) -> Block:
        return block

    def warning(self, warning: DocumentWarning) -> DocumentWarning:
        return replace(warning, words=self._masking.text(warning.words))


def _everything(text: str) -> list[tuple[int, int]]:
    return [] if _HARMLESS.fullmatch(text) else [(len(text) - len(text.lstrip()), len(text.rstrip()))]


# For a document without secrets, and for a caller who asks for redacted text.
OPEN_GATE = Gate(lambda _: (), REDACTION_MARK)
# For provisional results: a page that has not been read yet may black out any of these words.
WITHHOLDING_GATE = Gate(_everything, _WITHHELD)


def provisional_gate(options: Options) -> Gate:
    return OPEN_GATE if Layer.REDACTED in options.include else WITHHOLDING_GATE


def unsearched_gate(options: Options) -> Gate:
    """The gate for a finished document whose secrets are not all known."""
    return _RevealingGate(WITHHOLDING_GATE) if Layer.REDACTED in options.include else WITHHOLDING_GATE


def masking_gate(secrets: Collection[str], blocks: Iterable[Block], options: Options) -> Gate:
    """The gate for a document that has these secrets and these blocks."""

    def visible_text() -> str:
        return join_blocks(block for block in blocks if not _is_about_document(block))

    if not secrets:
        return OPEN_GATE
    gate = Gate(Secrets(secrets, visible_text).find, REDACTION_MARK)
    return _RevealingGate(gate) if Layer.REDACTED in options.include else gate
