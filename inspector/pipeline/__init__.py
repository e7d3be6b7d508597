"""Intake, format, checks, document: the one path that the window, the commands and the API share."""

from typing import TYPE_CHECKING

from inspector.lazy_imports import lazy_names

__all__ = ["Event", "Extraction", "Finished", "Opened", "PageRead", "Progress", "extract_each"]

# A worker needs only `tasks`.
if TYPE_CHECKING:
    from inspector.pipeline.batch import extract_each
    from inspector.pipeline.events import Event, Finished, Opened, PageRead, Progress
    from inspector.pipeline.extraction import Extraction
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "batch": ["extract_each"],
            "events": ["Event", "Finished", "Opened", "PageRead", "Progress"],
            "extraction": ["Extraction"],
        },
    )
