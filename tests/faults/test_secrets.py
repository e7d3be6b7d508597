"""A secret is planted under a bar and repeated somewhere else. No string of any event or export may hold it."""

import dataclasses
import os
import unicodedata
from xml.sax.saxutils import escape

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import inspector
from inspector.export import EXPORTS, ExportOptions
from inspector.model.summary import summarise
from tests.formats.docx.building import deleted, p, packed, parts, r, val
from tests.formats.pdf.making import AT, BAR, BLACK, PROSE, WHITE, new_page

SYLLABLES = st.sampled_from(["zor", "quil", "vex", "ürn", "plo", "kév", "dwi"])
NAMES = st.lists(SYLLABLES, min_size=2, max_size=4).map(lambda parts: "".join(parts).title())
SPELLINGS = st.sampled_from(
    [
        lambda first, last: f"Statement of {first} {last}",
        lambda first, last: f"{last.upper()}, {first[0]}.",
        lambda first, last: f"notes_{first}{last}_final".lower(),
        lambda first, last: f"Ask {plain(last)} about it",
    ]
)


def plain(text):
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def strings(value):
    if isinstance(value, str):
        yield value
    elif dataclasses.is_dataclass(value):
        yield from strings([getattr(value, field.name) for field in dataclasses.fields(value)])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from strings(item)


def linked(page, text):
    address = "https://example.org/" + text.replace(" ", "%20")
    page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(72, 72, 300, 90), "uri": address})


PDF_PLACES = {
    "title": lambda page, text: page.parent.set_metadata({"title": text}),
    "author": lambda page, text: page.parent.set_metadata({"author": text}),
    "keywords": lambda page, text: page.parent.set_metadata({"keywords": text, "producer": text}),
    "bookmark": lambda page, text: page.parent.set_toc([[1, text, 1]]),
    "label": lambda page, text: page.parent.set_page_labels([{"startpage": 0, "prefix": plain(text), "style": "D"}]),
    "comment": lambda page, text: page.add_text_annot((300, 500), text),
    "white text": lambda page, text: page.insert_text((72, 600), text, color=WHITE),
    "attachment": lambda page, text: page.parent.embfile_add("one", b"data", ufilename=f"{text}.txt"),
    "link": linked,
}
WORD_PLACES = {
    "deletion": lambda text: p("Kept ", deleted(text)),
    "hidden text": lambda text: p("Kept ", r(text, "<w:vanish/>")),
    "author": lambda text: p(f'<w:ins w:id="1" w:author="{text}">{r("Added words")}</w:ins>'),
}
WEB_PLACES = {
    "title": lambda text: f"<title>{text}</title>",
    "hidden text": lambda text: f"<p style='color:white'>{text}, and a few more words</p>",
    "link": lambda text: f"<p><a href='mailto:{text}@example.org'>Write to us</a></p>",
    "description": lambda text: f"<img src='a.png' alt='{text}'>",
    "id": lambda text: f"<p id='{text.replace(' ', '-')}'>More words</p>",
}


def pdf(place, secret, repeat):
    """The repeat comes before the redaction, so it is read first."""
    document = new_page().parent
    page = document.new_page()
    page.insert_text(AT, secret)
    page.draw_rect(BAR + pymupdf.Rect(0, 0, 60, 0), fill=BLACK)
    PDF_PLACES[place](document[0], repeat)
    return document.tobytes()


def word(place, secret, repeat):
    filler = p("More.") * 2100  # More than the first batch of blocks.
    return packed(parts(WORD_PLACES[place](escape(repeat)) + filler + p("By ", r(secret, val("highlight", "black")))))


def web(place, secret, repeat):
    bar = f"<span style='color:#111;background:#000'>{secret}</span>"
    return f"<!doctype html><meta charset=utf-8>{WEB_PLACES[place](repeat)}<p>{PROSE}<p>By {bar}".encode()


PLACES = [
    *((pdf, "pdf", place, pages) for place in PDF_PLACES for pages in (None, "1")),
    *((word, "docx", place, None) for place in WORD_PLACES),
    *((web, "html", place, None) for place in WEB_PLACES),
]


@settings(max_examples=int(os.environ.get("INSPECTOR_EXAMPLES", 60)))
@given(st.sampled_from(PLACES), NAMES, NAMES, SPELLINGS)
def test_no_string_of_any_event_or_export_has_the_secret(tmp_path_factory, where, first, last, spelling):
    build, suffix, place, pages = where
    path = tmp_path_factory.mktemp("secret") / f"file.{suffix}"
    path.write_bytes(build(place, f"{first} {last}", spelling(first, last)))
    include = ["hidden", "deleted", "garbled", "furniture"]
    events = list(inspector.stream(path, include=include, pages=pages, ocr="never", isolate=False))
    document = events[-1].document
    outputs = [events, summarise(document), [export.write(document, ExportOptions()) for export in EXPORTS.values()]]
    assert [text for text in strings(outputs) if plain(last).lower() in plain(text).lower()] == []
    assert ("[redacted]" in document.text and document.severity == "error") or pages


@pytest.fixture
def statement(tmp_path):
    (path := tmp_path / "statement.pdf").write_bytes(pdf("title", "Ada Quill", "Statement of Ada Quill"))
    return path


def test_the_rest_of_a_string_is_kept_and_asking_for_redacted_text_gives_all(statement):
    assert inspector.extract(statement, pages="1", isolate=False).metadata.title == "Statement of [redacted]"
    assert inspector.extract(statement, include="redacted", isolate=False).metadata.title == "Statement of Ada Quill"


def test_an_attachments_name_is_withheld_if_the_other_pages_are_too_many_to_search(statement):
    with pymupdf.open(statement) as document:
        document.new_page()
        document.embfile_add("Ada Quill.txt", b"The times of the ferry are unchanged.")
        document.save(longer := statement.with_name("longer.pdf"))
    document = inspector.extract(longer, pages="1", limits=inspector.Limits(max_pages=1), isolate=False)
    assert "times of the ferry" in document.text
    assert "Quill" not in inspector.to_json(document)


def test_properties_are_withheld_if_the_other_pages_are_too_many_to_search(statement):
    with pymupdf.open(statement) as document:
        document.new_page()
        document.save(longer := statement.with_name("longer.pdf"))
    document = inspector.extract(longer, pages="1", limits=inspector.Limits(max_pages=1), isolate=False)
    assert document.metadata.title is None
    assert [warning.reason for warning in document.warnings] == ["other-pages-unchecked"]
