"""Searching for secrets outside the pages that are read: on a file's other pages, and in its earlier saves.

The title or a comment may repeat words that are blacked out there, so the gate must know them.
"""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterator, Sequence
from functools import partial

from inspector.model import Code, DocumentWarning, Layer, Severity, warn
from inspector.model.reasons import Reason
from inspector.model.reasons.pages import EarlierSaves
from inspector.model.reasons.visibility import Withheld
from inspector.pipeline import tasks
from inspector.pipeline.events import Event, Progress
from inspector.pipeline.job import Job

_SCREENED = 32  # Pages in one task. Sending a task to a worker takes about as long as screening a page.


def _withheld(reason: Reason, remedy: str) -> DocumentWarning:
    return warn(Code.NOT_VERIFIED, reason.sentence, reason=reason, severity=Severity.WARNING, remedy=remedy)


_OTHER_PAGES_UNCHECKED = _withheld(Withheld.OTHER_PAGES, "Read all of its pages, with higher limits if need be.")
_EARLIER_SAVES_UNCHECKED = _withheld(EarlierSaves.FAILED, "Save a fresh copy with Save As, and read that.")


class SecretSearch:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.secrets: set[str] = set()
        self._findings: tuple[DocumentWarning, ...] = ()  # About the text that only earlier saves hold.
        self._failures: list[DocumentWarning] = []

    @property
    def is_complete(self) -> bool:
        """If it is not, the file may have unknown secrets, and all that a reader does not see must be withheld."""
        return not self._failures

    def warnings(self) -> Iterator[DocumentWarning]:
        # Nothing is withheld from a caller who asks for redacted text.
        withholds = Layer.REDACTED not in self._job.options.include
        failures = (one for one in self._failures if withholds or one is not _OTHER_PAGES_UNCHECKED)
        return (warning.about_document() for warning in (*self._findings, *failures))

    def mark_incomplete(self) -> None:
        """Note that some page was neither read nor searched."""
        if self.is_complete:
            self._failures.append(_OTHER_PAGES_UNCHECKED)

    def search_pages(self, numbers: Sequence[int]) -> Iterator[Event]:
        """Collect the secrets of these pages, which were not asked for."""
        if not numbers or not self.is_complete:
            return
        if len(numbers) > self._job.options.limits.max_pages:
            self.mark_incomplete()
            return
        numbers = yield from self._screen(numbers)
        searches = self._job.spread(iter(numbers), partial(self._job.submit, tasks.secrets, limit="max_page_seconds"))
        with contextlib.closing(searches):
            for done, (_, task) in enumerate(searches, 1):
                if task.exception():
                    self.mark_incomplete()
                    return
                self.secrets |= task.result()
                yield Progress("Checking the other pages", done, len(numbers))

    def _screen(self, numbers: Sequence[int]) -> Generator[Event, None, list[int]]:
        """The pages that could hold a redaction. If a batch cannot be screened, all of its pages are kept."""
        batches = [numbers[start : start + _SCREENED] for start in range(0, len(numbers), _SCREENED)]
        screen = partial(self._job.submit, tasks.pages_to_search, limit="max_page_seconds")
        found: list[int] = []
        for done, (batch, task) in enumerate(self._job.spread(iter(batches), screen), 1):
            found += batch if task.exception() else task.result()
            yield Progress("Looking at the other pages", done, len(batches))
        return sorted(found)

    def search_earlier_saves(self) -> Iterator[Event]:
        yield Progress("Checking earlier versions", 0, 1)
        searches = self._job.spread(iter([tasks.earlier_text]), partial(self._job.submit, limit="max_ocr_seconds"))
        for _, task in searches:
            if task.exception():
                self._failures.append(_EARLIER_SAVES_UNCHECKED)
            else:
                self.secrets |= task.result().secrets
                self._findings = task.result().warnings
