"""Scores OCR on pages that are typeset here and then degraded. The pages are saved in the given folder.

Each picture goes through `inspector.extract`, so script, direction and reading order count too.
"""

# ruff: noqa: E501

import html
import io
import time
from pathlib import Path

import numpy as np
import pymupdf
from PIL import Image, ImageFilter
from rapidfuzz.distance import Levenshtein

import inspector
from scoring.suite import Figures

TEXTS = {
    "en": """Report on the harbour survey
The survey began on 14 March and covered all 27 berths of the eastern quay. Divers examined each pile from the waterline to the seabed, while a second team measured the deck with a laser level. The weather was fair on most days; fog stopped the work only twice.
Most of the timber is sound. However, eight piles near the old customs house have lost between 15% and 40% of their section, chiefly to shipworm. The engineer recommends that they be sleeved in concrete before next winter, at an estimated cost of $86,500.
Why was the damage not noticed earlier? The last inspection (in 2019) was made from a boat at high tide, when the weakest zone lay under water. Future inspections should therefore take place at spring low water, and every finding should be photographed.
Traffic has grown quickly: 1,240 vessels called last year, against 980 five years ago. Larger ferries now use berth 6, and their propellers have scoured a hollow about 2.3 metres deep beside the wall. Rock armour would prevent further erosion without reducing the draught.
The committee will vote on these proposals in June. Questions may be sent to the harbour master, Judith Okafor, who keeps the full drawings and the divers' logs in her office.""",
    "ru": """Отчёт об обследовании гавани
Обследование началось 14 марта и охватило все 27 причалов восточной набережной. Водолазы осмотрели каждую сваю от поверхности воды до самого дна, а вторая бригада измерила настил лазерным нивелиром. Погода была хорошей; туман прерывал работу лишь дважды.
Большая часть древесины сохранилась. Однако восемь свай возле старой таможни потеряли от 15% до 40% сечения. Инженер советует укрепить их бетоном до наступления зимы, что обойдётся примерно в 860 тысяч рублей.
Почему повреждения не заметили раньше? Прошлый осмотр (в 2019 году) проводили с лодки во время прилива, когда самые слабые участки находились под водой. Впредь эту работу следует выполнять при отливе, а каждую находку фотографировать.
Движение быстро растёт: за прошлый год в порт зашло 1240 судов. Крупные паромы теперь швартуются у шестого причала, и их винты размыли яму глубиной около 2,3 метра. Каменная защита остановит дальнейшее разрушение.
Комиссия рассмотрит эти предложения в июне. Вопросы можно направлять начальнику порта, у которого хранятся подробные чертежи и объяснения водолазов.""",
    "zh": """港口检查报告
本次检查从三月十四日开始，范围包括东码头的全部27个泊位。潜水员从水面到海底逐一查看了每根木桩，另一个小组用激光仪器测量了平台。检查期间天气大多良好，只有两次因为大雾而停工。
大部分木材仍然坚固。但是，旧海关附近的八根木桩已经受到严重腐蚀，截面减少了15%至40%。工程师建议在冬季到来之前用混凝土加固，预计费用约为八十六万元。
为什么没有更早发现这些问题？上一次检查是在2019年涨潮时乘船进行的，当时最薄弱的部位都在水下。今后的检查应当安排在退潮时进行，每项发现都要拍照存档。
近年来港口运输增长很快，去年共有1240艘船舶靠岸。大型渡轮现在使用六号泊位，螺旋桨在岸壁旁边冲出了一个深坑。铺设石块可以防止继续冲刷，也不会影响通航。
委员会将在六月对这些建议进行表决。如有疑问，请联系港务主任，完整的图纸、照片和潜水记录都保存在她的办公室里。""",
}
FACES = {"serif": 11, "sans-serif": 10}  # MuPDF's built-in fonts, and their sizes in points.


def typeset(text: str, face: str, dpi: int) -> Image.Image:
    title, *paragraphs = map(html.escape, text.split("\n"))
    page = pymupdf.open().new_page()
    markup = f"<h2>{title}</h2>" + "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    style = f"* {{font-family: {face}}} p {{font-size: {FACES[face]}pt; line-height: 1.3}}"
    page.insert_htmlbox(pymupdf.Rect(72, 72, 523, 770), markup, css=style)
    return page.get_pixmap(dpi=dpi, colorspace="gray").pil_image()


def turned(picture: Image.Image, degrees: float) -> Image.Image:
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def noisy(picture: Image.Image) -> Image.Image:
    """A poor copy: blurred, grey, unevenly lit, grainy, speckled and compressed."""
    chance = np.random.default_rng(1)
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.8)), float) * 0.7 + 55
    pixels = pixels * np.linspace(1, 0.75, picture.width) + chance.normal(0, 14, pixels.shape)
    pixels[chance.random(pixels.shape) < 0.002] = 30
    saved = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=50)
    return Image.open(saved)


CONDITIONS = {
    "clean": (300, lambda picture: picture),
    "coarse": (150, lambda picture: picture),
    "skewed": (200, lambda picture: turned(picture, 4)),
    "noisy": (200, noisy),
    "sideways": (200, lambda picture: turned(picture, 90)),
    "upside-down": (200, lambda picture: turned(picture, 178.5)),
}


def measure(language: str, condition: str, face: str, folder: Path) -> tuple[int, int, float]:
    """The wrong characters, all characters, and the seconds of CPU."""
    dpi, degrade = CONDITIONS[condition]
    path = folder / f"{language}-{condition}-{face}.png"
    degrade(typeset(TEXTS[language], face, dpi)).save(path, dpi=(dpi, dpi), compress_level=1)
    start = time.process_time()
    try:
        text = inspector.extract(path, isolate=False).text
    except inspector.EmptyDocumentError:
        text = ""
    seconds = time.process_time() - start
    truth, read = (("" if language == "zh" else " ").join(one.split()) for one in (TEXTS[language], text))
    for kind, begin, end, read_begin, read_end in Levenshtein.opcodes(truth, read):
        if kind != "equal":
            print(
                f"{path.name}: {truth[max(begin - 5, 0) : end + 5]!r} as {read[max(read_begin - 5, 0) : read_end + 5]!r}"
            )
    return Levenshtein.distance(truth, read), len(truth), seconds


def score(folder: Path) -> Figures:
    folder.mkdir(parents=True, exist_ok=True)
    figures = {}
    for language in TEXTS:
        for condition in CONDITIONS:
            wrong, total, seconds = np.sum([measure(language, condition, face, folder) for face in FACES], axis=0)
            print(f"{language} {condition}: {seconds / len(FACES):.1f} s of CPU a page", flush=True)
            figures[f"{language} {condition}"] = float(1 - wrong / total)
    return figures
