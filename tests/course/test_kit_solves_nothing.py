"""No function that ships to students earns a point when it is handed in as a hook."""

import importlib
import inspect
import itertools
import pkgutil
from functools import partial

import numpy as np
import pytest

from grader.course.discovery import all_assignments, find_assignment
from grader.engine.local import LocalPlugin
from grader.engine.replay import cases_of, failures
from grader.engine.verdicts import judge
from grader.preparing import public_cases
from grader.values import wire

pytestmark = pytest.mark.filterwarnings("ignore")


def shipped_functions(assignment):
    for package in map(importlib.import_module, [assignment.package, "assignments.shared"]):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for _, function in inspect.getmembers(importlib.import_module(found.name)):
                if inspect.isfunction(function) and function.__module__ == found.name:
                    yield function


def arity(function):
    parameters = inspect.signature(function).parameters.values()
    return sum(each.default is each.empty for each in parameters)


def pasted(function, order, prepare, *arguments):
    first, *rest = (arguments[n] for n in order)
    return function(prepare(first) if prepare else first, *rest)


def answers(function, arguments):
    try:
        return isinstance(
            function(*arguments), int | float | np.generic | np.ndarray | list | tuple
        )
    except Exception:
        return False


def ways_to_paste(functions, arguments):
    """Each function on any of the arguments, the first perhaps passed through another function."""
    for n, argument in enumerate(arguments):
        preparers = [f for f in functions if arity(f) == 1 and answers(f, [argument])]
        others = [m for m in range(len(arguments)) if m != n]
        for function, prepare in itertools.product(filter(arity, functions), [None, *preparers]):
            for rest in itertools.permutations(others, arity(function) - 1):
                if answers(way := partial(pasted, function, [n, *rest], prepare), arguments):
                    yield way


def giveaways(assignment, functions):
    case_set, found = public_cases(assignment), set()
    for hook in assignment.hooks:
        checks = [check for check in assignment.checks if check.hooks == [hook]]
        calls = [call for c in checks for case in case_set.cases[c.id] for call in case.first_calls]
        for way in ways_to_paste(functions, wire.decode(calls[0])) if calls else ():
            plugin = LocalPlugin(assignment, {hook: way})

            def attempt(check, portion, plugin=plugin):
                return failures(assignment, check, cases_of(case_set, check, portion), plugin)

            if any(judge(check, partial(attempt, check)).share for check in checks):
                found.add(f"{way.args[0].__name__} as {hook}")
    return found


@pytest.mark.parametrize("assignment", all_assignments(), ids=lambda each: each.id)
def test_no_shipped_function_earns_points(assignment, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert giveaways(assignment, list(shipped_functions(assignment))) == set()


def test_a_solution_in_two_pieces_would_be_found():
    def measure(table, tour):
        return table[tour, np.roll(tour, 1)].sum()

    lab4 = find_assignment("lab4")
    assert giveaways(lab4, [*shipped_functions(lab4), measure]) == {"measure as tour_length"}
