"""Bullets and numerals that the lists of several formats use."""

BULLET = "•"

_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5}
_ROMAN |= {"IV": 4, "I": 1}
# Larger numbers need signs with a bar above them.
_LARGEST_ROMAN = 3999


def roman(value: int) -> str:
    """In capitals. A number that has no Roman numeral is written in digits."""
    if not 0 < value <= _LARGEST_ROMAN:
        return str(value)
    numeral = ""
    for sign, worth in _ROMAN.items():
        times, value = divmod(value, worth)
        numeral += sign * times
    return numeral
