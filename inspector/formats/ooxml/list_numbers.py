"""A number as Word writes it in a list or a note's mark (ECMA-376 part 1, 17.18.59, and MS-OI29500)."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache, partial
from string import ascii_lowercase, ascii_uppercase

from inspector.formats.numerals import roman

Writer = Callable[[int], str]

# Word writes larger numbers in digits, whatever their format.
_LARGEST = 32767
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
_HAN, _HANGUL = "〇一二三四五六七八九", "영일이삼사오육칠팔구"
_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_ONES += [stem + "teen" for stem in ["thir", "four", "fif", "six", "seven", "eigh", "nine"]]
_TENS = [stem + "ty" for stem in ["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"]]
_ORDINAL_SIGNS = {"ru": "-й", "fr": "e", "nl": "e", "es": "º", "pt": "º", "it": "°"}


def _code_points(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


def _repeated(letters: str, number: int) -> str:
    """After z come aa and bb."""
    rounds, place = divmod(number - 1, len(letters))
    return letters[place] * (rounds + 1)


def _cyclic(letters: str, number: int) -> str:
    return letters[(number - 1) % len(letters)]


def _limited(signs: str, number: int) -> str:
    """Digits take over where the signs run out."""
    return signs[number - 1] if number <= len(signs) else str(number)


def _digits(digits: str, number: int) -> str:
    return "".join(digits[int(digit)] for digit in str(number))


def _hebrew(number: int) -> str:
    """Letters stand for ones, tens and hundreds up to 400. 15 and 16 avoid spelling a name of God."""
    text = _HEBREW[-1] * (number // 400)
    for first, digit in ((18, number % 400 // 100), (9, number // 10 % 10), (0, number % 10)):
        text += _HEBREW[first + digit - 1] if digit else ""
    return text.replace("יה", "טו").replace("יו", "טז")


def _counted(digits: str, units: str, zero: str, number: int) -> str:
    """Each digit with its unit, as in 三百二十. Systems with a `zero` sign for gaps also write a 1 before a unit."""
    text = ""
    for power, digit in reversed(list(enumerate(map(int, reversed(str(number)))))):
        if digit:
            spelled = digit > 1 or zero or power in (0, 4)
            text += (digits[digit] if spelled else "") + ("", *units)[power]
        elif not text.endswith(zero):
            text += zero
    return text.removesuffix(zero)


def _chinese(number: int, myriad: str = "万") -> str:
    text = _counted(_HAN, "十百千" + myriad, "零", number)
    return text[1:] if 10 <= number < 20 else text


def _chinese_short(number: int) -> str:
    return _chinese(number) if number < 100 else _digits("○" + _HAN[1:], number)


def _korean_native(number: int) -> str:
    tens, ones = (
        ["", *["열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔"]],
        ["", *["하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉"]],
    )
    return tens[number // 10] + ones[number % 10] if number < 100 else _counted(_HANGUL, "십백천만", "", number)


def _words(number: int) -> str:
    for worth, name in ((1000, "thousand"), (100, "hundred")):
        if number >= worth:
            return f"{_words(number // worth)} {name} {_words(number % worth)}".strip()
    if number >= 20:
        return f"{_TENS[number // 10 - 2]}-{_words(number % 10)}".strip("-")
    return _ONES[number - 1] if number else ""


def _ordinal_words(number: int) -> str:
    start, last = re.split(r"(?=\b[a-z]+$)", _words(number))
    irregular = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
    irregular |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
    return start + irregular.get(last, re.sub("y$", "ie", last) + "th")


def _ordinal(number: int, language: str) -> str:
    if language == "en":
        return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    return "1er" if (number, language) == (1, "fr") else f"{number}{_ORDINAL_SIGNS.get(language, '.')}"


def _each(names: str, writer: Writer) -> dict[str, Writer]:
    return dict.fromkeys(names.split(), writer)


_WRITERS: dict[str, Writer] = {
    "lowerLetter": partial(_repeated, ascii_lowercase),
    "upperLetter": partial(_repeated, ascii_uppercase),
    "russianLower": partial(_repeated, _RUSSIAN),
    "russianUpper": partial(_repeated, _RUSSIAN.upper()),
    "upperRoman": roman,
    "lowerRoman": lambda number: roman(number).lower(),
    "hex": "{:X}".format,
    "chicago": partial(_repeated, "*†‡§"),
    "numberInDash": "- {} -".format,
    **_each("decimalFullWidth decimalFullWidth2", partial(_digits, _code_points(0xFF10, 0xFF19))),
    "decimalEnclosedCircle": partial(_limited, _code_points(0x2460, 0x2473)),
    "decimalEnclosedCircleChinese": partial(_limited, _code_points(0x2460, 0x2469)),
    "decimalEnclosedParen": partial(_limited, _code_points(0x2474, 0x2487)),
    "decimalEnclosedFullstop": partial(_limited, _code_points(0x2488, 0x249B)),
    "ideographEnclosedCircle": partial(_limited, _code_points(0x3220, 0x3229)),
    "ideographTraditional": partial(_limited, _STEMS),
    "ideographZodiac": partial(_limited, _BRANCHES),
    "ideographZodiacTraditional": lambda number: _cyclic(_STEMS, number) + _cyclic(_BRANCHES, number),
    **_each("ideographDigital japaneseDigitalTenThousand", partial(_digits, _HAN)),
    "taiwaneseDigital": partial(_digits, "○" + _HAN[1:]),
    **_each("chineseCounting taiwaneseCounting", _chinese_short),
    "chineseCountingThousand": _chinese,
    "taiwaneseCountingThousand": partial(_chinese, myriad="萬"),
    "chineseLegalSimplified": partial(_counted, "零壹贰叁肆伍陆柒捌玖", "拾佰仟萬", "零"),
    "ideographLegalTraditional": partial(_counted, "零壹貳參肆伍陸柒捌玖", "拾佰仟萬", "零"),
    "japaneseCounting": partial(_counted, _HAN, "十百千万", ""),
    "japaneseLegal": lambda number: _counted("〇壱弐参四伍六七八九", "拾百阡萬", "〇", number).replace("〇", ""),
    "aiueo": partial(_cyclic, _code_points(0xFF71, 0xFF9C) + "ｦﾝ"),
    "aiueoFullWidth": partial(
        _cyclic, "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
    ),
    "iroha": partial(_cyclic, "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
    "irohaFullWidth": partial(
        _cyclic, "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン"
    ),
    "ganada": partial(_cyclic, "가나다라마바사아자차카타파하"),
    "chosung": partial(_cyclic, "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "koreanDigital": partial(_digits, _HANGUL),
    "koreanDigital2": partial(_digits, "零" + _HAN[1:]),
    "koreanCounting": partial(_counted, _HANGUL, "십백천만", ""),
    "koreanLegal": _korean_native,
    "hebrew1": _hebrew,
    "hebrew2": lambda number: _HEBREW[-1] * ((number - 1) // len(_HEBREW)) + _cyclic(_HEBREW, number),
    "arabicAlpha": partial(_repeated, "أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    "arabicAbjad": partial(_repeated, "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    # Word has these two the other way round than their names say.
    "hindiVowels": partial(_repeated, _code_points(0x915, 0x939)),
    "hindiConsonants": partial(_repeated, _code_points(0x905, 0x914)),
    "hindiNumbers": partial(_digits, _code_points(0x966, 0x96F)),
    "thaiLetters": partial(_repeated, "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
    "thaiNumbers": partial(_digits, _code_points(0xE50, 0xE59)),
    # Custom formats are named by their first values (MS-DOCX, 2.4).
    "α, β, γ, ...": partial(_repeated, "αβγδεζηθικλμνξοπρστυφχψω"),
    "Α, Β, Γ, ...": partial(_repeated, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
    "а, й, к, ...": partial(_repeated, "абвгдежзийклмнопрстуфхцчшщъюя"),
    "А, Й, К, ...": partial(_repeated, "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЮЯ"),
    "a, ç, ĝ, ...": partial(_repeated, "abcçdefgğhıijklmnoöprsştuüvyz"),
    "A, Ç, Ĝ, ...": partial(_repeated, "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
}
_ENGLISH: dict[str, Writer] = {"cardinalText": _words, "ordinalText": _ordinal_words}


@lru_cache(maxsize=4096)  # Every item of a list repeats the numbers of the levels above it.
def write_number(number: int, form: str, language: str | None = None) -> str:
    """A format that is not known, or words in a language other than English, give digits."""
    if form in ("none", "bullet"):
        return ""
    if padded := re.match(r"0{1,8}1(?=,)", "01," if form == "decimalZero" else form):
        return str(number).zfill(len(padded[0]))
    if not 0 < number <= _LARGEST:
        return str(number)
    language = (language or "en").partition("-")[0].lower().replace("zxx", "en")
    if form in _ENGLISH and language == "en":
        return _ENGLISH[form](number).capitalize()
    return _ordinal(number, language) if form.startswith("ordinal") else _WRITERS.get(form, str)(number)
