import io

import pytest
from PIL import Image, ImageDraw, ImageFont

import inspector


@pytest.mark.parametrize("kind", ["webp", "bmp", "gif"])
def test_a_picture_is_read_whatever_its_name(kind):
    image = Image.new("RGB", (900, 120), "white")
    ImageDraw.Draw(image).text((20, 30), "The orchard opens in September", "black", ImageFont.load_default(48))
    image.save(file := io.BytesIO(), kind)
    document = inspector.extract(file.getvalue(), name="picture.txt", isolate=False)
    assert (document.text, document.metadata.media_type) == ("The orchard opens in September", f"image/{kind}")


def test_an_animation_is_read_as_its_first_frame_and_says_so():
    frames = [Image.new("RGB", (40, 40), colour) for colour in ("white", "red")]
    frames[0].save(file := io.BytesIO(), "gif", save_all=True, append_images=frames[1:])
    document = inspector.check(file.getvalue(), name="a.gif", isolate=False)
    assert len(document.pages) == 1
    assert "animation-frames" in [warning.reason for warning in document.warnings]


def test_a_text_that_starts_like_a_bitmap_is_text():
    text = "BMW sales rose in the third quarter."
    assert inspector.extract(text.encode(), name="a.txt", isolate=False).text == text
