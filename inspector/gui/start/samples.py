"""The samples that come with the program, and what each shows."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from inspector.gui.resources import SAMPLES, SHOWCASE
from inspector.gui.state.location import Location


class SampleFile(NamedTuple):
    path: Path
    shows: str
    place: Location | None = None  # Where it opens.


EXAMPLE = SampleFile(SHOWCASE, "A failed redaction, hidden text, scanned and garbled pages", Location(3))
_SHOWS = {
    "invoice-wrong-amount.pdf": "An amount that is stored differently from how it is printed",
    "offer-under-review.docx": "Tracked changes, comments and hidden text",
    "freight-offers.xlsx": "A workbook with hidden rows, a hidden sheet and a black cell",
    "store-update.pptx": "Slides with text that the audience does not see",
    "quotation-by-mail.eml": "A message whose attachment holds hidden text",
    "delivery-zh-scan.png": "A scan in Chinese, whose text has to be recognised",
    "return-policy.html": "A web page, with its content told from its menus",
    "return-policy.pdf": "A clean PDF with headings and a table",
    "return-policy.docx": "The same text as a Word file",
    "return-policy.md": "The same text as Markdown",
    "return-policy.txt": "The same text as plain text",
    "warranty-ru.pdf": "A clean PDF in Russian",
    "warranty-ru.txt": "Russian text in an old Windows encoding",
    "delivery-zh.md": "Markdown in Chinese",
}
SAMPLE_FILES = (EXAMPLE, *(SampleFile(SAMPLES / name, shows) for name, shows in _SHOWS.items()))
