import pytest

from inspector.model import Limits


@pytest.mark.parametrize(
    ("limits", "name", "words"),
    [
        (Limits(), "max_cells", "20,000,000 cells"),
        (Limits(max_pages=1_234_567), "max_pages", "1,234,567 pages"),
        (Limits(max_file_mb=0.25), "max_file_mb", "0.25 MB"),
        (Limits(timeout=30.0), "timeout", "30 s"),
    ],
)
def test_a_limit_is_written_out_in_its_message(limits, name, words):
    assert f"the limit of {words} for" in limits.exceeded(name).message
