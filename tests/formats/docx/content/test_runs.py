from tests.formats.docx.building import field, p, r, val


def test_tabs_breaks_hyphens_and_symbols_are_characters(read):
    signs = (
        "<w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t><w:noBreakHyphen/><w:t>d</w:t><w:softHyphen/><w:t>e</w:t>"
    )
    symbols = '<w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Wingdings" w:char="F0FE"/>'
    assert read(p(f"<w:r>{signs}{symbols}</w:r>", r("m", '<w:rFonts w:ascii="Symbol"/>'))).text == "a\tb\nc-de≥☒μ"


def test_an_exponent_is_not_glued_to_its_number(read):
    raised = val("vertAlign", "superscript")
    assert read(p("10", r("-", raised), r("6", raised), " on the 1", r("st", raised))).text == "10⁻⁶ on the 1st"


def test_capitals_that_are_only_formatting_keep_their_case(read):
    assert read(p(r("Terms", "<w:caps/>"))).text == "Terms"


def test_ruby_follows_its_base_in_brackets(read):
    ruby = f"<w:r><w:ruby><w:rubyPr/><w:rt>{r('とうきょう')}</w:rt><w:rubyBase>{r('東京')}</w:rubyBase></w:ruby></w:r>"
    assert read(p(ruby, "へ")).text == "東京(とうきょう)へ"


def test_runs_know_their_link_style_and_element(read):
    link = f'<w:hyperlink r:id="site" w:anchor="fees">{r("fees", "<w:b/>" + val("sz", 28))}</w:hyperlink>'
    document = read(
        p(),
        p(link, " and ", field(r'HYPERLINK "https://example.org/b" \o "Tip"', "more")),
        links={"site": "https://example.org/a"},
    )
    (block,) = document.blocks
    assert [run.link for run in block.runs] == ["https://example.org/a#fees", None, "https://example.org/b"]
    assert (block.runs[0].style.bold, block.runs[0].style.size, block.runs[0].source) == (True, 14, "document.xml/p[2]")
