"""Turn outcomes into the files that people open: results, pages, the gradebook and the uploads."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from grader.classroom.folder import INDEX, RunFolder, page_name
from grader.classroom.gradebooks import Gradebooks
from grader.classroom.intake.students import Student
from grader.classroom.needs_you import doubts_in
from grader.classroom.outcome import MISSING, Outcome
from grader.classroom.output_files import read_file
from grader.classroom.pages.class_page import index_page
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.pages.summary import ClassSummary
from grader.classroom.platform import Returned
from grader.classroom.returning import feedback_zips
from grader.classroom.scoring import Scorer
from grader.classroom.similarity import Outsider, SimilarPair, similar_pairs
from grader.course.assignment import Assignment
from grader.course.starter import starter
from grader.model.doubts import Doubt, Topic
from grader.model.errors import SubmissionError
from grader.submissions.files import Submission


class Publisher:
    """Writes a run's files. Call `begin`, `publish` for each hand-in in any order, and `finish`."""

    def __init__(
        self,
        assignment: Assignment,
        folder: RunFolder,
        students: list[Student],
        scorer: Scorer,
        gradebooks: Gradebooks,
    ) -> None:
        self._assignment, self._folder = assignment, folder
        self._scorer, self._gradebooks = scorer, gradebooks
        self._students = {student.key: student for student in students}
        self._members: dict[str, list[Student]] = {}
        for student in students:
            self._members.setdefault(student.work, []).append(student)
        self._pages: set[str] = set()
        self._fingerprints: dict[str, bytes] = {}
        self.done = 0
        self.summary = ClassSummary()
        self.pairs: list[SimilarPair] = []
        self.files: list[str] = []

    def begin(self) -> None:
        """Removes the files of those who have left, and writes those of the missing."""
        for student in self._members.pop("", []):
            self._write(student, MISSING, "")
        with_work = {key for key, student in self._students.items() if student.handed_in}
        self._folder.keep_only(self._students, self._pages | with_work)

    def publish(self, hand_in: str, outcome: Outcome, doubts: list[Doubt]) -> None:
        for student in self._members[hand_in]:
            student.notes = [*student.notes, *doubts]
            own = Outcome("unreadable", student.hold) if student.hold else outcome
            self._write(student, own, self._folder.state.hand_ins[hand_in].work.id)
            if outcome.fingerprint and not student.teammate:
                self._fingerprints[student.key] = outcome.fingerprint

    def finish(self, outsiders: dict[str, Outsider]) -> None:
        """Writes the class's files from the saved records, in order, whoever finished first."""
        for key, student in self._students.items():
            record = self._folder.record(key)
            self._gradebooks.add(student, record)
            href = quote(page_name(key)) if key in self._pages else None
            self.summary.add(record, href, student.identifiers())
            self.summary.doubt(key, list(doubts_in(record)))
        files = self._gradebooks.files() | feedback_zips(self._returned())
        upload_doubts = self._gradebooks.upload.doubts
        for key, student in self._students.items():
            self.summary.doubt(key, [*student.notes, *upload_doubts.get(key, [])])
        fingerprints = dict(sorted(self._fingerprints.items()))
        given = starter(self._assignment)
        self.pairs = similar_pairs(fingerprints, given, self._submission, outsiders)
        files[INDEX] = index_page(self.summary, self.pairs).encode()
        self._folder.outputs.write_reports(files)
        self.files = list(files)

    def _write(self, student: Student, outcome: Outcome, work: str) -> None:
        record = self._scorer.record(student, outcome, work)
        hand_in = self._folder.state.hand_ins.get(student.work)
        earlier = hand_in.replaced_score if hand_in else None
        if earlier and outcome.result and outcome.result.score < earlier and not record.by_hand:
            student.doubt(
                Topic.WORK,
                f"It replaced work that scored {earlier}, and nothing shows which is the later. "
                "Grade the right one alone with --student.",
            )
        self._folder.save_record(record)
        if student.handed_in or record.score is not None:
            self._folder.outputs.write(page_name(student.key), feedback_page(record).encode())
            self._pages.add(student.key)
        self.done += 1

    def _returned(self) -> Iterator[Returned]:
        for key, student in self._students.items():
            if student.feedback_names and self.summary.rows[key].score is not None:
                page = read_file(self._folder.root / page_name(key)) or b""
                yield Returned(
                    student, page.decode(), partial(self._folder.submission, student.work)
                )

    def _submission(self, key: str) -> Submission:
        if not (submission := self._folder.submission(self._students[key].work)):
            raise SubmissionError(f"There is no copy of the work of {key}.")
        return submission
