import pytest

from inspector.text.redaction_labels import is_bar_label, is_placeholder


@pytest.mark.parametrize("text", ["", " - ", "XXXX", "[REDACTED]", "Withheld under s. 40", "geschwärzt", "(caviardé)"])
def test_a_label_marks_a_bar_and_gives_nothing_away(text):
    assert is_bar_label(text)
    assert is_placeholder(text)


@pytest.mark.parametrize("text", ["Xavier Moreau", "Name of the witness", "Quarterly sales"])
def test_other_words_are_no_label(text):
    assert not is_bar_label(text)
    assert not is_placeholder(text)


@pytest.mark.parametrize("text", ["Ann Lee, a confidential source", "Classified Holdings Ltd"])
def test_stored_words_that_only_resemble_a_label_still_give_something_away(text):
    assert not is_placeholder(text)
