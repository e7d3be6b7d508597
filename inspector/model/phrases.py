"""Small pieces of wording that messages share."""

import re

from inspector.model.cleaning import clean_source

# A quotation in a message fits one line of the warnings list.
QUOTE_LENGTH = 80
# A message has the document's own words only in quotation marks or brackets.
QUOTED = re.compile(r"[“(].*[”)]", re.DOTALL)


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 page`, `1,204 pages`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def need_a_look(flagged: int, files: int) -> str:
    """`2 of 5 files need a look`."""
    return f"{flagged:,} of {count(files, 'file')} {'needs' if flagged == 1 else 'need'} a look"


def quote(text: str, length: int = QUOTE_LENGTH) -> str:
    """The start of a text, on one line and in quotation marks."""
    line = " ".join(clean_source(text.lstrip()[: length * 4]).split())
    if len(line) > length:
        # Half of a name would not be recognised as a secret, so the cut falls between words where there are any.
        line = (line[:length].rpartition(" ")[0] or line[: length - 1]) + "…"
    return f"“{line}”"


def file_size(size: int) -> str:
    """`812 bytes`, `1.8 MB`."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{round(size / scale, 1):g} {unit}"
    return count(size, "byte")


def cut_before(text: str) -> str:
    """Text whose start was cut off, without what is left of its first word. Text without spaces stays whole."""
    return "…" + text[text.find(" ") + 1 :]


def cut_after(text: str) -> str:
    """Likewise for text whose end was cut off."""
    return (text.rpartition(" ")[0] or text) + "…"
