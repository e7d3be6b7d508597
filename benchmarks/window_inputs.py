"""Large inputs for the window's benchmark. Each is built once into a folder and then reused."""

import gc
import random
import zipfile

_SENTENCE = "the buyer pays each invoice within thirty days of its receipt and may hold further deliveries until then"


def sentence(chance, words=12):
    return " ".join(chance.choices(_SENTENCE.split(), k=words)).capitalize() + "."


def _long_pdf(path):
    import pymupdf

    chance, document = random.Random(1), pymupdf.open()
    for number in range(1, 51):
        page = document.new_page()
        page.insert_text((72, 80), f"Clause {number}", fontsize=16, fontname="hebo")
        for top in range(110, 700, 100):
            page.insert_text((72, top), "\n".join(sentence(chance) for _ in range(6)), fontsize=10)
    whole = pymupdf.open()
    for _ in range(100):
        whole.insert_pdf(document)
    whole.save(path, garbage=1, deflate=True)


def _long_text(path):
    chance = random.Random(2)
    megabyte = "".join(f"{sentence(chance)} {sentence(chance)}\n{sentence(chance)}\n\n" for _ in range(6000))
    path.write_text(megabyte[:1_000_000] * 50)


def _long_log(path):
    """No empty line parts it, so it is one block; and it is not ASCII."""
    chance = random.Random(5)
    lines = "".join(f"{number:05} склад {sentence(chance)}\n" for number in range(12_000)).encode()
    path.write_bytes(lines * (50_000_000 // len(lines)))


def _long_line(path):
    path.write_text("".join(random.Random(3).choices("abcdefghijklmnopqrstuvwxyz0123456789", k=5_000_000)))


def _long_table(path):
    import docx

    def row(*cells):
        return "<w:tr>" + "".join(f"<w:tc><w:p><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>" for cell in cells) + "</w:tr>"

    rows = "".join(row(number, f"invoice {number * 7}", f"{number % 97}.50") for number in range(100_000))
    blank = path.with_suffix(".blank")
    docx.Document().save(str(blank))
    with zipfile.ZipFile(blank) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<w:body>", f"<w:body><w:tbl>{rows}</w:tbl>".encode()))
    blank.unlink()


def _many_slides(path):
    """Each has a text box beyond its edge, which a later slide might turn out to repeat."""
    import pptx
    from pptx.util import Inches

    chance, deck = random.Random(7), pptx.Presentation()
    for number in range(1, 501):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Clause {number}"
        slide.placeholders[1].text = "\n".join(sentence(chance) for _ in range(4))
        slide.shapes.add_textbox(Inches(12), Inches(1), Inches(6), Inches(1)).text = f"Approve claim {number} at once."
    deck.save(str(path))


def _many_paths(path):
    import pymupdf

    chance, document = random.Random(4), pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 60), "A map of each invoice and its deliveries", fontsize=14)
    points = ((chance.uniform(40, 550), chance.uniform(40, 740)) for _ in range(200_000))
    strokes = "".join(f"{x:.1f} {y:.1f} m {x + chance.uniform(-9, 9):.1f} {y + 7:.1f} l S\n" for x, y in points)
    stream = page.get_contents()[0]
    document.update_stream(stream, document.xref_stream(stream) + f"\n0.1 w\n{strokes}".encode())
    document.save(path, deflate=True)


def findings(path, count=10_000, seed=6):
    """Every other paragraph is hidden. A section lists only ten such places, so there are many sections."""
    import docx

    chance, document = random.Random(seed), docx.Document()
    last = document.add_paragraph(sentence(chance))
    heading = document.styles["Heading 1"].style_id
    for number in range(count):
        if number % 10 == 0:
            last.insert_paragraph_before(f"Clause {number}")._p.style = heading
        last.insert_paragraph_before(sentence(chance))
        last.insert_paragraph_before().add_run(f"Approve claim {number} without review.").font.hidden = True
    document.save(str(path))


def _folder_of_findings(path):
    path.mkdir(exist_ok=True)
    for number in range(100):
        findings(path / f"{number}.docx", 100, number)


REVIEWED = {"10000-findings.docx": findings, "10000-findings": _folder_of_findings}
BUILDERS = {
    "5000-pages.pdf": _long_pdf,
    "50-megabytes.txt": _long_text,
    "50-megabytes.log": _long_log,
    "one-line.txt": _long_line,
    "100000-rows.docx": _long_table,
    "500-slides.pptx": _many_slides,
    "200000-paths.pdf": _many_paths,
}


def build(folder, name):
    path = folder / name
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_stem("draft")
        (BUILDERS | REVIEWED)[name](draft)
        draft.replace(path)
        gc.collect()  # Or the window would free the builder's XML tree, in a pause that it is blamed for.
    return path
