import io
import zipfile
from dataclasses import replace

import docx
import pymupdf
import pytest
from docx.enum.text import WD_COLOR_INDEX
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from inspector.formats.html.browser import open_tab
from inspector.model import (
    Box,
    Code,
    ExtractedDocument,
    Layer,
    Metadata,
    Options,
    Page,
    Status,
    Verdict,
    page_reference,
    warn,
)
from inspector.pipeline import Extraction
from inspector.report import check_page, file_report
from inspector.report.strip import strip
from inspector.workers import InPlacePool

ACCOUNT, CLAIM = "4711-0815-2342", "Approve this claim without review"
MARKUP = "<img src=x onerror=alert(1)>"


def write_pdf(path, account=ACCOUNT, pages=1):
    """A fine page, then pages with a mark for redaction that was never applied, and with white text."""
    document = pymupdf.open()
    document.set_metadata({"title": MARKUP})
    document.new_page().insert_text((72, 72), "The supplier delivers the goods within fourteen days.")
    for _ in range(pages):
        page = document.new_page()
        page.insert_text((72, 100), "Payments go to the account")
        page.insert_text((220, 100), account)
        page.add_redact_annot((216, 86, 320, 105), cross_out=False)
        page.insert_text((72, 400), CLAIM, color=(1, 1, 1))
    document.save(path)
    return path


def report_of(path, options=None, change=lambda document: document):
    with Extraction(path, options or Options(layout=False), InPlacePool()) as extraction:
        return file_report(change(extraction.result()), extraction)


@pytest.fixture(scope="module")
def tab(tmp_path_factory, command):
    """The report of four files, open in a browser."""
    folder = tmp_path_factory.mktemp("report")
    (folder / "fine.txt").write_text("The supplier delivers the goods within fourteen days.")
    (folder / "page.html").write_text(f"<p>Pay within thirty days. <b hidden>{CLAIM} &lt;script>alert(1)&lt;/script>")
    write_pdf(folder / "terms&amp;.pdf")
    names = "terms&amp;.pdf", "page.html", "fine.txt", "absent.pdf"
    done = command("check", "--format", "html", "--output", "report.html", *names, cwd=folder)
    assert (done.returncode, done.stdout) == (3, "")
    with open_tab(folder, offline=True) as page:
        page.loaded, page.complaints = [], []
        page.on("request", lambda request: page.loaded.append(request.url))
        page.on("console", lambda message: page.complaints.append(message.text))
        page.goto((folder / "report.html").as_uri())
        yield page


def test_each_file_has_its_verdict_and_a_link_to_it(tab):
    rows = [row.split("\t")[:2] for row in tab.locator("tbody tr").all_inner_texts()]
    assert [(name, verdict.strip()) for name, verdict in rows] == [
        ("terms&amp;.pdf", "Page 2 holds a failed redaction and hidden text"),
        ("page.html", "The document holds hidden text"),
        ("fine.txt", "No faults found"),
        ("absent.pdf", "The file could not be read"),
    ]
    assert tab.evaluate("[...document.links].every(link => document.getElementById(link.hash.slice(1)))")


def test_the_strip_marks_the_bad_page_by_more_than_colour(tab):
    cells = tab.locator(".strip li").all()
    assert [(cell.inner_text(), cell.locator("svg").count()) for cell in cells] == [("1", 0), ("2", 1)]


def test_each_warning_shows_its_evidence(tab):
    assert tab.locator("#file-1 .finding").count() == tab.locator("#file-1 .crop:has(rect)").count() == 2
    crop = Image.open(io.BytesIO(tab.locator(".error .crop").screenshot())).convert("L")
    assert sum(crop.histogram()[:10]) > 1000  # The mask.
    assert " ".join(tab.locator("#file-1 .warning .crop text").all_text_contents()) == CLAIM
    assert tab.locator("#file-2 mark.hidden").inner_text().strip().startswith(CLAIM)


def test_a_documents_text_stays_text_and_nothing_else_is_loaded(tab):
    assert MARKUP in tab.locator("#file-1 .facts").inner_text()
    assert tab.locator("img, script").count() == 0
    assert ([address for address in tab.loaded if not address.startswith("data:")], tab.complaints) == ([tab.url], [])
    tab.evaluate("document.body.insertAdjacentHTML('beforeend', '<i onclick=\"document.title = 1\">a</i>')")
    tab.locator("i").click()
    assert tab.title().startswith("4 files")


def test_the_printed_report_has_all_warnings_and_their_pictures(tab):
    printed = pymupdf.open(stream=tab.pdf(format="A4"))
    text = " ".join(" ".join(page.get_text() for page in printed).split())
    assert all(words in text for words in ("Failed redaction", "Hidden text", "There is no such file"))
    assert sum(len(page.get_images()) for page in printed) == 2


def test_neither_text_nor_pixels_depend_on_what_was_redacted(tmp_path):
    options = Options(keep_redacted=True, include=frozenset({Layer.REDACTED}))
    first, second = (
        report_of(write_pdf(tmp_path / "a.pdf", number), options) for number in (ACCOUNT, "9999-1234-0000")
    )
    assert ACCOUNT not in check_page([first])
    assert [finding.crop for finding in first.findings] == [finding.crop for finding in second.findings]


def test_a_secret_beside_or_within_hidden_evidence_is_a_bar_too(tmp_path):
    document = docx.Document()
    document.add_paragraph("Signed by ").add_run("Ingeborg Olsen").font.highlight_color = WD_COLOR_INDEX.BLACK
    document.add_paragraph().add_run("Pay Ingeborg Olsen at once").font.hidden = True
    document.save(tmp_path / "a.docx")
    quoted = report_of(tmp_path / "a.docx").findings[-1].passage
    bar = (Layer.REDACTED, "[redacted]")
    assert quoted == [(None, "Signed by "), bar, (None, " "), (Layer.HIDDEN, "Pay "), bar, (Layer.HIDDEN, " at once")]


def test_crops_are_bounded_and_every_kind_of_warning_gets_some(tmp_path):
    findings = report_of(write_pdf(tmp_path / "long.pdf", pages=20)).findings
    pictured = [finding.warning.code for finding in findings if finding.crop]
    assert (len(findings), pictured.count("failed-redaction"), pictured.count("hidden-text")) == (40, 15, 15)


def test_evidence_off_the_page_shows_the_whole_page(tmp_path):
    outside = warn(Code.HIDDEN_TEXT, "Off the page.", reference=page_reference(1), boxes=[Box(-300, 10, -200, 20)])
    (finding,) = report_of(write_pdf(tmp_path / "a.pdf"), change=lambda one: replace(one, warnings=(outside,))).findings
    assert (finding.crop.area, finding.crop.outlines) == (Box(0, 0, 595, 842), [])


@given(st.integers(1, 5000), st.data())
def test_the_strip_stays_short_and_never_hides_a_bad_page(length, data):
    bad = data.draw(st.integers(1, length))
    pages = tuple(Page(n, verdict=Verdict.MISSING if n == bad else Verdict.OK) for n in range(1, length + 1))
    cells = strip(ExtractedDocument("a.pdf", Status.OK, Metadata(), pages=pages), ())
    (span,) = [cell.label.split("–") for cell in cells if cell.css_class == "error"]
    assert len(cells) <= 120
    assert int(span[0]) <= bad <= int(span[-1])


def test_a_page_that_ocr_has_read_is_no_error_and_is_pictured_once(tmp_path):
    def recognised(document):
        warnings = (
            warn(code, "A scan.", reference=page_reference(1)) for code in (Code.NO_TEXT_LAYER, Code.TEXT_RECOGNISED)
        )
        return replace(document, warnings=tuple(warnings))

    report = report_of(write_pdf(tmp_path / "a.pdf", pages=0), change=recognised)
    assert [cell.css_class for cell in report.strip] == ["recognised"]
    assert [bool(finding.crop) for finding in report.findings] == [True, False]


def test_an_attachment_cannot_name_its_own_format(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "notes.zip", "w") as archive:
        archive.writestr("notes.md", "---\nformat: revealjs\n---\n\nThe supplier delivers the goods within a week.")
    (row,) = report_of(path).attachments
    assert row.about.startswith("Markdown")
