import itertools
import runpy
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

from scripts import environment
from scripts.environment import Machine, refusal

LOCK = tomllib.loads((environment.ROOT / "uv.lock").read_text("utf-8"))
RELEASES = {
    "linux": [(2, 27), (2, 30), (2, 31), (2, 33), (2, 34), (2, 38), (2, 39)],
    "darwin": [(13, 0), (14, 0), (15, 0), (26, 0)],
    "win32": [()],
}
PROCESSORS = {"linux": ["x86_64", "aarch64", "i686"], "darwin": ["arm64", "x86_64"], "win32": ["amd64", "arm64"]}


def needed_packages(machine):
    facts = {
        "sys_platform": machine.system,
        "platform_machine": machine.processor,
        "python_version": f"3.{machine.python[1]}",
        "python_full_version": f"3.{machine.python[1]}.0",
    }
    found, wanted = [], [{"name": "document-inspector"}]
    while wanted:
        one = wanted.pop()
        if "marker" not in one or Marker(one["marker"]).evaluate(facts):
            named = (package for package in LOCK["package"] if package["name"] == one["name"])
            package = next(package for package in named if one.get("version") in (None, package.get("version")))
            if package not in found:
                found.append(package)
                wanted += package.get("dependencies", [])
    return found[1:]


def has_wheels(machine):
    if machine.system == "linux":
        platforms = [f"manylinux_2_{minor}_{machine.processor}" for minor in range(5, machine.release[1] + 1)]
    elif machine.system == "darwin":
        platforms = list(mac_platforms(machine.release, machine.processor))
    else:
        platforms = [f"win_{machine.processor}"]
    tags = {
        *cpython_tags(machine.python, [f"cp3{machine.python[1]}"], platforms),
        *compatible_tags(machine.python, platforms=platforms),
    }
    return all(
        any(tags & parse_wheel_filename(wheel["url"].rpartition("/")[2])[-1] for wheel in package.get("wheels", []))
        for package in needed_packages(machine)
    )


@pytest.mark.parametrize("system", RELEASES)
def test_a_machine_is_refused_exactly_if_the_lock_lacks_a_wheel_for_it(system):
    for processor, release, minor in itertools.product(PROCESSORS[system], RELEASES[system], range(11, 16)):
        machine = Machine(system, processor, release, (3, minor), usual_build=True)
        assert (refusal(machine) is None) == has_wheels(machine), machine


def test_the_package_states_the_same_pythons():
    project = tomllib.loads((environment.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for minor in range(9, 17):
        accepted = refusal(Machine("win32", "amd64", (), (3, minor), usual_build=True)) is None
        assert accepted == (f"3.{minor}" in SpecifierSet(project["requires-python"]))


@pytest.mark.parametrize("script", ["start.py", "test.py"])
@pytest.mark.parametrize(
    ("machine", "cause"),
    [
        (Machine("darwin", "x86_64", (15, 0), (3, 12), True), "macOS on x86_64"),
        (Machine("linux", "x86_64", (), (3, 12), True), "glibc 2.34"),
        (Machine("linux", "x86_64", (2, 40), (3, 14), False), "free-threaded"),
        (Machine("linux", "x86_64", (2, 40), (3, 10), True), "this is Python 3.10"),
    ],
)
def test_the_refusal_comes_before_anything_is_run(monkeypatch, script, machine, cause):
    monkeypatch.setitem(sys.modules, "environment", environment)
    monkeypatch.setattr(environment, "PYTHON", Path("absent"))
    monkeypatch.setattr(environment, "this_machine", lambda: machine)
    monkeypatch.setattr(environment, "subprocess", None)
    with pytest.raises(SystemExit, match=cause):
        runpy.run_path(str(environment.ROOT / "scripts" / script), run_name="__main__")


def test_this_machine_is_recognised():
    machine = environment.this_machine()
    assert machine.processor in PROCESSORS[sys.platform]
    assert machine.release or sys.platform == "win32"
