import inspector
from inspector.model import Code
from tests.formats.html.pages import PROSE, SECRET, extract


def test_streamed_parts_are_read_in_their_places(tmp_path):
    shell = '<h1>Wells</h1><template id="B:0"></template><p>The end'
    parts = (
        f'<div hidden id="S:0"><p>{PROSE[0]}</p><template id="P:a"></template><p>{PROSE[2]}</div>'
        f'<div hidden id="S:a"><p>{PROSE[1]}</div>'
    )
    document = extract(tmp_path, shell + parts + '<script>$RS("S:a","P:a");$RC("B:0","S:0")</script>')
    assert (document.text.split("\n\n"), list(document.warnings)) == (["Wells", *PROSE[:3], "The end"], [])
    without_script = extract(tmp_path, shell + parts)
    assert (without_script.text, [one.reason for one in without_script.warnings]) == (
        document.text,
        ["web-unsaved-script"],
    )


def test_a_mail_runs_no_script_so_its_part_stays_hidden():
    body = f'<p>{PROSE[0]}<template id="B:0"></template></p><div hidden id="S:0">{SECRET}</div>'
    mail = f"From: ida@example.org\nContent-Type: text/html\n\n{body}"
    document = inspector.extract(mail.encode(), name="mail.eml")
    assert (document.text, [warning.code for warning in document.warnings]) == (PROSE[0], [Code.HIDDEN_TEXT])


def test_a_part_without_a_place_in_the_page_stays_hidden(tmp_path):
    document = extract(tmp_path, f'<p>{PROSE[0]}<div hidden id="S:0">{SECRET}<template id="B:0"></template></div>')
    assert (document.text, [warning.code for warning in document.warnings]) == (PROSE[0], [Code.HIDDEN_TEXT])
