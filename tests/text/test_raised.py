import random
import re

import pytest

from inspector.text.raised import levelled, lowered, raised


@pytest.mark.parametrize(
    ("before", "text", "expected"),
    [
        ("10", "6", "10⁶"),
        ("10", "−3 ", "10⁻³ "),
        ("Cl", "-", "Cl⁻"),
        ("shown", "1,2", "shown¹,²"),
        ("shown", "[12]", "shown[12]"),
        ("", "14", "¹⁴"),
        ("1", "st", "1st"),
        ("2", "e", "2e"),
        ("Acme", "®", "Acme®"),
        ("2", "n", "2^n"),
        ("Total", "a", "Total^a"),
        ("Smith", "b,c ", "Smith^b,c "),
        ("Sr", "a", "Sra"),
        ("XVIII", "e", "XVIIIe"),
        ("x", "n+1", "x^(n+1)"),
        ("", "Prices of 2024", "Prices of 2024"),
    ],
)
def test_raised(before, text, expected):
    assert before + raised(text, before) == expected


def test_lowered():
    assert [lowered(text, "a") for text in ("2", "max", "i+1")] == ["₂", "max", "_(i+1)"]
    assert levelled("H₂O 10⁻⁶") == "H2O 10-6"


def test_figures_never_fuse_with_their_neighbours():
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chance.choices("12٣an+-.,()* ", k=chance.randint(1, 5)))
        for shifted in (raised, lowered):
            numbers = re.findall(r"\d+", "77" + shifted(text, "77") + "88")
            assert (numbers[0], numbers[-1]) == ("77", "88"), text
