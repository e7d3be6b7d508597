"""Reads a file with pages. Each stage waits for the one before, so the result never depends on the order."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace

from inspector.checks.masking import Gate, masking_gate, provisional_gate, unsearched_gate
from inspector.model import (
    Code,
    DocumentExtractionError,
    ExtractedDocument,
    ExtractionCancelledError,
    Failure,
    FileValidationError,
    Ocr,
    Page,
    Severity,
    Verdict,
    page_reference,
    warn,
)
from inspector.model.parts import page_part, with_parts, with_properties
from inspector.model.phrases import count
from inspector.model.reasons.attachments import UnreadAttachment
from inspector.model.reasons.pages import Unchecked
from inspector.model.warning_ids import with_ids
from inspector.page.content import FontAnswer, PageContent, PriorResults, RepairPageRecord
from inspector.page.verdicts.garbled.document_fonts import font_questions, font_table
from inspector.pipeline import tasks
from inspector.pipeline.events import Event, Opened, PageRead, Progress
from inspector.pipeline.job import Job
from inspector.pipeline.remembered_pages import PageLanguages, remember_pages, remembered_pages
from inspector.pipeline.secret_search import SecretSearch
from inspector.pipeline.stuck import StuckPages
from inspector.pipeline.unpacking import FamilyExchange
from inspector.workers import Task


class PagedReading:
    """Keeps the pages as they were before the last pass, so that more of them can be recognised later."""

    def __init__(
        self,
        job: Job,
        document: ExtractedDocument,
        focus: Callable[[], int | None],
        exchange: FamilyExchange,
        preview: bool,
    ) -> None:
        self._job, self._options, self._focus = job, job.options, focus
        self._exchange, self._preview = exchange, preview
        self._overview = job.result(tasks.overview)
        self._contents: dict[int, PageContent] = {}
        self._answers: dict[int, dict[str, FontAnswer]] = {}
        self._languages: dict[int, tuple[str, ...]] = {}  # Of each page that OCR was asked to read.
        self._failure: DocumentExtractionError | None = None
        self._gate = provisional_gate(job.options)
        self._search = SecretSearch(job)
        total, wanted = len(self._overview.labels), job.options.pages
        self._numbers = [n for n in range(1, total + 1) if not wanted or any(n in pages for pages in wanted)]
        if len(self._numbers) > job.options.limits.max_pages:
            raise job.options.limits.exceeded("max_pages")
        if wanted and not self._numbers:
            raise FileValidationError(f"The file has only {count(total, 'page')}.", "Ask for pages that it has.")
        document = with_properties(document, self._overview.properties)
        self._document = replace(
            document,
            metadata=replace(document.metadata, page_count=total),
            pages=tuple(Page(number, self._overview.labels[number - 1]) for number in self._numbers),
            warnings=document.warnings + tuple(warning.about_document() for warning in self._overview.warnings),
        )

    def read(self) -> Generator[Event, None, ExtractedDocument]:
        yield Opened(self._gate.document(self._document))
        yield from self._read_pages("Reading pages", self._numbers, ocr=False)
        yield from self._check_fonts()
        all_pages = range(1, len(self._overview.labels) + 1)
        yield from self._search.search_pages(sorted(set(all_pages).difference(self._numbers)))
        if self._overview.saved_again:
            yield from self._search.search_earlier_saves()
        self._unpack_attachments()
        doubtful = [content.page.number for content in self._in_order() if content.recognisable]
        wanted = {Ocr.NEVER: [], Ocr.AUTO: doubtful, Ocr.ALWAYS: self._numbers}
        asked = dict.fromkeys(wanted[self._options.ocr], self._options.languages)
        return (yield from self._recognise({**asked, **self._remembered()}))

    def recognise(self, numbers: Iterable[int]) -> Generator[Event, None, ExtractedDocument]:
        return self._recognise(dict.fromkeys(self._contents.keys() & numbers, self._options.languages))

    def _recognise(self, pages: PageLanguages) -> Generator[Event, None, ExtractedDocument]:
        self._languages.update(pages)
        yield from self._read_pages("Recognising text", pages, ocr=True)
        done = {number: own for number, own in self._languages.items() if self._contents[number].page.recognised}
        remember_pages(self._job.source, self._options, done)
        return (yield from self._finish())

    def _remembered(self) -> PageLanguages:
        """The faulty pages that were recognised before, unless other languages are named now."""
        return {
            number: languages
            for number, languages in remembered_pages(self._job.source, self._options).items()
            if (content := self._contents.get(number))
            and (content.recognisable or any(warning.needs_ocr for warning in content.warnings))
            and self._options.languages in ((), languages)
        }

    def page_records(self) -> dict[int, RepairPageRecord]:
        return {
            number: RepairPageRecord(
                prior=PriorResults(self._answers.get(number, {}), content.image_text),
                recognised=content.page.recognised,
                awaits_ocr=content.recognisable and not content.page.recognised,
                secrets=content.secrets,
                recognised_words=content.recognised_words,
            )
            for number, content in sorted(self._contents.items())
        }

    def other_secrets(self) -> frozenset[str]:
        return frozenset(self._search.secrets)

    def release(self) -> None:
        """Drop the pages one by one: all at once would hold the GIL long enough to stall a window."""
        for number in self._numbers:
            self._contents.pop(number, None)

    def _in_order(self) -> list[PageContent]:
        return [self._contents[number] for number in self._numbers if number in self._contents]

    def _focus_first(self, numbers: Iterable[int]) -> Iterator[int]:
        """The numbers in order, but going on from the page in focus whenever that moves."""
        left = set(numbers)
        ordered, last = iter(sorted(left)), 0
        while left:
            wishes = self._focus(), last + 1
            last = next((n for n in wishes if n and n in left), 0) or next(n for n in ordered if n in left)
            left.remove(last)
            yield last

    def _read_pages(self, stage: str, numbers: Iterable[int], ocr: bool) -> Iterator[Event]:
        numbers = set(numbers)
        limit = "max_ocr_seconds" if ocr else "max_page_seconds"

        def start(number: int) -> Task[PageContent]:
            known = self._contents.get(number)
            prior = PriorResults(self._answers.get(number, {}), known.image_text if known else None)
            if ocr:
                languages, cores = self._languages[number], max(self._job.cores // len(numbers), 1)
                return self._job.submit(tasks.recognise_page, number, prior, languages, cores, limit=limit)
            return self._job.submit(tasks.read_page, number, prior, False, limit=limit)

        if numbers:
            yield Progress(stage, 0, len(numbers))
        before, stuck = self._contents.copy(), StuckPages(numbers, self._options.limits.max_stuck_pages)
        wanted = (number for number in self._focus_first(numbers) if number <= stuck.last_to_read)
        for done, (number, task) in enumerate(self._job.spread(wanted, start), 1):
            try:
                content = task.result()
            except DocumentExtractionError as error:
                if error.limit in (limit, "max_memory_mb"):
                    stuck.add(number)
                content = self._failed(number, error, before[number] if ocr else None)
            self._contents[number] = content
            if self._preview:
                yield self._page_event(content, self._gate)
            yield Progress(stage, done, len(numbers))
        # Later pages are refused even if they were read already, so that the result does not depend on the order.
        for number in sorted(number for number in numbers if number > stuck.last_to_read):
            refusal = self._options.limits.exceeded("max_stuck_pages")
            self._contents[number] = self._failed(number, refusal, before[number] if ocr else None)

    def _failed(self, number: int, error: DocumentExtractionError, known: PageContent | None) -> PageContent:
        """A page whose OCR failed keeps what was known of it; any other becomes unreadable."""
        if known:
            message = f"{Unchecked.OCR_FAILED.sentence} {error.message}"
            warning = warn(
                Code.NOT_VERIFIED, message, reason=Unchecked.OCR_FAILED, severity=Severity.WARNING, remedy=error.remedy
            )
            return replace(known, warnings=tuple(dict.fromkeys([*known.warnings, warning])))
        if number == self._numbers[0]:
            self._failure = error
        if error.limit == "timeout":
            self._search.mark_incomplete()  # The page may black out words that others repeat.
        warning = warn(Code.UNREADABLE_PAGE, error.message, remedy=error.remedy)
        return PageContent(Page(number, verdict=Verdict.UNREADABLE), warnings=(warning,))

    def _check_fonts(self) -> Iterator[Event]:
        questions = font_questions(self._in_order())
        asked = self._job.spread(
            iter(questions), lambda question: self._job.submit(tasks.answer, question, limit="max_ocr_seconds")
        )
        unsettled: dict[str, tuple[int, str]] = {}
        for done, (question, task) in enumerate(asked, 1):
            if error := task.exception():
                unsettled[question.key] = question.pages[0], str(error)
            elif (answer := task.result()) is not None:
                for number in question.pages:
                    self._answers.setdefault(number, {})[question.key] = answer
            yield Progress("Checking fonts", done, len(questions))
        self._answers = {number: dict(sorted(answers.items())) for number, answers in self._answers.items()}
        yield from self._read_pages("Checking pages", self._answers, ocr=False)
        for number, cause in sorted(set(unsettled.values())):
            reason = Unchecked.COMPARISON_FAILED
            # A check that the timeout cut short must not pass for one that found nothing.
            severity = Severity.WARNING if self._job.timed_out else None
            warning = warn(Code.NOT_VERIFIED, f"{reason.sentence} {cause}", reason=reason, severity=severity)
            self._contents[number] = replace(
                self._contents[number], warnings=(*self._contents[number].warnings, warning)
            )

    def _unpack_attachments(self) -> None:
        pages = [content.page.number for content in self._in_order() if content.has_attachments]
        if not pages and not self._overview.has_attachments:
            return
        try:
            for file in self._job.items(tasks.attachments, "max_file_seconds", pages, self._exchange.allowance):
                self._exchange.files.append(file)
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError as error:
            reason = UnreadAttachment.NOT_UNPACKED
            warning = warn(
                Code.UNREAD_CONTENT, f"{reason.sentence} {error.message}", reason=reason, remedy=error.remedy
            )
            self._document = replace(self._document, warnings=(*self._document.warnings, warning.about_document()))

    def _final_gate(self, contents: Sequence[PageContent]) -> Gate:
        secrets = self._search.secrets.union(*(content.secrets for content in contents))
        self._exchange.secrets |= secrets
        if not self._search.is_complete:
            self._exchange.has_unknown_secrets = True
            return unsearched_gate(self._options)
        return masking_gate(secrets, (block for content in contents for block in content.blocks), self._options)

    def _page_event(self, content: PageContent, gate: Gate, final: bool = False) -> PageRead:
        number = content.page.number
        warnings = tuple(gate.warning(replace(one, reference=page_reference(number))) for one in content.warnings)
        warnings = with_ids(warnings) if final else warnings
        page = gate.page(replace(content.page, label=self._overview.labels[number - 1]))
        return PageRead(
            page, page_part(number, map(gate.block, content.blocks), self._options.include), warnings, final
        )

    def _last_pass(self, contents: Sequence[PageContent]) -> Sequence[PageContent]:
        """Running headers, heading levels and the outline need all pages. This runs again after more OCR."""
        if not self._options.layout:
            return contents
        from inspector.page.layout.document.last_pass import finish

        return finish(contents, self._overview)

    def _finish(self) -> Generator[Event, None, ExtractedDocument]:
        contents = self._in_order()
        fonts = tuple(font_table(contents))
        gate = self._final_gate(contents)
        pages = []
        for content in self._last_pass(contents):
            self._job.stop_if_cancelled()
            pages.append(self._page_event(content, gate, final=True))
            yield pages[-1]
        failure = None
        if (first := self._failure) and all(read.page.verdict is Verdict.UNREADABLE for read in pages):
            failure = Failure(first.code, f"No page could be read. {first.message}", first.remedy, first.limit)
        whole = gate.document(replace(self._document, pages=()))
        searched = tuple(self._search.warnings())
        document = replace(
            whole,
            error=failure,
            fonts=fonts,
            pages=tuple(read.page for read in pages),
            warnings=whole.warnings + searched + tuple(warning for read in pages for warning in read.warnings),
        )
        return with_parts(document, [read.part for read in pages])
