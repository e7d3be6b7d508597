from inspector.model import Code
from tests.formats.html.pages import PROSE, SECRET, extract


def test_streamed_parts_are_read_in_their_places(tmp_path):
    shell = '<h1>Wells</h1><template id="B:0"></template><p>The end'
    parts = (
        f'<div hidden id="S:0"><p>{PROSE[0]}</p><template id="P:a"></template><p>{PROSE[2]}</div>'
        f'<div hidden id="S:a"><p>{PROSE[1]}</div>'
    )
    document = extract(tmp_path, shell + parts)
    assert (document.text.split("\n\n"), list(document.warnings)) == (["Wells", *PROSE[:3], "The end"], [])


def test_a_part_without_a_place_in_the_page_stays_hidden(tmp_path):
    document = extract(tmp_path, f'<p>{PROSE[0]}<div hidden id="S:0">{SECRET}<template id="B:0"></template></div>')
    assert (document.text, [warning.code for warning in document.warnings]) == (PROSE[0], [Code.HIDDEN_TEXT])
