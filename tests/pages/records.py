"""Records made up for the pages, without grading anything."""

import random

from grader.classroom.pages.summary import ClassSummary
from grader.model.record import Adjustment, Lateness, Record
from grader.model.result import CheckResult, Counterexample, Frame

HOOKS = ["fit", "predict", "update", "select"]
EXAMPLE = Counterexample(
    call="fit(X, y)",
    inputs={"X": "[[1, 2],\n [3, 4]]", "y": "[5, 6]"},
    expected="[-4, 4.5]",
    actual="[17, 39]",
    traceback=[Frame("work.py", 12, None, "fit", "return X @ y")],
    output="left-over debugging",
    reproduce="import numpy as np\nprint(fit(X, y))",
)


def passed(hook, name=None):
    return CheckResult(name or hook, f"The check of {name or hook}", [hook], "passed", 25, 25)


def failed(hook, name=None, **fields):
    usual = {
        "id": name or hook,
        "title": f"The check of {name or hook}",
        "hooks": [hook],
        "status": "failed",
        "message": "Wrong value.",
        "counterexample": EXAMPLE,
        "cause": hook,
        "behaviour": "0123abcd",
    }
    return CheckResult(**{"score": 0, "max_score": 25} | usual | fields)


def record(student, *failures, **fields):
    """Passes the checks that are not among `failures`."""
    failing = {check.id for check in failures}
    checks = [*failures, *(passed(hook) for hook in HOOKS if hook not in failing)]
    earned = sum(check.score for check in checks)
    usual = {"name": student, "status": "graded", "score": earned, "earned": earned}
    usual |= {"assignment": "sample", "title": "A sample", "max_score": 100, "checks": checks}
    return Record(student=student, **usual | fields)


def ungraded(student, status, **fields):
    score = 0 if status == "empty" else None
    return record(student, status=status, score=score, earned=None, checks=[], **fields)


def summary_of(records):
    summary = ClassSummary()
    for each in records:
        summary.add(each, None if each.status == "missing" else f"feedback/{each.student}.html")
    return summary


def mixed_class(students):
    rng = random.Random(0)
    for student in students:
        if rng.random() < 0.04:
            yield ungraded(student, rng.choice(["empty", "unreadable", "missing"]), reason="Why.")
            continue
        failures = [
            failed(hook, diagnosis=f"Known mistake {rng.randrange(5)}.")
            if rng.random() < 0.6
            else failed(hook, behaviour=f"{int(rng.paretovariate(0.2)):x}")
            for hook in HOOKS
            if rng.random() < 0.25
        ]
        yield record(
            student,
            *failures,
            lateness=Lateness(rng.randint(1, 12), 0) if rng.random() < 0.1 else None,
            adjustments=[Adjustment(0, "A reason.")] * (rng.random() < 0.02),
        )
