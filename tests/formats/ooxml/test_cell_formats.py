import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.formats.ooxml.cell_formats import BUILT_IN_CODES, cell_format

NOON = 45356.5  # Tuesday, 5 March 2024.


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ("General", 1 / 3, "0.333333333"),
        ("General", 4006381333931, "4006381333931"),
        ("General", 1234567890.12, "1234567890.12"),
        ("General", -1.5e20, "-1.5E+20"),
        ("General", 0.00001, "0.00001"),
        ('General" kg"', -2.5, "-2.5 kg"),
        ("0.00", 2.675, "2.68"),
        ("0", 2.5, "3"),
        ("0.0", -0.04, "0.0"),
        ("0.0%", 0.075, "7.5%"),
        ("00000", 42, "00042"),
        ("#.##", 0.5, ".5"),
        ("#,##0.00", 1234567890123456, "1,234,567,890,123,460.00"),
        ('#,##0.0,,"M"', 1234567890, "1,234.6M"),
        ("$#,##0.00", -5, "-$5.00"),
        ("#,##0;(#,##0)", -1234, "(1,234)"),
        (BUILT_IN_CODES[44], 1234.5, "$1,234.50"),
        (BUILT_IN_CODES[44], 0, "$-"),
        ("[$£-809]#,##0.00", 1234.5, "£1,234.50"),
        ("#,##0.00 [$€-407]", 1234.5, "1.234,50 €"),
        ("[<=9999999]###-####;(###) ###-####", 2125550147, "(212) 555-0147"),
        ('[>999999]0,,"M";[>999]0,"K";0', -12, "-12"),
        ('"Yes";"Yes";"No"', 0, "No"),
        ("0.00E+00", 0.00012345, "1.23E-04"),
        ("0.0E+00", 9.99, "1.0E+01"),
        ("##0.0E+0", 12345, "12.3E+3"),
        ("# ?/?", -2.5, "-2 1/2"),
        ("# ??/??", 0.3125, "5/16"),
        ("# ?/?", 2.99, "3"),
        ("# ?/?", 0, "0"),
        ("?/8", 1.25, "10/8"),
        ("@", 12.5, "12.5"),
        ("m/d/yyyy", 59, "2/28/1900"),
        ("m/d/yyyy", 61, "3/1/1900"),
        ("dddd, d mmmm yyyy", NOON, "Tuesday, 5 March 2024"),
        ("[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", NOON, "Tuesday, March 5, 2024"),
        ("[$-407]d. mmmm yyyy", NOON, "5. März 2024"),
        ("[$-407]d/\\ mmmm\\ yyyy;@", NOON, "5. März 2024"),
        ("[$-407]d\\/m", NOON, "5/3"),
        ("[$-40C]dd/mm", NOON, "05/03"),
        ("[$-ru-RU]d mmmm", NOON, "5 марта"),
        ('[$-411]ggge"年"m"月"d"日"', NOON, "令和6年3月5日"),
        ("h:mm AM/PM", NOON, "12:00 PM"),
        ("mm:ss.00", 75.256 / 86400, "01:15.26"),
        ("hh:mm:ss", 0.999999, "00:00:00"),
        ("[h]:mm", 1.5625, "37:30"),
        ("[mm]:ss", -0.5, "-720:00"),
        ("yyyy", 1e9, "1000000000"),
    ],
)
def test_a_number_reads_as_it_is_displayed(code, value, shown):
    assert cell_format(code).number(float(value)).text == shown


def test_dates_may_count_from_1904():
    assert cell_format("yyyy-mm-dd", True).number(1).text == "1904-01-02"


@pytest.mark.parametrize(("code", "shown"), [("0.00", "oak"), ('"of "@', "of oak"), (";;;", ""), (";;", "oak")])
def test_a_text_follows_the_section_for_text(code, shown):
    assert cell_format(code).text("oak").text == shown


PIECES = [*'0#?.,%/;@"\\_* -eEdmyhsgb', "E+", "AM/PM", "[h]", "[Red]", "[>5]", "[$-407]", "General", "16", "[", "aaa"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.floats(allow_nan=False, allow_infinity=False), st.booleans())
def test_any_code_formats_any_number_and_the_short_way_agrees(code, value, date1904):
    own = cell_format(code, date1904)
    assert own.plain_number(value) in (None, own.number(value).text)
