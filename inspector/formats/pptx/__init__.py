"""PowerPoint files, read by walking their XML. docs/slides.md says where to start."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from inspector.formats.ooxml.core_properties import read_core_properties
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.drawing.saved_pictures import picture as picture
from inspector.formats.ooxml.embedded import embedded_files
from inspector.formats.ooxml.encryption import decrypted
from inspector.formats.ooxml.findings import with_findings
from inspector.formats.ooxml.hidden_copies import excuse_hidden_copies
from inspector.formats.ooxml.package import Package, UnpackBudget
from inspector.formats.ooxml.warnings import reason_warning
from inspector.formats.pptx.deck import Deck
from inspector.formats.pptx.findings import with_slide_warning
from inspector.formats.pptx.scene.surroundings import PictureFills
from inspector.formats.pptx.slides import SlideReader
from inspector.formats.protocols import Item, PartStart
from inspector.intake import Source
from inspector.model import DOCUMENT, Code, Options, Reference, Severity
from inspector.model.reasons.office import UnreadOfficeContent
from inspector.model.references import PartKind


def _slides(deck: Deck, pictures: PictureReader) -> Iterator[Item]:
    fills, reported, damage = PictureFills(), set[str](), deck.main.package.warnings
    for number, slide in enumerate(deck.slides(), 1):
        reference = Reference.to(PartKind.SLIDE, number)
        yield PartStart(reference)
        if slide:
            items = SlideReader(slide, pictures, fills, reported).read()
            yield from with_slide_warning(items, slide.unseen, reference) if slide.unseen else items
        yield from (replace(warning, reference=reference) for warning in damage)
        damage.clear()


def read(source: Source, options: Options) -> Iterator[Item]:
    file = decrypted(source.path, options.password) or source.path
    with closing(Package(file, UnpackBudget(options.limits), source.path.parent)) as package:
        deck, pictures = Deck(package), PictureReader(options)
        yield read_core_properties(package)
        yield from package.warnings
        package.warnings.clear()
        yield from excuse_hidden_copies(with_findings(_slides(deck, pictures)))
        yield from pictures.warnings()
        yield from embedded_files(package)
        if deck.main.has_macros:
            yield reason_warning(
                Code.UNREAD_CONTENT, UnreadOfficeContent.MACROS, severity=Severity.INFO, reference=DOCUMENT
            )
