"""What is reported about text that a reader of the slides cannot read, and what is not."""

import copy

import pytest
from PIL import Image
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Pt

import inspector
from tests.formats.pptx.building import (
    TITLED,
    animate,
    element,
    figure,
    gradient,
    new_slide,
    one_slide,
    paint,
    picture,
    set_hidden,
    text_box,
    write,
)

WORDS = "Quillfeather Holdings"
PHOTO = Image.linear_gradient("L").point(lambda level: level // 2).convert("RGB")


def alarms(document):
    return [(warning.code, warning.reason) for warning in document.warnings if warning.severity != "info"]


def in_hidden_group(slide):
    text_box(group := slide.shapes.add_group_shape(), WORDS)
    set_hidden(group)


def in_group_off_slide(slide):
    text_box(group := slide.shapes.add_group_shape(), WORDS)
    group.left = Pt(900)


def in_theme_white(slide):
    text_box(slide, WORDS).text_frame.paragraphs[0].runs[0].font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1


def with_run_child(slide, markup, **settings):
    run = text_box(slide, WORDS, **settings).text_frame.paragraphs[0].runs[0]
    run.font._element.insert(0, element(markup))


def labelled_bar(slide):
    text_box(slide, WORDS)
    write(figure(slide, "000000").text_frame, "REDACTED", "FFFFFF")


def bar_that_enters_with_its_text(slide):
    text_box(group := slide.shapes.add_group_shape(), WORDS)
    figure(group, "000000")
    animate(slide, group, "entr")


def black_cell(slide):
    cell = slide.shapes.add_table(2, 2, *map(Pt, (60, 200, 600, 80))).table.cell(1, 1)
    cell.text = WORDS
    paint(cell.fill, "000000")


def under_merged_cell(slide):
    table = slide.shapes.add_table(2, 2, *map(Pt, (60, 200, 600, 80))).table
    table.cell(1, 0).merge(table.cell(1, 1))
    table.cell(1, 1).text = WORDS


CLEAR = '<a:solidFill><a:srgbClr val="000000"><a:alpha val="0"/></a:srgbClr></a:solidFill>'
UNSEEN = {
    "hidden-shape": [lambda slide: set_hidden(text_box(slide, WORDS)), in_hidden_group],
    "off-page": [lambda slide: text_box(slide, WORDS, (72, -60, 400, 30)), in_group_off_slide],
    "same-colour-as-background": [in_theme_white, lambda slide: text_box(slide, WORDS, colour="FFFFFF")],
    "too-small": [lambda slide: text_box(slide, WORDS, size=1)],
    "transparent": [lambda slide: with_run_child(slide, CLEAR), lambda slide: with_run_child(slide, "<a:noFill/>")],
    "under-shape": [lambda slide: (text_box(slide, WORDS), figure(slide, "FFFFFF"))],
    "under-picture": [lambda slide: (text_box(slide, WORDS), picture(slide, PHOTO))],
    "under-merged-cell": [under_merged_cell],
    "under-bar": [
        lambda slide: (text_box(slide, WORDS), figure(slide, "C00000")),
        lambda slide: (text_box(slide, WORDS), picture(slide, "000000", (70, 200, 300, 30))),
        labelled_bar,
        bar_that_enters_with_its_text,
    ],
    "on-bar": [
        lambda slide: text_box(slide, WORDS, fill="000000"),
        lambda slide: with_run_child(slide, '<a:highlight><a:srgbClr val="000000"/></a:highlight>'),
        black_cell,
    ],
}


@pytest.mark.parametrize(("reason", "build"), [(reason, build) for reason, ways in UNSEEN.items() for build in ways])
def test_unseen_text_is_left_out_and_reported(read, reason, build):
    deck, slide = one_slide("Plans")
    build(slide)
    document = read(deck)
    assert "Quillfeather" not in document.text
    assert "Holdings" not in document.text
    assert alarms(document) == [("failed-redaction" if reason.endswith("-bar") else "hidden-text", reason)]
    assert [warning.reference for warning in document.warnings] == ["slide:1"]


def white(slide):
    return text_box(slide, WORDS, colour="FFFFFF")


def on_dark_master(slide):
    paint(slide.slide_layout.slide_master.background.fill, "102040")
    white(slide)


def on_band_of_layout(slide):
    slide.slide_layout.shapes._spTree.append(figure(slide, "102040").element)
    white(slide)


def with_inverted_colours(slide):
    mapping = slide.slide_layout.slide_master.element.find("{*}clrMap")
    mapping.attrib.update({"bg1": "dk1", "tx1": "lt1"})
    text_box(slide, WORDS)


def in_styled_shape(slide):
    slide.shapes.add_shape(MSO_SHAPE.CHEVRON, *map(Pt, (60, 200, 400, 60))).text = WORDS


def in_header_row(slide):
    slide.shapes.add_table(2, 2, *map(Pt, (60, 200, 600, 80))).table.cell(0, 0).text = WORDS


def under_tint(slide):
    text_box(slide, WORDS)
    figure(slide, "FFFF00").element.xpath(".//a:srgbClr")[0].append(element('<a:alpha val="40000"/>'))


def under_hidden_bar(slide):
    text_box(slide, WORDS)
    set_hidden(figure(slide, "000000"))


def as_white_link(slide):
    white(slide).text_frame.paragraphs[0].runs[0].hyperlink.address = "https://example.org/"


HEALTHY = [
    on_dark_master,
    on_band_of_layout,
    with_inverted_colours,
    in_styled_shape,
    in_header_row,
    under_tint,
    under_hidden_bar,
    as_white_link,
    lambda slide: (gradient(slide.background.fill, "000040", "4080FF"), white(slide)),
    lambda slide: (picture(slide, PHOTO), white(slide)),
    lambda slide: (figure(slide, "000000", (40, 120, 560, 200), MSO_SHAPE.STAR_12_POINT), white(slide)),
    lambda slide: with_run_child(
        slide, '<a:ln><a:solidFill><a:srgbClr val="000000"/></a:solidFill></a:ln>', colour="FFFFFF"
    ),
    lambda slide: (text_box(slide, WORDS), figure(slide, "000000", (72, 226, 500, 2))),
    lambda slide: (text_box(slide, WORDS), figure(slide, "000000", (400, 195, 200, 45))),
    lambda slide: (text_box(slide, WORDS), animate(slide, figure(slide, "000000"), "entr")),
    lambda slide: (text_box(slide, WORDS), animate(slide, picture(slide, PHOTO), "exit")),
    lambda slide: (animate(slide, figure(slide, "000000"), "entr"), white(slide)),
    lambda slide: animate(slide, text_box(slide, WORDS, (800, 200, 300, 40)), "path"),
]


@pytest.mark.parametrize("build", HEALTHY)
def test_text_that_can_be_read_raises_nothing(read, build):
    deck, slide = one_slide()
    build(slide)
    document = read(deck)
    assert WORDS in document.text
    assert alarms(document) == []


def test_a_bar_takes_only_the_words_under_it_and_their_repeats_in_the_notes(read):
    deck, slide = one_slide("Plans")
    text_box(slide, "The buyer is Quillfeather for now")
    figure(slide, "000000", (182, 203, 96, 24))
    slide.notes_slide.notes_text_frame.text = "Do not name Quillfeather."
    document = read(deck)
    assert document.text == "Plans\n\nThe buyer is [redacted] for now\n\nDo not name [redacted]."
    assert "quillfeather" not in (inspector.to_json(document) + inspector.to_markdown(document)).lower()


def test_a_placeholder_takes_its_colour_and_its_place_from_the_layout(read):
    deck, slide = one_slide("Plans", TITLED)
    slide.placeholders[1].text = WORDS
    body = slide.slide_layout.placeholders[1]
    colour = '<a:defRPr><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:defRPr>'
    body.element.find(".//{*}lstStyle").append(level := element(f"<a:lvl1pPr>{colour}</a:lvl1pPr>"))
    assert alarms(read(deck)) == [("hidden-text", "same-colour-as-background")]
    level.getparent().remove(level)
    body.left, body.top, body.width, body.height = map(Pt, (800, 100, 400, 200))
    assert alarms(read(deck)) == [("hidden-text", "off-page")]


def test_a_hidden_slide_has_one_warning_and_gives_no_text(read):
    deck, _ = one_slide("Plans")
    for title in ("Prices", None):
        (slide := new_slide(deck, title)).element.set("show", "0")
        slide.notes_slide.notes_text_frame.text = "Ten more" if title else ""
    document = read(deck)
    assert document.text == "Plans"
    assert [(one.reference, one.reason, one.severity) for one in document.warnings] == [
        ("slide:2", "hidden-slide", "warning"),
        ("slide:3", "hidden-slide", "warning"),
    ]
    assert "Prices" not in inspector.to_markdown(document)
    assert [part.section_title for part in document.all_parts] == ["Plans", None, None]
    assert read(deck, include=["hidden"]).parts[1].section_title == "Prices"
    assert read(deck, include=["hidden"]).text == "Plans\n\nPrices\n\nTen more"


def test_a_slide_that_was_taken_out_of_the_list_is_found(read):
    deck, _ = one_slide("Old prices")
    new_slide(deck, "Plans")
    deck.element.sldIdLst.remove(deck.element.sldIdLst[0])
    document = read(deck)
    assert (document.text, alarms(document)) == ("Plans", [("hidden-text", "unlisted-slide")])


def test_struck_words_are_deleted(read):
    deck, slide = one_slide()
    frame = text_box(slide, "The fee is ").text_frame
    write(frame, "ten ").font._element.set("strike", "sngStrike")
    write(frame, "twelve")
    document = read(deck)
    assert (document.text, alarms(document)) == ("The fee is twelve", [("struck-out", "struck-out")])


def test_copies_and_a_template_s_hints_are_only_information(read):
    deck, slide = one_slide("Plans")
    text_box(slide, WORDS)
    spare = text_box(slide, WORDS, (800, 0, 300, 40))
    hint = copy.deepcopy(spare.element)
    hint.xpath(".//a:t")[0].text = "Replace the photograph"
    slide.slide_layout.shapes._spTree.append(hint)
    new_slide(deck, "More plans")
    assert [(one.reason, one.severity) for one in read(deck).warnings] == [("off-page", "info")] * 2


def test_one_hidden_line_among_copies_is_still_a_warning(read):
    deck, slide = one_slide("Plans")
    frame = text_box(slide, "Plans", colour="FFFFFF").text_frame
    frame.add_paragraph()
    write(frame, WORDS, "FFFFFF")
    assert alarms(read(deck)) == [("hidden-text", "same-colour-as-background")]


@pytest.mark.parametrize(("background", "found"), [("0070C0", []), ("FFFFFF", ["same-colour-as-background"])])
def test_a_table_s_background_shows_through_a_cell_without_a_fill(background, found, read):
    deck, slide = one_slide("Plans")
    frame = slide.shapes.add_table(2, 2, *map(Pt, (60, 200, 600, 80)))
    frame.element.xpath(".//a:tblPr")[0].insert(
        0, element(f'<a:solidFill><a:srgbClr val="{background}"/></a:solidFill>')
    )
    frame.table.cell(0, 0).text = WORDS
    frame.table.cell(0, 0).fill.background()
    assert [reason for _, reason in alarms(read(deck))] == found
