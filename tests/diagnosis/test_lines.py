"""The line to look at is found by editing and watching the student's own code."""

import json

import msgspec
import pytest

from grader.submissions.files import Submission
from grader.submissions.plugin import inquiry
from grader.submissions.plugin.sandboxed import SandboxedPlugin

from .conftest import edited


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("seq[i] < x", "seq[i] <= x"),
        ("    i = 0", "    i = 1"),
        ("(x - mean) ** 2", "(x - mean) * 2"),
        ("x.sum() / len(x)", "x.sum() / (len(x) - 1)"),
        ("last = cost", "last = total"),
        ("        totals.append(total)", "    totals.append(total)"),
        ("return X @ w", "return X[:, ::-1] @ w"),  # in a helper
        ("self.total += value", "self.total = value"),  # in a method
    ],
)
def test_a_slip_is_placed(plain, old, new):
    (check,) = plain.failed((old, new)).values()
    assert new.strip() in check.suspect.code
    assert old.strip() not in msgspec.json.encode([check.observed, check.also]).decode()


def test_a_notebooks_line_is_placed_in_its_cell(plain):
    text = edited(plain.right, ("seq[i] < x", "seq[i] <= x"))
    sources = ["%matplotlib inline", text]
    cells = [{"cell_type": "code", "metadata": {}, "source": each} for each in sources]
    content = json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}).encode()
    work = Submission("a.ipynb", {"a.ipynb": content})
    ((check,),) = plain.session.grade(work, plain.assignment, plain.case_set).failures_by_cause()
    assert check.suspect.cell == 2 and "seq[i] <= x" in check.suspect.code


def test_code_that_no_small_edit_mends_gets_no_line(plain):
    (check,) = plain.failed(("np.mean((x - mean) ** 2)", "np.ptp(np.sin(x))")).values()
    assert (check.suspect, check.diagnosis, check.when, check.score) == (None, None, None, 2)


def test_lines_that_would_do_equally_well_are_both_given_and_neither_is_singled_out(plain):
    (check,) = plain.failed(
        (
            "predictions(X, w)\n    errors = y - predicted",
            "-predictions(X, w)\n    errors = y - predicted",
        )
    ).values()
    assert check.suspect is None
    assert {"predicted = -predictions(X, w)", "errors = y - predicted"} <= {
        notice.location.code for notice in check.also
    }


def test_two_slips_that_hide_each_other(plain):
    edits = ("return X @ w", "return X.T @ w"), ("y - predicted", "y * predicted")
    (check,) = plain.failed(*edits).values()
    lines = {check.suspect.code, *(notice.location.code for notice in check.also)}
    assert lines == {"return X.T @ w", "errors = y * predicted"}
    assert "`X.T` has shape (3, " in check.observed and "`w` has shape (3,)" in check.observed


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("X @ w\n", "np.array([[row @ w] for row in X])\n", "y - predicted", "A column meets"),
        ("y - predicted", "np.sin(np.outer(y, w)) + 1", "np.outer", "first arises here"),
        ("y - predicted", "np.sin(X) + np.cos(y)", "np.sin(X)", "`np.cos(y)` has shape"),
        ("set(labels)", "[0, 1, *[2]]", "found[j] =", "NaN first arises"),
    ],
)
def test_where_a_symptom_first_arises(plain, old, new, line, words):
    (check,) = plain.failed((old, new)).values()
    shown = {check.observed: check.suspect, **{n.message: n.location for n in check.also}}
    assert any(words in str(said) and line in place.code for said, place in shown.items())


def test_a_timeout_points_to_the_loop_that_does_not_end(plain):
    inner = "i += 0\n        for _ in range(30):\n            pass"
    limits = plain.assignment.limits._replace(call_seconds=0.2)
    (check,) = plain.failed(("i += 1", inner), limits=limits).values()
    assert check.status == "timeout" and check.suspect.code.startswith("while i <")


def test_the_search_keeps_to_its_budget_though_edits_loop_for_ever(plain, monkeypatch):
    calls, run = [], SandboxedPlugin.run

    def counted(self, batch, call_back=None):
        calls.extend(batch.calls if batch.variation else [])
        return run(self, batch, call_back)

    monkeypatch.setattr(SandboxedPlugin, "run", counted)
    loop = "while (i * 7) % 5 != 1:\n        i += 1\n    while False"
    (with_edits,) = plain.failed(("while i < len(seq) and seq[i] < x", loop)).values()
    assert 20 < len(calls) < inquiry._SEARCH_CALLS

    monkeypatch.setattr(inquiry, "_SEARCH_CALLS", 0)
    (without,) = plain.failed(("while i < len(seq) and seq[i] < x", loop)).values()
    assert (with_edits.status, with_edits.score) == (without.status, without.score) == ("failed", 0)


def test_an_edit_that_cannot_be_stopped_costs_only_the_line(plain):
    stubborn = "while True:\n        try:\n            while i > 0:\n                i += 0\n"
    stubborn += (
        "            return i + 1\n        except BaseException:\n            pass\n    while 0"
    )
    failed = plain.failed(("while i < len(seq) and seq[i] < x", stubborn), ("+= value", "-= value"))
    assert failed["placed"].status == "failed" and failed["placed"].counterexample
    assert failed["metered"].suspect or failed["metered"].also


def test_an_exception_in_a_right_hook_is_put_on_the_call(plain):
    (check,) = plain.failed(("gain(last, cost)", "gain(str(last).split('.'), {cost})")).values()
    assert check.suspect.function == "gains" and "makes gain raise" in check.observed


def test_an_edit_that_makes_the_check_raise_does_not_end_the_grading(write_course):
    hookspecs = '''
        @hookspec
        def last(n: int) -> int:
            """The last index."""
    '''
    checks = '''
        @check("last", points=1, on=examples(*({"n": n} for n in range(4, 10))))
        def is_last(student, n):
            """Last."""
            expect(list(range(n))[student.last(n)] == n - 1, "Not the last.")
    '''
    course = write_course(hookspecs, checks, "def last(n):\n    return n - 1\n")
    (check,) = course.failed(("n - 1", "n - 2")).values()  # `n + 2` is tried first
    assert check.suspect.code == "return n - 2"
