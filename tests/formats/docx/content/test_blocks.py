from inspector.formats import docx
from inspector.intake import Source
from inspector.model import (
    Block,
    Options,
)
from tests.formats.docx.building import (
    p,
    packed,
    parts,
    r,
    val,
)


def test_only_the_window_gets_markup_and_only_so_much(tmp_path):
    body = p("Short") + p("long " * 5000) + p(r("Olsen", val("highlight", "black")))
    (tmp_path / "snapshot").write_bytes(packed(parts(body)))

    def fragments(options):
        items = docx.read(Source(tmp_path / "snapshot", "a.docx", "docx", 0, ""), options)
        return [item.fragment for item in items if isinstance(item, Block)]

    short, long, redacted = fragments(Options(keep_markup=True))
    assert (short.startswith("<w:p><w:pPr/>"), len(long) < 5000, redacted) == (True, True, None)
    assert fragments(Options()) == [None] * 3
