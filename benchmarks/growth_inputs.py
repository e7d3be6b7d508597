"""Inputs of any size for the benchmark of growth. Each builder takes a path and a number of units, such as pages."""

import random
import zipfile
from email.message import EmailMessage

from window_inputs import findings, sentence


def _name(chance):
    return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(4)).capitalize()


def redacted_pdf(path, pages):
    """Each page has its own secret under a bar, hidden text and a comment."""
    import pymupdf

    chance, document = random.Random(1), pymupdf.open()
    for _ in range(pages):
        page = document.new_page()
        page.insert_text((72, 110), "\n".join(sentence(chance) for _ in range(20)), fontsize=10)
        page.insert_text((72, 500), secret := f"{_name(chance)} {_name(chance)}", fontsize=10)
        page.draw_rect((70, 488, 200, 505), fill=(0, 0, 0))
        page.insert_text((72, 560), sentence(chance), fontsize=10, color=(1, 1, 1))
        page.add_text_annot((500, 490), f"Ask {secret} first.")
    document.save(path, garbage=1, deflate=True)


def table_pdf(path, pages):
    """One table that runs over all pages, with its header on each."""
    import pymupdf

    chance, document = random.Random(2), pymupdf.open()
    for number in range(pages):
        shape = document.new_page().new_shape()
        rows = [(str(number * 30 + at), _name(chance), f"{chance.random() * 900:.2f}") for at in range(30)]
        for at, row in enumerate([("Invoice", "Buyer", "Amount"), *rows]):
            for x, cell in zip((72, 222, 372), row, strict=True):
                shape.draw_rect((x, 70 + at * 22, x + 150, 92 + at * 22))
                shape.insert_text((x + 5, 85 + at * 22), cell, fontname="helv" if at else "hebo", fontsize=10)
        shape.finish(width=0.5)
        shape.commit()
    document.save(path, garbage=1, deflate=True)


def workbook(path, sheets):
    import xlsxwriter

    chance = random.Random(3)
    with xlsxwriter.Workbook(path) as book:
        share = book.add_format({"num_format": "0.0%"})
        for _ in range(sheets):
            sheet = book.add_worksheet()
            for row in range(100):
                sheet.write_row(row, 0, [_name(chance), chance.randrange(9000)])
                sheet.write(row, 2, chance.random(), share)
            sheet.set_row(50, options={"hidden": True})
            sheet.write_comment(3, 1, sentence(chance))


def delimited_text(path, rows):
    chance = random.Random(4)
    path.write_text("".join(f'{row},{_name(chance)},"{sentence(chance, 4)}"\n' for row in range(rows)))


def presentation(path, slides):
    import pptx

    chance, deck = random.Random(5), pptx.Presentation()
    for _ in range(slides):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = sentence(chance, 4)
        slide.placeholders[1].text = "\n".join(sentence(chance, 6) for _ in range(4))
        slide.shapes.add_textbox(-5_000_000, 0, 2_000_000, 500_000).text = sentence(chance, 3)
        slide.notes_slide.notes_text_frame.text = sentence(chance)
    deck.save(str(path))


def mailbox(path, messages):
    chance = random.Random(6)
    with path.open("wb") as file:
        for number in range(messages):
            mail = EmailMessage()
            mail["From"], mail["To"], mail["Subject"] = "ann@example.org", "bo@example.org", f"Order {number}"
            mail.set_content(sentence(chance, 60))
            mail.add_attachment(sentence(chance, 60), filename=f"order-{number}.txt")
            file.write(b"From ann@example.org Mon Jan  5 10:00:00 2026\n" + mail.as_bytes() + b"\n")


def archive(path, files):
    chance = random.Random(7)
    with zipfile.ZipFile(path, "w") as packed:
        for number in range(files):
            bar = f'<span style="color:#000;background:#000">{_name(chance)} {_name(chance)}</span>'
            packed.writestr(f"{number}.html", f"<p>{sentence(chance, 80)} {bar}</p><p hidden>{sentence(chance)}</p>")


# Each with its usual number of units.
BUILDERS = {
    "redactions.pdf": (redacted_pdf, 50),
    "long-table.pdf": (table_pdf, 30),
    "hidden-text.docx": (findings, 300),
    "sheets.xlsx": (workbook, 20),
    "rows.csv": (delimited_text, 10_000),
    "slides.pptx": (presentation, 50),
    "messages.mbox": (mailbox, 100),
    "pages.zip": (archive, 100),
}
