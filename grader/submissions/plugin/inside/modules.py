"""The submission's modules: those that are run, and those that they import."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

from grader.sandbox.channel import RawFrame
from grader.sandbox.protocol import PACKAGE
from grader.submissions.plugin.inside.load_failures import Failures
from grader.submissions.plugin.inside.loader import Loader, Namespace
from grader.submissions.plugin.inside.marks import defining_module, is_stub, marks_of
from grader.submissions.plugin.inside.shell import install_shell
from grader.submissions.plugin.load_messages import Load, Source


class Modules:
    """It is also the import system's finder and loader for them, so that each runs once, and a
    helper's bad statement is only skipped, as any other is."""

    def __init__(self, request: Load, root: Path, loader: Loader, failures: Failures) -> None:
        self.by_path: dict[str, ModuleType] = {}
        self.hooks: dict[str, dict[str, Any]] = {}
        """For each module, the functions and classes that had a hook's name and count as it."""
        self.places: dict[str, RawFrame] = {}
        """The statement that last gave each hook's name a value that counts."""
        self._request = request
        self._root = root
        self._loader = loader
        self._failures = failures
        self._sources: dict[str, list[Source]] = {}
        for source in [*request.helpers, *request.sources]:
            self._sources.setdefault(source.path, []).append(source)
        self._values: dict[str, int] = {}

    def load(self) -> None:
        # Helpers can then be imported relatively, by their own name, or through the folder's.
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [str(self._root)]
        if "__init__.py" in self._request.files:
            sys.modules.setdefault(self._request.name, package)
        sys.path.insert(0, str(self._root))
        if len(self._sources) > 1:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        if any(
            s.cell or "ipython" in s.text.lower() for each in self._sources.values() for s in each
        ):
            install_shell(self._run_file)
        for path in dict.fromkeys(source.path for source in self._request.sources):
            self._module(path)
            self.by_path[path] = self.by_path.pop(path)  # entries come last, and so win

    def value_of(self, name: str, default: object) -> object:
        """In the last module that has the name."""
        spaces = (vars(module) for module in reversed(self.by_path.values()))
        return next((space[name] for space in spaces if name in space), default)

    def forget(self) -> None:
        """Free the memory that they hold."""
        for module in self.by_path.values():
            vars(module).clear()

    def texts(self) -> dict[str, str]:
        """Of the sources that were run, by the file name that their code has."""
        return {self._loader.filename(source): source.text for source in self._request.sources}

    def is_own(self, value: object) -> bool:
        """Whether the student wrote this function or class."""
        name = defining_module(value)
        # `grader.check` brings classes from a kernel, where they belong to the main module.
        return name == "__main__" or any(each.__name__ == name for each in self.by_path.values())

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and self._relative(spec.origin) in self._sources:
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self.by_path.get(self._relative(spec.origin or ""))

    def exec_module(self, module: ModuleType) -> None:
        if (path := self._relative(module.__file__ or "")) not in self.by_path:
            self._run(path, module)

    def _module(self, path: str) -> ModuleType:
        if path not in self.by_path:
            file = PurePosixPath(path)
            package = ".".join([PACKAGE, *file.parent.parts])
            module = ModuleType(package if file.stem == "__init__" else f"{package}.{file.stem}")
            module.__file__ = str(self._root / file)
            module.__package__ = package
            if file.stem == "__init__":
                module.__path__ = [str(self._root / file.parent)]
            sys.modules[module.__name__] = module
            sys.path.insert(0, str(self._root / file.parent))
            self._run(path, module)
        return self.by_path[path]

    def _run(self, path: str, module: ModuleType) -> None:
        self.by_path[path], namespace = module, vars(module)
        hooks = self.hooks[path] = {}
        for source in self._sources[path]:
            self._loader.run(source, namespace, lambda at: self._note_hooks(namespace, hooks, at))
        # After `entropy = entropy(cov)`, the other hooks must still find the function.
        namespace |= {n: hook for n, hook in hooks.items() if not callable(namespace.get(n))}
        if self._failures.undefined:
            namespace.setdefault("__getattr__", self._failures.raise_for_attribute)

    def _note_hooks(self, namespace: Namespace, hooks: dict[str, Any], place: RawFrame) -> None:
        """A later definition replaces an earlier one, unless only the earlier one is marked."""
        for name, hook in self._request.hooks.items():
            value, kept = namespace.get(name), hooks.get(name)
            if hook.sort == "variable":
                if name in namespace and self._values.get(name) != id(value):
                    self._values[name], self.places[name] = id(value), place
            elif value is not kept and callable(value):
                if hook.sort == "class" and isinstance(kept, type) and isinstance(value, kept):
                    continue  # `Net = Net()`
                may_replace = not marks_of(kept) or is_stub(kept)
                if marks_of(value) or (may_replace and self.is_own(value)):
                    hooks[name], self.places[name] = value, place

    def _run_file(self, name: str, namespace: Namespace, shared: bool) -> None:
        if (path := self._relative(os.path.abspath(name))) not in self._sources:
            raise FileNotFoundError(2, os.strerror(2), name)
        if shared:
            for source in self._sources[path]:
                self._loader.run(source, namespace, lambda place: None)
        else:
            names = vars(self._module(path))
            namespace |= {key: value for key, value in names.items() if not key.startswith("__")}

    def _relative(self, filename: str) -> str:
        return filename.removeprefix(f"{self._root}{os.sep}").replace(os.sep, "/")
