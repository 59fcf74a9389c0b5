"""What a sandbox can import: the standard library and the packages named for it.

This gives clear errors on every system. What enforces it on Linux is `confine`, which is told
the same files.
"""

import importlib.util
import os
import sys
from collections.abc import Iterable
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from pathlib import Path

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}
_STANDARD_LIBRARY = Path(os.__file__).parent


class AllowedImports:
    """An import finder for the allowed packages, so their parent need not be readable."""

    def __init__(self, packages: Iterable[str]) -> None:
        # Of IPython only the input transformer is used, and that needs no other package.
        found = {name: importlib.util.find_spec(name) for name in [*packages, "IPython"]}
        self._specs = {name: spec for name, spec in found.items() if spec}
        self._standard = [
            folder
            for folder in map(Path, sys.path)
            if folder == _STANDARD_LIBRARY or folder.name in {"lib-dynload", "DLLs"}
        ]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self._specs.get(name)

    def files(self) -> list[Path]:
        """The files and folders that importing may read."""
        # Outside a virtual environment, installed packages lie within the standard library.
        paths = [
            child
            for folder in self._standard
            for child in folder.iterdir()
            if child.name not in _INSTALL_FOLDERS
        ]
        for spec in self._specs.values():
            places = spec.submodule_search_locations or [spec.origin or ""]
            for place in filter(Path.is_absolute, map(Path, places)):
                paths += [place, place.with_name(f"{place.name}.libs")]
        return paths

    def enforce(self) -> None:
        sys.path[:] = map(str, self._standard)
        sys.meta_path[:] = [BuiltinImporter, FrozenImporter, self, PathFinder]
        sys.modules["grader"].__path__ = []
        # Finders list a folder once. Do it now: later only the entries may be read.
        PathFinder.find_spec("no module has this name")
