import pytest

from inspector.model.reasons.word import WordWarning
from tests.formats.docx.building import alarms, drawing, note, p, r, reference, section, val
from tests.formats.docx.shapes import floating, shape

LINE, ON_PAGE = "The witness is Olsen, who saw it.", ("page", "page")
OTHER_PARTS = {"header1": p(LINE), "footnotes": note("footnote", 1, p(LINE))}


def bar(place, **placing):
    return floating(shape("000000"), place, **placing)


@pytest.mark.parametrize(
    "body",
    [
        p(bar((130, 400, 27, 12), origins=ON_PAGE)) + p(LINE) * 22,
        p(bar((58, 330, 27, 12))) + p(LINE) * 22,
        p(bar((130, 36, 27, 12), origins=ON_PAGE), "Minutes") + section(("header1", "default")),
        p(bar((130, 705, 27, 12), origins=ON_PAGE), "Minutes", reference("footnote", 1)),
        p(bar((50, 50, 60, 12)), drawing("<c:chart/>")),
    ],
    ids=["fixed to the page", "far below its anchor", "header", "footnote", "chart"],
)
def test_a_dark_shape_that_may_cover_words_is_reported(read, body):
    document = read(body, **OTHER_PARTS)
    [warning] = [one for one in document.warnings if one.reason is WordWarning.DOUBTFUL_BAR]
    assert (warning.code, warning.severity) == ("not-verified", "warning")
    assert "[redacted]" not in document.text


@pytest.mark.parametrize(
    "design",
    [
        p(bar((0, 0, 400, 20))) + p() * 2,
        p(bar((72, 400, 400, 3), origins=ON_PAGE)),
        p(bar((72, 690, 400, 20), origins=ON_PAGE)),
        p(bar((0, 400, 612, 20), origins=ON_PAGE)),
        p(bar((400, 30, 100, 25), origins=ON_PAGE)),
        p(bar((0, 330, 400, 30)), floating(shape(None, p(r("Thank you", val("color", "FFFFFF")))), (0, 335, 400, 20))),
    ],
    ids=["over empty lines", "rule", "far from the text", "band", "beside the header", "panel"],
)
def test_dark_shapes_of_a_design_raise_nothing(read, design):
    assert alarms(read(design, p(LINE) * 22, section(("header1", "default")), header1=p(LINE))) == set()
