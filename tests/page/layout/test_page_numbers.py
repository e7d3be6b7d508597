import pytest

from tests.page.layout.pages import ORCHARD


def with_margins(pdf, *texts, y=800):
    """Four pages. In each text, `{0}` is the page's number and `{1}` a serial number that rises with it."""
    for number in range(1, 5):
        if number > 1:
            pdf.new_page()
        pdf.paragraph(150)
        for at, text in enumerate(texts):
            pdf.line(72 + 300 * at, y, text.format(number, 4710 + number))
    return pdf.extract().text


@pytest.mark.parametrize("y", [40, 800])
@pytest.mark.parametrize(
    "texts",
    [
        ["Mill Farm invoice {1}"],
        ["Mill Farm delivery {1}"],
        ["Invoice - {1}"],
        ["Mill Farm order no. {0}"],
        ["Invoice number", "{1}"],
        ["{0} March 2024"],
        ["Parcel {0} of 4"],
        ["0{1}"],
    ],
)
def test_figures_that_rise_with_the_pages_but_count_something_else_stay(pdf, texts, y):
    text = with_margins(pdf, *texts, y=y)
    assert all(texts[-1].format(number, 4710 + number) in text for number in range(1, 5))


def test_a_large_bare_number_at_the_top_stays(pdf):
    assert with_margins(pdf, "{1}", y=40).replace(ORCHARD, "").split() == ["4711", "4712", "4713", "4714"]


def test_of_two_bare_numbers_the_nearer_one_is_the_page_s(pdf):
    assert with_margins(pdf, "{1}", "{0}").replace(ORCHARD, "").split() == ["4711", "4712", "4713", "4714"]


def test_a_page_that_states_its_number_keeps_its_other_figure(pdf):
    text = with_margins(pdf, "{1}", "Page 1 of 1")
    assert text.replace(ORCHARD, "").split() == ["4711", "4712", "4713", "4714"]


@pytest.mark.parametrize(
    "footer", ["Mill Farm, sheet {0} of 4", "Mill Farm page {0}/4", "Mill Farm {0}", "Mill Farm, {0} of 4"]
)
def test_a_page_number_leaves_no_stump(pdf, footer):
    assert with_margins(pdf, footer).replace(ORCHARD, "").strip() == "Mill Farm"


@pytest.mark.parametrize(("margin", "top"), [(40, 70), (810, 720)])
def test_a_margin_of_two_texts_may_line_up_with_a_label_and_a_table(pdf, margin, top):
    pdf.line(72, margin, "Larch Haulage")
    pdf.line(301, margin, "Invoice")
    pdf.line(72, top + 35, "Amounts due")
    pdf.cells(top + 15, [["Net", "100"], ["Tax", "20"], ["Total", "120"]], xs=(305, 405))
    for y in range(top, top + 61, 20):
        pdf.rule(300, y, 500, y)
    for x in (300, 400, 500):
        pdf.rule(x, top, x, top + 60)
    document = pdf.extract()
    assert "Larch Haulage" in document.text
    assert "Tax | 20" in document.text
