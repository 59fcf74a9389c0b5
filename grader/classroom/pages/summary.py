"""What the class page needs from the records, gathered one record at a time."""

import statistics
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.needs_you import SharedDoubt, needs_by_topic
from grader.model.doubts import Doubt, Topic
from grader.model.record import Lateness, Record, Standing
from grader.model.result import CheckResult, Points

MAX_MISTAKES = 100
_BINS = 10
_MAX_DESCRIPTION = 160


class StudentRow(NamedTuple):
    """One student in the class page's table."""

    student: str
    name: str
    href: str | None
    status: Standing
    reason: str
    score: Points | None
    max_score: Points
    is_by_hand: bool
    lateness: Lateness | None
    adjustment: Points
    causes: list[str]
    """The hooks to fix."""
    tags: list[str]
    """The tag of each mistake that the student made, and of each check that they failed."""
    check_scores: list[Points | str]
    """In the order of the summary's checks. Empty for a check that was not run."""
    other_names: list[str]
    """Logins, emails and ids, to search by."""


@dataclass(slots=True)
class PassRate:
    tag: str
    title: str
    passed: int = 0
    failed: int = 0
    partly: int = 0
    """Those of the failed who still got some of its points."""

    @property
    def share(self) -> float:
        return self.passed / (self.passed + self.failed)


@dataclass(slots=True)
class SharedMistake:
    """One way in which a hook goes wrong, and how many students share it."""

    tag: str
    cause: str
    diagnosis: str
    """Empty if there is none."""
    students: int = 0
    example: CheckResult | None = None
    """How it went for one of them."""
    example_from: str = ""

    @property
    def description(self) -> str:
        if self.diagnosis or not self.example:
            return self.diagnosis
        words, case = self.example.message, self.example.counterexample
        if case and case.expected and case.actual:
            words += f" Expected {case.expected}, got {case.actual}."
        return textwrap.shorten(f"For example: {words}", _MAX_DESCRIPTION, placeholder=" …")


class Bin(NamedTuple):
    """One bar of the histogram."""

    lowest: float
    students: int


@dataclass
class ClassSummary:
    assignment: str = ""
    title: str = ""
    rows: dict[str, StudentRow] = field(default_factory=dict)
    checks: dict[str, PassRate] = field(default_factory=dict)
    unwritten: Counter[str] = field(default_factory=Counter)
    doubts: dict[str, list[Doubt]] = field(default_factory=dict)
    """By key, for the students who have any."""
    _mistakes: dict[tuple[str | None, ...], SharedMistake] = field(default_factory=dict)

    def add(
        self, record: Record, feedback_href: str | None, other_names: Iterable[str] = ()
    ) -> None:
        self.assignment, self.title = record.assignment, record.title
        result = record.result
        # Code that never ran says nothing about any one hook.
        has_run = record.status in ("graded", "pending")
        failures = result.failures_by_cause() if result and has_run else []
        tags = list(self._count_checks(record))
        for group in failures:
            tags += self._count_mistakes(record.student, group)
        check_scores = {check.id: check.score for check in record.checks}
        self.rows[record.student] = StudentRow(
            record.student,
            record.name,
            feedback_href,
            record.status,
            record.reason,
            record.score,
            record.max_score,
            bool(record.by_hand),
            record.lateness,
            sum(adjustment.points for adjustment in record.adjustments),
            [root.cause or root.id for root, *_ in failures],
            tags,
            [check_scores.get(id, "") for id in self.checks],
            sorted(other_names),
        )

    def doubt(self, key: str, doubts: list[Doubt]) -> None:
        if doubts:
            self.doubts.setdefault(key, []).extend(doubts)

    def needs(self) -> dict[Topic, list[SharedDoubt]]:
        return needs_by_topic(self.doubts)

    def tags(self, row: StudentRow) -> list[str]:
        """All that the class page can narrow its table by, but for similar work."""
        topics = sorted({doubt.topic for doubt in self.doubts.get(row.student, ())})
        needs = ["needs", *(f"needs-{topic}" for topic in topics)] if topics else []
        return [row.status, *row.tags, *needs, *["late"] * bool(row.lateness)]

    def late(self) -> int:
        return sum(bool(row.lateness) for row in self.rows.values())

    def _count_checks(self, record: Record) -> Iterator[str]:
        for check in record.checks:
            if check.id not in self.checks:
                self.checks[check.id] = PassRate(f"c{len(self.checks)}", check.title)
            rate = self.checks[check.id]
            if check.status == "passed":
                rate.passed += 1
            else:
                rate.failed += 1
                rate.partly += check.score > 0
                yield rate.tag

    def _count_mistakes(self, student: str, group: list[CheckResult]) -> Iterator[str]:
        root = group[0]
        cause = root.cause or root.id
        if root.unwritten:
            self.unwritten[cause] += 1
            return
        diagnosed = {check.diagnosis: check for check in reversed(group) if check.diagnosis}
        # A behaviour that is only a status says little, so the check that failed must agree too.
        behaviour = root.behaviour, root.id if root.behaviour in (None, root.status) else None
        for diagnosis, check in reversed((diagnosed or {"": root}).items()):
            key = (cause, diagnosis) if diagnosis else (cause, *behaviour)
            if key not in self._mistakes:
                self._mistakes[key] = SharedMistake(f"m{len(self._mistakes)}", cause, diagnosis)
            mistake = self._mistakes[key]
            mistake.students += 1
            may_be_shown = mistake.students > 1 or len(self._mistakes) <= MAX_MISTAKES
            if may_be_shown and not mistake.example:
                mistake.example, mistake.example_from = _trimmed(check), student
            yield mistake.tag

    def mistakes(self) -> list[SharedMistake]:
        """Commonest first. The first MAX_MISTAKES each have an example."""
        return sorted(self._mistakes.values(), key=lambda mistake: -mistake.students)

    def statuses(self) -> list[tuple[Standing, int]]:
        return Counter(row.status for row in self.rows.values()).most_common()

    def common_maximum(self) -> Points | None:
        """None if the scores have several, as scripts and plugins may."""
        maxima = {row.max_score for row in self.rows.values() if row.score is not None}
        return maxima.pop() if len(maxima) == 1 else None

    def scores(self) -> list[float]:
        """Out of the common maximum, or else in percent."""
        as_they_are = self.common_maximum() is not None
        return [
            row.score if as_they_are else 100 * row.score / row.max_score
            for row in self.rows.values()
            if row.score is not None
        ]

    def averages(self) -> dict[str, float]:
        scores = self.scores()
        return (
            {"median": statistics.median(scores), "mean": round(statistics.fmean(scores), 1)}
            if scores
            else {}
        )

    def distribution(self) -> list[Bin]:
        """By tenths of the maximum. Full marks have the last bin to themselves."""
        maximum = self.common_maximum() or 100
        tenths = Counter(
            min(max(int(round(score * _BINS / maximum, 9)), 0), _BINS) for score in self.scores()
        )
        return [Bin(maximum * n / _BINS, tenths[n]) for n in range(_BINS + 1)]


def _trimmed(check: CheckResult) -> CheckResult:
    """Without the parts that the class page does not show."""
    example = check.counterexample
    short = example and replace(example, traceback=[], output="", reproduce=None)
    return replace(check, counterexample=short)
