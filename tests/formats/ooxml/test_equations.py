import pytest

from inspector.model import Layer
from tests.formats.docx.building import deleted, in_layer, p


def m(name, *content):
    inner = "".join(one if one.startswith("<") else f"<m:r><m:t>{one}</m:t></m:r>" for one in content)
    return f"<m:{name}>{inner}</m:{name}>"


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        (
            m(
                "f",
                m("num", "-b±", m("rad", m("deg"), m("e", m("sSup", m("e", "b"), m("sup", "2")), "-4ac"))),
                m("den", "2a"),
            ),
            "(-b±√(b^2-4ac))/(2a)",
        ),
        (
            m("nary", '<m:naryPr><m:chr m:val="∑"/></m:naryPr>', m("sub", "i=1"), m("sup", "n"), m("e", "i")),
            "∑_(i=1)^n i",
        ),
        (m("oMath", "3") + m("oMath", ""), "3"),
        (m("e", "3", m("f", m("num", "1"), m("den", "2")), "x"), "3 1/2 x"),
        (m("func", m("fName", "sin"), m("e", "x")), "sin x"),
        (m("func", m("fName", "sin"), m("e", "x+1")), "sin(x+1)"),
        (m("sSup", m("e", m("f", m("num", "a"), m("den", "b"))), m("sup", "2")), "(a/b)^2"),
        (m("sSup", m("e", "a+b"), m("sup", "2n")), "(a+b)^(2n)"),
        (m("sSup", m("e", m("d", m("e", "a+b"))), m("sup", "2")), "(a+b)^2"),
        (m("sSup", m("e", m("sSup", m("e", "a"), m("sup", "b"))), m("sup", "c")), "(a^b)^c"),
        (m("sSup", m("e", m("rad", m("deg"), m("e", "x"))), m("sup", "3")), "(√x)^3"),
        (m("nary", m("e", "x+1")), "∫ (x+1)"),
        (m("f", m("num", "1"), m("den", m("f", m("num", "a"), m("den", "b")))), "1/(a/b)"),
        (m("d", m("e", m("m", m("mr", m("e", "1"), m("e", "0")), m("mr", m("e", "0"), m("e", "1"))))), "(1, 0; 0, 1)"),
    ],
)
def test_equations_keep_their_meaning_on_one_line(read, equation, text):
    assert read(p("So ", m("oMath", equation), ".")).text == f"So {text}."


def test_a_deletion_in_an_equation_is_in_its_layer(read):
    document = read(p(m("oMath", "x=", "<m:r><w:del><m:t>9</m:t></w:del></m:r>", "4"), deleted("!")))
    assert (document.text, in_layer(document, Layer.DELETED)) == ("x=4", ["9", "!"])
