import subprocess
import sys
import zipfile
from email.message import EmailMessage

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.checks import check_blocks
from inspector.model import Block, BlockKind, Box, Code, Layer, Run

PROSE = {
    "en": "The supplier delivers the goods to the warehouse within fourteen days of the order. The buyer inspects "
    "them on arrival and reports every defect in writing. Payment follows when the inspection is complete.",
    "fr": "Le fournisseur livre les marchandises à l’entrepôt dans un délai de quatorze jours. L’acheteur vérifie "
    "la qualité dès la réception et signale chaque défaut par écrit. Le paiement intervient après la vérification.",
    "de": "Der Lieferant bringt die Ware innerhalb von vierzehn Tagen in das Lager. Der Käufer prüft die Lieferung "
    "und meldet jeden Fehler schriftlich. Die Zahlung erfolgt nach der Prüfung und ist sofort fällig.",
    "ru": "Поставщик доставляет товар на склад в течение четырнадцати дней. Покупатель проверяет качество и "
    "сообщает о недостатках в письменной форме. Оплата производится после завершения проверки.",
    "el": "Ο προμηθευτής παραδίδει τα προϊόντα στην αποθήκη μέσα σε δύο εβδομάδες από την παραγγελία.",
    "zh": "供应商应在收到订单后十四天内将货物送到仓库。买方在货物到达时进行检查，如发现缺陷，应以书面形式通知供应商。",
    "ja": "納入業者は注文を受けてから十四日以内に商品を倉庫へ届けるものとします。買主は到着した商品を検査します。",
}
HEALTHY = [
    *PROSE.values(),
    "Рівне й Вінниця: її лінії, Рієка та Сілезія. В\xa0«Вістях» пишуть про мРНК.",
    "A IRMÃ” disse: NÃO! À\xa0bientôt, Ångström, þýðing, größer.",
    "Let a ≤ b, x i ∈ X and √π ≈ 1.77; then ∑ x i y i = a b c d e f g h i for all t o.",
    "├── data\n│   └── база│код│имя│тип\n└──┴──┘",
    "àâäçéèêëîïôöùûüÿ ÀÂÄÇÉÈÊË ············· ¤¤¤¤¤¤¤¤¤¤¤¤¤¤¤¤¤¤",
    "Follow us: \uf099 \uf09a \uf16d. Really??? Yes. The sign \ufffd stands for a lost character.",
    "Скидки до конца неделиЗВОНИТЕ НАМ СЕГОДНЯ",
    "C O N T E N T S\nThe data base is in to stay, as some one said a while ago.",
    "يسلم المورد البضائع إلى المستودع خلال أربعة عشر يوما من تاريخ الطلب ويفحصها المشتري",
]


def warnings_on(*runs, kind=BlockKind.PARAGRAPH, page=None):
    runs = tuple(Run(run) if isinstance(run, str) else run for run in runs)
    return list(check_blocks([Block(kind, runs, page=page, id="b1")]))


def codes_of(path):
    return [warning.code for warning in inspector.extract(path, isolate=False).warnings]


def misread(text, written="utf-8", read="cp1252"):
    return text.encode(written, "ignore").decode(read, "ignore")


def split(text):
    return " ".join(f"{word[:4]} {word[4:]}" if len(word) > 6 and word.isalpha() else word for word in text.split())


@pytest.mark.parametrize("text", HEALTHY)
def test_healthy_text_is_quiet(text):
    assert warnings_on(text) == []


@pytest.mark.parametrize(
    ("language", "written", "read"),
    [
        *(("fr", "utf-8", read) for read in ("cp1252", "latin-1", "mac_roman", "cp437", "cp1250")),
        *(("ru", "utf-8", read) for read in ("cp1251", "cp1252", "mac_roman", "koi8-r", "cp866")),
        *(("ru", "cp1251", read) for read in ("cp1252", "koi8-r", "cp866")),
        ("ru", "koi8-r", "cp1251"),
        ("ru", "cp866", "cp1251"),
        ("el", "utf-8", "cp1252"),
        ("el", "cp1253", "cp1252"),
        ("zh", "utf-8", "cp1252"),
        ("zh", "utf-8", "gbk"),
        ("zh", "gbk", "cp1252"),
        ("ja", "utf-8", "cp932"),
    ],
)
def test_a_file_saved_after_a_wrong_decoding_is_garbled(tmp_path, language, written, read):
    path = tmp_path / "saved.txt"
    path.write_text(misread(PROSE[language], written, read), "utf-8-sig")
    assert Code.GARBLED_TEXT in codes_of(path)


def test_the_message_says_what_misread_text_should_be():
    [warning] = warnings_on(misread("The café opens at nine."))
    assert "cafÃ©" in warning.message
    assert "café" in warning.message
    assert warning.block == "b1"


@pytest.mark.parametrize(
    "text",
    [
        PROSE["de"].encode("cp1252").decode(errors="replace"),
        PROSE["ru"].encode("ascii", "replace").decode(),
        "".join(chr(0xF000 + ord(letter)) for letter in PROSE["en"]),
        "(cid:55)(cid:75)(cid:72)",
    ],
)
def test_lost_characters_are_garbled(text):
    assert [warning.code for warning in warnings_on(text)] == [Code.GARBLED_TEXT]


@pytest.mark.parametrize("language", ["en", "fr", "de", "ru"])
def test_words_cut_by_spaces_are_found(language):
    assert [warning.code for warning in warnings_on(split(PROSE[language]))] == [Code.SPLIT_WORDS]


def test_a_space_after_every_letter_is_found():
    assert [warning.code for warning in warnings_on(" ".join(PROSE["en"].replace(" ", "")))] == [Code.SPLIT_WORDS]


def test_split_words_deep_in_one_long_paragraph_are_found():
    assert [warning.code for warning in warnings_on(PROSE["en"] * 100 + split(PROSE["en"]) * 10)] == [Code.SPLIT_WORDS]


@pytest.mark.parametrize("spoilt", [misread(PROSE["fr"]), split(PROSE["en"])])
class TestPlaces:
    def test_only_the_spoilt_run_is_boxed(self, spoilt):
        runs = Run(PROSE["en"] + " ", box=Box(0, 0, 9, 9)), Run(spoilt, box=Box(0, 10, 9, 19))
        assert [warning.boxes for warning in warnings_on(*runs, page=1)] == [(Box(0, 10, 9, 19),)]

    @pytest.mark.parametrize("layer", [Layer.REDACTED, Layer.GARBLED, Layer.HIDDEN])
    def test_text_outside_the_visible_layers_is_never_quoted(self, spoilt, layer):
        assert warnings_on(Run(spoilt, layer)) == []

    def test_code_is_left_alone(self, spoilt):
        assert warnings_on(spoilt, kind=BlockKind.CODE) == []


@given(st.lists(st.text() | st.text("Ã©â€™Ð°Р° \n?\ufffd\ue000aß"), max_size=4))
def test_any_text_gives_warnings_about_its_own_block(texts):
    assert {warning.block for warning in warnings_on(*texts)} <= {"b1"}


@pytest.mark.parametrize(("content", "expected"), [("Draft", [Code.LITTLE_TEXT]), (PROSE["en"], [])])
def test_under_twenty_characters_is_little_text(tmp_path, content, expected):
    (tmp_path / "note.txt").write_text(content)
    assert codes_of(tmp_path / "note.txt") == expected


def test_a_large_file_with_one_sentence_is_little_text(tmp_path):
    (tmp_path / "padded.txt").write_text("Nothing but this sentence was saved.\n" + " \n" * 100_000)
    assert codes_of(tmp_path / "padded.txt") == [Code.LITTLE_TEXT]


def test_the_style_sheets_of_a_web_archive_do_not_make_its_text_little(tmp_path):
    archive = EmailMessage()
    archive.add_related("<p>Sign in with your library card.", subtype="html")
    archive.add_related("p { margin: 0 }\n" * 10_000, subtype="css")
    (tmp_path / "saved.mhtml").write_bytes(archive.as_bytes())
    assert codes_of(tmp_path / "saved.mhtml") == []


def test_healthy_text_loads_no_heavy_library(tmp_path):
    (tmp_path / "healthy.txt").write_text("\n\n".join(PROSE.values()), "utf-8")
    script = "import sys, inspector; inspector.extract(sys.argv[1], isolate=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path / "healthy.txt"], text=True).split()
    assert "inspector.checks.split_words" in loaded
    assert not {"ftfy", "wordfreq", "numpy"} & set(loaded)


def encoding_remedies(path, encoding):
    warnings = inspector.extract(path, isolate=False, encoding=encoding).warnings
    return [warning for warning in warnings if "--encoding utf-8" in warning.remedy]


@pytest.mark.parametrize(
    ("language", "encoding"), [("ru", "cp874"), ("ru", "cp1251"), ("fr", "cp1252"), ("el", "cp437"), ("zh", "gb18030")]
)
def test_utf8_with_a_stray_byte_that_is_read_in_a_code_page_says_how_to_read_it(tmp_path, language, encoding):
    (tmp_path / "stray.txt").write_bytes(PROSE[language].encode() * 20 + b"a\xa9 2020")
    assert encoding_remedies(tmp_path / "stray.txt", encoding)


@pytest.mark.parametrize(
    ("language", "encoding"),
    [("ru", "cp866"), ("ru", "cp1251"), ("ru", "koi8-r"), ("fr", "cp1252"), ("zh", "gbk"), ("ja", "euc-jp")],
)
def test_a_file_that_is_truly_in_a_code_page_is_not_called_utf8(tmp_path, language, encoding):
    (tmp_path / "old.txt").write_bytes(PROSE[language].encode(encoding, "ignore"))
    assert not encoding_remedies(tmp_path / "old.txt", encoding)


def test_a_short_word_file_is_not_judged_by_the_size_of_its_fonts_and_theme(tmp_path):
    (letter := docx.Document()).add_paragraph("Thank you for your letter of the fourth of May.")
    letter.save(path := tmp_path / "letter.docx")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("word/fonts/font1.odttf", bytes(500_000))
    assert codes_of(path) == []
