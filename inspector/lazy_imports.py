"""Packages that import each of their names when it is first used, so that a process loads only what it needs."""

import importlib
import sys
from collections.abc import Callable, Mapping, Sequence

# In place of `typing`'s, for the modules that load before the first worker starts. That import would delay it by 5 ms.
TYPE_CHECKING = False


def lazy_names(package: str, names_by_module: Mapping[str, Sequence[str]]) -> Callable[[str], object]:
    """The `__getattr__` of a package that offers these names of its own modules."""
    modules = {name: module for module, names in names_by_module.items() for name in names}

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        value = getattr(importlib.import_module(f"{package}.{modules[name]}"), name)
        setattr(sys.modules[package], name, value)  # Later uses find it without this function.
        return value

    return load
