"""Everyday slips get a plain message, and cost only their own hook."""

import pytest

from .plugins import RIGHT, entropy_failure, failures, with_entropy

DEFINITION = "@hookimpl\ndef entropy(cov):"


@pytest.mark.parametrize(
    ("plugin", "status", "words"),
    [
        (RIGHT.replace(DEFINITION, "@hookimpl\ndef entropy(cov)"), "error", "Syntax error"),
        (with_entropy("x = (1 +"), "error", "Syntax error"),
        (with_entropy("print 'hello'"), "error", "Missing parentheses"),
        (with_entropy("if cov:\n\tx = 1\n  y = 2"), "error", "Syntax error"),
        (RIGHT.replace("def entropy", "def entrpy"), "missing", "Did you mean `entropy`?"),
        (RIGHT.replace("def entropy(cov)", "def entropy(covv)"), "error", "Did you mean `cov`?"),
        (RIGHT.replace("return 0.5 * np.log", "0.5 * np.log"), "failed", "forget `return`"),
        (with_entropy("return [1.0]"), "failed", "has shape (1,). It should be a single number"),
        (with_entropy("return [[1.0], [1.0, 2.0]]"), "failed", "not a regular array"),
        (with_entropy("return 'low'"), "failed", "it is text"),
        (with_entropy("return float('nan')"), "failed", "contains NaN"),
        (with_entropy("cov *= 2"), "failed", "changed its argument `cov`"),
        (with_entropy("cov.shape = -1; return 1"), "failed", "changed its argument `cov`"),
        (with_entropy("input('d? ')"), "error", "input()"),
        (with_entropy("import scipy"), "error", "Importing scipy is not allowed"),
        (with_entropy("stats.norm", "from scipy import stats"), "error", "scipy is not allowed"),
        (with_entropy("exit()"), "error", "called exit()"),
        (with_entropy("raise KeyboardInterrupt"), "error", "KeyboardInterrupt"),
        (with_entropy("1 / 0"), "error", "ZeroDivisionError"),
        (with_entropy("raise NotImplementedError"), "missing", "entropy is not written yet"),
    ],
    ids=lambda value: value[:30],
)
def test_slip(grade_text, plugin, status, words):
    check = entropy_failure(grade_text(plugin))
    assert check.status == status
    assert words in check.message
    assert check.location.file == "project1.py"


def test_a_syntax_error_is_located(grade_text):
    check = entropy_failure(grade_text(with_entropy("x = = 1")))
    assert check.location.code == "x = = 1"


@pytest.mark.parametrize(
    "plugin",
    [
        with_entropy("breakpoint()"),
        with_entropy("print('é' * 50, flush=True)"),
        with_entropy("import sqlite3, ssl, lzma, decimal, statistics, asyncio, numpy.polynomial"),
        with_entropy("import tempfile; tempfile.TemporaryFile().write(b'x'); open('log', 'a')"),
        with_entropy(
            "with ThreadPoolExecutor(2) as pool: list(pool.map(abs, [1, 2]))",
            "from concurrent.futures import ThreadPoolExecutor",
        ),
        RIGHT + "\nimport matplotlib.pyplot as plt\nplt.show()\n",
        RIGHT + "\nif __name__ == '__main__':\n    raise SystemExit\n",
        RIGHT.replace("import numpy", "from __future__ import annotations\nimport numpy").replace(
            "entropy(cov):", "entropy(cov: Undefined, base=None):"
        ),
        RIGHT.replace("ridge_fit(X, y, lam)", "ridge_fit(lam, /, *, y, X=None)"),
        RIGHT.replace("ridge_predict(X, w):", "ridge_predict(*args):\n    X, w = args"),
        RIGHT + "\nimport dataclasses\n@dataclasses.dataclass\nclass A:\n    x: 'int'\n",
        RIGHT.replace("return X @ w", "return np.array(list(X @ w), dtype=object)"),
        RIGHT.replace("return X @ w", "return (X @ w).astype(complex)[::-1].copy()[::-1]"),
        RIGHT.replace("return X @ w", "return np.longdouble(X @ w)"),
    ],
    ids=range(14),
)
def test_right_answers_in_unusual_dress(grade_text, plugin):
    assert failures(grade_text(plugin)) == {}


def test_failed_top_level_code_is_noted(grade_text):
    result = grade_text(RIGHT + "\nX = np.loadtxt('data.csv')\n")
    assert result.score == 100
    assert result.notices[0].location.code == "X = np.loadtxt('data.csv')"


def test_one_fault_that_takes_every_hook_down_is_reported_once(grade_text):
    [group] = grade_text(RIGHT.replace("from grader import hookimpl", "")).failures_by_cause()
    assert group[0].cause == "project1.py"
    assert "'hookimpl' is not defined" in group[0].message


def test_a_wrong_value_points_to_its_def(grade_text):
    check = entropy_failure(grade_text(with_entropy("return 1")))
    assert check.location.code == "def entropy(cov):"


def test_an_empty_file_scores_nothing(grade_text):
    assert {check.status for check in grade_text("").checks} == {"missing"}


def test_the_traceback_has_only_the_students_lines(grade_text):
    helper = "def invert(m):\n    print('shape', m.shape)\n    return np.linalg.inv(0 * m)"
    example = entropy_failure(grade_text(with_entropy("invert(cov)", helper))).counterexample
    assert [frame.function for frame in example.traceback] == ["entropy", "invert"]
    assert example.output.startswith("shape (")


def test_a_hook_that_calls_a_wrong_one_points_to_it(grade_text):
    result = grade_text(RIGHT.replace("X.T @ X / sigma2", "X.T @ X / sigma2 ** 2"))
    assert failures(result)["active_picks"].cause == "posterior"
    [group] = result.failures_by_cause()
    assert group[0].id == "posterior_moments"


def test_a_failure_seen_only_on_large_input_shrinks(grade_text):
    plugin = RIGHT.replace("return X @ w", "print(len(X))\n    return X @ w + (len(X) > 30)")
    example = failures(grade_text(plugin))["ridge_predictions"].counterexample
    assert 30 < int(example.output) < 100


def test_the_lines_to_paste_reproduce_the_answer(grade_text, tmp_path, monkeypatch, capsys):
    plugin = with_entropy("return 1234.5 + len(cov)")
    example = entropy_failure(grade_text(plugin)).counterexample
    (tmp_path / "project1.py").write_text(plugin)
    monkeypatch.syspath_prepend(tmp_path)
    exec(example.reproduce, {})
    assert capsys.readouterr().out.strip() == example.actual
