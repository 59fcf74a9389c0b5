"""One run of `grader grade`: add the input to the folder, grade what is new, write the reports."""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.classroom.by_hand import scores_by_hand
from grader.classroom.class_list import class_list
from grader.classroom.folder import ROSTER_COPY, RunFolder, open_folder
from grader.classroom.gradebooks import Gradebooks
from grader.classroom.intake.roster import Roster, read_roster
from grader.classroom.intake.students import Student
from grader.classroom.job import ClassJob, versions
from grader.classroom.lateness import doubt_other_times
from grader.classroom.marking.class_marks import ClassMarks
from grader.classroom.marking.results import MarkScorer
from grader.classroom.options import Options
from grader.classroom.outcome import Outcome
from grader.classroom.output_files import read_file, write_file
from grader.classroom.outside_files import files_have_changed, record_files, watch_authors_code
from grader.classroom.policy import read_policy
from grader.classroom.publishing import Publisher
from grader.classroom.receiving import Receiver
from grader.classroom.regrading import Regrader, last_outcome
from grader.classroom.remembered import remembered_policy, remembered_roster
from grader.classroom.run_input import keep_apart, open_input
from grader.classroom.run_report import RunReport
from grader.classroom.scoring import Scorer
from grader.classroom.similarity.outside import read_outsiders
from grader.classroom.state import FORMAT_VERSION, read_state
from grader.classroom.upgrade import COPIES, upgrade
from grader.course.assignment import Assignment
from grader.engine.cases import CaseSet
from grader.model.doubts import Doubt
from grader.model.errors import UsageError

Progress = Callable[[str, int, int], None]
"""Is told the stage, how many students are done, and how many there are."""


def grade_class(assignment: Assignment, options: Options, progress: Progress) -> RunReport:
    if not assignment.has_solutions:
        raise UsageError("Grading a class takes the solutions, which the student kit lacks.")
    watch_authors_code()
    keep_apart(options)
    roster = _read_roster(options)
    with (
        open_input(assignment, options, roster) as arrivals,
        open_folder(options.out, assignment.id) as folder,
    ):
        run = _Run(assignment, options, folder, roster, progress)
        run.prepare(arrivals)
        run.grade()
        return run.finish()


def rescore(assignment: Assignment, out: Path) -> RunReport:
    """Writes a graded folder's reports again, under its policy as it is now. Grades nothing."""
    if not read_state(out):
        raise UsageError(f"{out} is not a folder that `grader grade` has written.")
    options = Options(None, out)
    with open_folder(out, assignment.id) as folder:
        run = _Run(assignment, options, folder, _read_roster(options), lambda *progress: None)
        run.prepare([])
        for name in folder.state.hand_ins:
            run.publish(name, last_outcome(folder, name), [])
        return run.finish()


def _read_roster(options: Options) -> Roster | None:
    path = options.roster or remembered_roster(options.out, read_state(options.out))
    return read_roster(path) if path else None


class _Run:
    def __init__(
        self,
        assignment: Assignment,
        options: Options,
        folder: RunFolder,
        roster: Roster | None,
        progress: Progress,
    ) -> None:
        self._assignment, self._options, self._folder = assignment, options, folder
        self._roster, self._progress = roster, progress
        self._report = RunReport()
        advice = self._report.advice
        if folder.state.format_version < FORMAT_VERSION:
            upgrade(folder)
            advice.append(f"An earlier release wrote this folder. Its files are kept in {COPIES}.")
        if options.policy:
            self._policy = read_policy(options.policy, assignment)
            folder.state.policy = str(options.policy.absolute())
        else:
            self._policy = remembered_policy(folder.state, assignment)
            if folder.state.policy:
                advice.append(f"The policy is {folder.state.policy}, as in the last run.")
        if options.roster:
            folder.state.roster = str(options.roster.absolute())
        self._roster_path = options.roster or remembered_roster(folder.root, folder.state)
        if roster and not options.roster:
            advice.append(f"The roster is {self._roster_path}, as in the last run.")

    def prepare(self, arrivals: list[Student]) -> None:
        """Takes in the input and the policy. Any refusal comes before the state is saved."""
        folder, state, policy, roster = self._folder, self._folder.state, self._policy, self._roster
        before = {name: hand_in.work.id for name, hand_in in state.hand_ins.items()}
        receiver = Receiver(folder, self._options, policy, roster)
        present = receiver.receive(arrivals) if arrivals else set()
        if self._options.prune:
            state.hand_ins = {n: each for n, each in state.hand_ins.items() if n in present}
            state.missing = []
        elif arrivals and (kept := len(state.hand_ins) - len(present)):
            self._report.advice.append(
                f"Not in this input, and kept: the work of {kept:,}. --prune would remove it."
            )
        students = class_list(state, roster)
        for student in students:
            if doubt := receiver.doubts.get(student.work):
                student.doubt(doubt.topic, doubt.message)
        doubt_other_times(policy, students, roster)
        by_hand = scores_by_hand(policy, students, state, before)
        self._marks = MarkScorer(ClassMarks(self._assignment, folder, students, policy.points))
        self._report.advice += self._marks.advice
        scorer = Scorer(self._assignment, policy, students, by_hand, self._marks)
        column = policy.upload_column
        self._gradebooks = Gradebooks(self._assignment, scorer.max_score, roster, column)
        beside_policy = Path(state.policy or "").parent
        self._outsiders = read_outsiders(beside_policy, policy.compare_with, folder.root)
        if self._options.regrade:
            state.to_regrade = [
                name for name, each in state.hand_ins.items() if not each.work.outcome
            ]
        folder.save_state()
        if self._roster_path:
            write_file(folder.root / ROSTER_COPY, self._roster_path.read_bytes())
        self._size = len(students)
        self._publisher = Publisher(self._assignment, folder, students, scorer, self._gradebooks)
        self._publisher.begin()

    def grade(self) -> None:
        assignment, limits = self._assignment, self._policy.sandbox_limits(self._assignment)
        case_set, unconfined = self._case_set(), self._options.unconfined
        job = ClassJob(assignment.id, versions(assignment), case_set, limits, unconfined)
        regrader = Regrader(self._folder, job, self.publish)
        with self._stage("grading"):
            regrader.run(self._options)
        self._report.graded, self._report.unchanged = regrader.graded, regrader.unchanged

    def publish(self, hand_in: str, outcome: Outcome, doubts: list[Doubt]) -> None:
        self._publisher.publish(hand_in, outcome, doubts)
        self._progress("grading", self._publisher.done, self._size)

    def finish(self) -> RunReport:
        report, publisher = self._report, self._publisher
        with self._stage("reports"):
            publisher.finish(self._outsiders)
        report.summary, report.pairs = publisher.summary, publisher.pairs
        report.files = publisher.files
        report.advice += self._gradebooks.upload.advice
        state = self._folder.state
        report.compare_with(state.scores)
        state.scores = {key: row.score for key, row in report.summary.rows.items()}
        state.marks = self._marks.stamp
        self._folder.save_state()
        return report

    def _case_set(self) -> bytes:
        """The stored cases. They are drawn again, from the same seed, if the assignment changed."""
        file = self._folder.private / "cases.bin"
        sources = self._folder.private / "outside-files.json"
        stored = b"" if files_have_changed(sources) else read_file(file) or b""
        with contextlib.suppress(UsageError):
            if CaseSet.from_bytes(stored, file).digest == self._assignment.digest:
                return stored
        with self._stage("drawing"):
            from grader.preparing import draw_cases

            case_set = draw_cases(self._assignment, self._folder.state.seed).to_bytes()
        write_file(file, case_set)
        record_files(sources)
        return case_set

    @contextlib.contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        self._progress(name, self._publisher.done, self._size)
        started = time.perf_counter()
        yield
        self._report.seconds[name] = time.perf_counter() - started
