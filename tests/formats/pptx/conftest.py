import pytest

import inspector
from inspector.model import EmptyDocumentError
from tests.formats.pptx.building import saved


@pytest.fixture(scope="session")
def read():
    """Extracts a presentation, or a file's bytes, in this process."""

    def run(deck, name="deck.pptx", **settings):
        data = deck if isinstance(deck, bytes) else saved(deck)
        try:
            return inspector.extract(data, name=name, **{"isolate": False, "ocr": "never", **settings})
        except EmptyDocumentError as empty:
            return empty.document

    return run
