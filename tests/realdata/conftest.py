import importlib
from contextlib import nullcontext
from itertools import count

import numpy as np
import pytest

from grader.authoring.direct import direct_hooks
from grader.course.discovery import find_assignment
from grader.course.solutions import reference_functions
from grader.datafiles.command import complete


class Outcome:
    def __init__(self, folder, said):
        self.folder = folder
        self.said = said

    def __getitem__(self, name):
        return np.loadtxt(self.folder / f"{name}.csv", delimiter=",", ndmin=2)


@pytest.fixture
def run(tmp_path, capsys):
    """Runs a project in this process. An array, or a list of lines, becomes an input file."""
    numbers = count()

    def run(project, *arguments, alternative=None, **replaced):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        words = []
        for position, argument in enumerate(arguments):
            path = folder / f"input{position}.csv"
            if isinstance(argument, np.ndarray):
                np.savetxt(path, argument, "%.17e", ",")
            elif isinstance(argument, list):
                path.write_text("".join(f"{line}\n" for line in argument), "utf-8")
            words.append(str(path if path.exists() else argument))
        assignment = find_assignment(project)
        functions = reference_functions(assignment) | replaced
        if alternative:
            name = f"{assignment.solutions_package}.alternatives.{alternative}"
            functions = vars(importlib.import_module(name))
        hooks = direct_hooks(assignment.hooks.values(), functions)
        command = complete(assignment.module("run"), lambda inputs: nullcontext(hooks))
        capsys.readouterr()
        try:
            command.main([*words, "--out", str(folder / "out")], standalone_mode=False)
        except Exception:
            assert not (folder / "out").exists()
            raise
        return Outcome(folder / "out", capsys.readouterr().out)

    return run


@pytest.fixture(scope="session")
def real():
    """By name: X_train, y_train, X_test, y_test."""
    from sklearn import datasets

    def split(name):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        order = np.random.default_rng(0).permutation(len(X))[:600]
        train, test = np.split(order, [2 * len(order) // 3])
        return X[train], y[train], X[test], y[test]

    return {name: split(name) for name in ("iris", "wine", "digits")}
