"""What a searchable copy costs beside `extract`, and whether its memory grows with the number of pages.

    uv run benchmarks/repair.py [PAGES]

It builds scans of PAGES pages (default: 4) and of four times as many, as a PDF and as a TIFF.
"""

import io
import random
import sys
import tempfile
from pathlib import Path

import pymupdf
import timing

DPI = 200
WORDS = (
    "the carrier collects every parcel from the loading dock before noon and pays the value of goods that are lost "
    "or damaged on the way within thirty days unless either party has ended this agreement by writing to the other"
)


def scanned_page(number):
    page, chance = pymupdf.open().new_page(), random.Random(number)
    page.insert_textbox(
        (72, 72, 523, 770), " ".join(chance.choices(WORDS.split(), k=250)), fontname="tiro", fontsize=12
    )
    return page.get_pixmap(dpi=DPI, colorspace="gray").pil_image()


def scans(folder, pages):
    pictures, document = list(map(scanned_page, range(pages))), pymupdf.open()
    for picture in pictures:
        picture.copy().save(data := io.BytesIO(), "JPEG")
        page = document.new_page()
        page.insert_image(page.rect, stream=data.getvalue())
    document.save(pdf := folder / f"{pages}-pages.pdf")
    tiff = pdf.with_suffix(".tif")
    pictures[0].save(tiff, save_all=True, append_images=pictures[1:], compression="tiff_lzw", dpi=(DPI, DPI))
    return pdf, tiff


if __name__ == "__main__":
    pages = int(sys.argv[1]) if sys.argv[1:] else 4
    with tempfile.TemporaryDirectory() as name:
        for path in sorted((*scans(Path(name), pages), *scans(Path(name), 4 * pages)), key=lambda one: one.suffix):
            extract, repair = (
                timing.run([*timing.INSPECTOR, command, path, "--jobs", 1, "--output", Path(name, command)], 1, True)
                for command in ("extract", "repair")
            )
            timing.show(f"extract {path.name}", extract)
            timing.show(f"repair {path.name}", repair, f"{repair.cpu_seconds / extract.cpu_seconds:.2f} times the CPU")
