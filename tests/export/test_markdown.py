import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from inspector.export.markdown import to_markdown
from inspector.model import BlockKind, Cell, Layer, Run, Style, table
from tests.export.documents import flowing, heading, item, paged, paragraph, rows

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SIGNS = [
    *"\\`*_~<>&[]()!#-+=|:;.\"' \t\n\n a1é中",
    "**",
    "~~",
    "```",
    "---",
    "1. ",
    "](",
    "]: ",
    "amp;",
    "<b>",
    "a@b.c",
]
texts = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=14).map("".join).filter(str.strip)


def rendered(*blocks):
    return lxml.html.fragment_fromstring(
        PARSER.render(to_markdown(flowing(*blocks))).replace("<br>", " "), create_parent="main"
    )


def tags(root):
    return [element.tag for element in root.iterdescendants() if element.tag not in ("br", "p")]


@settings(max_examples=400)
@given(texts)
def test_text_never_turns_into_markup(text):
    for block, expected in [
        (paragraph(text), []),
        (heading(text, 2), ["h2"]),
        (item(f"• {text}", "•"), ["ul", "li"]),
        (item(f"7. {text}", "7."), ["ol", "li"]),
        (paragraph(text, kind=BlockKind.CODE), ["pre", "code"]),
        (rows([text]), ["table", "thead", "tr", "th"]),
        (table([(Cell(0, 0, column_span=2), [Run(text)])]), ["table", "tr", "td"]),
    ]:
        root = rendered(block)
        assert (tags(root), root.text_content().split()) == (expected, text.split())


@pytest.mark.parametrize(
    "text",
    ["snake_case_name", "2 * 3 * 4", "see [1] and [2]", "a < b > c", "AT&T", "#5 is 3.5", r"C:\Users", "p<0.05*"],
)
def test_what_cannot_be_markup_is_not_escaped(text):
    assert to_markdown(flowing(paragraph(text))) == text + "\n"


@settings(max_examples=300)
@given(texts, texts.map(lambda text: "see" + text.replace("\n", "")), texts)
def test_a_link_keeps_its_text_and_its_target_whatever_stands_around_it(before, text, after):
    root = rendered(paragraph(before, Run(text, link="https://example.org/a (b)"), after))
    (link,) = root.iter("a")
    assert (tags(root), link.get("href"), link.text) == (["a"], "https://example.org/a%20%28b%29", text.strip())
    assert root.text_content().split() == (before + text + after).split()


def test_a_link_that_would_run_a_script_is_plain_text():
    assert to_markdown(flowing(paragraph(Run("Click", link="javascript:alert(1)")))) == "Click\n"


def test_lists_nest_and_keep_their_numbers():
    blocks = [item("9. nine", "9."), item("• dot", "•", 2), item("4) four", "4)", 3), item("10. ten", "10.")]
    assert tags(rendered(*blocks)) == ["ol", "li", "ul", "li", "ol", "li", "li"]
    assert to_markdown(flowing(item("(a) first", "(a)"), item("☒ done", "☒"))) == "- (a) first\n- ☒ done\n"


def test_a_list_that_starts_deep_is_not_code():
    assert tags(rendered(item("deep", level=4), item("shallow"))) == ["ul", "li", "li"]


def test_a_plain_table_has_pipes():
    markdown = to_markdown(flowing(rows(["Name", "Sum"], ["a|b", "1\n2"])))
    assert markdown == "| Name | Sum |\n| --- | --- |\n| a\\|b | 1<br>2 |\n"


def test_a_table_with_merged_cells_is_html_with_each_cell_in_its_column():
    block = table([(Cell(0, 0, row_span=2, header=True), [Run("A")]), (Cell(1, 2), [Run("B")])])
    assert to_markdown(flowing(block)).splitlines()[1:3] == [
        '<tr><th rowspan="2">A</th><td></td><td></td></tr>',
        "<tr><td></td><td>B</td></tr>",
    ]


def test_a_markdown_file_is_passed_on_as_it_is(command, tmp_path):
    source = "---\ntitle: Notes\n---\n# *Notes*\n\n    code\n"
    (tmp_path / "notes.md").write_text(source)
    assert command("extract", "--format", "markdown", tmp_path / "notes.md").stdout == source


def test_an_outline_entry_that_is_not_printed_is_a_heading():
    document = paged([paragraph(kind=BlockKind.HEADING, title="Exhibit A", level=2), paragraph("Scan")])
    assert to_markdown(document) == "## Exhibit A\n\nScan\n"


def test_a_link_over_redacted_words_is_not_written():
    link = "https://example.org/Halvorsen"
    document = flowing(paragraph(Run("See ", link=link), Run("Halvorsen", Layer.REDACTED, link=link)))
    assert to_markdown(document) == "See [redacted]\n"


BOLD, ITALIC, BOTH = Style(bold=True), Style(italic=True), Style(bold=True, italic=True)
styled_runs = st.builds(
    lambda text, style, link: Run(text, style=style, link=link),
    st.lists(st.sampled_from([*SIGNS, *"word字。「€"]), min_size=1, max_size=5).map("".join),
    style=st.sampled_from([None, BOLD, ITALIC, BOTH]),
    link=st.sampled_from([None, None, "https://example.org/"]),
)


def emphasised(element, bold=False, italic=False):
    """Each letter and digit, with whether it is shown in bold and in italics."""
    bold, italic = bold or element.tag == "strong", italic or element.tag == "em"
    found = [(letter, bold, italic) for letter in element.text or "" if letter.isalnum()]
    for child in element:
        found += emphasised(child, bold, italic)
        found += [(letter, bold, italic) for letter in child.tail or "" if letter.isalnum()]
    return found


@settings(max_examples=400)
@given(st.lists(styled_runs, min_size=1, max_size=5))
def test_every_letter_keeps_its_emphasis_and_no_asterisk_shows(runs):
    runs = [Run("x "), *runs] if not "".join(run.text for run in runs).strip() else runs
    styles = [run.style or Style() for run in runs]
    letters = [(c, style.bold, style.italic) for run, style in zip(runs, styles, strict=True) for c in run.text]
    for block in (
        paragraph(*runs),
        paragraph(Run("• ", style=BOLD), *runs, kind=BlockKind.LIST_ITEM, marker="•"),
        table([(Cell(1, 0), runs)]),
        table([(Cell(1, 0, column_span=2), runs)]),
    ):
        root = rendered(block)
        assert root.text_content().split() == "".join(run.text for run in runs).split()
        assert emphasised(root) == [letter for letter in letters if letter[0].isalnum()]


@pytest.mark.parametrize(
    ("runs", "markdown"),
    [
        ([Run("Note:", style=BOLD), " pay", Run(" now", style=ITALIC), "."], "**Note:** pay *now*."),
        ([Run("注意：", style=BOLD), "请付款"], "**注意**：请付款"),
        ([Run("Dear ", style=BOLD), Run("Ann", Layer.REDACTED), Run(" Lee", style=BOLD)], "**Dear [redacted] Lee**"),
        (
            [Run("Ann", Layer.REDACTED), " wrote ", Run("this", style=BOLD, link="https://example.org")],
            "[redacted] wrote [**this**](https://example.org)",
        ),
    ],
)
def test_emphasis_reads_well_in_the_source(runs, markdown):
    assert to_markdown(flowing(paragraph(*runs))) == markdown + "\n"


def test_headings_code_and_a_bold_header_row_have_no_emphasis():
    word = Run("Sum", style=BOLD)
    blocks = paragraph(word, kind=BlockKind.HEADING), paragraph(word, kind=BlockKind.CODE), rows([word], [word])
    assert to_markdown(flowing(*blocks)) == "# Sum\n\n```\nSum\n```\n\n| Sum |\n| --- |\n| **Sum** |\n"
