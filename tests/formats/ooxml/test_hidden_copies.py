"""Whether hidden text is only a copy is known at the end of the file. Its start shows before that."""

import docx
from docx.enum.text import WD_COLOR_INDEX

import inspector
from inspector.pipeline import Finished, Opened


def test_a_long_file_shows_its_start_although_it_begins_with_hidden_text(tmp_path):
    document = docx.Document()
    document.add_paragraph("The terms of sale follow.")
    for hidden in "Pay Ingeborg Olsen at once", "Prices include all taxes":
        document.add_paragraph().add_run(hidden).font.hidden = True
    last = document.add_paragraph("Prices include all taxes")
    for number in range(2500):
        last.insert_paragraph_before(f"This is term {number}.")
    document.add_paragraph("Signed by ").add_run("Ingeborg Olsen").font.highlight_color = WD_COLOR_INDEX.BLACK
    document.save(tmp_path / "terms.docx")

    events = list(inspector.stream(tmp_path / "terms.docx"))
    start, whole = (next(one for one in events if isinstance(one, kind)).document for kind in (Opened, Finished))
    assert "This is term 100." in start.text
    assert not start.warnings
    assert "Olsen" not in repr(start.all_parts)
    assert [(one.code, one.severity, one.block) for one in whole.warnings] == [
        ("hidden-text", "warning", "b2"),
        ("hidden-text", "info", "b3"),
        ("failed-redaction", "error", "b2505"),
    ]
