"""One assignment's folder, loaded part by part as it is needed."""

import hashlib
import importlib
import traceback
from functools import cached_property
from pathlib import Path
from types import ModuleType

from grader.authoring.checks import Check
from grader.authoring.hooks import Hook, declared_hooks
from grader.model.errors import AuthorError, GraderError

MAX_SCORE = 100
SHIPPED_NAME = "cases.bin"
"""The stored public cases, in an assignment's folder in the student kit."""
SHARED = "shared"
"""The folder, in `assignments/` and in `solutions/`, for code that assignments have in common."""


def import_authored(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except GraderError:
        raise
    except Exception as error:
        raise AuthorError(f"Cannot load {name}: {describe_bug(error)}") from error


def describe_bug(error: Exception) -> str:
    """An exception from an author's code, with the author's last line in it."""
    frames = traceback.extract_tb(error.__traceback__)
    authored = [f for f in frames if {"assignments", "solutions"} & set(Path(f.filename).parts)]
    place = f" ({authored[-1].filename}, line {authored[-1].lineno})" if authored else ""
    return f"{type(error).__name__}: {error}{place}"


class Assignment:
    def __init__(self, folder: Path, course_package: str) -> None:
        """`course_package` is the package that holds `assignments`; empty at the top level."""
        self.folder = folder
        self.solutions = folder.parents[1] / "solutions" / folder.name
        prefix = f"{course_package}." if course_package else ""
        self.package = f"{prefix}assignments.{folder.name}"
        self.solutions_package = f"{prefix}solutions.{folder.name}"
        about = import_authored(self.package)
        self.id: str = getattr(about, "ID", folder.name)
        self.title = (about.__doc__ or self.id).strip().partition("\n")[0].removesuffix(".")

    @property
    def has_solutions(self) -> bool:
        """False in the student kit, where a `solutions` folder could only be someone else's."""
        in_kit = (self.folder / SHIPPED_NAME).exists()
        return not in_kit and (self.solutions / "reference.py").is_file()

    def module(self, name: str) -> ModuleType | None:
        """One of the folder's modules, if it has it."""
        exists = (self.folder / f"{name}.py").is_file()
        return import_authored(f"{self.package}.{name}") if exists else None

    @cached_property
    def hooks(self) -> dict[str, Hook]:
        hooks = declared_hooks(import_authored(f"{self.package}.hookspecs"))
        if not hooks:
            raise AuthorError(f"{self.id} has no @hookspec in hookspecs.py.")
        return hooks

    @cached_property
    def checks(self) -> list[Check]:
        members = vars(import_authored(f"{self.package}.checks")).values()
        checks = [member for member in members if isinstance(member, Check)]
        for check in checks:
            if not check.hooks or not set(check.hooks) <= self.hooks.keys():
                known = ", ".join(self.hooks)
                raise AuthorError(f"The check {check.id} must name hooks from among: {known}.")
            if not check.title or not check.groups:
                raise AuthorError(f"The check {check.id} needs a docstring and some cases.")
            if type(check.points) is not int or check.points <= 0:
                raise AuthorError(f"The check {check.id} needs a positive whole number of points.")
        if (total := sum(check.points for check in checks)) != MAX_SCORE:
            raise AuthorError(f"The points of {self.id} add up to {total}, not {MAX_SCORE}.")
        return checks

    @cached_property
    def digest(self) -> str:
        """Changes when the stored cases or their answers might."""
        grader = Path(__file__).parents[1]
        folders = [grader / "authoring", grader / "engine"]
        for folder in self.folder, self.solutions:
            folders += [folder, folder.with_name(SHARED)]
        content = hashlib.sha256()
        for file in (file for folder in folders for file in sorted(folder.glob("*.py"))):
            content.update(file.read_bytes())
        return content.hexdigest()[:16]
