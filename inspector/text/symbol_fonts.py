"""Symbol fonts show signs in place of letters. This maps their codes to the Unicode characters that a reader sees."""

from __future__ import annotations

# Office stores a symbol font's code either as it is, or added to this offset in the private use area.
_PRIVATE_USE_OFFSET = 0xF000


def _table(rows: dict[int, str]) -> dict[int, str]:
    signs = {first + offset: sign for first, row in rows.items() for offset, sign in enumerate(row)} | {0x20: " "}
    return signs | {_PRIVATE_USE_OFFSET + code: sign for code, sign in signs.items()}


_FONTS = {
    "symbol": _table(
        {
            0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
            0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
            0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
            0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
            0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
            0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        }
    ),
    "wingdings": _table(
        {
            0x21: "🖉✂✁👓🕭🕮🕯☎✆✉🖃📪📫📬📭📁📂📄🗏🗐🗄⌛🖮🖰🖲🖳🖴🖫🖬✇✍",
            0x40: "🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉",
            0x60: "♊♋♌♍♎♏♐♑♒♓🙰🙵●❍■□☐❑❒⬧⧫◆❖⬥⌧⮹⌘❀✿❝❞",
            0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
            0x9E: "·•▪○🞆🞈◉◎🔿▪◻🟂✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛",
            0xD5: "⌫⌦⮘➢⮙⮟⮈➲⮉⮋←→↑↓↖↗↙↘🡸➔🡹🡻🡼🡽🡿🡾⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑",
        }
    ),
    "wingdings 2": _table({0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x96: "•●●○", 0xA0: "▪■■□"}),
    "wingdings 3": _table({0x21: "←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷", 0x7C: "◂▸"}),
    "webdings": _table({0x33: "◂▸▴▾", 0x61: "✓", 0x63: "□", 0x67: "■", 0x6E: "●", 0x72: "✕"}),
    "zapfdingbats": _table(
        {
            0x21: "✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟",
            0x40: "✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿",
            0x60: "❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞",
            0xA1: "❡❢❣❤❥❦❧♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿",
            0xC0: "➀➁➂➃➄➅➆➇➈➉➊➋➌➍➎➏➐➑➒➓➔→↔↕➘➙➚➛➜➝➞➟",
            0xE0: "➠➡➢➣➤➥➦➧➨➩➪➫➬➭➮➯",
            0xF1: "➱➲➳➴➵➶➷➸➹➺➻➼➽➾",
        }
    ),
}


def is_symbol_font(font: str | None) -> bool:
    return bool(font and font.lower() in _FONTS)


def from_symbols(text: str, font: str | None) -> str:
    """A sign that has no known counterpart stays as it is stored."""
    return text.translate(_FONTS.get((font or "").lower(), {}))
