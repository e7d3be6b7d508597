"""Builds the files in `documents/`. Run it with the project's Python: `python -m sample_files.build`."""

from pathlib import Path

from sample_files.builder import agreement, invoice, mail, offers, policy, slides, word
from sample_files.builder.pdfs import page_picture, save, typeset

FOLDER = Path(__file__).parent / "documents"


def write(name, text, encoding="utf-8", line_end="\n"):
    (FOLDER / name).write_text(text, encoding, newline=line_end)


def main():
    english = policy.ENGLISH
    write("return-policy.txt", policy.as_text(english))
    write("return-policy.md", policy.as_markdown(english))
    write("return-policy.html", policy.as_web_page(english))
    word.from_outline(english).save(FOLDER / "return-policy.docx")
    save(typeset([policy.as_html(english)]), FOLDER / "return-policy.pdf", english[0][1], "en")

    write("warranty-ru.txt", policy.as_text(policy.RUSSIAN), "cp1251", "\r\n")
    save(typeset([policy.as_html(policy.RUSSIAN)]), FOLDER / "warranty-ru.pdf", policy.RUSSIAN[0][1], "ru")
    write("delivery-zh.md", policy.as_markdown(policy.CHINESE))
    page = typeset([policy.as_html(policy.CHINESE)])[0]
    (FOLDER / "delivery-zh-scan.png").write_bytes(page_picture(page, height=page.rect.height / 2))

    word.offer_under_review().save(FOLDER / "offer-under-review.docx")
    offers.write(FOLDER / "freight-offers.xlsx")
    slides.store_update().save(FOLDER / "store-update.pptx")
    save(agreement.build(), FOLDER / "supply-agreement.pdf", "Supply Agreement", "en")
    save(invoice.build(), FOLDER / "invoice-wrong-amount.pdf", "Invoice", "en")
    (FOLDER / "quotation-by-mail.eml").write_bytes(mail.build())


if __name__ == "__main__":
    main()
