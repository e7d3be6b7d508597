"""Makes a searchable PDF of a picture file. Implements `Repairer`.

A JPEG or a plain PNG goes in as it is, without its properties, and any other picture is compressed without loss.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pymupdf
from PIL import ExifTags, Image
from pymupdf import mupdf

from inspector.formats.image.reader import ImageReader, PictureFrame
from inspector.intake import Source
from inspector.model import DOCUMENT, Code, Options, Reference, page_reference
from inspector.page.evidence import Raster
from inspector.page.recognition.printed_words import RecognisedPage
from inspector.pipeline import Progress
from inspector.repairs.pdf import stored_content
from inspector.repairs.pdf.bilevel import compressed_bits
from inspector.repairs.pdf.looks import comparison_scale, differ
from inspector.repairs.pdf.objects import (
    Object,
    add_resource,
    new_object,
    new_stream,
    numbers_source,
    page_resources,
    reference_source,
    set_encoded_stream,
)
from inspector.repairs.pdf.page_repair import layer_change
from inspector.repairs.pdf.searchable.text_layer import TextLayer
from inspector.repairs.pdf.writer import open_file, release_memory, save_clean
from inspector.repairs.protocols import RemovedText, RepairPlan
from inspector.repairs.results import Change

__all__ = ["changed_looks", "stored_content", "write_copy"]

_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}
_PROFILE_SPACES = {1: b"GRAY", 3: b"RGB "}
_PNG_SIGNATURE_BYTES = 8
_JPEG_SCAN, _JPEG_COMMENT = 0xDA, 0xFE
_JPEG_PROPERTIES = frozenset({*range(0xE1, 0xEE), 0xEF, _JPEG_COMMENT})  # All but JFIF's and Adobe's segment.
# How the unit square is turned for each of Exif's orientations.
_ORIENTATIONS = {
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}
_HELD_BYTES = 8_000_000  # Pictures are written out once so many bytes of them are in memory.


class _EncodedPicture(NamedTuple):
    data: bytes
    entries: str  # Of its dictionary: its depth and its filter.
    palette: bytes = b""


def _bare_jpeg(data: bytes) -> bytes:
    """Without Exif's place and thumbnail, and without the further pictures that phones append."""
    kept, position = [data[:2]], 2
    while data[position] == 0xFF and (marker := data[position + 1]) != _JPEG_SCAN:
        end = position + 1 if marker == 0xFF else position + 2 + int.from_bytes(data[position + 2 : position + 4])
        kept.append(b"" if marker in _JPEG_PROPERTIES or marker == 0xFF else data[position:end])
        position = end
    scans, end_marker, _ = data[position:].partition(b"\xff\xd9")
    return b"".join([*kept, scans, end_marker])


def _png_rows(data: bytes) -> _EncodedPicture:
    """A PNG file's compressed rows are a PDF stream as they stand."""
    chunks: dict[bytes, list[bytes]] = {}
    position = _PNG_SIGNATURE_BYTES
    while position + 8 <= len(data) and b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", data, position)
        chunks.setdefault(kind, []).append(data[position + 8 : position + 8 + length])
        position += length + 12
    width, _, depth, colour_type = struct.unpack_from(">IIBB", chunks[b"IHDR"][0])
    parameters = f"<</Predictor 15/Columns {width}/Colors {3 if colour_type == 2 else 1}/BitsPerComponent {depth}>>"
    palette = chunks[b"PLTE"][0] if colour_type == 3 else b""
    entries = f"/BitsPerComponent {depth}/Filter/FlateDecode/DecodeParms{parameters}"
    return _EncodedPicture(b"".join(chunks[b"IDAT"]), entries, palette)


def _lossless(image: Image.Image) -> _EncodedPicture:
    if image.mode != "1":
        image.save(png := io.BytesIO(), "PNG")
        return _png_rows(png.getvalue())
    data, entries = compressed_bits(image.tobytes(), image.width, image.height)
    return _EncodedPicture(data, f"/BitsPerComponent 1{entries}")


def _add_picture(document: pymupdf.Document, frame: PictureFrame, file: Path) -> tuple[Object, pymupdf.Matrix]:
    """The picture's object, and how it is turned within the unit square."""
    image = frame.stored
    profile = image.info.get("icc_profile") or b""
    if image.mode not in ("1", "L", "P", "RGB") or image.has_transparency_data:
        image = frame.shown
    turn = _ORIENTATIONS.get(image.getexif().get(ExifTags.Base.Orientation, 1), (1, 0, 0, 1, 0, 0))
    if image.format in ("JPEG", "MPO"):
        encoded = _EncodedPicture(_bare_jpeg(file.read_bytes()), "/BitsPerComponent 8/Filter/DCTDecode")
    elif image.format == "PNG" and not image.info.get("interlace"):
        encoded = _png_rows(file.read_bytes())
    else:
        encoded = _lossless(image)
    components = 3 if image.mode in ("RGB", "P") else 1
    space = _SPACES[components]
    if profile[16:20] == _PROFILE_SPACES[components]:
        space = f"[/ICCBased {reference_source(new_stream(document, profile, f'<</N {components}>>'))}]"
    if encoded.palette:
        space = f"[/Indexed {space} {len(encoded.palette) // 3 - 1}<{encoded.palette.hex()}>]"
    about = f"<</Subtype/Image/Width {image.width}/Height {image.height}/ColorSpace {space}{encoded.entries}>>"
    set_encoded_stream(document, picture := new_object(document, about), encoded.data)
    return picture, pymupdf.Matrix(turn)


def write_copy(
    source: Source, options: Options, plan: RepairPlan, draft: Path
) -> Iterator[Change | RemovedText | Progress]:
    reader, document, spool = ImageReader(source, options), pymupdf.open(), draft.with_name("pages.pdf")
    layer, total, held = TextLayer(document), len(reader.overview().labels), 0
    yield Change(DOCUMENT, "The picture was put in a PDF, without the camera's or scanner's own properties.")
    for number in range(1, total + 1):
        frame = reader.frame(number)
        (picture, turn), width, height = _add_picture(document, frame, source.path), frame.width, frame.height
        page = mupdf.pdf_page_from_fz_page(document.new_page(width=width, height=height).this).obj()
        name, matrix = add_resource(page_resources(page), "XObject", picture), turn * pymupdf.Matrix(width, height)
        mupdf.pdf_dict_puts(page, "Contents", new_stream(document, f"{numbers_source(*matrix)} cm/{name} Do".encode()))
        if (record := plan.pages.get(number)) and (words := RecognisedPage.unpacked(record.recognised_words).words):
            layer.add(page, words)
            yield layer_change(number, words, Code.NO_TEXT_LAYER)
        held += mupdf.pdf_dict_get_int(picture, mupdf.PDF_ENUM_NAME_Length)
        if held > _HELD_BYTES:
            document.save(spool, incremental=bool(document.name), encryption=mupdf.PDF_ENCRYPT_KEEP)
            document.close()
            document = layer.document = pymupdf.open(spool)
            held = 0
        yield Progress("Writing the copy", number, total)
    layer.finish()
    save_clean(document, draft)


def changed_looks(
    source: Source, options: Options, copy: Path, changes: Sequence[Change]
) -> Iterator[Reference | Progress]:
    reader, repaired = ImageReader(source, options), open_file(source, options, copy)
    for number in range(1, repaired.page_count + 1):
        scale = comparison_scale(repaired.area(number))
        drawn = repaired.render(number, scale, None, ())
        shown = reader.frame(number).shown.resize((drawn.width, drawn.height), Image.Resampling.BOX)
        if differ(Raster(drawn.width, drawn.height, shown.convert("RGB").tobytes()), drawn, scale, (), roughly=True):
            yield page_reference(number)
        release_memory()
        yield Progress("Comparing the copy", number, repaired.page_count)
