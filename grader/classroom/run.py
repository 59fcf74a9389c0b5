"""One run of `grader grade`, from the download to the files in its folder."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from grader.classroom.folder import CANVAS, INDEX, MOODLE, RunFolder, open_folder
from grader.classroom.gradebooks import Gradebooks
from grader.classroom.intake.layouts import open_download
from grader.classroom.intake.matching import join_roster
from grader.classroom.intake.roster import Roster, read_roster
from grader.classroom.intake.students import Student, assign_keys
from grader.classroom.intake.uploads import read_uploads
from grader.classroom.job import Job, Task, versions
from grader.classroom.options import Options, keep_apart, our_paths
from grader.classroom.outcome import MISSING, Outcome, from_error
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.pages.index import index_page
from grader.classroom.pages.summary import ClassSummary
from grader.classroom.policy import Policy, read_policy
from grader.classroom.pool import grade_locally, usable_cores
from grader.classroom.scoring import Scorer
from grader.classroom.similarity import Pair, similar_pairs
from grader.course.assignment import Assignment
from grader.course.starter import starter
from grader.engine.cases import Book
from grader.model.errors import SubmissionError, UsageError
from grader.model.result import Points

Progress = Callable[[str, int, int], None]
"""Is told the stage, how many students are done, and how many there are."""


@dataclass
class Report:
    """What a finished run has to tell."""

    summary: ClassSummary = field(default_factory=ClassSummary)
    pairs: list[Pair] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=dict)
    """By student."""
    moved: dict[str, tuple[Points | None, Points | None]] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)


def grade_class(assignment: Assignment, options: Options, progress: Progress) -> Report:
    if not assignment.has_solutions:
        raise UsageError("Grading a class takes the solutions, which the student kit lacks.")
    keep_apart(options)
    roster = read_roster(options.roster) if options.roster else None
    with (
        open_download(options.submissions, our_paths(options), roster) as students,
        open_folder(options.out, assignment.id) as folder,
    ):
        students = assign_keys(join_roster(students, roster) if roster else students)
        return _Run(assignment, options, folder, students, roster, progress).complete()


class _Run:
    def __init__(
        self,
        assignment: Assignment,
        options: Options,
        folder: RunFolder,
        students: list[Student],
        roster: Roster | None,
        progress: Progress,
    ) -> None:
        self._assignment, self._options, self._folder = assignment, options, folder
        self._students = {student.key: student for student in students}
        self._progress = progress
        self._report = Report()
        self._policy = self._read_policy()
        self._scorer = Scorer(assignment, self._policy, students)
        column = self._policy.canvas_column
        self._gradebooks = Gradebooks(assignment, self._scorer.max_score, roster, column)
        self._bases: dict[str, str] = {}
        self._fingerprints: dict[str, bytes] = {}

    def complete(self) -> Report:
        self._folder.save_state()
        self._folder.keep_only(self._students)
        if self._options.regrade:
            self._folder.forget_outcomes()
        book = self._book()
        with self._stage("grading"):
            self._grade(book)
        with self._stage("reports"):
            self._write_gradebooks()
            self._write_index()
        self._compare_scores()
        return self._report

    def _read_policy(self) -> Policy:
        state = self._folder.state
        if self._options.policy:
            state.policy = str(self._options.policy.absolute())
        elif state.policy and not Path(state.policy).is_file():
            raise UsageError(f"The last run's policy, {state.policy}, is gone. Pass --policy.")
        elif state.policy:
            self._report.advice.append(f"The policy is {state.policy}, as in the last run.")
        return read_policy(Path(state.policy), self._assignment) if state.policy else Policy()

    def _book(self) -> bytes:
        """The stored cases. They are drawn again, from the same seed, if the assignment changed."""
        stored = self._folder.read("private/cases.bin")
        with contextlib.suppress(UsageError):
            if Book.from_bytes(stored, self._folder.private).digest == self._assignment.digest:
                return stored
        with self._stage("drawing"):
            from grader.engine.drawing import draw_book

            book = draw_book(self._assignment, self._folder.state.seed).to_bytes()
        self._folder.write("private/cases.bin", book)
        return book

    def _grade(self, book: bytes) -> None:
        assignment, options, limits = self._assignment, self._options, self._policy.sandbox_limits
        job = Job(assignment.id, versions(assignment), book, limits, options.unconfined)
        tasks = self._tasks(job.digest())
        if options.scheduler:
            from grader.classroom.cluster import grade_on_cluster

            outcomes = grade_on_cluster(job, tasks, options.scheduler)
        else:
            private = [options.submissions, self._folder.private]
            outcomes = grade_locally(job, tasks, options.jobs or usable_cores(), private)
        with contextlib.closing(outcomes):
            for key, outcome in outcomes:
                basis = self._bases.pop(key)
                if outcome.status != "fault":
                    self._folder.save_outcome(key, basis, outcome)
                self._publish(key, outcome, "graded")

    def _tasks(self, job_digest: str) -> Iterator[Task]:
        """Reads each submission when its turn comes, and settles those that need no grading."""
        for key, student in self._students.items():
            if not student.uploads:
                self._publish(key, MISSING, "other")
                continue
            try:
                submission = read_uploads(student.uploads)
            except SubmissionError as error:
                self._publish(key, from_error(error), "other")
                continue
            basis = f"{job_digest} {submission.digest()} {submission.name}"
            if saved := self._folder.outcome(key, basis):
                self._publish(key, saved, "unchanged")
            else:
                self._bases[key] = basis
                yield Task(key, submission)

    def _publish(self, key: str, outcome: Outcome, how: str) -> None:
        student = self._students[key]
        record = self._scorer.record(student, outcome)
        self._folder.save_record(record)
        if student.uploads:
            self._folder.write(f"feedback/{key}.html", feedback_page(record).encode())
        else:
            (self._folder.root / f"feedback/{key}.html").unlink(missing_ok=True)
        if outcome.fingerprint and not student.teammate:
            self._fingerprints[key] = outcome.fingerprint
        self._report.counts[how] += 1
        self._progress("grading", self._report.counts.total(), len(self._students))

    def _write_gradebooks(self) -> None:
        """From the saved records, in order, so that nothing depends on who finished first."""
        for key, student in self._students.items():
            record = self._folder.record(key)
            self._gradebooks.add(student, record)
            href = quote(f"feedback/{key}.html") if student.uploads else None
            self._report.summary.add(record, href)
            if student.notes:
                self._report.notes[key] = [note.message for note in student.notes]
        files = self._gradebooks.files()
        for name in {CANVAS, MOODLE} - files.keys():
            (self._folder.root / name).unlink(missing_ok=True)
        for name, content in files.items():
            self._folder.write(name, content)
        self._report.files += files
        self._report.advice += self._gradebooks.advice

    def _write_index(self) -> None:
        self._report.pairs = similar_pairs(
            dict(sorted(self._fingerprints.items())),
            starter(self._assignment),
            lambda key: read_uploads(self._students[key].uploads),
        )
        self._folder.write(INDEX, index_page(self._report.summary, self._report.pairs).encode())
        self._report.files.append(INDEX)

    def _compare_scores(self) -> None:
        before = self._folder.state.scores
        now = {key: row.score for key, row in self._report.summary.rows.items()}
        self._report.moved = {
            key: (before[key], now[key]) for key in now if before.get(key, now[key]) != now[key]
        }
        self._report.removed = [key for key in before if key not in now]
        self._folder.state.scores = now
        self._folder.save_state()

    @contextlib.contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        self._progress(name, self._report.counts.total(), len(self._students))
        started = time.perf_counter()
        yield
        self._report.seconds[name] = time.perf_counter() - started
