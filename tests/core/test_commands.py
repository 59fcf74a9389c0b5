"""list, show, start, check and debug, as a student runs them."""

import json
import os
import signal
import subprocess
import sys

import pytest

from .plugins import EXAMPLE, RIGHT, with_entropy


def test_from_start_to_full_marks(grader, tmp_path):
    assert "project1" in grader("list").stdout
    assert "ridge_fit(X, y, lam)" in grader("show", "project1").stdout
    assert grader("start", "project1").returncode == 0
    untouched = grader("check", "project1.py")
    assert untouched.returncode == 1
    assert "Score: 0 / 100" in untouched.stdout
    assert "Not written yet: ridge_fit, ridge_predict" in untouched.stdout

    (tmp_path / "project1.py").write_text(RIGHT)
    assert "Added to project1.py: question 1" in grader("start", "project1").stdout
    assert grader("start", "project1").returncode == 2
    assert grader("check", "project1.py").returncode == 0
    assert os.listdir(tmp_path) == ["project1.py"]


def test_json_is_all_that_is_printed(grader, tmp_path):
    (tmp_path / "a.py").write_text(with_entropy("print('hi'); return 1", "print('top')"))
    result = json.loads(grader("check", "a.py", "--format", "json", "--only", "entropy").stdout)
    expected = {
        "format_version": 1,
        "assignment": "project1",
        "score": 0,
        "max_score": 14,
        "seed": 0,
    }
    assert result.items() >= expected.items()
    keys = "id title hooks status score max_score message diagnosis counterexample"
    assert result["checks"][0].keys() >= set(keys.split())


def test_the_report_fits_80_columns_and_keeps_student_text_as_text(grader, tmp_path):
    noisy = "print('\\x1b[2J[bold]x[/oops] ' + 'y' * 300); raise ValueError('\\x1b]0;t\\a [/]')"
    (tmp_path / "a.py").write_text(with_entropy(noisy).replace("np.outer(x0, x0)", "x0 @ x0"))
    report = grader("check", "a.py").stdout
    assert max(map(len, report.splitlines())) <= 80
    assert "\x1b" not in report
    assert "[bold]x[/oops]" in report
    assert "outer product" in report


def test_in_a_workflow_prints_cannot_be_commands(grader, tmp_path):
    (tmp_path / "a.py").write_text(with_entropy("print('##[error]x'); return 1"))
    report = grader("check", "a.py", env={"GITHUB_ACTIONS": "true"}).stdout
    assert "## [error]x" in report


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "absent.py"], "no file or folder"),
        (["check", EXAMPLE, "-a", "projct1"], "Did you mean project1?"),
        (["check", EXAMPLE, "--only", "entrpy"], "Try: entropy"),
        (["check", "."], "no .py file"),
    ],
)
def test_bad_usage_exits_2(grader, arguments, words):
    done = grader(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_passing_repeat_run_does_not_import_hypothesis(grader, tmp_path):
    (tmp_path / "a.py").write_text(RIGHT)
    grader("check", "a.py")
    imports = grader("check", "a.py", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "numpy" in imports
    assert "hypothesis" not in imports


def test_debug_stops_at_a_breakpoint(grader, tmp_path):
    (tmp_path / "a.py").write_text(with_entropy("breakpoint()\nreturn 7.5"))
    done = grader("debug", "a.py", "entropy_value", input="p 'rank', cov.ndim\nc\n")
    assert "('rank', 2)" in done.stdout
    assert "It returned\n7.5" in done.stdout


def test_watch_says_what_changed(tmp_path):
    file = tmp_path / "a.py"
    file.write_text(with_entropy("return 1"))
    command = [sys.executable, "-m", "grader", "check", file, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as watcher:

        def report():
            lines = []
            while (line := watcher.stdout.readline()) and "Watching" not in line:
                lines.append(line)
            return "".join(lines)

        try:
            first = report()
            (tmp_path / "saving").write_text(RIGHT)
            os.replace(tmp_path / "saving", file)
            second = report()
        finally:
            watcher.send_signal(signal.SIGTERM)
    assert "Score: 86" in first
    assert "+14 points" in second
    assert "failed → passed: entropy gives" in second
