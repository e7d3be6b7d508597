import json

import pytest

from inspector.comparison import read_other
from inspector.model import DocumentExtractionError, Limits

ONE, TWO = "Покупатель оплачивает товар в течение десяти дней.", "Продавец доставляет товар на склад покупателя."


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([ONE, TWO]),
        json.dumps([{"id": 1, "content": ONE}, {"id": 2, "content": TWO}], indent=2),
        "\r\n\r\n".join(json.dumps({"page_content": text, "metadata": {"text": "no"}}) for text in (ONE, TWO)),
        json.dumps({"document": "a.pdf", "chunks": [{"Text": ONE, "document": "a.pdf"}, {"pageContent": TWO}]}),
        json.dumps({"result": {"points": [{"payload": {"chunk_text": text}} for text in (ONE, TWO)]}}),
        json.dumps({"ids": ["a", "b"], "documents": [ONE, TWO], "metadatas": [{"text": "no"}]}),
        json.dumps([{"title": ONE, "content": "", "children": [{"content": TWO}]}]),
    ],
)
def test_chunks_are_found_under_their_usual_names(content, tmp_path):
    (tmp_path / "output").write_text(content)
    other = read_other(tmp_path / "output")
    assert (other.text.split(), other.chunked) == (f"{ONE} {TWO}".split(), True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_any_encoding_is_read(encoding, tmp_path):
    (tmp_path / "a.JSON").write_text(json.dumps([ONE, TWO], ensure_ascii=False), encoding)
    assert read_other(tmp_path / "a.JSON").text == f"{ONE}\n\n{TWO}"


def test_a_terminals_colours_are_not_text(tmp_path):
    (tmp_path / "a.txt").write_text(f"\x1b[1;32m{ONE}\x1b[0m")
    assert read_other(tmp_path / "a.txt").text == ONE


@pytest.mark.parametrize("text", ["[1] A note", '{"a": 1} and so on', "[1]", ""])
def test_text_that_only_starts_like_json_is_text(text, tmp_path):
    (tmp_path / "a.txt").write_text(text)
    assert read_other(tmp_path / "a.txt").text == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text": "a"}\n{"text": ', "line 2"),
        ('[{"size": 3}]', "no field with text"),
        ("[" * 5000, "not valid JSON"),
        (" " * 20_000, "limit"),
        (None, "No such file"),
    ],
    ids=["cut", "no text", "deep", "large", "absent"],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(content, cause, tmp_path):
    if content:
        (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(DocumentExtractionError, match=rf"a\.jsonl.*{cause}"):
        read_other(tmp_path / "a.jsonl", Limits(max_file_mb=0.01))
