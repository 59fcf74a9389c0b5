"""CPU time to grade one script in a warm session, beside merely running it with `python`.

    python benchmarks/script_grading.py

The baseline starts a new interpreter for each run that grading made, on the same files, and judges
nothing. Warm-up is what a session pays once for each combination of libraries. It needs Linux.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import psutil
from measure import measure

os.environ |= {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}

from grader.course.discovery import find_assignment
from grader.engine.store import public_book
from grader.session import Session
from grader.submissions.script.running import ScriptRunner
from grader.tools.audit.candidates import scripts

REPEATS = 5
CHOSEN = {
    "project1": ["plain", "inner_product", "libraries"],
    "project2": ["plain", "unbiased_covariance", "libraries"],
    "project3": ["plain", "determinant_without_root", "libraries"],
}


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
    book = public_book(assignment)
    with Session() as session:

        def grade():
            session.grade(submission, assignment, book)

        assert session.launcher.confinement  # the plugins' warm-up is not counted
        first = timed(grade)
        warm = sum(timed(grade) for _ in range(REPEATS)) / REPEATS
        jobs = jobs_of(grade)
    plain = sum(map(baseline, jobs))
    figures = f"{len(jobs):4} {first - warm:9.2f} {warm:8.3f} {plain:8.2f} {plain / warm:6.1f}"
    print(f"{assignment.id} {name:25} {figures}")


if __name__ == "__main__":
    print(f"{'CPU seconds':34} runs   warm-up  grading   python  ratio")
    for assignment_id, names in CHOSEN.items():
        assignment = find_assignment(assignment_id)
        for candidate, submission in scripts(assignment, quick=False).items():
            if candidate.name in names:
                compare(assignment, candidate.name, submission)
