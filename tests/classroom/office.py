"""Runs in this process, with everything real but the grading, which takes a work at its word."""

import re

from grader.classroom import class_run, regrading
from grader.classroom.options import Options
from grader.classroom.outcome import Outcome, from_result
from grader.classroom.similarity import fingerprint
from grader.model.doubts import Topic
from grader.model.result import CheckResult, Result

from .classes import read_csv, write_files, zipped
from .results import ASSIGNMENT

IDS = {"ann": 11, "bo": 12, "cy": 13, "di": 14}
ROSTER = "Student,ID,SIS Login ID,Section,Project 1 (77)\nPoints Possible,,,,20\n" + "".join(
    f'"Lee, {name.title()}",{id},{name},A,\n' for name, id in IDS.items()
)


def work(points, version=0):
    return f"# worth {points}, version {version}\n@hookimpl\ndef entropy(cov): pass\n"


def by_hand(student, points, more=""):
    return f'[[scores]]\nstudent = "{student}"\npoints = {points}\nreason = "Read it"\n{more}\n'


def bonus(student, points):
    return f'[[adjustments]]\nstudent = "{student}"\npoints = {points}\nreason = "Thanks"\n'


class Office:
    def __init__(self, folder, patch):
        self.folder, self.out = folder, folder / "out"
        self.harder_by = 0
        """Stands for an edit to the assignment: it costs everyone so many points."""
        self.is_broken = False
        self.graded = []
        patch.setattr(regrading, "grade_locally", self._grade)
        patch.setattr(class_run._Run, "_case_set", lambda _: str(self.harder_by).encode())

    def _grade(self, job, tasks, jobs, private):
        for name, submission in tasks:
            self.graded.append(name)
            if self.is_broken:
                yield name, Outcome("fault", "No space left on device.")
                continue
            worth = int(re.search(rb"worth (\d+)", b"".join(submission.files.values()))[1])
            score = max(worth - self.harder_by, 0)
            checks = [CheckResult("all", "All of it", ["entropy"], "failed", score, 100)]
            about = {"assignment": "project1", "title": "", "submission": submission.name}
            result = Result(**about, score=score, max_score=100, seed=None, checks=checks)
            yield name, from_result(result, fingerprint(submission))

    def write(self, name, content):
        return write_files(self.folder, {name: content}) / name

    def download(self, name, attempts):
        """Canvas's, from {student: (attachment id, is late, source)}."""
        files = {
            f"lee{student}{'_LATE' * late}_{IDS[student]}_{attachment}_project1.py": source
            for student, (attachment, late, source) in attempts.items()
        }
        return self.write(name, zipped(files))

    def grade(self, submissions=None, roster=None, policy=None, **options):
        """`roster` and `policy` are the files' texts."""
        self.graded = []
        if roster:
            options["roster"] = self.write("roster.csv", roster)
        if policy is not None:
            options["policy"] = self.write("policy.toml", policy)
        given = Options(submissions and self.folder / submissions, self.out, **options)
        self.report = class_run.grade_class(ASSIGNMENT, given, lambda *progress: None)
        return self.scores()

    def scores(self):
        rows = read_csv(self.out / "gradebook.csv")
        return {row["student"]: float(row["score"]) if row["score"] else None for row in rows}

    def uploaded(self):
        rows = read_csv(self.out / "canvas-upload.csv")[1:]
        return {int(row["ID"]): float(row["Project 1 (77)"]) for row in rows}

    def needs(self, topic: Topic):
        """The messages, by student."""
        found = {}
        for message, keys in self.report.summary.needs().get(topic, []):
            found |= {key: found.get(key, "") + message for key in keys}
        return found

    def files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}
