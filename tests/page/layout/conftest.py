import pytest

from tests.page.layout.pages import Pdf


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path)
