from contextlib import nullcontext
from unittest import mock

import pytest

import inspector
from inspector.model import EmptyDocumentError
from tests.formats.docx.building import packed, parts


@pytest.fixture(scope="session")
def open_word(tmp_path_factory):
    """Extracts a package's members, or a file's bytes, in this process. Layouts are estimated unless `real_layout`."""
    folder = tmp_path_factory.mktemp("word")

    def run(members, name="file.docx", real_layout=False, **settings):
        (folder / name).write_bytes(members if isinstance(members, bytes) else packed(members))
        uninstalled = mock.patch("inspector.formats.docx.placement.scene.rendered_layout", return_value=None)
        try:
            with nullcontext() if real_layout else uninstalled:
                return inspector.extract(folder / name, **{"isolate": False, "ocr": "never", **settings})
        except EmptyDocumentError as empty:
            return empty.document

    return run


@pytest.fixture(scope="session")
def read(open_word):
    """Extracts a body with further parts, as `building.parts` takes them."""
    return lambda *body, **others: open_word(parts("".join(body), **others))
