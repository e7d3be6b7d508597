"""What Office formats share is tested through Word files."""

from tests.formats.docx.conftest import open_word, read

__all__ = ["open_word", "read"]
