"""What a repair does to a PDF as a whole: repeats, attachments, earlier saves, passwords and signatures."""

import pymupdf
import pypdf
import pytest

import inspector
from inspector.repairs.pdf.removal.repeats import PdfRepeatRemover
from tests.formats.pdf.making import BAR, OTHER, PROSE, add_content, annotate, new_page, saved, shows
from tests.repairs.copies import (
    BLACK_BAR,
    NAME,
    add_object,
    everything,
    holds,
    looks_the_same,
    poppler_text,
    repaired,
    was_pictured,
)

XMP = (
    '<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="r">'
    '<rdf:Description xmlns:dc="d" xmlns:pdf="p" pdf:Keywords="boats, Quenwick"><dc:title>Q &amp; A with Zorbl&#97;t'
    "</dc:title></rdf:Description></rdf:RDF></x:xmpmeta>"
)


def redacted_page():
    add_content(page := new_page(), f"{shows(NAME)} {BLACK_BAR}")
    return page


def test_every_repeat_goes_and_the_rest_of_each_string_stays(tmp_path):
    document = (page := redacted_page()).parent
    document.set_metadata({"title": f"Statement of {NAME}", "author": "QUENWICK, Z.", "subject": "Harbour inquiry"})
    document.set_xml_metadata(XMP)
    document.set_toc([[1, "Opening", 1], [1, f"Evidence of {NAME}", 1]])
    page.add_text_annot((300, 500), "Ask Quenwick again")
    for y, address in (100, "mailto:z%71uenwick@example.org"), (120, "https://example.org/terms"):
        page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(72, y, 140, y + 12), "uri": address})
    page.insert_link({"kind": pymupdf.LINK_URI, "from": BAR, "uri": "https://example.org/staff/4471"})
    annotate(page, "/Subtype /Widget /FT /Tx /T (seen_by_Quenwick) /TU (Quenwick's remarks)", (72, 600, 200, 615))
    tag = add_object(document, f"<</S /Figure /Alt (Portrait of {NAME})>>")
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", f"<</K {tag} 0 R>>")
    add_content(page, f"/Figure <</MCID 3 /Alt <{b'Quenwick at sea'.hex()}>>> BDC EMC")
    copy = repaired(page, tmp_path)
    assert copy.clean
    assert not holds(copy.path, "uenwick")
    assert not holds(copy.path, "Zorbl")
    result = pymupdf.open(copy.path)
    assert (result.metadata["title"], result.metadata["subject"]) == ("Statement of [redacted]", "Harbour inquiry")
    assert [title for _, title, _ in result.get_toc()] == ["Opening", "Evidence of [redacted]"]
    assert [link["uri"] for link in result[0].get_links()] == ["https://example.org/terms"]
    assert "Q &amp; A with [redacted]<" in result.get_xml_metadata()
    assert "/MCID 3" in everything(copy.path)


def test_links_to_renamed_destinations_still_lead_to_their_pages(tmp_path):
    document = redacted_page().parent
    document.new_page()
    first, second = document[0].xref, document[1].xref
    names = f"(Appendix) [{first} 0 R /Fit] (Quenwick) [{second} 0 R /Fit] (Terms) [{first} 0 R /Fit]"
    document.xref_set_key(document.pdf_catalog(), "Names", f"<</Dests <</Names [{names}]>>>>")
    for y, name in (100, "Quenwick"), (120, "Terms"):
        annotate(document[0], f"/Subtype /Link /A <</S /GoTo /D ({name})>>", (72, y, 140, y + 12))
    copy = repaired(document[0], tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert [link["page"] for link in pymupdf.open(copy.path)[0].get_links()] == [1, 0]


def test_a_copy_that_still_holds_a_secret_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(PdfRepeatRemover, "clean_objects", lambda _: None)
    (page := redacted_page()).parent.set_metadata({"keywords": "quenwick"})
    with pytest.raises(inspector.RepairError, match="still held removed words") as refusal:
        repaired(page, tmp_path)
    assert "uenwick" not in str(refusal.value)
    assert not (tmp_path / "out").exists()


def test_attachments_carry_no_secret_out(tmp_path):
    add_content(inner := new_page(OTHER), f"{shows('Ottoline Varga')} {BLACK_BAR}")
    document = (page := redacted_page()).parent
    document.set_metadata({"title": "About Ottoline Varga"})
    files = {"terms.txt": OTHER.encode(), "notes.txt": b"Call Mr Quenwick.", "data.bin": bytes(range(256))}
    for name, content in (files | {"annex.pdf": inner.parent.tobytes()}).items():
        document.embfile_add(name, content)
    page.add_file_annot((300, 500), f"Letter to {NAME}".encode(), "letter.txt")
    copy = repaired(page, tmp_path)
    result = pymupdf.open(copy.path)
    assert copy.clean
    assert sorted(result.embfile_names()) == ["annex.pdf", "terms.txt"]
    assert result.embfile_get("terms.txt") == OTHER.encode()
    assert " ".join(pymupdf.open(stream=result.embfile_get("annex.pdf"))[0].get_text().split()) == OTHER
    assert not holds(copy.path, "Quenwick")
    assert not holds(copy.path, "Ottoline")


def test_attachments_stay_where_there_is_no_secret(tmp_path):
    (page := new_page()).parent.embfile_add("data.bin", bytes(range(256)))
    assert pymupdf.open(repaired(page, tmp_path).path).embfile_get("data.bin") == bytes(range(256))


@pytest.mark.parametrize("keep", [(), "earlier-version"])
def test_earlier_saves_go_unless_they_are_kept(tmp_path, keep):
    add_content(page := new_page(), shows(f"The informant is {NAME}"))
    document = pymupdf.open(path := saved(page, tmp_path))
    document.update_stream(document[0].get_contents()[-1], b" ")
    document.saveIncr()
    copy = inspector.repair(path, tmp_path / "out", keep, isolate=False)
    assert (copy.clean, copy.path.read_bytes().count(b"%%EOF")) == ((False, 2) if keep else (True, 1))
    assert poppler_text(copy.path) == PROSE


def test_the_copy_has_the_same_passwords_and_permissions(tmp_path):
    locks = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "open", "owner_pw": "own", "permissions": 4}
    path = saved(redacted_page(), tmp_path, **locks)
    with pytest.raises(inspector.EncryptedDocumentError, match="password is wrong"):
        inspector.repair(path, tmp_path / "out", password="other", isolate=False)
    copy = inspector.repair(path, tmp_path / "out", password="open", isolate=False)
    before, after = pypdf.PdfReader(path), pypdf.PdfReader(copy.path)
    assert [after.decrypt(password) for password in ("", "open", "own")] == [0, 1, 2]
    assert after.user_access_permissions == before.user_access_permissions
    assert poppler_text(copy.path, "-upw", "open") == PROSE


def test_a_damaged_file_is_written_anew(tmp_path):
    path = saved(new_page(), tmp_path)
    path.write_bytes(path.read_bytes().partition(b"\nxref")[0])
    copy = inspector.repair(path, tmp_path / "out", isolate=False)
    assert not copy.check.warnings
    assert len(pypdf.PdfReader(copy.path, strict=True).pages) == 1


def test_edits_outlast_damage_that_only_saving_meets(tmp_path):
    page = redacted_page()
    spares = [add_object(page.parent, f"<</Spare {number}>>") for number in range(300)]
    page.parent.xref_set_key(page.parent.pdf_catalog(), "Spares", f"[{' '.join(f'{one} 0 R' for one in spares)}]")
    path = saved(page, tmp_path)
    path.write_bytes(path.read_bytes().replace(f"\n{spares[-2]} 0 obj".encode(), f"\n{spares[-2]} 0 xxx".encode()))
    copy = inspector.repair(path, tmp_path / "out", isolate=False)
    assert poppler_text(copy.path) == PROSE
    assert not was_pictured(copy)


def test_it_is_said_that_a_signature_will_not_hold(tmp_path):
    page, value = redacted_page(), "<</Type /Sig /ByteRange [0 1 2 3] /Contents <00>>>"
    field = annotate(page, f"/Subtype /Widget /FT /Sig /T (signature) /V {value}", (0, 0, 0, 0))
    page.parent.xref_set_key(page.parent.pdf_catalog(), "AcroForm", f"<</Fields [{field} 0 R] /SigFlags 3>>")
    assert any("signature will not hold" in change.message for change in repaired(page, tmp_path).changes)


def test_custom_properties_that_are_named_like_technical_ones_lose_their_repeats(tmp_path):
    own = '<rdf:Description xmlns:pdfx="x" pdfx:SeenDate="by Quenwick"><pdfx:ClientID>Zorblat</pdfx:ClientID>'
    (page := redacted_page()).parent.set_xml_metadata(XMP.replace("</rdf:RDF>", f"{own}</rdf:Description></rdf:RDF>"))
    copy = repaired(page, tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert not holds(copy.path, "Zorblat")


def test_a_marked_point_loses_its_repeat(tmp_path):
    add_content(page := redacted_page(), "/Note <</Contents (Ask Quenwick)>> DP")
    copy = repaired(page, tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert "/Note MP" in everything(copy.path)


def test_an_attachment_does_not_carry_the_secret_of_another_out(tmp_path):
    document, covering_note = (page := new_page()).parent, new_page(OTHER).parent
    covering_note.set_metadata({"title": "About Quenwick"})
    document.embfile_add("note.pdf", covering_note.tobytes())
    document.embfile_add("terms.txt", OTHER.encode())
    for name in "statement.pdf", "translation.pdf":
        document.embfile_add(name, redacted_page().parent.tobytes())
    copy = repaired(page, tmp_path)
    assert sorted(pymupdf.open(copy.path).embfile_names()) == ["statement.pdf", "terms.txt", "translation.pdf"]
    assert not holds(copy.path, "Quenwick")


def test_a_short_secret_leaves_comments_tags_and_states_and_the_formats_own_names_stay(tmp_path):
    add_content(page := new_page(), f"% for Quenwick\n/Quenwick BMC {shows('Quenwick Page')} EMC {BLACK_BAR}")
    document = page.parent
    tick = add_object(document, "<</Subtype /Form /BBox [0 0 9 9]>>", "0 0 m 9 9 l S")
    states = f"/V /Quenwick /AS /Quenwick /AP <</N <</Quenwick {tick} 0 R>>>>"
    annotate(page, f"/Subtype /Widget /FT /Btn /T (who) {states}", (72, 500, 81, 509))
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", "<</RoleMap <</Quenwick /P>> /K <</S /Quenwick>>>>")
    copy = repaired(page, tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert looks_the_same(copy, tmp_path)
    assert (poppler_text(copy.path), was_pictured(copy)) == (PROSE, False)
