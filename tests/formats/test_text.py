import pytest

import inspector

RUSSIAN = "Гарантия на палатки и рюкзаки действует два года.\n\nПринесите изделие в любой магазин вместе с чеком."
CHINESE = "我们在收到订单后的两个工作日内发货。\n\n请在签收前检查包装是否完好。如果发现商品损坏，请联系我们。"
FRENCH = "Le café est fermé en août.\n\nLa crème brûlée coûte 5 €, et le gâteau « maison » un peu plus."


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(RUSSIAN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1251", "koi8-r")],
        (CHINESE, "gbk"),
        (FRENCH, "cp1252"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, text, encoding, line_end):
    (tmp_path / "a.txt").write_bytes(text.replace("\n", line_end).encode(encoding))
    (part,) = inspector.extract(tmp_path / "a.txt", isolate=False).parts
    assert (part.reference, part.text) == ("document", text)
    assert [block.runs[0].source for block in part.blocks] == [1, 3]


@pytest.mark.parametrize(("text", "encoding"), [(FRENCH, "utf-8"), (RUSSIAN, "cp1251"), (CHINESE, "gbk")])
def test_the_whole_file_decides_its_encoding(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_text("Plain words.\n" * 30_000 + text, encoding)
    assert inspector.extract(tmp_path / "a.txt", isolate=False).text.endswith(text)


@pytest.mark.parametrize(
    ("end", "encoding"),
    [("End.", "ascii"), (FRENCH, "utf-8"), (FRENCH, "utf-8-sig"), (RUSSIAN, "cp1251"), ("End.", "utf-16-le")],
)
def test_the_end_of_a_very_long_file_counts_for_its_encoding(end, encoding):
    text = ("Plain words. " * 300 + "\n\n") * 270 + end
    document = inspector.extract(text.encode(encoding), name="a.txt", isolate=False)
    assert (document.metadata.encoding, document.text.endswith(end)) == (encoding, True)


def test_a_log_without_empty_lines_is_cut_into_blocks_that_give_the_same_text(tmp_path):
    lines = [f"{' ' * (number % 3)}Line {number} was writ-\nten." for number in range(2000)]
    (tmp_path / "a.log").write_text("\n".join(lines))
    document = inspector.extract(tmp_path / "a.log", join_hyphens=True, isolate=False)
    assert document.text == "\n".join(lines).replace("-\n", "")
    runs = [block.runs[0] for block in document.blocks]
    assert len(runs) > 10
    assert all(run.source == 2 * int(run.text.split()[1]) + 1 for run in runs)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_zeros_at_the_end_do_not_make_a_text_binary(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(RUSSIAN.encode(encoding) + bytes(512))
    assert inspector.extract(tmp_path / "a.txt", isolate=False).text == RUSSIAN


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "a.txt").write_text("да", "cp866")
    assert inspector.extract(tmp_path / "a.txt", encoding="cp866", isolate=False).text == "да"


def test_binary_data_is_not_passed_off_as_text(tmp_path):
    (tmp_path / "a.txt").write_bytes(bytes(range(256)) * 9)
    with pytest.raises(inspector.UnsupportedDocumentFormatError, match="binary data"):
        inspector.extract(tmp_path / "a.txt", isolate=False)


def read(path, data):
    path.write_bytes(data)
    return inspector.extract(path, isolate=False)


@pytest.mark.parametrize(
    "line", ["Total due: £1,250.00 by Friday.", "Take 50 µg, ±5 percent.", "The price is ¥9,000 for each crate."]
)
def test_a_short_text_is_read_in_the_commonest_encoding_and_the_guess_is_named(tmp_path, line):
    document = read(tmp_path / "a.txt", line.encode("cp1252"))
    (warning,) = document.warnings
    assert (document.text, warning.code, warning.severity) == (line, "not-verified", "warning")
    assert "cp1252" in warning.message
    assert "--encoding" in warning.remedy


@pytest.mark.parametrize(
    ("text", "encoding"), [(FRENCH, "cp1252"), (RUSSIAN, "koi8-r"), ("The total due is £5 by Friday.", "utf-8")]
)
def test_a_sure_guess_raises_nothing(tmp_path, text, encoding):
    assert not read(tmp_path / "a.txt", text.encode(encoding)).warnings


@pytest.mark.parametrize(
    "line",
    ["\x1b[32mINFO\x1b[0m café", "\x1b[1;38:5:9mINFO\x1b(B\x1b[m café", "\x1b]8;;file:///a\x07INFO\x1b]8;;\x1b\\ café"],
)
def test_a_coloured_log_is_text(tmp_path, line):
    assert read(tmp_path / "a.log", f"{line}\n".encode() * 3).text == "\n".join(["INFO café"] * 3)


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [("gb2312", "gb18030", "朱镕基"), ("Shift_JIS", "cp932", "①の港"), ("iso-8859-1", "cp1252", "5 €")],
)
def test_a_pages_declared_charset_decides_as_in_a_browser(tmp_path, label, encoding, text):
    text = f"The page says this much: {text}"
    markup = f"<meta charset={label}><p>{text}".encode(encoding)
    document = read(tmp_path / "a.html", markup)
    assert (document.text, document.warnings) == (text, ())
    assert read(tmp_path / "a.html", markup + b"\x90<p>End").text.startswith(text)


def test_a_page_that_declares_the_wrong_charset_is_reported(tmp_path):
    wrong = read(tmp_path / "a.html", f"<meta charset=utf-8><p>{RUSSIAN}".encode("cp1251"))
    assert "garbled-text" in [warning.code for warning in wrong.warnings]
    wrong = read(tmp_path / "a.html", f"<meta charset=latin1><p>{FRENCH}".encode())
    assert "mostly-utf-8" in [warning.reason for warning in wrong.warnings]


@pytest.mark.parametrize("stray", [b"\x92", b"\xa0", b"\xe4\xb8"])
@pytest.mark.parametrize("text", [FRENCH, RUSSIAN, "The café is open.", "承租人应当每月按时支付租金。"])
def test_a_stray_byte_in_utf8_costs_one_character_and_is_reported(tmp_path, text, stray):
    document = read(tmp_path / "a.txt", text.encode() + b" " + stray + b" End.")
    assert document.text == f"{text} \ufffd End."
    assert "stray-bytes" in [warning.reason for warning in document.warnings]


def test_a_saved_parts_charset_outranks_the_pages_own(tmp_path):
    head = "Content-Type: multipart/related; boundary=cut\n\n--cut\nContent-Type: text/html; charset=iso-8859-15\n\n"
    assert read(tmp_path / "a.mht", f"{head}<meta charset=utf-8>5 € œuvre\n--cut--".encode("l9")).text == "5 € œuvre"


def test_a_saved_manual_page_has_each_letter_once(tmp_path):
    assert read(tmp_path / "a.txt", b"N\bNA\bAM\bME\bE\nls _\bf_\bi_\bl_\be\n").text == "NAME\nls file"
