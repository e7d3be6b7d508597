import pytest

import inspector
from tests.formats.html.pages import LINKS, PARAGRAPHS, saved


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<div id=root></div><script src=app.js></script>", True),
        ("<p>Loading…<script src=app.js></script>", True),
        ("<noscript>You need to enable JavaScript.</noscript><h1>Shop</h1><script src=app.js></script>", True),
        (f"<nav>{LINKS}</nav><main></main><footer>All rights reserved</footer><script src=app.js></script>", True),
        ("<h1>Closed</h1><p>The shop opens again on Monday.<script src=count.js></script>", False),
        (f"{PARAGRAPHS}<div id=app></div><script src=app.js></script>", False),
        ("<div id=root></div>", False),
    ],
)
def test_only_an_empty_shell_needs_javascript(tmp_path, markup, expected):
    document = inspector.check(saved(tmp_path, markup), isolate=False)
    assert ("needs-javascript" in [warning.code for warning in document.warnings]) is expected


@pytest.mark.parametrize("markup", ["<frameset><frame src=text.html></frameset>", f"{PARAGRAPHS}<embed src=terms.pdf>"])
def test_frames_and_embedded_documents_are_reported_as_unread(tmp_path, markup):
    assert [one.code for one in inspector.check(saved(tmp_path, markup), isolate=False).warnings] == ["unread-content"]


def test_frames_beside_the_text_of_a_page_are_one_note(tmp_path):
    markup = PARAGRAPHS + "<iframe src=https://example.org/map></iframe>" * 2
    found = inspector.check(saved(tmp_path, markup), isolate=False).warnings
    assert [(one.code, one.severity) for one in found] == [("unread-content", "info")]
