import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector

# What `inspector extract --format json` and `inspector check --format json` of version 0.1.0 wrote.
OLD = Path(__file__).parent / "written_by_0_1_0"
SAMPLES = [f"return-policy.{end}" for end in ("txt", "md", "docx", "html", "pdf")]


def assert_within(old, new):
    """Every value of the old JSON is in the new one. A reason was a sentence then."""
    if isinstance(old, dict):
        for name, value in old.items():
            assert_within(value, new["explanation" if name == "reason" else name])
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=True):
            assert_within(one, other)
    else:
        assert old == new


@pytest.mark.parametrize("include", [(), ("hidden", "deleted", "furniture", "redacted")])
@pytest.mark.parametrize("name", [*SAMPLES, "offer-under-review.docx", "supply-agreement.pdf"])
def test_a_document_from_json_gives_the_same_exports(samples, name, include):
    document = inspector.extract(samples / name, ocr="never", include=include)
    copy = inspector.from_json(inspector.to_json(document))
    for export in inspector.to_json, inspector.to_markdown, inspector.to_outline:
        assert export(copy) == export(document)
    assert [chunk[:7] for chunk in inspector.to_chunks(copy)] == [chunk[:7] for chunk in inspector.to_chunks(document)]
    assert [one.rows for one in inspector.tables(copy)] == [one.rows for one in inspector.tables(document)]
    assert [part.reference for part in copy.all_parts] == [part.reference for part in document.all_parts]
    assert copy.metadata == document.metadata
    assert all(one.reason is other.reason for one, other in zip(copy.warnings, document.warnings, strict=True))


@pytest.mark.parametrize("path", sorted(OLD.iterdir()), ids=lambda path: path.name)
def test_json_of_the_first_release_opens_whole(path):
    document = pickle.loads(pickle.dumps(inspector.from_json(path.read_bytes())))
    old = json.loads(path.read_bytes())
    assert_within(old, json.loads(inspector.to_json(document)))
    assert len({warning.id for warning in document.warnings} - {""}) == len(old["warnings"])
    for chunk in inspector.to_chunks(document):
        assert chunk.content.endswith(document.text[chunk.start : chunk.end])


def test_a_table_keeps_the_text_that_the_first_release_gave_it():
    document = inspector.from_json((OLD / "merged-cells.docx.json").read_text("utf-8"))
    (table,) = inspector.tables(document)
    assert table.rows == [["Plan", "Month", "Year"], ["Basic", "5", "50"], ["", "6", "60"]]
    assert table.block.text in document.text
    assert inspector.to_markdown(document).endswith("# Terms\n\n- Pay in advance.\n- Cancel at any time.\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("report.json", "not the JSON of one document"),
        ("[]", "not a document's"),
        ('{"schema": 2}', "schema 2"),
        ('{"schema": 1, "path": 3}', r"\$.path"),
        ("[" * 100_000, "not the JSON"),
    ],
    ids=["a name", "a list", "newer", "wrong field", "nested"],
)
def test_other_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        inspector.from_json(text)


@given(st.data())
def test_damaged_json_opens_or_raises_a_value_error(data):
    text = (OLD / "merged-cells.docx.json").read_text("utf-8")
    at = data.draw(st.sampled_from([at for at, character in enumerate(text) if character.isdigit()]))
    try:
        document = inspector.from_json(
            text[:at] + data.draw(st.sampled_from(["", "-1", "99", "null"])) + text[at + 1 :]
        )
    except ValueError:
        return
    assert "Fees" in inspector.to_json(document)
