"""CPU time to grade scripts.

    python benchmarks/script_grading.py                     each, beside merely running it
    python benchmarks/script_grading.py --against GRADER    classes, beside another `grader`

Merely running starts a new interpreter for each run that grading made, on the same files, and
judges nothing. Warm-up is what a session pays once for each combination of libraries. A class's
figure is what one more student costs. It needs Linux.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil
from measure import GRADER, measure

os.environ |= {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}

from grader.course.discovery import find_assignment
from grader.preparing import public_cases
from grader.session import Session
from grader.submissions.script.runner import ScriptRunner
from grader.tools.audit.candidates import scripts

REPEATS = 5
CHOSEN = {
    "project1": ["plain", "inner_product", "libraries"],
    "project2": ["plain", "unbiased_covariance", "libraries"],
    "project3": ["plain", "determinant_without_root", "libraries"],
}
CLASSES = {
    "right, numpy": ["plain"],
    "right, scipy for each point": ["scattered"],
    "half wrong": [
        *["plain"] * 4,
        "determinant_without_root",
        "covariance_about_old_mean",
        "empty_cluster_dropped",
        "covariance_weighted_twice",
    ],
}
"""Of Project 3 scripts."""


def cpu_seconds():
    """Ours, the warm processes' and their finished sandboxes'."""
    children = (child.cpu_times() for child in psutil.Process().children())
    return time.process_time() + sum(sum(times[:4]) for times in children)


def timed(function):
    before = cpu_seconds()
    function()
    return cpu_seconds() - before


def jobs_of(grade):
    """The runs that `grade` makes."""
    jobs, make_job = [], ScriptRunner.job
    ScriptRunner.job = lambda *arguments: jobs.append(make_job(*arguments)) or jobs[-1]
    grade()
    ScriptRunner.job = make_job
    return jobs


def baseline(job):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in job.files.items():
            Path(folder, name).write_bytes(content)
        quietly = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh", sys.executable]
        return measure(([*quietly, *job.argv], folder), ok=(0, 1)).cpu


def compare(assignment, name, submission):
    case_set = public_cases(assignment)
    with Session() as session:

        def grade():
            session.grade(submission, assignment, case_set)

        assert session.launcher.confinement  # the plugins' warm-up is not counted
        first = timed(grade)
        warm = sum(timed(grade) for _ in range(REPEATS)) / REPEATS
        jobs = jobs_of(grade)
    plain = sum(map(baseline, jobs))
    figures = f"{len(jobs):4} {first - warm:9.2f} {warm:8.3f} {plain:8.2f} {plain / warm:6.1f}"
    print(f"{assignment.id} {name:25} {figures}")


def class_seconds(grader, texts, size):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        for number in range(size):  # equal files would be graded once
            text = texts[number % len(texts)] + b"# %d\n" % number
            Path(folder, "class", f"student{number}.py").write_bytes(text)
        command = [grader, "grade", "class", "-a", "project3", "--out", "out", "--jobs", "1"]
        return measure((command, folder)).cpu


def compare_classes(other, size):
    found = scripts(find_assignment("project3"), quick=False)
    texts = {each.name: next(iter(found[each].files.values())) for each in found}
    print(f"{'CPU seconds a student':28}   ours  other  ratio")
    for label, names in CLASSES.items():
        chosen = [texts[name] for name in names]
        count = size // 8 if "scattered" in names else size
        ours, theirs = (
            (class_seconds(each, chosen, 8 + count) - class_seconds(each, chosen, 8)) / count
            for each in (GRADER, other)
        )
        print(f"{label:28} {ours:6.3f} {theirs:6.3f} {theirs / ours:6.1f}")


def compare_each():
    print(f"{'CPU seconds':34} runs   warm-up  grading   python  ratio")
    for assignment_id, names in CHOSEN.items():
        assignment = find_assignment(assignment_id)
        for candidate, submission in scripts(assignment, quick=False).items():
            if candidate.name in names:
                compare(assignment, candidate.name, submission)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--against", help="the `grader` command of another installation")
    parser.add_argument("--students", type=int, default=96)
    options = parser.parse_args()
    if options.against:
        compare_classes(options.against, options.students)
    else:
        compare_each()
