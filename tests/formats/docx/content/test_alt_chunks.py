import pytest

from tests.formats.docx.building import (
    alarms,
    lines,
    p,
    packed,
    parts,
)

PAGE = "<h1>Annex</h1><p>Café <span hidden>unseen</span>terms</p>"


ARCHIVE = "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n" + PAGE.replace(
    "é", "=C3=A9"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("chunk.html", PAGE),
        ("chunk.mht", ARCHIVE),
        ("chunk.txt", "Annex\r\nCafé terms"),
        ("chunk.docx", packed(parts(p("Annex") + p("Café terms")))),
    ],
    ids=lambda value: value if value[:5] == "chunk" else "",
)
def test_embedded_content_is_read_in_its_place(read, name, content):
    document = read(p("Before"), '<w:altChunk r:id="chunk"/>', p("After"), files={name: content})
    assert lines(document) == ["Before", "Annex", "Café terms", "After"]


def test_embedded_content_of_an_unknown_kind_or_depth_is_reported(read):
    chunk = '<w:altChunk r:id="chunk"/>'
    nested = b""
    for _ in range(8):
        nested = packed(parts(chunk, {"chunk.docx": nested}))
    for files in ({"chunk.docx": nested}, {"chunk.bin": b"\0\1"}):
        document = read(p("Body"), chunk, files=files)
        assert (document.text, alarms(document)) == ("Body", {"unread-content"})
