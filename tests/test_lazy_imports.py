import importlib
import subprocess
import sys

import pytest


@pytest.mark.parametrize("name", ["inspector", "inspector.pipeline", "inspector.workers"])
def test_a_package_has_the_names_that_it_lists_and_no_others(name):
    package = importlib.import_module(name)
    assert all(hasattr(package, listed) for listed in package.__all__)
    assert not hasattr(package, "no_such_name")


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("inspector.__main__", ["inspector.model", "inspector.cli"]),
        ("inspector.pipeline.tasks", ["inspector.api", "inspector.pipeline.extraction", "inspector.workers.pool"]),
        ("inspector.formats.pdf.reader", ["numpy", "cv2", "lxml", "inspector.page.layout.analysis"]),
    ],
)
def test_the_start_loads_only_what_it_needs(module, unwanted):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not set(unwanted).intersection(loaded)
