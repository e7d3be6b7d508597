import pytest

from inspector.text.spelling import is_impossible, unknown_words

HINDI = (
    "किसान सुबह खेत में जाता है और शाम को घर आता है। उसका बेटा स्कूल में पढ़ता है और बेटी अस्पताल में काम करती है। "
    "गाँव के लोग हर साल नदी के पास मेला लगाते हैं और बहुत से बच्चे वहाँ आते हैं।"
)


@pytest.mark.parametrize(
    "word",
    [*HINDI.split()[:9], "स्थिति", "কোনো", "கொண்டு", "ಕೊಡು", "น้ำ", "เครื่องใช้ไฟฟ้า", "ก็", "สิทธิ์", "계약서를", "있습니다"],
)
def test_sound_words_are_possible(word):
    assert not is_impossible(word)


@pytest.mark.parametrize("word", ["िकसान", "कािम", "্কর", "านวน", "เ่ก", "กาิ", "곐약서"])
def test_signs_out_of_place_and_unused_syllables_are_impossible(word):
    assert is_impossible(word)


def test_hindi_with_a_few_wrong_letters_has_too_many_unknown_words():
    assert unknown_words(HINDI.split()) == set()
    assert "खदत" in unknown_words(HINDI.translate(str.maketrans("ाे", "पद")).split())
