"""Each reason for not running gets its own hint, and none of our faults becomes a zero."""

import importlib.util

import pytest

from grader.model.errors import GraderFaultError
from grader.sandbox.limits import Limits
from grader.submissions.script.hints import HINTS

from .conftest import first_failure, plain

BROKEN = {
    "Python 2": [
        'print "hello"',
        "for i in xrange(3): pass",
        "{}.iteritems()",
        "map(float, ['1'])[0]",
        "range(3).remove(1)",
        "import csv; csv.writer(open('a.csv', 'wb')).writerow([1])",
    ],
    "array as scalar": ["float(np.ones((1, 1)))", "np.zeros(2)[0] = np.ones((1, 1))"],
    "removed API": ["np.int(2)", "np.math.pi", "np.asscalar(np.ones(1))", "np.mat([1])", "np.Inf"],
    "float index": [
        "np.ones(3)[4 / 2]",
        "[1][np.float64(0)]",
        "np.zeros(4 / 2)",
        "range(np.float64(2))",
        "np.ones(3)[np.zeros(2)]",
        "np.bincount(np.ones(2))",
    ],
    "hard-coded path": [
        "np.genfromtxt('C:/Users/me/X_train.csv')",
        "open('/home/me/X_train.csv')",
        "np.savetxt('out/wRR_2.csv', [1])",
    ],
    "unfinished": [
        "def part1():\n    pass\nnp.savetxt('wRR_2.csv', part1())",
        "def part1():\n    # to do\nw = part1()",
        "raise NotImplementedError",
        "np.savetxt('wRR_2.csv', wRR)",
    ],
    "syntax": ["w = (1,", "if True\n    pass"],
    "import": ["import seaborn; seaborn.set()"],
    "keyboard": ["input('lambda?')"],
    "memory": ["np.ones(10**10)"],
    "forbidden": ["import os; os.fork()"],
    "nothing written": ["def main():\n    print(1)", "raise SystemExit(0)"],
}


@pytest.mark.parametrize(
    ("reason", "line"), [(reason, line) for reason, lines in BROKEN.items() for line in lines]
)
def test_each_reason_has_its_hint(reason, line, grade_script):
    result = grade_script(f"import numpy as np\n{line}\n", only=["written_weights"])
    (failure,) = result.checks
    assert failure.diagnosis == HINTS[reason].text, failure.message
    assert (failure.score, failure.cause, failure.behaviour) == (0, "hw1_regression.py", reason)
    if reason != "nothing written":
        assert failure.location.file == "hw1_regression.py" and failure.location.line > 1


def test_a_removed_method_of_pandas(grade_script):
    script = "import pandas, scipy\npandas.DataFrame().append([1])"
    result = grade_script(script, only=["written_weights"])
    assert first_failure(result).diagnosis == HINTS["removed API"].text


def test_files_written_before_an_error_count(grade_script):
    result = grade_script(plain("project1", ("picks = []", "picks = 1 / 0")))
    assert result.score == 45 and "ZeroDivisionError" in first_failure(result).message


def test_an_error_after_the_last_file_costs_nothing(grade_script):
    result = grade_script(plain() + "input('Press Enter')")
    assert result.score == 100 and result.notices[0].location.code == "input('Press Enter')"


def test_an_endless_loop_is_located_and_keeps_earlier_points(grade_script):
    script = plain("project1", ("picks = []", "while lam == 2: pass\npicks = []"))
    result = grade_script(script, limits=Limits(call_seconds=0.1))
    failure = first_failure(result)
    assert (result.score, failure.status) == (45, "timeout")
    assert failure.location.code == "while lam == 2: pass"


def test_a_dead_interpreter(grade_script):
    assert first_failure(grade_script("import os; os._exit(3)")).status == "crashed"


@pytest.mark.parametrize(
    "line", ["from sklearn import svm", "raise ModuleNotFoundError(\"No module named 'sklearn'\")"]
)
def test_a_library_that_we_lack_is_our_fault(line, grade_script, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n, *a: n != "sklearn" and find(n, *a))
    with pytest.raises(GraderFaultError, match="`scripts` extra"):
        grade_script(line)
