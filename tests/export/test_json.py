import json
from dataclasses import replace
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from inspector.export import EXPORTS, ExportOptions
from inspector.export.json import to_json
from inspector.export.records import schema
from inspector.export.tables import to_csv
from inspector.model import DOCUMENT, Attachment, BlockKind, Failure, Layer, Metadata, Run, Status
from tests.export.documents import flowing, paged, paragraph, rows

SCHEMA = Path(__file__).parents[2] / "docs" / "schema.json"


def secretive(include=()):
    secret = Run("Zanzibar", Layer.REDACTED, link="https://example.org/Zanzibar", original="Zanzibar\xa0")
    return paged(
        [
            paragraph("Trip to ", secret, kind=BlockKind.HEADING, title="Trip to Zanzibar"),
            paragraph(secret, " is far.", kind=BlockKind.LIST_ITEM, marker="Zanzibar"),
            rows(["Place", secret]),
        ],
        [paragraph(secret)],
        include=include,
    )


def test_the_published_schema_is_the_generated_one():
    assert json.loads(SCHEMA.read_text("utf-8")) == json.loads(schema())


def test_real_outputs_follow_the_schema_and_their_offsets_lead_to_their_blocks(command, samples, tmp_path):
    (tmp_path / "empty.txt").write_text("")
    files = [*samples.glob("return-policy.*"), samples / "supply-agreement.pdf", tmp_path / "empty.txt", "absent.pdf"]
    command("extract", "--format", "json", "--ocr", "never", "--output", tmp_path / "out", *files)
    documents = [json.loads(path.read_text("utf-8")) for path in (tmp_path / "out").iterdir()]
    checked = json.loads(command("check", "--format", "json", files[0]).stdout)
    assert {document["status"] for document in documents} == {"ok", "empty", "error"}
    assert not {"text", "parts"} & checked.keys()
    for document in [*documents, checked]:
        Draft202012Validator(json.loads(schema())).validate(document)
        for block in (block for part in document.get("parts", []) for block in part["blocks"]):
            assert document["text"].startswith(block["text"], block["start"])


@pytest.mark.parametrize("name", EXPORTS)
def test_redacted_text_reaches_an_export_only_when_included(name):
    assert "Zanzibar" not in EXPORTS[name].write(secretive(), ExportOptions())
    assert "Zanzibar" in EXPORTS[name].write(secretive([Layer.REDACTED]), ExportOptions())


def test_redacted_text_reaches_no_spreadsheet():
    assert to_csv(secretive().parts[0].blocks[2]) == '\ufeff"Place","[redacted]"\r\n'


def test_a_file_name_that_is_not_unicode_survives():
    document = replace(flowing(paragraph("text")), path="caf\udce9.txt")
    assert json.loads(to_json(document).encode())["path"] == "caf\udce9.txt"


def test_a_child_document_is_listed_under_the_published_schema():
    failure = Failure("encrypted", "The file needs a password.", "Give its password.")
    child = Attachment(DOCUMENT.in_attachment(2), "offer.pdf", Status.ERROR, Metadata(kind="pdf"), failure)
    written = json.loads(to_json(replace(flowing(paragraph("See the offer.")), attachments=(child,))))
    Draft202012Validator(json.loads(schema())).validate(written)
    (listed,) = written["attachments"]
    assert (listed["reference"], listed["name"]) == ("attachment:2/document", "offer.pdf")
    assert (listed["status"], listed["error"]["code"], listed["metadata"]["kind"]) == ("error", "encrypted", "pdf")
