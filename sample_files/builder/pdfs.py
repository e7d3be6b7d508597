"""Typesetting with the fonts built into PyMuPDF, so that the samples come out the same on any machine."""

import io
import string

import pymupdf
from PIL import Image

from sample_files.builder.policy import COMPANY

PAPER = pymupdf.paper_rect("a4")
MARGIN = 56
_STYLE = """
body { font-family: serif; font-size: 13px; line-height: 1.3 }
h1 { font-size: 26px } h2 { font-size: 19px } h3 { font-size: 15px }
table { border-collapse: collapse }
th, td { border: 0.6px solid black; padding: 4px 44px 4px 6px; text-align: left; white-space: nowrap }
"""


def typeset(pages):
    """A document with a page for each piece of HTML."""
    file = io.BytesIO()
    writer = pymupdf.DocumentWriter(file)
    for html in pages:
        story = pymupdf.Story(html, _STYLE)
        device = writer.begin_page(PAPER)
        more, _ = story.place(PAPER + pymupdf.Rect(MARGIN - 12, MARGIN, -MARGIN, -MARGIN))
        assert not more, "the text does not fit its page"
        story.draw(device)
        writer.end_page()
    writer.close()
    return pymupdf.open("pdf", file.getvalue())


def remap(document, xref, wrong):
    """Give a font a character map that is valid, but has the changes of the translation table `wrong`."""
    font = pymupdf.Font(fontbuffer=document.extract_font(xref)[3])
    characters = dict.fromkeys([*string.printable[:95], *map(chr, wrong)])
    pairs = [f"<{font.has_glyph(ord(c)):04x}> <{ord(c.translate(wrong)):04x}>" for c in characters]
    body = f"1 begincodespacerange <0000> <ffff> endcodespacerange {len(pairs)} beginbfchar {' '.join(pairs)}"
    cmap = f"/CIDInit /ProcSet findresource begin 12 dict begin begincmap {body} endbfchar endcmap end end"
    document.update_stream(int(document.xref_get_key(xref, "ToUnicode")[1].split()[0]), cmap.encode())


def page_picture(page, height=PAPER.height, skew=0.4):
    """The page as an office scanner delivers it: a PNG in a few greys, slightly askew."""
    pixmap = page.get_pixmap(dpi=200, colorspace="gray", clip=(0, 0, PAPER.width, height))
    picture = pixmap.pil_image().rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    file = io.BytesIO()
    picture.point(lambda grey: min(grey // 64 * 85, 245)).save(file, "PNG", dpi=(200, 200), optimize=True)
    return file.getvalue()


def save(document, path, title, language):
    document.subset_fonts()
    document.set_language(language)
    about = {"title": title, "author": COMPANY, "producer": "Document Inspector", "creationDate": "D:20260314090000Z"}
    document.set_metadata(about)
    document.save(path, garbage=4, deflate=True, no_new_id=True)
