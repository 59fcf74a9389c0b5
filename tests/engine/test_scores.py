"""Partial credit, hidden checks, and the time that a plugin has in all."""

import os
import re

import msgspec
import pytest

from grader.authoring import Limits
from grader.engine.cases import CaseSet
from grader.model.errors import AuthorError, GraderFaultError
from grader.preparing import cases_for_students, draw_cases

from .conftest import edited, failed

TOTAL = """
    @hookspec
    def total(x: Floats) -> float:
        "The sum."
"""
RIGHT = "\ndef total(x):\n    return x.sum()\n"
NUMBERS = """
def numbers(draw, n=(2, 9)):
    return {"x": draw.rng.normal(size=draw.size(*n))}
"""


def summing(course, groups, points=8):
    body = f"""
@check("total", points={points}, on={groups})
def value(student, reference, x):
    "It adds."
    expected = reference.total(x)
    expect_close(student.total(x), expected, "the sum")
"""
    return course(TOTAL, NUMBERS + body, RIGHT)


def wrong_when(condition):
    return f"\ndef total(x):\n    return x.sum() + ({condition})"


def test_edges_cost_little_and_earn_nothing_alone(course):
    edges = 'cases(numbers, 1, n=(1, 1), edge="one number")'
    edges += ' + cases(numbers, 1, n=(0, 0), edge="no number")'
    grade = summing(course, f"cases(numbers, 5) + {edges}")
    check = grade(wrong_when("len(x) == 1")).checks[0]
    assert (check.score, check.status, check.when) == (7, "failed", "only on one number")
    assert grade(wrong_when("len(x) < 2")).score == 6
    assert grade(wrong_when("len(x) > 1")).score == 0


def test_groups_have_their_own_shares_of_any_total(course):
    groups = 'cases(numbers, 3, share=0.2) + examples({"x": np.ones(20)}, {"x": np.ones(21)})'
    grade = summing(course, groups, points=2.5)
    scores = [grade(wrong_when(each)).score for each in ("0", "len(x) < 20", "len(x) == 21")]
    assert (scores, grade.assignment.max_score) == ([2.5, 2, 0.5], 2.5)


def test_shares_must_add_up(course):
    with pytest.raises(AuthorError, match="add up to 1"):
        summing(course, "cases(numbers, 3, share=0.6) + cases(numbers, 3, share=0.6)")


def test_a_metric_earns_by_its_thresholds_and_its_labels_stay_hidden(example):
    course = example("rents")
    result = edited(course, "new_flats))", "new_flats)) + 120; print(1)")
    check = failed(result)["prediction_error"]
    assert (check.score, check.counterexample) == (2, None)
    assert re.fullmatch(
        r"You reach 1\d\d\.?\d* for the error. Full marks need at most 80.", check.message
    )
    for_students = cases_for_students(course.assignment)
    assert (list(for_students.cases), for_students.hidden_points) == (["rate_column", "medians"], 4)


HIDDEN = """
@check("total", points=2, on=examples({"x": np.array([31337.0])}))
def secret(student, x):
    "It adds a secret."
    expect_close(student.total(x), x[0], "the sum")
"""
TELLTALE = """
seen = []
def total(x):
    seen.append(x.tolist())
    print(seen)
    raise ValueError(seen)
"""


def test_a_hidden_input_reaches_no_report(course):
    shown = NUMBERS + HIDDEN.replace("secret", "open").replace("31337", "1")
    result = course(TOTAL, shown, RIGHT, hidden=HIDDEN)(TELLTALE)
    assert list(failed(result)) == ["open", "secret"]
    assert b"31337" not in msgspec.json.encode(result)


def test_a_report_can_show_other_cases_than_those_that_score(course):
    grade = summing(course, "cases(numbers, 5)")
    public, private = grade.case_set, draw_cases(grade.assignment, 99, probes=False)
    on_public = grade(TELLTALE).checks[0]
    grade.case_set = private
    assert grade(TELLTALE).checks[0].counterexample != on_public.counterexample
    assert grade(TELLTALE, shown=public).checks[0].counterexample == on_public.counterexample
    known = {
        tuple(case.values()["x"].tolist()): float(case.values()["x"].sum())
        for case in public.cases["value"]
    }
    memorised = grade(f"\ndef total(x):\n    return {known}.get(tuple(x), 0)", shown=public).checks[
        0
    ]
    assert (memorised.score, memorised.counterexample) == (0, None)


def test_a_slow_hook_is_bounded_and_starves_no_other(course):
    specs = TOTAL + TOTAL.replace("total", "slow")
    checks = "".join(
        f'@check("{hook}", points=1, on=cases(numbers, 30))\n'
        f'def {hook}_{n}(student, x):\n    "It adds."\n'
        f'    expect_close(student.{hook}(x), x.sum(), "it", scale=9)\n'
        for hook in ("slow", "total")
        for n in range(3)
    )
    grade = course(specs, NUMBERS + checks, RIGHT + "slow = total")
    stalling = "\ndef slow(x):\n    import time\n    time.sleep(0.4)\n    return x.sum()"
    result = grade(RIGHT + stalling, limits=Limits(total_seconds=2))
    assert [check.status for check in result.checks] == ["timeout"] * 3 + ["passed"] * 3
    # Unbounded, each slow check would be stopped at 10 s.
    allowances = [
        re.search(r"than ([\d.]+) s in all", check.message) for check in result.checks[:3]
    ]
    assert sum(float(each[1]) for each in allowances) < 2


def test_only_a_hook_can_reach_full_marks(example):
    course = example("layer")
    forward = "\ndef forward(x, w):\n    return np.tanh(x @ w), None"
    result = course(forward, only=["forward"])
    assert (result.score, result.max_score) == (2, 2)
    assert [check.id for check in course(forward, only=["backward"]).checks] == ["gradients"]


def test_a_failure_on_a_nearly_full_disk_is_ours(course, monkeypatch):
    grade = summing(course, "cases(numbers, 2)")
    full = os.statvfs_result((4096, 4096, 1000, 10, 10, 0, 0, 0, 0, 255))
    monkeypatch.setattr(os, "statvfs", lambda folder: full)
    assert grade(RIGHT).score == 8
    with pytest.raises(GraderFaultError, match="nearly full"):
        grade(wrong_when("1"))


@pytest.mark.parametrize("path", ["data/deep/a.csv", "parts/more.py", "../shared/a.txt"])
def test_any_file_of_an_assignment_changes_its_digest(course, path):
    assignment = summing(course, "cases(numbers, 1)").assignment
    digests = set()
    for folder in assignment.folder, assignment.solutions:
        for text in "12":
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
            del assignment.digest
            digests.add(assignment.digest)
    assert len(digests) == 4


def test_a_large_data_set_is_stored_once_and_a_large_answer_is_ordinary(course):
    checks = """
        def big():
            return {"X": np.random.default_rng(0).random((500, 5000))}
        for n in range(3):
            def body(student, reference, X):
                "It doubles."
                expected = reference.doubled(X)
                expect_close(student.doubled(X), expected, "it")
            body.__name__ = f"check_{n}"
            globals()[body.__name__] = check("doubled", points=1, on=examples(big))(body)
    """
    right = "\ndef doubled(X):\n    return 2 * X"
    grade = course('@hookspec\ndef doubled(X: Floats) -> Floats:\n    "Twice X."', checks, right)
    stored = grade.case_set.to_bytes()
    assert len(stored) < 2.1 * 500 * 5000 * 8
    grade.case_set = CaseSet.from_bytes(stored, "here")
    assert grade(right).score == 3


@pytest.mark.parametrize(
    "body",
    [
        "x = np.random.default_rng().normal(size=3); student.total(x)",
        "RUNS.append(1); expect(student.total(np.ones(1)) == len(RUNS), 'No.')",
    ],
)
def test_a_check_that_is_not_repeatable_is_the_authors_error(course, body):
    checks = (
        f'RUNS = []\n@check("total", points=1)\ndef flaky(student):\n    "It varies."\n    {body}'
    )
    with pytest.raises(AuthorError, match="flaky is not repeatable"):
        course(TOTAL, checks, RIGHT)


def test_a_library_in_a_hookspec_must_be_allowed(course):
    with pytest.raises(AuthorError, match="Add it to IMPORTS"):
        course(
            "import pandas as pd" + TOTAL.replace("\n    ", "\n").replace("Floats", "pd.Series"),
            "",
            "",
        )


def test_an_earlier_students_pass_serves_only_the_very_same_replies(course):
    checks = """
        RUNS = []
        @check("total", points=1, on=examples({"x": np.ones(3)}))
        def once(student, x):
            "It adds."
            RUNS.append(1)
            expect_close(student.total(x), 3, "the sum")
        @check("total", points=2, on=examples({"x": np.ones(3)}))
        def twice(student, x):
            "It adds again."
            expect_close([student.total(x), student.total(-x)], [3, -3], "the sums")
    """
    grade = course(TOTAL, checks, RIGHT)
    runs = grade.assignment.module("checks").RUNS
    runs.clear()
    assert [grade(wrong_when("1e-9")).score for _ in range(3)] == [3, 3, 3]
    assert len(runs) == 1
    assert grade(wrong_when("1e-9 if x[0] > 0 else 1")).score == 1
    assert [grade(wrong_when("1e-3")).score for _ in range(2)] == [0, 0]
