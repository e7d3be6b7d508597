import pytest

import inspector
from inspector.model import Code, Severity
from tests.formats.html.pages import PARAGRAPHS, PROSE, SECRET, extract

MOVE = "(a=document.getElementById(a)).parentNode.insertBefore(b=document.getElementById(b),a);b.hidden=false"
FUNCTIONS = f"$RC=function(a,b){{{MOVE}}};$RS=function(b,a){{{MOVE}}};"
CALL = '$RC("B:0","S:0")'
SHELL = '<h1>Wells</h1><template id="B:0"></template><p>The end</p>'
OUTER = f'<div hidden id="S:0"><p>{PROSE[0]}</p><template id="P:a"></template><p>{PROSE[2]}</div>'
INNER = f'<div hidden id="S:a"><p>{PROSE[1]}</div>'
IN_ORDER = ["Wells", *PROSE[:3], "The end"]
PAGE_WITH_PART = f'{PARAGRAPHS}<template id="B:0"></template><div hidden id="S:0">{SECRET}</div>'
IDLE_SCRIPTS = [
    "",
    '<script>var name = "S:0"</script>',
    f"<script>{CALL}</script>",
    f"<script>$RC=function(){{}};{CALL}</script>",
    f"<script>{CALL}</script><script>{FUNCTIONS}</script>",
    f"<script>{FUNCTIONS}//;{CALL}</script>",
    f"<script>{FUNCTIONS}if(0){{{CALL}}}</script>",
    f'<script>{FUNCTIONS}$RC("B:1","S:0")</script>',
    f"<script type=application/json>{FUNCTIONS}{CALL}</script>",
    f"<script src=absent.js>{FUNCTIONS}{CALL}</script>",
    f"<script nomodule>{FUNCTIONS}{CALL}</script>",
    f"<noscript><script>{FUNCTIONS}{CALL}</script></noscript>",
    f"<template><script>{FUNCTIONS}{CALL}</script></template>",
]


def test_streamed_parts_are_read_in_their_places(tmp_path):
    scripts = f'<script>{FUNCTIONS}$RS("S:a","P:a")</script><script type="text/javascript">{CALL}</script>'
    document = extract(tmp_path, SHELL + OUTER + INNER + scripts)
    assert (document.text.split("\n\n"), list(document.warnings)) == (IN_ORDER, [])


def test_the_fallback_that_the_script_removes_is_not_in_the_text(tmp_path):
    fallback = "Fetching the list of all the wells<!--$--><p>Please wait</p><!--/$-->for it"
    shell = f'<h1>Wells</h1><!--$?--><template id="B:0"></template>{fallback}<!--/$--><p>The end</p>'
    document = extract(tmp_path, f'{shell}<div hidden id="S:0"><p>{PROSE[0]}</div><script>{FUNCTIONS}{CALL}</script>')
    assert (document.text.split("\n\n"), list(document.warnings)) == (["Wells", PROSE[0], "The end"], [])


def test_the_script_may_move_a_part_to_a_placeholder_of_another_number(tmp_path):
    markup = f'{PARAGRAPHS}<template id="B:3"></template><div hidden id="S:4">The end</div>'
    document = extract(tmp_path, f'{markup}<script>{FUNCTIONS}$RC("B:3","S:4")</script>')
    assert (document.text.split("\n\n"), list(document.warnings)) == ([*PROSE, "The end"], [])


@pytest.mark.parametrize(
    ("rest", "part"),
    [
        ("</tbody>{}<tbody><tr><td>Loading<td>-</tbody>", '<table hidden id="S:0"><tr><td>North<td>40</table>'),
        ("{}<tr><td>Loading<td>-</tr>", '<table hidden><tbody id="S:0"><tr><td>North<td>40</table>'),
        ("<tr><td>North</td>{}<td>Loading</td>", '<table hidden><tr id="S:0"><td>40</table>'),
    ],
)
def test_streamed_rows_and_cells_are_read_in_their_table(tmp_path, rest, part):
    rest = rest.format('<!--$?--><template id="B:0"></template>')
    table = f"<table><tr><th>Well<th>Depth</tr>{rest}<!--/$--></table>"
    document = extract(tmp_path, f"{table}{part}<script>{FUNCTIONS}{CALL}</script>")
    assert (document.text, list(document.warnings)) == ("Well | Depth\nNorth | 40", [])


@pytest.mark.parametrize("script", IDLE_SCRIPTS)
def test_a_part_that_no_script_moves_is_hidden_text(tmp_path, script):
    document = extract(tmp_path, PAGE_WITH_PART + script)
    assert document.text.split("\n\n") == PROSE
    assert [(one.code, one.severity) for one in document.warnings] == [(Code.HIDDEN_TEXT, Severity.WARNING)]


def test_content_whose_script_is_missing_is_kept_with_a_warning(tmp_path):
    document = extract(tmp_path, SHELL + OUTER + INNER)
    assert document.text.split("\n\n") == IN_ORDER
    assert [(one.reason, one.severity) for one in document.warnings] == [("web-unsaved-script", Severity.WARNING)]


def test_a_mail_runs_no_script_so_its_part_stays_hidden():
    body = f'<p>{PROSE[0]}<template id="B:0"></template></p><div hidden id="S:0">{SECRET}</div>'
    mail = f"From: ida@example.org\nContent-Type: text/html\n\n{body}"
    document = inspector.extract(mail.encode(), name="mail.eml")
    assert (document.text, [warning.code for warning in document.warnings]) == (PROSE[0], [Code.HIDDEN_TEXT])


def test_a_part_without_a_place_in_the_page_stays_hidden(tmp_path):
    document = extract(tmp_path, f'<p>{PROSE[0]}<div hidden id="S:0">{SECRET}<template id="B:0"></template></div>')
    assert (document.text, [warning.code for warning in document.warnings]) == (PROSE[0], [Code.HIDDEN_TEXT])
