"""Small PDFs for the layout tests, and ways to look at what comes out of them."""

import textwrap

import pymupdf

import inspector
from inspector.model import BlockKind
from inspector.model.joining import block_text, cell_text

ORCHARD = (
    "The orchard lies on the southern slope, where the frost arrives late and leaves early. Its oldest trees were "
    "planted by the miller, who wanted cider for the harvest and shade for his bees. Each autumn the village gathers "
    "to pick the fruit, and whatever falls is left for the geese that winter by the pond."
)
FERRY = (
    "A ferry crosses the sound twice a day in summer and once a week after that. It carries the post, the doctor and "
    "any sheep that have been sold on the mainland. When the wind turns north the captain stays in port, and the "
    "island lives on what it has in its cellars until the weather clears."
)
FONTS = {"plain": "helv", "bold": "hebo", "code": "cour"}


class Pdf:
    def __init__(self, folder):
        self.path = folder / "page.pdf"
        self.document = pymupdf.open()
        self.new_page()

    def new_page(self):
        self.page = self.document.new_page()

    def line(self, x, y, text, size=11, font="plain", **more):
        self.page.insert_text((x, y), text, fontsize=size, fontname=FONTS.get(font, font), **more)

    def lines(self, x, y, lines, size=11, font="plain"):
        """Writes one line below the other, and returns the baseline for the next paragraph."""
        for number, text in enumerate(lines):
            self.line(x, y + 1.25 * size * number, text, size, font)
        return y + 1.25 * size * (len(lines) + 1)

    def paragraph(self, y, text=ORCHARD, x=72, width=85, size=11):
        return self.lines(x, y, textwrap.wrap(text, width), size)

    def pieces(self, x, y, pieces, size=11):
        """Writes texts, each with its font, one after another on a line. Returns where they end."""
        for text, font in pieces:
            self.line(x, y, text, size, font)
            x += pymupdf.get_text_length(text, FONTS.get(font, font), size)
        return x

    def justified(self, x, y, lines, width, font="plain"):
        """Like `lines`, but the spaces stretch each line to this width. Returns the baseline of the next line."""
        for text in lines:
            words = text.split()
            widths = [pymupdf.get_text_length(word, FONTS.get(font, font), 11) for word in words]
            space = (width - sum(widths)) / (len(words) - 1)
            for at, word in enumerate(words):
                self.line(x + sum(widths[:at]) + at * space, y, word, font=font)
            y += 13.75
        return y

    def cells(self, y, rows, xs=(76, 226, 376), step=20):
        for number, row in enumerate(rows):
            for x, text in zip(xs, row, strict=False):
                self.line(x, y + step * number, text)

    def rule(self, x0, y0, x1, y1):
        self.page.draw_line((x0, y0), (x1, y1), width=0.6)

    def extract(self, **settings):
        self.document.save(self.path)
        return inspector.extract(self.path, isolate=False, ocr="never", **settings)


def texts(document, kind=None):
    blocks = (block for block in document.blocks if kind in (None, block.kind))
    return [text for block in blocks if (text := block_text(block))]


def headings(document):
    found = (block for block in document.blocks if block.kind is BlockKind.HEADING)
    return [(block.level, block.title or block_text(block)) for block in found]


def tables(document):
    """Each table as its rows of texts."""
    return [
        [[cell_text(block, cell) for cell in block.cells if cell.row == row] for row in range(block.shape[0])]
        for block in document.blocks
        if block.kind is BlockKind.TABLE
    ]
