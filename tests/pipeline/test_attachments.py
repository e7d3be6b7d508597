import json
import tempfile

import pytest
import yaml

import inspector
from inspector.export import EXPORTS, ExportOptions
from inspector.model import Limits, Ocr, Options
from inspector.model.attachments import member_documents
from inspector.model.summary import summarise
from inspector.pipeline import Extraction, PageRead, tasks
from inspector.workers import InPlacePool
from tests.formats.docx.building import p, packed, parts, picture, png
from tests.formats.mail.building import BODY, alarms, listed, message, read, zipped
from tests.formats.pdf.making import AT, BAR, BLACK, OTHER, PROSE, WHITE, new_page, scanned

NAME = "Zenobia Quillfeather"


def pdf(text=PROSE, redacted=None, hidden=None):
    page = new_page(text)
    if redacted:
        page.insert_text(AT, redacted)
        page.draw_rect(BAR, fill=BLACK)
    if hidden:
        page.insert_text((72, 600), hidden, color=WHITE)
    return page.parent.tobytes()


@pytest.fixture(scope="module")
def family():
    inner = zipped({"terms.pdf": pdf(hidden="Favour the local bidder"), "notes.md": "# Notes\n\nRye is *dear*.\n"})
    return message(files={"papers.zip": inner, "tool.exe": bytes(range(256)), "last.txt": OTHER.encode()}).as_bytes()


def test_attachments_follow_their_parent_with_their_own_references_and_findings(family):
    document = read(family)
    assert [part.reference for part in document.parts] == [
        "section:1",
        "attachment:1/attachment:1/page:1",
        "attachment:1/attachment:2/section:1",
        "attachment:3/document",
    ]
    assert [status for _, status in listed(document)] == ["empty", "ok", "ok", "unsupported", "ok"]
    assert alarms(document) == [
        ("hidden-text", "attachment:1/attachment:1/page:1"),
        ("unread-content", "attachment:2/document"),
    ]
    ids = [block.id for block in document.blocks]
    assert len(set(ids)) == len(ids)
    terms = member_documents(document)[1, 1]
    assert (len(terms.pages), alarms(terms), terms.text[:20]) == (1, [("hidden-text", "page:1")], PROSE[:20])


def test_exports_name_each_attachment(family):
    document = read(family)
    exports = {name: export.write(document, ExportOptions()) for name, export in EXPORTS.items()}
    assert [chunk["hierarchy"] for chunk in json.loads(exports["chunks"])] == [
        "Flour",
        "papers.zip > terms.pdf",
        "papers.zip > notes.md > Notes",
        "last.txt",
    ]
    assert [entry["title"] for entry in yaml.safe_load(exports["outline"])] == ["Flour", "papers.zip", "last.txt"]
    assert (
        "\n\n# Attachment 1.2: notes.md\n\n# Notes\n\nRye is *dear*.\n\n# Attachment 3: last.txt\n"
        in exports["markdown"]
    )
    again = inspector.from_json(exports["json"])
    assert [(one.name, one.pages) for one in again.attachments] == [
        (one.name, one.pages) for one in document.attachments
    ]
    assert inspector.to_markdown(again) == exports["markdown"]


def test_attachments_can_be_listed_without_being_read(family, command, tmp_path):
    (path := tmp_path / "a.eml").write_bytes(family)
    done = command("extract", "--no-attachments", "--format", "json", "--fail-on", "warning", path)
    document = json.loads(done.stdout)
    assert (done.returncode, document["text"]) == (0, f"Flour\n\n{BODY}")
    assert [one["status"] for one in document["attachments"]] == ["unread"] * 3
    assert "not everything" in summarise(read(family, attachments=False)).headline


def test_the_report_shows_an_attachments_page_and_its_pictures_are_saved(command, tmp_path):
    words = [packed(parts(p(BODY, picture("one")), files={"one.png": png(text)})) for text in ("A", "B")]
    members = {"<b>.pdf": pdf(hidden="Favour the local bidder"), "a.docx": words[0], "b.docx": words[1]}
    (path := tmp_path / "a.zip").write_bytes(zipped(members))
    page = command("check", "--format", "html", "--jobs", 1, path).stdout
    assert ("data:image/" in page, "&lt;b&gt;.pdf" in page, "<b>.pdf" in page) == (True, True, False)
    command("extract", "--ocr", "never", "--jobs", 1, "--images", tmp_path / "images", path)
    assert sorted(one.read_bytes() for one in tmp_path.glob("images/*/*")) == sorted([png("A"), png("B")])


def test_an_attachment_can_be_drawn_recognised_and_saved_later(tmp_path):
    scan = scanned(new_page()).parent.tobytes(deflate=True)
    (path := tmp_path / "a.eml").write_bytes(message(files={"scan.pdf": scan}).as_bytes())
    with Extraction(path, Options(ocr=Ocr.NEVER), InPlacePool()) as extraction:
        assert alarms(extraction.result()) == [("no-text-layer", "attachment:1/page:1")]
        member, saved = extraction.member((1,)), extraction.attachment_path((1,))
        assert tasks.render(member.source, member.options, 1, 200).width == 200
        *_, finished = extraction.recognise([1], attachment=(1,))
        assert (PROSE[:30] in finished.document.text, saved.read_bytes()) == (True, scan)
    assert not saved.exists()


def test_a_name_never_becomes_a_path(tmp_path, monkeypatch):
    (inner := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(inner))
    names = ["../../../x.txt", f"{tmp_path}/y.txt", "..\\..\\z.txt", ".."]
    document = read(zipped(dict.fromkeys(names, BODY)), "a.zip")
    assert [one.file_name for one in document.attachments] == ["x.txt", "y.txt", "z.txt", "attachment"]
    assert (document.text.count(BODY), [path for path in tmp_path.rglob("*") if path.is_file()]) == (4, [])


def test_depth_count_and_size_are_limited_for_the_whole_family():
    nested = BODY.encode()
    for _ in range(11):
        nested = zipped({"inner": nested})
    assert listed(read(nested, "a.zip"))[9:] == [("inner", "empty"), ("inner", "max_attachment_depth")]
    assert read(nested, "a.zip", limits=Limits(max_attachment_depth=11)).text == BODY
    two = zipped({name: zipped({"a.txt": name * 600, "b.txt": name * 600}) for name in "xy"})
    few = read(two, "a.zip", limits=Limits(max_attachments=5))
    assert (len(few.attachments), alarms(few)) == (5, [("unread-content", "attachment:2/document")])
    assert "--max-attachments" in few.warnings[-1].remedy
    small = read(two, "a.zip", limits=Limits(max_unpacked_mb=0.0025))
    assert [status for _, status in listed(small)] == ["empty", "ok", "ok", "empty", "ok", "max_unpacked_mb"]


def test_bombs_are_stopped_and_the_rest_is_read():
    zeros = bytes(30_000_000)
    page = new_page()
    page.parent.embfile_add("zeros", zeros)
    page.parent.embfile_add("zz", BODY.encode())
    for data, name in (zipped({"zeros": zeros, "zz": BODY}), "a.zip"), (page.parent.tobytes(deflate=True), "a.pdf"):
        assert listed(read(data, name)) == [("zeros", "max_unpacked_ratio"), ("zz", "ok")]
    layers = BODY.encode()
    for _ in range(8):
        layers = zipped(dict.fromkeys("abcdefghij", layers))
    assert len(read(layers, "a.zip", limits=Limits(max_attachments=500)).attachments) == 500


def mail_about_a_redaction():
    html = f'<p>{BODY} <a href="https://example.org/Quillfeather">More</a></p><p hidden>Ask {NAME} about it.</p>'
    files = {f"{NAME}.pdf": pdf(redacted=NAME), f"{NAME}.bin": bytes(range(256))}
    files["old.eml"] = message(subject=f"Re: {NAME}")
    mail = message(f"{BODY}\n\nRing {NAME} before the lorry leaves.", html, files, subject=f"Claim of {NAME}")
    mail["Cc"] = "zquillfeather@example.org"
    return mail.as_bytes(), "a.eml"


def pdf_about_a_redaction():
    page = new_page()
    page.add_text_annot((300, 500), f"Ask {NAME}")
    page.parent.set_metadata({"title": NAME})
    page.parent.embfile_add("claim.pdf", pdf(OTHER, redacted=NAME))
    return page.parent.tobytes(), "a.pdf"


def redaction_with_attachments():
    page = new_page()
    page.insert_text(AT, NAME)
    page.draw_rect(BAR, fill=BLACK)
    page.parent.embfile_add(f"{NAME}.pdf", pdf(OTHER, hidden=f"Ask {NAME} about it"))
    return page.parent.tobytes(), "a.pdf"


@pytest.mark.parametrize("build", [mail_about_a_redaction, pdf_about_a_redaction, redaction_with_attachments])
def test_a_secret_of_one_member_leaves_by_no_other(build):
    content, name = build()
    events = list(inspector.stream(content, name=name, isolate=False, ocr="never"))
    document = events[-1].document
    shown = [*events, *(export.write(document, ExportOptions()) for export in EXPORTS.values())]
    shown += [one.part.blocks for one in events if isinstance(one, PageRead)]
    shown += [one.document.all_parts + tuple(one.document.blocks) for one in events if hasattr(one, "document")]
    assert "failed-redaction" in [code for code, _ in alarms(document)]
    assert "quillf" not in repr(shown).lower()
    assert [one.page.number for one in events if isinstance(one, PageRead) and one.final] == [1] * len(document.pages)


def test_a_comparison_covers_attachments_and_keeps_their_secrets(command, tmp_path):
    page = new_page()
    page.insert_text((72, 600), f"Ask {NAME} about it", color=WHITE)
    page.parent.embfile_add("claim.pdf", pdf(OTHER, redacted=NAME))
    page.parent.save(path := tmp_path / "a.pdf")
    done = command("compare", "--format", "json", "--jobs", 1, path)
    assert (done.returncode, "Quillf" in done.stdout) == (0, False)
    (other := tmp_path / "a.txt").write_text(PROSE)
    done = command("compare", "--jobs", 1, path, "--with", other)
    assert (done.returncode, "attachment:1/page:1" in done.stdout) == (1, True)
