"""Whatever runs follow one another, a score depends on the student's latest work, the policy and
the assignment, and on nothing else."""

import errno
import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from grader.classroom import output_files
from grader.model.errors import GraderFaultError
from grader.model.storage import write_atomically

from .office import IDS, ROSTER, Office, bonus, by_hand, work

STUDENTS = st.sampled_from(sorted(IDS))
POINTS = st.sampled_from([0, 35, 60, 100])
MISHAPS = st.none() | st.tuples(
    st.sampled_from(["killed", "disk full", "grader fails"]), st.integers(0, 14)
)


class Attempt(NamedTuple):
    attachment: int
    late: bool
    points: int
    version: int


class Killed(BaseException):
    pass


class Term(RuleBasedStateMachine):
    """An instructor's runs, beside a plain account of what each student should have."""

    def __init__(self):
        super().__init__()
        self.patch = pytest.MonkeyPatch()
        self.patch.setattr(output_files, "write_atomically", self.write)
        self.office = Office(Path(tempfile.mkdtemp()), self.patch)
        self.versions = iter(range(900, 10**6))
        self.on_canvas, self.downloads = {}, []
        self.held, self.bonuses, self.by_hand, self.given_for, self.late = {}, {}, {}, {}, 10
        self.last_scored = {}
        """The work and the assignment that each student last had a score for."""

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.office.folder)

    def write(self, path, content, durable=False):
        self.writes_left -= 1
        if self.writes_left < 0 and self.mishap == "killed":
            raise Killed
        if self.writes_left < 0 and self.mishap == "disk full":
            raise OSError(errno.ENOSPC, "No space left on device")
        write_atomically(path, content)
        self.is_accepted |= path.name == "run.json"

    @initialize(points=st.dictionaries(STUDENTS, POINTS, min_size=2))
    def first_run(self, points):
        for student in points:
            self.hand_in(student, points[student], False)
        self.grade_download(self.download(IDS), None, roster=ROSTER, policy=self.policy())

    def hand_in(self, student, points, late):
        version = next(self.versions)
        self.on_canvas[student] = Attempt(version, late, points, version)

    @rule(student=STUDENTS, points=POINTS, late=st.booleans(), mishap=MISHAPS)
    def resubmitted(self, student, points, late, mishap):
        self.hand_in(student, points, late)
        self.grade_download(self.download(IDS), mishap)

    @rule(some=st.sets(STUDENTS), prune=st.booleans(), mishap=MISHAPS)
    def partial(self, some, prune, mishap):
        self.grade_download(self.download({*some, min(self.on_canvas)}), mishap, prune=prune)

    @rule(choice=st.integers(0, 9), mishap=MISHAPS)
    def an_older_download(self, choice, mishap):
        self.grade_download(choice % len(self.downloads), mishap)

    @rule(student=STUDENTS, mishap=MISHAPS)
    def two_downloads_in_the_wrong_order(self, student, mishap):
        self.hand_in(student, 35, False)
        older = self.download(IDS)
        self.resubmitted(student, 100, True, None)
        self.grade_download(older, mishap)

    @rule(student=STUDENTS, points=POINTS, mishap=MISHAPS)
    def one_file_by_email(self, student, points, mishap):
        version = next(self.versions)
        self.office.write(f"mail/{student}.py", work(points, version))
        attachment, late, *_ = self.held.get(student, (0, False))
        held = self.held | {student: Attempt(attachment, late, points, version)}
        self.run(f"mail/{student}.py", held, mishap)

    @rule(student=STUDENTS, points=st.sampled_from([-70, 5]), mishap=MISHAPS)
    def adjusted(self, student, points, mishap):
        self.bonuses[student] = points
        self.run(None, self.held, mishap)

    @rule(student=STUDENTS, points=st.sampled_from([50, 90]), mishap=MISHAPS)
    def scored_by_hand(self, student, points, mishap):
        self.by_hand[student] = points
        self.run(None, self.held, mishap)

    @rule(late=st.sampled_from([0, 10, 50]), harder_by=st.sampled_from([0, 7]), mishap=MISHAPS)
    def the_rules_change(self, late, harder_by, mishap):
        self.late, self.office.harder_by = late, harder_by
        self.run(None, self.held, mishap)

    @rule(mishap=MISHAPS | st.just(("grader fails", 0)))
    def regraded(self, mishap):
        self.run(None, self.held, mishap, regrade=True)

    def download(self, students):
        attempts = {name: each for name, each in self.on_canvas.items() if name in students}
        files = {name: (*each[:2], work(*each[2:])) for name, each in attempts.items()}
        self.office.download(f"{len(self.downloads)}.zip", files)
        self.downloads.append(attempts)
        return len(self.downloads) - 1

    def grade_download(self, number, mishap, prune=False, **options):
        attempts = self.downloads[number]
        held = {name: each for name, each in self.held.items() if name in attempts or not prune}
        for name, attempt in attempts.items():
            if name not in held or held[name].attachment < attempt.attachment:
                held[name] = attempt
        self.run(f"{number}.zip", held, mishap, prune=prune, **options)

    def policy(self):
        entries = [bonus(*each) for each in self.bonuses.items()]
        entries += [by_hand(*each) for each in self.by_hand.items()]
        return f"[late]\npercent = {self.late}\n" + "".join(entries)

    def run(self, submissions, held, mishap, **options):
        self.office.write("policy.toml", self.policy())
        self.mishap, self.writes_left = mishap or (None, 0)
        self.office.is_broken, self.is_accepted = self.mishap == "grader fails", False
        before = self.recorded()
        try:
            self.office.grade(submissions, **options)
        except (Killed, GraderFaultError):
            assert self.mishap in ("killed", "disk full")
            if self.is_accepted:
                self.accept(held)
            self.check_stopped(before)
        else:
            self.accept(held)
            self.check_finished()

    def accept(self, held):
        for student, points in self.by_hand.items():
            seen = self.held.get(student) if student in held else None
            attempt = seen or held.get(student)
            self.given_for.setdefault((student, points), attempt and attempt.version)
        self.last_scored = {s: each for s, each in self.last_scored.items() if s in held}
        self.held = held

    def expected(self, student):
        attempt, by_hand = self.held.get(student), self.by_hand.get(student)
        if self.given_for.get((student, by_hand), "nothing") == (attempt and attempt.version):
            points = by_hand
        elif attempt:
            points = max(attempt.points - self.office.harder_by, 0)
        else:
            return None
        points = max(points - self.late * bool(attempt and attempt.late), 0)
        return max(points + self.bonuses.get(student, 0), 0)

    def recorded(self):
        records = [json.loads(f.read_bytes()) for f in self.office.out.glob("results/*.json")]
        scores = {each["name"].removeprefix("Lee, ").lower(): each["score"] for each in records}
        assert len(scores) == len(records)
        return scores

    def check_stopped(self, before):
        now = self.recorded()
        for student in IDS:
            assert now.get(student) in (before.get(student), self.expected(student)) or (
                # Between two keys, their last result is in the history.
                student not in now and list(self.office.out.glob(f"history/results/*{student}*"))
            )
            if self.last_scored.get(student) != self.basis(student):
                self.last_scored.pop(student, None)

    def basis(self, student):
        return self.held.get(student), self.office.harder_by

    def check_finished(self):
        scores = self.recorded()
        for student in IDS:
            is_untouched = self.last_scored.get(student) == self.basis(student)
            if self.office.is_broken and not is_untouched:
                assert scores[student] in (self.expected(student), None)
            else:
                assert scores[student] == self.expected(student)
                self.last_scored[student] = self.basis(student)
        assert Counter(self.office.scores().values()) == Counter(scores.values())
        uploaded = {IDS[s]: round(score / 5, 2) for s, score in scores.items() if score is not None}
        assert self.office.uploaded() == uploaded
        assert not (self.office.out / "edited").exists()


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=30,
    stateful_step_count=12,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
