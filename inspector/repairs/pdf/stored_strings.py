"""Where a PDF keeps words outside its pages. The removal of repeats and the search of the copy both go by this."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

# The strings under these keys are data for programs. One that looks like a word does so by chance.
TECHNICAL_KEYS = frozenset(
    {
        *("ID", "Encrypt", "CIDSystemInfo", "CharSet", "Panose", "FontFamily", "DA", "DS", "Lang", "CheckSum", "Cert"),
        *("CreationDate", "ModDate", "M", "LastModified", "OutputConditionIdentifier", "DigestValue"),
    }
)
# The streams under these keys are text or XML.
TEXT_STREAM_KEYS = frozenset({"Metadata", "XFA", "RC", "RV", "V", "DV", "JS"})

_MARKUP = re.compile(r"<!\[CDATA\[|\]\]>|<!--|-->|<[/?]?[\w:.-]+(?:\s+[\w:.-]+\s*=\s*(?:\"[^\"]*\"|'[^']*'))*\s*[/?]?>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)(\s*=\s*)("[^"]*"|'[^']*')""")
# XMP's own dates, ids and previews. A custom property such as `pdfx:ClientID` holds people's words.
_XMP_PREFIX = r"(?:xmp\w*|xap\w*|stEvt|stRef|stVer|pdf|exif|tiff):"
_TECHNICAL_ATTRIBUTE = re.compile(
    rf"xmlns|xml:|x:|id$|begin$|end$|version$|encoding$|style$|rdf:parseType|{_XMP_PREFIX}\w*Date$"
)
_TECHNICAL_ELEMENT = re.compile(rf"<(?:{_XMP_PREFIX}\w*(?:Date|ID|when|image)|dc:format|pdfa\w+:\w+)\b")
_UTF_16_MARKS = b"\xfe\xff", b"\xff\xfe"


def decoded_text(data: bytes) -> tuple[str, str]:
    """A text stream's text, and the encoding that gives its bytes back."""
    encoding = "utf-16" if data.startswith(_UTF_16_MARKS) else "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return data.decode("latin-1"), "latin-1"


def with_texts_changed(source: str, change: Callable[[str], str]) -> str:
    """Plain text or XML, whole or in part, with the change made to all but its markup. All else keeps its spelling."""

    def changed(escaped: str) -> str:
        text = html.unescape(escaped)
        new = change(text) if text.strip() else text
        return escaped if new == text else html.escape(new) if "<" in source else new

    def attribute(match: re.Match[str]) -> str:
        name, equals, quoted = match.groups()
        value = quoted[1:-1] if _TECHNICAL_ATTRIBUTE.match(name) else changed(quoted[1:-1])
        return f"{name}{equals}{quoted[0]}{value}{quoted[0]}"

    pieces, position, technical = [], 0, False
    for tag in _MARKUP.finditer(source):
        text = source[position : tag.start()]
        pieces += [text if technical else changed(text), _ATTRIBUTE.sub(attribute, tag[0])]
        position, technical = tag.end(), bool(_TECHNICAL_ELEMENT.match(tag[0]))
    return "".join([*pieces, changed(source[position:])])
