import pytest

from inspector.model import Code, ExtractedDocument, Metadata, Page, Severity, Status, Verdict, page_reference, warn
from inspector.model.summary import summarise

SCAN = warn(Code.NO_TEXT_LAYER, "A scan.", reference=page_reference(2))
HIDDEN = warn(Code.HIDDEN_TEXT, "White on white.", reference=page_reference(1))
LEAK = warn(Code.FAILED_REDACTION, "Under a bar.", reference=page_reference(1))
MENDED = warn(Code.TEXT_RECOGNISED, "Recognised.", reference=page_reference(2))


@pytest.mark.parametrize(
    ("verdict", "warnings", "severity", "headline"),
    [
        (Verdict.OK, (), None, "No faults found"),
        (Verdict.OK, (HIDDEN,), Severity.WARNING, "Page 1 holds hidden text"),
        (Verdict.MISSING, (HIDDEN, SCAN), Severity.ERROR, "1 of 2 pages has text that cannot be extracted"),
        (Verdict.MISSING, (HIDDEN, SCAN, LEAK), Severity.ERROR, "Page 1 holds a failed redaction"),
        (Verdict.MISSING, (SCAN, MENDED), Severity.INFO, "Some of the text comes from OCR"),
        (Verdict.MISSING, (HIDDEN, SCAN, MENDED), Severity.WARNING, "Page 1 holds hidden text"),
    ],
)
def test_the_summary_names_the_worst_that_is_not_mended(verdict, warnings, severity, headline):
    pages = Page(1, verdict=Verdict.OK), Page(2, verdict=verdict)
    document = ExtractedDocument("a.pdf", Status.OK, Metadata(), pages=pages, warnings=warnings)
    assert summarise(document).severity is severity
    assert summarise(document).headline == headline
