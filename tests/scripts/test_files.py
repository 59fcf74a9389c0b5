"""Output files are untrusted: any form that learners write is read, and nothing else does harm."""

import os
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from grader.authoring.accuracy import Comparison
from grader.course.discovery import find_assignment
from grader.model.failures import WrongAnswer
from grader.preparing import public_cases
from grader.sandbox.limits import DEFAULT_LIMITS
from grader.submissions.files import Submission
from grader.submissions.script.finding import declared_script
from grader.submissions.script.judging import judge_run
from grader.submissions.script.run_files import MAX_OUTPUT_BYTES, collect
from grader.submissions.script.script_work import ScriptWork

from .conftest import first_failure, plain

SCRIPT = declared_script(find_assignment("project1"))


def read(folder):
    return collect(folder, SCRIPT, set())[0].vector("wRR_2.csv")


@pytest.mark.parametrize(
    "content",
    [
        b"18,2,3",
        b"18\n2\n3\n",
        b"18,2,3,\r\n",
        b"18,\r\r\n2,\r\r\n3,",
        b"1.8e+01,2.0e+00,3.0e+00\n",
        b"18.0000000000, 2.0000000000, 3.0000000000,\n\n",
        b"\xef\xbb\xbf18.0 2.0 3.0",
        b",0\n0,18.0\n1,2.0\n2,3.0\n",
    ],
)
def test_forms_that_learners_write(content, tmp_path):
    (tmp_path / "WRR_2.CSV").write_bytes(content)
    assert read(tmp_path).tolist() == [18, 2, 3]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path, other: path.symlink_to(other), "ordinary file"),
        (lambda path, other: path.hardlink_to(other), "ordinary file"),
        (lambda path, other: os.mkfifo(path), "ordinary file"),
        (lambda path, other: path.mkdir(), "ordinary file"),
        (lambda path, other: path.write_bytes(b"1\n" * MAX_OUTPUT_BYTES), "larger than"),
        (lambda path, other: path.write_text("[1.5, 2.5]"), "not a number"),
        (lambda path, other: path.write_text(" \n"), "empty"),
    ],
)
def test_what_is_not_a_small_table_is_refused(make, words, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("1.5\n")
    make(tmp_path / "wRR_2.csv", other)
    with pytest.raises(WrongAnswer) as caught:
        read(tmp_path)
    assert words in caught.value.message


def test_a_linked_folder_is_not_followed(tmp_path):
    (tmp_path / "wRR_2.csv").write_text("1.5\n")
    (tmp_path / "link").symlink_to(tmp_path)
    assert collect(tmp_path / "link", SCRIPT, set())[0].names == []


def test_names_and_prints_cannot_steer_a_terminal(grade_script):
    result = grade_script(r"open('\x1b[2J.csv', 'w'); print('\x1b[2J')")
    failure = first_failure(result)
    assert r"\x1b[2J.csv" in failure.message
    assert "\x1b" not in failure.message + failure.counterexample.output


def test_files_are_finished_as_at_a_normal_exit(grade_script):
    late = """
import atexit, threading, time
def save():
    time.sleep(0.01)
    kept.append(open(f"active_{lam}_{sigma2}.csv", "wb"))
    kept[0].write(",".join(map(str, picks)).encode())
kept = []
atexit.register(np.savetxt, f"wRR_{lam}.csv", w)
threading.Thread(target=save).start()
sys.exit()
"""
    assert (
        grade_script(
            plain(
                "project1",
                ("np.savetxt", "print"),
                ('delimiter="\\n"', ""),
                ('[picks], delimiter=","', ""),
            )
            + late
        ).score
        == 100
    )


def test_savetxt_writes_what_it_would_outside_the_sandbox(grade_script, tmp_path):
    calls = """
import numpy as np
np.savetxt("a.csv", [[1, 2.5]], "%g", ";", header="é", encoding="latin1")
np.savetxt(fname="b.csv", X=[1, 2], newline="\\r\\n", footer="end")
print([open(name, "rb").read() for name in ("a.csv", "b.csv")])
"""
    outside = subprocess.check_output([sys.executable, "-c", calls], cwd=tmp_path, text=True)
    result = grade_script(calls, only=["written_least_squares"])
    assert first_failure(result).counterexample.output.strip() == outside.strip()


def test_a_run_is_not_ended_while_its_files_may_be_unfinished(grade_script):
    by_row = """
for k in range(K):
    for t, each in enumerate(history, start=1):
        with open(f"centroids-{t}.csv", "a") as file:
            print(*each[k], sep=",", file=file)
"""
    edits = (
        ("K = 5", "K, history = 5, []"),
        ('np.savetxt(f"centroids-{t}.csv", centroids, delimiter=",")', "history.append(centroids)"),
        ("\npi, mu = ", f"{by_row}pi, mu = "),
    )
    assert grade_script(plain("project3", *edits), "project3").score == 100


def test_files_that_are_written_twice_count_as_they_end(grade_script):
    placeholders = """
for t in range(1, 11):
    for kind in "pi", "mu", *(f"Sigma-{k}" for k in range(1, 6)):
        np.savetxt(f"{kind}-{t}.csv", [0])
"""
    script = plain("project3", ("\npi, mu = ", f"{placeholders}pi, mu = "))
    assert grade_script(script, "project3").score == 100


@pytest.mark.parametrize("assignment_id", ["project1", "project2", "project3"])
def test_no_content_breaks_a_check(assignment_id, session, tmp_path):
    """A check that raised would leave the script with no grade at all."""
    assignment = find_assignment(assignment_id)
    script = declared_script(assignment)
    submission = Submission(script.name, {script.name: plain(assignment_id).encode()})
    case_set = public_cases(assignment)
    work = ScriptWork(
        submission, script.name, assignment, case_set, session.launchers, DEFAULT_LIMITS
    )
    run = work.runner.run(script.checks[0].groups[0])
    right = run.contents
    spoilers = [
        *(lambda a, x=x: np.full_like(a, x) for x in (0, -1, 1e308, 1e-320, np.nan, -np.inf)),
        *(lambda a: a.T, lambda a: a[:1], lambda a: a[:, :1], lambda a: a[:-1], lambda a: -a),
        *(lambda a: a * 1e150, lambda a: np.tile(a, (2, 2))),
    ]
    chance, failures = random.Random(0), 0
    early = [name for name in right if name[-6:] in ("-1.csv", "-2.csv", "-3.csv")] or list(right)
    for name, content in right.items():
        (tmp_path / name).write_bytes(content)
    for _ in range(40):
        spoiled = chance.sample(early, min(len(early), chance.randint(1, 3)))
        for name in spoiled:
            table = chance.choice(spoilers)(run.files.table(name))
            np.savetxt(tmp_path / name, table, delimiter=",")
            if chance.random() < 0.1:
                (tmp_path / name).write_bytes(bytes(chance.choices(b'01.,;\n\r"e- \0\xff', k=20)))
        changed = replace(run, files=collect(tmp_path, script, set())[0])
        found = [judge_run(changed, c, Comparison(diagnoses=True)) for c in script.checks]
        failures += any(found)
        for name in spoiled:
            (tmp_path / name).write_bytes(right[name])
    assert failures >= 35
