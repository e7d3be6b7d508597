"""Finding blocks among printed words, with the pages written out here in place of LibreOffice's."""

from inspector.model import Block, BlockKind, Box, ExtractedDocument, Layer, Metadata, Part, Run, Status
from inspector.model.joining import join_blocks
from inspector.model.references import DOCUMENT, PartKind, Reference
from inspector.printout.matching import PrintoutWord, match


def paragraph(text):
    """Words between braces are redacted."""
    pieces = text.replace("}", "{").split("{")
    runs = (Run(piece, Layer.REDACTED if at % 2 else Layer.BODY) for at, piece in enumerate(pieces) if piece)
    return Block(BlockKind.PARAGRAPH, tuple(runs))


def matched(parts, *pages):
    blocks = {reference: tuple(map(paragraph, texts)) for reference, texts in parts.items()}
    own = tuple(Part(reference, join_blocks(ones), blocks=ones) for reference, ones in blocks.items())
    words = [
        PrintoutWord(number, Box(at, 0, at + 1, 1), word)
        for number, page in enumerate(pages, 1)
        for at, word in enumerate(page.split())
    ]
    text = "\n\n".join(part.text for part in own)
    return match(ExtractedDocument("", Status.OK, Metadata(), text, own), words, len(pages))


def masked(found):
    return sorted({(word.page, int(word.box.x0)) for word in found.redacted})


def test_a_paragraph_is_followed_over_a_page_break_and_its_repeat_is_not_taken_for_it():
    text = "The carrier collects the parcels at noon and delivers them on the next working day."
    first, second = text.split(" and ")
    found = matched({DOCUMENT: [text, text]}, f"{first} Page 1", f"Terms and {second}", text)
    assert [(one.block, one.page) for one in found.texts] == [(0, 1), (0, 2), (1, 3)]


def test_a_redacted_word_is_masked_but_not_the_same_word_where_it_is_shown():
    found = matched({DOCUMENT: ["Smith signed for {Smith} alone."]}, "Smith signed for Smith alone.")
    assert masked(found) == [(1, 3)]


def test_redacted_words_are_masked_on_both_sides_of_a_page_break():
    text = "The witness who came forward last was {the old man from the mill} as he said himself at the time."
    before, after = text.replace("{", "").replace("}", "").split(" from ")
    found = matched({DOCUMENT: [text]}, f"{before} 1", f"Statement from {after}")
    assert masked(found) == [(1, 7), (1, 8), (1, 9), (2, 1), (2, 2), (2, 3)]


def test_a_redacted_header_is_masked_on_every_page():
    found = matched(
        {DOCUMENT: ["Case of {Quillfeather}", "One.", "Two."]}, "Case of Quillfeather One.", "Case of Quillfeather Two."
    )
    assert masked(found) == [(1, 2), (2, 2)]


def test_redacted_words_are_masked_where_the_text_before_them_is_printed_otherwise():
    assert masked(matched({DOCUMENT: ["On 1 May we paid {ten} in all."]}, "On 2 June we paid ten in all.")) == [(1, 5)]


def test_a_slide_s_text_is_looked_for_on_its_own_page_in_any_order():
    slides = {Reference.to(PartKind.SLIDE, number): ["Agenda", "Costs"] for number in (1, 2)}
    found = matched(slides, "Agenda Costs", "Costs Agenda")
    assert [(one.part, one.page, one.box.x0) for one in found.texts] == [(0, 1, 0), (0, 1, 1), (1, 2, 1), (1, 2, 0)]
