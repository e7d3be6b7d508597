"""Small PDFs with one known fault each, and a way to read them through the real pipeline."""

import re
import subprocess

import pymupdf

import inspector
from inspector.model import Severity

PROSE = (
    "The carrier collects the parcels from the loading dock every weekday before noon. Each parcel carries a label "
    "with the name of the customer and the number of the order. When a parcel is lost or damaged on the way, the "
    "carrier pays the value of the goods within thirty days. Either party may end this agreement by writing to the "
    "other, and the work then stops at the end of the following month."
)
OTHER = "Snow closed the mountain road for nine days in January, and the village school moved its lessons to the hall."
RUSSIAN = (
    "Перевозчик забирает посылки со склада каждый рабочий день до полудня. На каждой посылке указаны имя покупателя "
    "и номер заказа. Если посылка потеряна или повреждена в пути, перевозчик возмещает стоимость товара."
)
SECRET = "Transfer the balance tonight"
AT = (72, 400)
BAR = pymupdf.Rect(68, 388, 230, 405)
BODY = pymupdf.Rect(72, 72, 520, 330)
BLACK, WHITE = (0, 0, 0), (1, 1, 1)


def new_page(text=PROSE, **size):
    page = pymupdf.open().new_page(**size)
    page.insert_textbox(BODY, text, fontsize=11)
    return page


def dejavu():
    return subprocess.run(["fc-match", "-f", "%{file}", "DejaVu Sans"], capture_output=True, text=True).stdout


def write_embedded(page, text, rect=BODY, font="tiro", name="own"):
    """Write in an embedded font, and return that font's object number."""
    source = {"fontfile": font} if "/" in font else {"fontbuffer": pymupdf.Font(font).buffer}
    xref = page.insert_font(name, **source)
    page.insert_textbox(rect, text, fontname=name, fontsize=11)
    return xref


def remap(page, xref, text, wrong, font="tiro"):
    """Give a font a Unicode map that says `wrong(letter)` for each letter of the text."""
    glyphs = pymupdf.Font(fontfile=font) if "/" in font else pymupdf.Font(font)
    pairs = [f"<{glyphs.has_glyph(ord(c)):04x}> <{wrong(c).encode('utf-16-be').hex()}>" for c in sorted(set(text))]
    cmap = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <0000> <ffff> "
        f"endcodespacerange {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap end end"
    )
    page.parent.update_stream(int(page.parent.xref_get_key(xref, "ToUnicode")[1].split()[0]), cmap.encode())


def shifted(letter):
    return chr((ord(letter) - 97 + 7) % 26 + 97) if re.fullmatch("[a-z]", letter) else letter


def scanned(source, turn=0):
    """A page that is a picture of another."""
    page = new_page("")
    page.insert_image(page.rect, pixmap=source.get_pixmap(dpi=120, colorspace="gray"), rotate=turn)
    return page


def outlined(source):
    drawing = pymupdf.open("svg", source.get_svg_image(text_as_path=True).encode())
    return pymupdf.open("pdf", drawing.convert_to_pdf())[0]


def add_content(page, operators):
    """Append raw operators, in the PDF's own coordinates. The font /helv is there once any text is."""
    document = page.parent
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, f"q {operators} Q".encode("latin-1"))
    streams = " ".join(f"{number} 0 R" for number in [*page.get_contents(), xref])
    document.xref_set_key(page.xref, "Contents", f"[{streams}]")


def annotate(page, entries, rect, appearance=None):
    """Append an annotation with these raw entries, and return its object number. Its appearance may use /helv."""
    document, (x0, y0, x1, y1) = page.parent, rect
    if appearance is not None:
        form = document.get_new_xref()
        font = "<</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>"
        box = f"[0 0 {x1 - x0} {y1 - y0}]"
        document.update_object(form, f"<</Subtype /Form /BBox {box} /Resources <</Font <</helv {font}>>>>>>")
        document.update_stream(form, f"q {appearance} Q".encode("latin-1"))
        entries += f" /AP <</N {form} 0 R>>"
    xref = document.get_new_xref()
    document.update_object(xref, f"<</Type /Annot /Rect [{x0} {842 - y1} {x1} {842 - y0}] {entries}>>")
    kind, others = document.xref_get_key(page.xref, "Annots")
    document.xref_set_key(page.xref, "Annots", f"[{others[1:-1] if kind == 'array' else ''} {xref} 0 R]")
    return xref


def shows(text, at=AT, extra=""):
    return f"BT /helv 11 Tf {extra} {at[0]} {842 - at[1]} Td ({text}) Tj ET"


def saved(page, folder, **options):
    path = folder / "made.pdf"
    page.parent.save(path, **options)
    return path


def read(page, folder, **settings):
    return inspector.extract(saved(page, folder), **{"isolate": False, "ocr": "never", **settings})


def check(page, folder):
    return inspector.check(saved(page, folder), isolate=False)


def words(document):
    return " ".join(document.text.split())


def alarms(document):
    return [warning.code for warning in document.warnings if warning.severity is not Severity.INFO]


def only(document, code):
    (warning,) = (warning for warning in document.warnings if warning.code == code)
    return warning
