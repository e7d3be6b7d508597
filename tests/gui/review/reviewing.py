"""Documents with findings, and the keys that decide on them."""

import pymupdf
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from inspector.gui.review.deciding import NoteDialog

SECRET = "Wolfgang Zimmerli"
SENTENCE = "The buyer pays each invoice within thirty days of its receipt."


def faulty_pdf(hidden=(), redacted=False):
    """A page for each hidden sentence, and last a page whose black bar lies over a name."""
    document = pymupdf.open()
    for words in hidden:
        page = document.new_page()
        page.insert_text((72, 100), SENTENCE)
        page.insert_text((72, 300), words, color=(1, 1, 1))
    page = document.new_page()
    page.insert_text((72, 100), SENTENCE)
    if redacted:
        page.insert_text((72, 300), SECRET)
        page.draw_rect((70, 288, 190, 305), fill=(0, 0, 0))
    return document.tobytes()


def decide(user, *keys):
    """Press the keys, and wait until the decision is stored."""
    messages = []
    user.window.tabs.decision_log.reported.connect(record := lambda message: messages.append(message))
    for key in keys:
        key() if callable(key) else user.press(key)
    user.wait(lambda: messages)
    user.window.tabs.decision_log.reported.disconnect(record)
    return messages[0]


def decide_with_note(user, opening_key, note, answer):
    def answer_it():
        dialog = next(one for one in user.window.findChildren(NoteDialog) if one.isVisible())
        dialog.activateWindow()
        user.wait(dialog.isActiveWindow)
        QTest.keyClicks(dialog.focusWidget(), note)
        if answer == "Enter":
            QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        else:
            QTest.keyClick(dialog.focusWidget(), answer[0].lower(), Qt.KeyboardModifier.AltModifier)

    message = decide(user, opening_key, answer_it)
    user.activate()
    return message


def revised_pdf(path):
    """Three pages. A later save has taken a name off the second."""
    document = pymupdf.open()
    for _ in range(3):
        document.new_page().insert_text((72, 100), SENTENCE)
    document[1].insert_text((72, 300), SECRET)
    document.save(path)
    with pymupdf.open(path) as document:
        document[1].add_redact_annot((70, 288, 190, 305), fill=False)
        document[1].apply_redactions()
        document.saveIncr()
    return path
