from tests.formats.docx.building import note, p, r, reference, style, tbl, tr, val

PROSE = p(
    "The supplier delivers the goods to the warehouse within fourteen days of the order, and bears the cost of it."
)


def outline(document):
    return [(part.heading_level, part.section_title) for part in document.parts if part.section_title]


def test_levels_come_from_outline_levels_through_inheritance(read):
    styles = style("1", "heading 1") + style("Глава", based_on="1") + style("Own", paragraph=val("outlineLvl", 2))
    styles += style("Toc", "TOC Heading", "1", val("outlineLvl", 9)) + style("T", "Title")
    body = [p(name, style=name) for name in ("T", "Toc", "Глава", "Own", "Heading4")]
    document = read(*body, p("Direct", properties=val("outlineLvl", 1)), p(style="1"), styles=styles)
    assert outline(document) == [(1, "T"), (1, "Глава"), (3, "Own"), (4, "Heading4"), (2, "Direct")]
    assert not any(block.inferred for block in document.blocks)


def test_sections_hold_paragraphs_and_tables_in_order(read):
    document = read(p("Intro"), p("Fees", style="Heading1"), tbl(tr("a", "b")), p("After"), p("Tax", style="Heading2"))
    assert [(part.reference, part.text) for part in document.parts] == [
        ("document", "Intro"),
        ("section:1", "Fees\n\na | b\n\nAfter"),
        ("section:2", "Tax"),
    ]


def test_a_title_has_no_footnote_mark(read):
    document = read(p("Fees", reference("footnote", 1), style="Heading1"), footnotes=note("footnote", 1, p("Net.")))
    assert (outline(document), document.text) == ([(1, "Fees")], "Fees[1]\n\n[1] Net.")


def test_without_heading_styles_size_and_weight_tell_and_are_marked_as_inferred(read):
    large, bold = val("sz", 32), "<w:b/>"
    document = read(
        p(r("Terms", large)), p(r("Delivery", bold)), PROSE, p(r("Fees", bold)), PROSE, p(r("Annex", large)), PROSE
    )
    assert outline(document) == [(1, "Terms"), (2, "Delivery"), (2, "Fees"), (1, "Annex")]
    assert [block.inferred for block in document.blocks].count(True) == 4


def test_emphasis_addresses_and_signatures_are_not_headings(read):
    address = p(r("Harbour Road 12", "<w:b/>")), p(r("Bergen", "<w:b/>"))
    body = (
        *address,
        PROSE,
        p(r("Do not sign this.", "<w:b/>")),
        PROSE,
        p(r("Note", "<w:b/>"), " well"),
        p(r("Ann", "<w:b/>")),
    )
    assert outline(read(*body)) == []


def test_nothing_is_inferred_where_the_author_used_heading_styles(read):
    assert outline(read(p(r("Draft", val("sz", 40))), PROSE, p("Fees", style="Heading1"), PROSE)) == [(1, "Fees")]


def test_styles_that_are_based_on_each_other_end_their_chain(read):
    styles = style("A", based_on="B") + style("B", based_on="A", paragraph=val("outlineLvl", 0))
    styles += "".join(
        style(f"s{number}", based_on=f"s{number + 1}" if number < 3000 else "A") for number in range(3001)
    )
    assert outline(read(p("One", style="A"), p("Two", style="s0"), styles=styles)) == [(1, "One"), (1, "Two")]
