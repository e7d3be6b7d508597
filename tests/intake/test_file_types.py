import zipfile

import pytest

import inspector


def test_the_package_of_another_program_is_not_called_an_unsupported_archive(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "plan.odg", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.graphics")
    with pytest.raises(inspector.UnsupportedDocumentFormatError, match="another program's ZIP package"):
        inspector.extract(path, isolate=False)
