import pytest

from inspector.text.sentences import FULL_STOPS, ends_sentence


@pytest.mark.parametrize(
    "text", ["It ended.", "“Did it?” ", "as shown.12", "(So it was.)", "结束了。", "in 2019.", "thus:"]
)
def test_these_end_a_sentence(text):
    assert ends_sentence(text)


@pytest.mark.parametrize("text", ["", "and so,", "Section 2.1", "$39.95", "at 10:30", "12"])
def test_these_do_not(text):
    assert not ends_sentence(text)


def test_only_the_marks_asked_for_count():
    assert not ends_sentence("Why?", FULL_STOPS)
