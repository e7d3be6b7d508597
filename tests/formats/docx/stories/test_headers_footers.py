import pytest

from tests.formats.docx.building import (
    alarms,
    field,
    p,
    section,
)


def test_each_header_and_footer_stands_once_without_page_numbers(read):
    footer = p("Confidential\tPage ", field("PAGE", "3"), " of ", field("NUMPAGES", "9")) + p(
        "- ", field("PAGE", "3"), " -"
    )
    body = (
        p("One", properties=section(("header1", "default"), ("footer1", "default"))),
        p("Two"),
        section(("header2", "default")),
    )
    document = read(*body, header1=p("Acme", style="Heading1"), header2=p("Acme"), footer1=footer)
    assert [(part.reference, part.text) for part in document.parts] == [
        ("document", "Acme\n\nConfidential\n\nOne\n\nTwo")
    ]


@pytest.mark.parametrize(("switch", "text"), [("<w:titlePg/>", "Cover\n\nBody"), ("", "Body")])
def test_a_first_page_header_counts_only_where_it_is_switched_on(read, switch, text):
    document = read(p("Body"), section(("header1", "first"), extra=switch), header1=p("Cover"))
    assert (document.text, alarms(document)) == (text, set())


def test_footers_that_differ_only_in_their_figures_all_keep_them(read):
    body = p("One", properties=section(("footer1", "default"))), p("Two"), section(("footer2", "default"))
    footers = {f"footer{number}": p(f"Invoice 104{number}, page ", field("PAGE", "1")) for number in (1, 2)}
    assert read(*body, **footers).text == "Invoice 1041,\n\nInvoice 1042,\n\nOne\n\nTwo"
