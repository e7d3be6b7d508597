"""Overwrites samples of a picture. All others keep their values, their depth and their colour space."""

from __future__ import annotations

import re

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.objects import elements, entries
from inspector.repairs.pdf.bilevel import compressed_bits
from inspector.repairs.pdf.content.painted import PlacedPicture
from inspector.repairs.pdf.content.streams import PRIVATE_COPIES
from inspector.repairs.pdf.content.syntax import decoded_name
from inspector.repairs.pdf.objects import (
    Object,
    delete_keys,
    new_object,
    new_stream,
    resource,
    set_encoded_stream,
    stream_data,
)
from inspector.repairs.pdf.removal.jpeg_blocks import overwritten_jpeg

Mask = NDArray[np.uint8]  # 1 where the picture is to be overwritten.

# PDF 32000-1, 8.9.7. `I` is Indexed in a colour space, and Interpolate as a key.
_ABBREVIATIONS = {
    "BPC": "BitsPerComponent",
    "CS": "ColorSpace",
    "D": "Decode",
    "DP": "DecodeParms",
    "F": "Filter",
    "H": "Height",
    "W": "Width",
    "IM": "ImageMask",
    "I": "Interpolate",
    "G": "DeviceGray",
    "RGB": "DeviceRGB",
    "CMYK": "DeviceCMYK",
}
_DEVICE_SPACES = {1: "DeviceGray", 3: "DeviceRGB", 4: "DeviceCMYK"}
_SLIGHT_GROWTH = 10_000  # Bytes. They are worth it to keep the pixels at the rim of a bar exactly as they were.
_PNG_UP = 2  # The filter that stores a row's difference from the row above.


def inline_picture(picture: PlacedPicture) -> Object:
    """An inline image as an object of its own."""
    stream = picture.place.stream
    listed, data = stream.operations[picture.place.operation].operands
    assert isinstance(listed, bytes)
    assert isinstance(data, bytes)
    source = re.sub(r"\[\s*/I\b", "[/Indexed", listed.decode("latin-1"))
    source = re.sub(r"/(\w+)", lambda name: f"/{_ABBREVIATIONS.get(name[1], name[1])}", source)
    image = new_object(stream.document, f"<</Subtype/Image {source}>>")
    name = decoded_name(mupdf.pdf_to_name(mupdf.pdf_dict_gets(image, "ColorSpace")).encode(errors="surrogateescape"))
    if internals.exists(named := resource(stream.resources, "ColorSpace", name)):
        mupdf.pdf_dict_puts(image, "ColorSpace", named)
    set_encoded_stream(stream.document, image, data)
    return image


def _unpacked(data: bytes, width: int, height: int, components: int, depth: int) -> NDArray[np.uint8]:
    """Rows of pixels. A pixel is its bytes, or its bits if its components are smaller than a byte."""
    stride = -(-width * components * depth // 8)
    rows = np.frombuffer(data[: height * stride].ljust(height * stride, b"\0"), np.uint8).reshape(height, stride)
    units = np.unpackbits(rows, axis=1, count=width * components * depth) if depth < 8 else rows.copy()
    return units.reshape(height, width, -1)


def _jpeg_2000_samples(image: mupdf.FzImage, copy: Object) -> NDArray[np.uint8]:
    """Such a picture has its depth and colours in its own data, so the copy's dictionary must state them."""
    pixmap = internals.wrap_pixmap(mupdf.fz_get_unscaled_pixmap_from_image(image))
    colours = pixmap.n - pixmap.alpha
    mupdf.pdf_dict_puts(copy, "BitsPerComponent", mupdf.pdf_new_int(8))
    space = mupdf.pdf_dict_gets(copy, "ColorSpace")
    if not internals.exists(space) or mupdf.pdf_to_name(mupdf.pdf_array_get(space, 0)) == "Indexed":
        mupdf.pdf_dict_puts(copy, "ColorSpace", mupdf.pdf_new_name(_DEVICE_SPACES[colours]))
    delete_keys(copy, "Decode", "SMaskInData")
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, -1)[..., :colours].copy()


def _stored_bytes(stream: Object) -> int:
    return int(mupdf.pdf_dict_get_int(stream, mupdf.PDF_ENUM_NAME_Length))


def _without_loss(document: pymupdf.Document, pixels: NDArray[np.uint8], depth: int, model: Object) -> Object:
    (height, width, units), rows = pixels.shape, pixels.reshape(len(pixels), -1)
    if depth == units == 1:
        data, filters = compressed_bits(np.packbits(rows, axis=1).tobytes(), width, height)
        result, encoding = new_stream(document, b"", model), new_object(document, f"<<{filters}>>")
        for key, value in entries(encoding):
            mupdf.pdf_dict_put(result, key, value)
        set_encoded_stream(document, result, data)
        return result
    if depth < 8:
        return new_stream(document, np.packbits(rows, axis=1).tobytes(), model)
    differences = np.diff(rows, axis=0, prepend=np.uint8(0))
    result = new_stream(document, np.pad(differences, ((0, 0), (1, 0)), constant_values=_PNG_UP).tobytes(), model)
    parameters = f"<</Predictor 12/Columns {width}/Colors {units * 8 // depth}/BitsPerComponent {depth}>>"
    document.xref_set_key(mupdf.pdf_to_num(result), "DecodeParms", parameters)
    return result


def overwritten(document: pymupdf.Document, picture: Object, mask: Mask) -> Object:
    """A copy of the picture and of its masks, with one middling value in all masked samples.

    The mask covers the whole picture, at any resolution. The copy is compressed without loss, but for a JPEG
    picture that would grow much, in which the masked blocks are replaced.
    """
    copy = mupdf.pdf_copy_dict(picture)
    image = mupdf.pdf_load_image(mupdf.pdf_specifics(document.this), picture)
    filters = list(map(mupdf.pdf_to_name, elements(mupdf.pdf_dict_gets(picture, "Filter"))))
    if "JPXDecode" in filters:
        pixels, depth = _jpeg_2000_samples(image, copy), 8
    else:
        pixels, depth = _unpacked(stream_data(picture), image.w(), image.h(), image.n(), image.bpc()), image.bpc()
    height, width, _ = pixels.shape
    covered = cv2.resize(mask * 255, (width, height), interpolation=cv2.INTER_AREA) == 255
    if covered.any():
        pixels[covered] = np.median(pixels[covered], axis=0).astype(np.uint8)
    for key in "SMask", "Mask":
        if mupdf.pdf_is_stream(own := mupdf.pdf_dict_gets(picture, key)):
            mupdf.pdf_dict_puts(copy, key, overwritten(document, own, mask))
    delete_keys(copy, "Metadata", *PRIVATE_COPIES)
    result = _without_loss(document, pixels, depth, copy)
    if filters == ["DCTDecode"] and _stored_bytes(result) > _stored_bytes(picture) + _SLIGHT_GROWTH:
        stored = bytes(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_raw_stream(picture)))
        if data := overwritten_jpeg(stored, covered) if covered.any() else None:
            result = mupdf.pdf_add_object(mupdf.pdf_specifics(document.this), copy)
            set_encoded_stream(document, result, data)
    return result
