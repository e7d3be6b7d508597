"""Where a page's style sheets come from, and rules that are not understood."""

import random
from email.message import EmailMessage
from urllib.parse import quote

import pytest

import inspector
from inspector.formats.html.css import sheets
from inspector.formats.html.tree import HtmlTree
from tests.formats.html.pages import PROSE, SECRET, blocks, extract, text

SHEET = ".gone { display: none } .bar { color: #000; background: #000 }"
BODY = f"<p>{PROSE[0]}<p class=gone>{SECRET}<p>Ask <span class=bar>Oda Lindqvist</span> today."
SHOWN = f"{PROSE[0]}\n\nAsk [redacted] today."


def codes(document):
    return {(one.code, one.severity) for one in document.warnings}


def test_a_sheet_in_a_data_address_counts(tmp_path):
    document = extract(tmp_path, f"<link rel=stylesheet href='data:text/css,{quote(SHEET)}'>{BODY}")
    assert document.text == SHOWN
    assert {code for code, _ in codes(document)} == {"hidden-text", "failed-redaction"}


def test_the_sheets_and_frames_of_a_web_archive_count(tmp_path):
    archive = EmailMessage()
    archive["From"] = "<Saved by Blink>"
    archive["MIME-Version"] = "1.0"
    for address, kind, content in [
        ("a/page", "html", f"<link rel=stylesheet href=/css/site.css>{BODY}<iframe src=../b/frame></iframe>"),
        ("css/site.css", "css", "@import 'more.css' screen;"),
        ("css/more.css", "css", SHEET),
        ("b/frame", "html", f"<link rel=stylesheet href=own.css><p>{PROSE[1]}<p class=own>{SECRET}"),
        ("b/own.css", "css", ".own { opacity: 0 }"),
    ]:
        archive.add_related(content, subtype=kind, headers=[f"Content-Location: https://example.org/{address}"])
    (path := tmp_path / "page.mhtml").write_bytes(archive.as_bytes())
    assert inspector.extract(path, isolate=False).text == f"{SHOWN}\n\n{PROSE[1]}"


def test_the_folder_that_a_browser_saves_beside_a_page_counts(tmp_path):
    (folder := tmp_path / "page_files").mkdir()
    (folder / "site.css").write_text("@import url(site.css); @import url('the%20rest.css');")
    (folder / "the rest.css").write_text(SHEET)
    assert extract(tmp_path, f"<link rel=stylesheet href='./page_files/site.css?v=2'>{BODY}").text == SHOWN


@pytest.mark.parametrize(
    "address", ["own.css", "page_files/../own.css", "page_files/%2e%2e/own.css", "page_files/link.css", "{}/own.css"]
)
def test_a_sheet_outside_that_folder_is_not_opened_and_is_named(tmp_path, address):
    (tmp_path / "own.css").write_text(SHEET)
    (tmp_path / "page_files").mkdir()
    (tmp_path / "page_files/link.css").symlink_to(tmp_path / "own.css")
    document = extract(tmp_path, f"<link rel=stylesheet href='{address.format(tmp_path)}?key=k9'>{BODY}")
    (warning,) = document.warnings
    assert SECRET in document.text
    assert (warning.code, warning.severity) == ("not-verified", "info")
    assert warning.message.endswith(".css”.")


@pytest.mark.parametrize(
    "sheet",
    [
        "@container (width > 1px) { p { display: none } }",
        "p { display: none } @container (width > 1px) { p { display: block } }",
        "p { display: none } p:lang(en) { display: block }",
        "p { color: #fff } @supports (new-thing: 1) { p { background: navy } }",
        "p { color: #fff; background: new-function(1) }",
        "p { color: #fff; color: new-function(1) }",
        "@starting-style { p { opacity: 0 } } @keyframes a { from { opacity: 0 } }",
        "p { color: #fff\\9; *display: none; _font-size: 0 }",
        "p {" * 3000,
        "p:not(" * 3000 + ")" * 3000 + "{ display: none }",
        "p { font-size: calc(" + "(" * 3000 + "1em",
        ":root { --a0: 1px;"
        + "".join(f"--a{n + 1}: var(--a{n}) var(--a{n});" for n in range(99))
        + "} p { top: var(--a99) }",
    ],
    ids=lambda sheet: sheet[:50],
)
def test_a_rule_that_is_not_understood_hides_nothing(sheet):
    assert text(f"<!doctype html><style>{sheet}</style><p>{SECRET}") == SECRET


def test_no_rule_searches_the_whole_page_for_a_few_elements(monkeypatch):
    searched, search = [], HtmlTree.css
    monkeypatch.setattr(HtmlTree, "css", lambda *given: searched.append(len(given[2])) or search(*given))
    forms = ".a{0} > p", "div.a{0} p:first-child", "[data-n='{0}'] *", ".a{0} + div p"
    rules = "".join(f"{forms[n % 4].format(n)} {{ display: none }}" for n in range(400))
    page = "".join(f"<div class=a{n} data-n={n}><p>{n}</div>" for n in range(402))
    assert text(f"<style>{rules}</style>{page}").split() == [*map(str, range(3, 400, 4)), "401"]
    assert searched == [1] * 400


def test_pruning_changes_no_result_and_no_sheet_breaks_the_reader(monkeypatch):
    pieces = [".a", ".b", ".none", "p", ",", " ", "{", "{", "}", "}", ";", "/*", "*/", '"', "'", "\\", "(", ")", "["]
    pieces += ["]", ":not(", ":hover", "&", ">", "@media all", "@layer", "url(", "\n", "!important", "var(--v)", ":"]
    pieces += ["display:none", "color:#fff", "--v:none", "display:", "border:0", ".a{display:none}", ".none{color:red}"]
    chance = random.Random(3)
    body = "<p class=a>One <i class=b>two</i><p class=b>Three"
    pages = [f"<style>{''.join(chance.choices(pieces, k=chance.randint(2, 12)))}</style>{body}" for _ in range(600)]
    pruned = [blocks(page) for page in pages]
    monkeypatch.setattr(sheets, "pruned", lambda sheet, names: sheet)
    assert [page for page, found in zip(pages, pruned, strict=True) if blocks(page) != found] == []


@pytest.mark.parametrize("huge", ["9" * 5000, "9" * 400, "1e999", "1" + "0" * 5000 + ".5"], ids=len)
@pytest.mark.parametrize(
    ("style", "shown"),
    [
        ("width: Npx; z-index: N; opacity: N; color: color-mix(in srgb, red N%, blue)", True),
        ("width: Npx; display: none", False),
        ("position: absolute; left: -Npx", False),
        ("color: rgb(N, N, N)", False),
    ],
)
def test_a_huge_number_counts_as_the_largest(huge, style, shown):
    style = style.replace("N", huge)
    for markup in f"<p style='{style}'>{SECRET}", f"<style>p {{ {style} }}</style><p>{SECRET}":
        assert text(markup) == (SECRET if shown else "")


def test_many_digits_leave_names_and_small_values_as_they_are():
    zeros, name = "0" * 5000, "a" + "0" * 400
    sheet = f"@media (min-width: {zeros}1px) {{ .{name} {{ font-size: {zeros}1px }} }}"
    assert text(f"<style>{sheet}</style><p>{PROSE[0]}<p class={name}>{SECRET}") == PROSE[0]
