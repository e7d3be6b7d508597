"""What a PDF says about itself: its properties, its page labels and what it holds besides pages."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.internals import exists, page_labels
from inspector.formats.pdf.objects import catalog_entry, elements, is_new, text_at
from inspector.formats.signing import signatures_property
from inspector.model import Code, DocumentWarning, Properties, Severity, warn
from inspector.model.document import ExtraProperty
from inspector.model.reasons.pages import UnreadPdfPart

# PDF 32000-1, 7.9.4. All but the year may be left out.
_DATE = re.compile(r"\s*(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:(Z)|([+-])(\d\d?)'?(\d\d)?)?")
_XMP_NAMES = {
    "title": "dc:title",
    "author": "dc:creator",
    "producer": "pdf:Producer",
    "creationDate": "xmp:CreateDate",
    "modDate": "xmp:ModifyDate",
}
_FEW_FIELDS = 100  # This many are looked through in a few milliseconds.
_LONGEST_LABEL = 100  # Characters. A rule can make a label of any length, such as a huge Roman numeral.


def iso_date(stated: str) -> str | None:
    """A PDF's date in ISO 8601, no more exact than it was stated; None if it is not a date."""
    try:
        if re.match(r"\d{4}-", stated):
            return (
                datetime.fromisoformat(stated).isoformat()
                if "T" in stated
                else datetime.fromisoformat(stated).date().isoformat()
            )
        if not (match := _DATE.match(stated)):
            return None
        year, month, day, hour, minute, second, utc, sign, hours, minutes = match.groups()
        offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
        zone = timezone(-offset if sign == "-" else offset) if utc or sign else None
        time = int(hour or 0), int(minute or 0), int(second or 0)
        full = datetime(int(year), int(month or 1), int(day or 1), *time, tzinfo=zone).isoformat()
    except ValueError:
        return None
    return full if hour else full[: len("YYYY-MM-DD" if day else "YYYY-MM" if month else "YYYY")]


def _xmp(document: pymupdf.Document) -> dict[str, str]:
    """PDF 2.0 keeps its properties in XMP alone."""
    packet = ""
    with contextlib.suppress(*PARSER_ERRORS):
        packet = document.get_xml_metadata()
    if not packet:
        return {}
    from xml.dom import minidom
    from xml.parsers.expat import ExpatError

    try:
        root = minidom.parseString(packet.strip("\0 \r\n"))
    except (ExpatError, ValueError):
        return {}
    found = {}
    for key, name in _XMP_NAMES.items():
        values = [about.getAttribute(name) for about in root.getElementsByTagName("rdf:Description")]
        for element in root.getElementsByTagName(name):
            items = element.getElementsByTagName("rdf:li") or [element]
            texts = [(item.firstChild.nodeValue or "").strip() for item in items if item.firstChild]
            values.append(", ".join(texts if key == "author" else texts[:1]))
        found[key] = next(filter(None, values), "")
    return found


def _signatures(document: pymupdf.Document) -> tuple[tuple[str, str], ...]:
    """Those of the form's fields, and a certification. A field that has not been signed has no value."""
    signers, seen = [], set[int]()
    with contextlib.suppress(*PARSER_ERRORS):
        # A form of thousands of fields is not walked unless it may have signatures (PDF 32000-1, 12.7.2).
        fields = catalog_entry(document, "AcroForm/Fields")
        may_be_signed = mupdf.pdf_array_len(fields) <= _FEW_FIELDS or exists(
            catalog_entry(document, "AcroForm/SigFlags")
        )
        waiting = [catalog_entry(document, "Perms/DocMDP"), *(reversed(elements(fields)) if may_be_signed else ())]
        while waiting:
            if not is_new(holder := waiting.pop(), seen) or not mupdf.pdf_is_dict(holder):
                continue
            if exists(mupdf.pdf_dict_gets(holder, "ByteRange")):
                signers.append(text_at(holder, "Name"))
            else:
                waiting += [*elements(mupdf.pdf_dict_gets(holder, "Kids")), mupdf.pdf_dict_gets(holder, "V")]
    return signatures_property(len(signers), signers)


def _earlier_saves(document: pymupdf.Document) -> tuple[tuple[str, str], ...]:
    """Each save that only added to the file left the version before it inside."""
    earlier = document.version_count - 1
    return ((ExtraProperty.EARLIER_SAVES.value, str(earlier)),) if earlier > 0 else ()


def properties(document: pymupdf.Document) -> Properties:
    about = {key: value for key, value in (document.metadata or {}).items() if value}
    if "producer" not in about and "creationDate" not in about:
        about = _xmp(document) | about
    extra = (("subject", "subject"), ("keywords", "keywords"), ("application", "creator"), ("encryption", "encryption"))
    return Properties(
        title=about.get("title"),
        author=about.get("author"),
        created=iso_date(about.get("creationDate", "")),
        modified=iso_date(about.get("modDate", "")),
        producer=about.get("producer"),
        language=mupdf.pdf_to_text_string(catalog_entry(document, "Lang")) or None,
        version=about.get("format", "").removeprefix("PDF ") or None,
        extra=tuple((name, about[key]) for name, key in extra if key in about)
        + _signatures(document)
        + _earlier_saves(document),
    )


def labels(document: pymupdf.Document) -> tuple[str | None, ...]:
    """One for each page; None where the file names none."""
    found: list[str | None] = [None] * document.page_count
    if mupdf.pdf_is_dict(catalog_entry(document, "PageLabels")):
        with contextlib.suppress(*PARSER_ERRORS, LookupError):
            for index, label in enumerate(page_labels(document)):
                found[index] = label[:_LONGEST_LABEL] or None
    return tuple(found)


def _unread_xfa(document: pymupdf.Document) -> DocumentWarning:
    """A static form has its pages and fields as ordinary PDF too. A dynamic one has only a page that says so."""
    has_fields = mupdf.pdf_array_len(catalog_entry(document, "AcroForm/Fields"))
    if has_fields and not mupdf.pdf_to_bool(catalog_entry(document, "NeedsRendering")):
        reason = UnreadPdfPart.STATIC_XFA_FORM
        return warn(Code.UNREAD_CONTENT, reason.sentence, reason=reason, severity=Severity.INFO)
    reason = UnreadPdfPart.XFA_FORM
    return warn(Code.UNREAD_CONTENT, f"{reason.sentence} Its pages may show less.", reason=reason)


def unread_content(document: pymupdf.Document) -> Iterator[DocumentWarning]:
    if exists(catalog_entry(document, "AcroForm/XFA")):
        yield _unread_xfa(document)
