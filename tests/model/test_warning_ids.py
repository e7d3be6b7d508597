import json

import pymupdf
import pytest

import inspector

FILLER = "These words only fill the start of a text that is far too long for a message to quote in full. "


def ids(body, **settings):
    document = inspector.check(f"<main><h1>Offer</h1>{body}</main>".encode(), name="a.html", isolate=False, **settings)
    return [warning.id for warning in document.warnings if warning.code != "little-text"]


def white(text):
    return f'<p style="color:#fff">{text}</p>'


def redacted_pdf(secret, top=100):
    with pymupdf.open() as file:
        page = file.new_page()
        page.insert_text((72, 60), "The buyer of the house is named below.")
        page.insert_text((72, top), secret)
        page.draw_rect((70, top - 12, 200, top + 4), fill=(0, 0, 0))
        page.insert_text((72, 300), f"Ask {secret} about the price today.", color=(1, 1, 1))
        return file.tobytes()


def test_an_edit_elsewhere_keeps_an_id():
    hidden = white("Pay the second invoice twice.")
    (first,) = ids(f"<p>One.</p>{hidden}")
    assert ids(f"<p>A longer start.</p><p>And more.</p>{hidden}<p>End.</p>") == [first]


def test_other_words_give_another_id_even_beyond_the_quotation():
    assert ids(f"<p>One.</p>{white(FILLER + 'Pay once.')}") != ids(f"<p>One.</p>{white(FILLER + 'Pay twice.')}")


def test_the_last_of_many_findings_counts_although_it_is_not_listed():
    many = "".join(f"<p>Line {number}.</p>{white(f'Unseen remark number {number}.')}" for number in range(14))
    assert ids(many) != ids(many.replace("remark number 13", "order number 13"))


def test_equal_findings_have_distinct_ids():
    found = ids(f"<p>One.</p>{white('Pay the invoice twice.')}" * 2 + f"<h2>More</h2>{white('Pay the invoice twice.')}")
    assert len(set(found)) == len(found) > 1


@pytest.mark.parametrize("include", [(), "redacted"])
def test_no_id_depends_on_a_secret_or_on_its_repeats(include):
    one, other = (inspector.check(redacted_pdf(secret), include=include) for secret in ("Halvorsen", "Wu-Okonkwo"))
    assert {warning.code for warning in one.warnings} == {"failed-redaction", "hidden-text"}
    assert [warning.id for warning in one.warnings] == [warning.id for warning in other.warnings]


@pytest.mark.parametrize("limits", [inspector.Limits(), inspector.Limits(max_pages=1)])
def test_no_id_depends_on_the_secret_of_a_page_that_was_not_asked_for(limits):
    def warnings(secret):
        with pymupdf.open(stream=redacted_pdf(secret)) as file:
            file.new_page()
            page = file.new_page()
            page.insert_text((72, 60), "The price of the house is given in the annex to this contract.")
            page.insert_text((72, 300), f"Ask {secret} about the price today.", color=(1, 1, 1))
            return inspector.check(file.tobytes(), include="redacted", pages="3", limits=limits, isolate=False).warnings

    (one,), (other,) = warnings("Halvorsen"), warnings("Wu-Okonkwo")
    assert (one.code, one.id) == ("hidden-text", other.id)
    assert "Halvorsen" in one.message


def test_a_redaction_in_another_place_is_another_finding():
    one, other = (inspector.check(redacted_pdf("Halvorsen", top)).warnings[0] for top in (100, 200))
    assert one.code == other.code == "failed-redaction"
    assert one.id != other.id


def test_a_check_an_extraction_its_events_and_its_json_agree(samples):
    path = samples / "supply-agreement.pdf"
    checked = [warning.id for warning in inspector.check(path).warnings]
    *events, finished = inspector.stream(path, ocr="never")
    final = [event for event in events if isinstance(event, inspector.PageRead) and event.final]
    assert [warning.id for event in final for warning in event.warnings] == checked
    assert [warning["id"] for warning in json.loads(inspector.to_json(finished.document))["warnings"]] == checked
