"""What the class page needs from the records, gathered one record at a time."""

import statistics
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from grader.model.record import Lateness, Record, Standing
from grader.model.result import CheckResult, Points

MAX_MISTAKES = 100
_BINS = 10
_MAX_DESCRIPTION = 160


class Row(NamedTuple):
    student: str
    name: str
    href: str | None
    status: Standing
    reason: str
    score: Points | None
    lateness: Lateness | None
    adjustment: Points
    causes: list[str]
    """The hooks to fix."""
    tags: list[str]
    """The tag of each Mistake that the student made, and of each PassRate that they lowered."""


@dataclass(slots=True)
class PassRate:
    tag: str
    title: str
    passed: int = 0
    failed: int = 0

    @property
    def share(self) -> float:
        return self.passed / (self.passed + self.failed)


@dataclass(slots=True)
class Mistake:
    tag: str
    cause: str
    diagnosis: str
    """Empty if there is none."""
    students: int = 0
    example: CheckResult | None = None
    """How it went for one of them, if there is no diagnosis."""
    example_from: str = ""

    @property
    def description(self) -> str:
        if not self.example:
            return self.diagnosis
        words, case = self.example.message, self.example.counterexample
        if case and case.expected and case.actual:
            words += f" Expected {case.expected}, got {case.actual}."
        return textwrap.shorten(f"For example: {words}", _MAX_DESCRIPTION, placeholder=" …")


class Bin(NamedTuple):
    lowest: float
    students: int


@dataclass
class ClassSummary:
    assignment: str = ""
    title: str = ""
    max_score: Points = 0
    rows: dict[str, Row] = field(default_factory=dict)
    checks: dict[str, PassRate] = field(default_factory=dict)
    unwritten: Counter[str] = field(default_factory=Counter)
    _mistakes: dict[tuple[str | None, ...], Mistake] = field(default_factory=dict)

    def add(self, record: Record, feedback_href: str | None) -> None:
        self.assignment, self.title = record.assignment, record.title
        self.max_score = record.max_score
        result = record.result
        # Code that never ran says nothing about any one hook.
        failures = result.failures_by_cause() if result and record.status == "graded" else []
        tags = list(self._count_checks(record))
        for group in failures:
            tags += self._count_mistakes(record.student, group)
        self.rows[record.student] = Row(
            record.student,
            record.name,
            feedback_href,
            record.status,
            record.reason,
            record.score,
            record.lateness,
            sum(adjustment.points for adjustment in record.adjustments),
            [root.cause or root.id for root, *_ in failures],
            tags,
        )

    def _count_checks(self, record: Record) -> Iterator[str]:
        for check in record.checks:
            if check.id not in self.checks:
                self.checks[check.id] = PassRate(f"c{len(self.checks)}", check.title)
            rate = self.checks[check.id]
            if check.status == "passed":
                rate.passed += 1
            else:
                rate.failed += 1
                yield rate.tag

    def _count_mistakes(self, student: str, group: list[CheckResult]) -> Iterator[str]:
        root = group[0]
        cause = root.cause or root.id
        if root.unwritten:
            self.unwritten[cause] += 1
            return
        diagnoses = [check.diagnosis for check in group if check.diagnosis]
        # A behaviour that is only a status says little, so the check that failed must agree too.
        behaviour = root.behaviour, root.id if root.behaviour in (None, root.status) else None
        for diagnosis in dict.fromkeys(diagnoses or [""]):
            key = (cause, diagnosis) if diagnosis else (cause, *behaviour)
            if key not in self._mistakes:
                self._mistakes[key] = Mistake(f"m{len(self._mistakes)}", cause, diagnosis)
            mistake = self._mistakes[key]
            mistake.students += 1
            may_be_shown = mistake.students > 1 or len(self._mistakes) <= MAX_MISTAKES
            if may_be_shown and not diagnosis and not mistake.example:
                mistake.example, mistake.example_from = _trimmed(root), student
            yield mistake.tag

    def mistakes(self) -> list[Mistake]:
        """Commonest first. The first MAX_MISTAKES each have a diagnosis or an example."""
        return sorted(self._mistakes.values(), key=lambda mistake: -mistake.students)

    def statuses(self) -> list[tuple[Standing, int]]:
        return Counter(row.status for row in self.rows.values()).most_common()

    def scores(self) -> list[Points]:
        return [row.score for row in self.rows.values() if row.score is not None]

    def averages(self) -> dict[str, float]:
        scores = self.scores()
        return (
            {"median": statistics.median(scores), "mean": round(statistics.fmean(scores), 1)}
            if scores
            else {}
        )

    def distribution(self) -> list[Bin]:
        """By tenths of the maximum. Full marks have the last bin to themselves."""
        tenths = Counter(
            min(max(int(score * _BINS // (self.max_score or 1)), 0), _BINS)
            for score in self.scores()
        )
        return [Bin(self.max_score * n / _BINS, tenths[n]) for n in range(_BINS + 1)]


def _trimmed(check: CheckResult) -> CheckResult:
    example = check.counterexample
    short = example and replace(example, traceback=[], output="", reproduce=None)
    return replace(check, counterexample=short)
