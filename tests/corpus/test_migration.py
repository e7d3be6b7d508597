import io
import json

import pytest
import pyzipper

from inspector.corpus import catalogue
from inspector.corpus.errors import ScanError
from inspector.corpus.listing import ListingQuery, make_listing
from inspector.corpus.reports import render_report
from tests.corpus.folders import SENTENCE, Place, pdf
from tests.formats.mail.building import message, zipped

FILES = {"a.txt": SENTENCE, "short.txt": "Hi", "b.zip": zipped({"c.txt": SENTENCE, "d.pdf": pdf(f"scan:{SENTENCE}")})}
TO_VERSION_1 = (
    "ALTER TABLE warnings DROP COLUMN id",
    "ALTER TABLE warnings DROP COLUMN reason",
    "DROP TABLE attachments",
    "UPDATE documents SET recipe = json_set(recipe, '$.extractor', '0.1.0')",
    "UPDATE documents SET status = 'error', error = 'ZIP', error_code = 'unsupported' WHERE path = 'b.zip'",
    "PRAGMA user_version = 1",
)


@pytest.fixture
def old(place):
    """As an earlier release left it, which could not read archives."""
    place.write(FILES | {"b.zip": bytes(range(256))}).scan({"ocr": "never"})
    for statement in TO_VERSION_1:
        place.query(statement)
    return place.write({"b.zip": FILES["b.zip"]})


def test_a_catalogue_of_version_1_is_read_without_being_changed(old):
    before = (old.output / "catalogue.db").read_bytes()
    assert "b.zip" in render_report(old.output, "text")
    with catalogue.open_catalogue(old.output) as opened:
        assert [tuple(row) for row in opened.execute("SELECT code, id FROM warnings")] == [("little-text", None)]
    assert (old.output / "catalogue.db").read_bytes() == before


def test_migration_keeps_every_row(old):
    tables = "documents", "pages", "outputs", "passages", "folders", "facts"
    before, warnings = [old.query(f"SELECT * FROM {table}") for table in tables], old.query("SELECT * FROM warnings")
    with catalogue.open_catalogue_for_writing(old.output):
        pass
    assert [old.query(f"SELECT * FROM {table}") for table in tables] == before
    assert old.query("SELECT * FROM warnings") == [(*row, None, None) for row in warnings]
    assert old.query("PRAGMA user_version") == [(2,)]


def test_an_old_index_is_searched_as_it_is_and_then_rebuilt(place):
    def found():
        with catalogue.open_catalogue(place.output) as opened:
            return [word for word in ("ёлка", "елка") if make_listing(opened, ListingQuery(query=word)).rows]

    place.write({"a.txt": "Новогодняя ёлка"}).scan()
    old_index = (
        "INSERT INTO search (search) VALUES ('delete-all')",
        "INSERT INTO search (rowid, text) SELECT id, text FROM passages",
    )
    for statement in *TO_VERSION_1, *old_index:
        place.query(statement)
    assert found() == ["ёлка"]
    with catalogue.open_catalogue_for_writing(place.output):
        assert found() == ["ёлка", "елка"]
    place.write({"a.txt": SENTENCE}).scan()
    assert found() == []


def test_a_migration_that_fails_halfway_leaves_version_1(old):
    old.query("CREATE TABLE attachments (mine)")
    with pytest.raises(ScanError):
        old.scan()
    assert (old.query("PRAGMA user_version"), len(old.query("PRAGMA table_info(warnings)"))) == ([(1,)], 7)


def test_the_next_scan_reads_what_was_unsupported_and_equals_a_fresh_one(old, tmp_path):
    old.scan({"ocr": "never"})
    fresh = Place(tmp_path / "fresh").write(FILES)
    fresh.scan({"ocr": "never"})
    for table in "warnings", "attachments", "passages", "found", "clean":
        assert old.state()[table] == fresh.state()[table]
    assert old.query("SELECT name, pages_to_recognise FROM attachments") == [("c.txt", None), ("d.pdf", "1")]
    assert old.column("n_pages_to_recognise")["b.zip"] == 1
    assert "d.pdf" in json.dumps(json.loads(render_report(old.output, "json"))["attachments_needing_ocr"])


def test_a_password_opens_an_attachment_and_its_text_stays_without_it(place):
    with pyzipper.AESZipFile(data := io.BytesIO(), "w", encryption=pyzipper.WZ_AES) as archive:
        archive.setpassword(b"mill")
        archive.writestr("locked.txt", SENTENCE)
    place.write({"a.eml": message(files={"a.zip": data.getvalue()}).as_bytes()}).scan()
    assert SENTENCE not in "".join(place.clean().values())
    place.scan(password="mill")
    place.scan({"fold": True})
    assert SENTENCE in "".join(place.clean().values())
    assert "give its password" in place.notices()["a.eml"]
