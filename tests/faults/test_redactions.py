"""Redacted text reaches no output, whichever way the redaction failed and wherever the file repeats the words."""

import json
import re

import pymupdf
import pytest

import inspector
from inspector.comparison import compare, engine_text, engines_for
from inspector.export import EXPORTS, ExportOptions
from inspector.model import Options
from inspector.pipeline import Extraction
from inspector.workers import InPlacePool
from tests.formats.docx.building import p, packed, parts, r, tbl, tr, val
from tests.formats.pdf.making import AT, BAR, PROSE, SECRET, new_page
from tests.page.verdicts.test_redactions import COVERS, covered

LEAK = re.compile("balance|tonight", re.IGNORECASE)
ADDRESS = "https://example.org/" + SECRET.lower().replace(" ", "-")
PICTURE = pymupdf.Rect(60, 340, 300, 460)
OTHER_LAYERS = ["hidden", "deleted", "garbled", "furniture"]


def field(page):
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name, widget.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "order", SECRET
    widget.rect = BAR
    page.add_widget(widget)


def link(page):
    page.insert_text((240, 400), "is the order to follow.")
    page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(68, 388, 400, 405), "uri": ADDRESS})


def entry_elsewhere(page):
    (document := page.parent).new_page()
    document.set_toc([[1, SECRET, 2]])


REPEATS = {
    "outline": lambda page: page.parent.set_toc([[1, SECRET, 1, 388]]),
    "longer outline": lambda page: page.parent.set_toc([[1, f"Order: {SECRET}, in full", 1]]),
    "outline of another page": entry_elsewhere,
    "title": lambda page: page.parent.set_metadata({"title": SECRET}),
    "field": field,
    "link": link,
    "comment": lambda page: page.add_text_annot((300, 500), f"Is '{SECRET}' gone?"),
    "invisible copy": lambda page: page.insert_text(AT, SECRET, render_mode=3),
}


def pdf_repeating(where, way):
    document = (page := covered(way)).parent
    REPEATS[where](page)
    return document.tobytes()


def marked_scan():
    source = new_page(width=595, height=420)
    source.insert_text(AT, SECRET)
    page = new_page("", width=595, height=420)
    page.insert_image(page.rect, pixmap=source.get_pixmap(dpi=120, colorspace="gray"))
    page.add_redact_annot(BAR)
    return page.parent.tobytes()


def marked_picture():
    """A picture beside real text, with a mark over its words."""
    source, page = new_page(""), new_page()
    source.insert_text(AT, SECRET)
    page.insert_image(PICTURE, pixmap=source.get_pixmap(dpi=120, clip=PICTURE))
    page.add_redact_annot(BAR)
    return page.parent.tobytes()


def word(*body, **others):
    return packed(parts(p(PROSE) + "".join(body), **others))


def web(body, head=""):
    return f"<!doctype html><head>{head}</head><main><p>{PROSE}</p>{body}</main>".encode()


MARKED = r(SECRET, val("highlight", "black"))
SHADED = r(SECRET, '<w:shd w:val="clear" w:fill="000000"/>' + val("color", "000000"))
DARK = f'<span style="background:#000;color:#000">{SECRET}</span>'
FILES = {
    **{f"{way}.pdf": lambda way=way: covered(way).parent.tobytes() for way in COVERS},
    **{
        f"{way} and {where}.pdf": lambda way=way, where=where: pdf_repeating(where, way)
        for where in REPEATS
        for way in ("box", "never applied")
    },
    "highlight.docx": lambda: word(p("The order: ", MARKED)),
    "shading.docx": lambda: word(tbl(tr("Order", p(SHADED).join(["<w:tc>", "</w:tc>"])))),
    "heading.docx": lambda: word(p("Order ", MARKED, style="Heading1"), p(PROSE)),
    "link.docx": lambda: word(p(f'<w:hyperlink r:id="to">{r("See ")}{MARKED}</w:hyperlink>'), links={"to": ADDRESS}),
    "span.html": lambda: web(f"<p>The order: {DARK}"),
    "class.html": lambda: web(f"<table><td>Order<td class=x>{SECRET}</table>", "<style>.x{background:black}</style>"),
    "heading.html": lambda: web(f"<h1>Order {DARK}</h1><p>{PROSE}", f"<title>Order {SECRET}</title>"),
    "link.html": lambda: web(f'<p><a href="{ADDRESS}">See {DARK}</a>'),
}


@pytest.mark.parametrize("name", FILES)
def test_no_document_event_export_or_comparison_has_the_words(tmp_path, name):
    (path := tmp_path / name).write_bytes(FILES[name]())
    events = list(inspector.stream(path, include=OTHER_LAYERS, isolate=False))
    document = events[-1].document
    assert "failed-redaction" in [warning.code for warning in document.warnings]
    outputs = {"document": repr((document, document.text, list(document.blocks)))}
    outputs["check"] = repr(checked := inspector.check(path, isolate=False)) + repr(list(checked.blocks))
    outputs["pages"] = repr([event.part.blocks for event in events if isinstance(event, inspector.PageRead)])
    # The window and `compare` keep the words in the runs.
    with Extraction(path, Options(keep_redacted=True), InPlacePool()) as extraction:
        kept = extraction.result()
        for key, export in EXPORTS.items():
            outputs[key] = export.write(document, ExportOptions()) + export.write(kept, ExportOptions())
        for engine in set(engines_for(kept)) - {"ocr"}:
            outputs[engine] = repr(compare(kept, engine_text(extraction, kept, engine)).differences)
    assert [key for key, text in outputs.items() if LEAK.search(text)] == []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redacted")
    for name in "never applied and title.pdf", "hatching.pdf", "heading.docx", "link.docx", "heading.html":
        (folder / name).write_bytes(FILES[name]())
    (folder / "scan.pdf").write_bytes(marked_scan())
    (folder / "picture.pdf").write_bytes(marked_picture())
    return folder


def written(done, output):
    files = b"".join(path.read_bytes() for path in output.rglob("*") if path.is_file())
    return done.stdout + done.stderr + files.decode("latin-1")


def black_share(picture, area):
    pixels = pymupdf.Pixmap(picture)
    share, colour = pixels.color_topusage(((area - (*PICTURE.tl, *PICTURE.tl)) * (pixels.width / PICTURE.width)).irect)
    return share * (not any(colour))


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_check_reports_each_redaction_without_its_words(command, folder, tmp_path, form):
    done = command("check", "--format", form, *folder.iterdir())
    assert done.returncode == 1
    assert done.stdout.lower().count("redaction") >= 7
    assert not LEAK.search(written(done, tmp_path))


def test_neither_ocr_nor_a_saved_picture_brings_the_words_back(command, folder, tmp_path):
    options = "--ocr", "always", "--format", "json", "--jobs", 1, "--images", tmp_path / "images", "--output", tmp_path
    done = command("extract", *options, *folder.iterdir())
    assert "loading dock" in json.loads((tmp_path / "scan.pdf.json").read_text())["text"]
    assert not LEAK.search(written(done, tmp_path))
    (picture,) = (tmp_path / "images" / "picture.pdf").iterdir()
    assert black_share(picture, BAR + pymupdf.Rect(1, 1, -1, -1)) == 1


@pytest.mark.parametrize("form", ["text", "json"])
def test_another_tools_text_that_has_the_words_is_not_quoted(command, folder, tmp_path, form):
    (other := tmp_path / "other.txt").write_text(f"{PROSE} Some added words. {SECRET}")
    done = command("compare", folder / "hatching.pdf", "--with", other, "--format", form)
    assert "redact" in done.stdout
    assert not LEAK.search(done.stdout + done.stderr)


def test_comparing_with_ocr_does_not_read_under_a_mark(command, folder):
    done = command("compare", folder / "never applied and title.pdf", "--engine", "ocr")
    assert done.stdout.startswith(("OCR", "page:1"))
    assert not LEAK.search(done.stdout + done.stderr)


def test_a_scan_keeps_the_words_out_of_its_files_catalogue_and_report(command, folder, tmp_path):
    formats = [f"--format={name}" for name in EXPORTS]
    done = command("scan", folder, "--output", tmp_path, *formats, "--jobs", 1, "--report", "html")
    assert len(list((tmp_path / "clean").iterdir())) == 7 * len(EXPORTS)
    assert not LEAK.search(written(done, tmp_path))
