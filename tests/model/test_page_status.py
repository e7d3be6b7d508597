import pytest

from inspector.model import Code, Page, Verdict
from inspector.model.page_status import PageStatus, page_status
from inspector.model.warnings import warn


@pytest.mark.parametrize(
    ("verdict", "codes", "status"),
    [
        (None, [], PageStatus.UNREAD),
        (Verdict.BLANK, [], PageStatus.BLANK),
        (Verdict.OK, [], PageStatus.GOOD),
        (Verdict.OK, [Code.NOT_VERIFIED], PageStatus.INFO),
        (Verdict.OCR, [Code.NOT_VERIFIED, Code.OCR_LAYER], PageStatus.RECOGNISED),
        (Verdict.MISSING, [Code.TEXT_RECOGNISED], PageStatus.RECOGNISED),
        (Verdict.MISSING, [Code.TEXT_RECOGNISED, Code.HIDDEN_TEXT], PageStatus.WARNING),
        (Verdict.GARBLED, [Code.GARBLED_TEXT], PageStatus.ERROR),
        (Verdict.BLANK, [Code.HIDDEN_TEXT, Code.FAILED_REDACTION], PageStatus.ERROR),
    ],
)
def test_a_page_has_the_status_of_its_verdict_or_its_worst_warning(verdict, codes, status):
    assert page_status(Page(1, verdict=verdict), [warn(code, "A warning.") for code in codes]) is status
