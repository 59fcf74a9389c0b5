"""Find the outcome of each hand-in, grading only those whose saved one is out of date."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.classroom.folder import RunFolder, SavedOutcome
from grader.classroom.job import ClassJob, Task
from grader.classroom.local_workers import grade_locally, usable_cores
from grader.classroom.options import Options
from grader.classroom.outcome import NOT_GRADED, Outcome, agree
from grader.model.doubts import Doubt, Topic

Publish = Callable[[str, Outcome, list[Doubt]], None]
"""Is given a hand-in's name, its outcome, and any doubts about that."""

_NO_COPY = Doubt(
    Topic.WORK,
    "This folder has no copy of the work, so its last result stands and cannot be checked again. "
    "Grade a download that holds the work.",
)


def last_outcome(folder: RunFolder, name: str) -> Outcome:
    """The outcome of the hand-in's present work, whatever has changed in the assignment."""
    work = folder.state.hand_ins[name].work
    if work.outcome:
        return work.outcome
    saved = folder.saved(name)
    return saved.outcome if saved and saved.basis.endswith(work.file) else NOT_GRADED


class Regrader:
    """Publishes every hand-in: from its saved outcome if that still holds, or by grading it."""

    def __init__(self, folder: RunFolder, job: ClassJob, publish: Publish) -> None:
        self._folder, self._job, self._publish = folder, job, publish
        self._digest = job.digest()
        self._to_regrade = folder.state.hand_ins.keys() & folder.state.to_regrade
        self.graded = self.unchanged = 0

    def run(self, options: Options) -> None:
        if options.scheduler:
            from grader.classroom.cluster import grade_on_cluster

            outcomes = grade_on_cluster(self._job, self._tasks(), options.scheduler)
        else:
            private: list[Path] = [*filter(None, [options.submissions]), self._folder.private]
            jobs = options.jobs or usable_cores()
            outcomes = grade_locally(self._job, self._tasks(), jobs, private)
        try:
            with contextlib.closing(outcomes):
                for name, outcome in outcomes:
                    self._finish(name, outcome)
        finally:
            if self._folder.state.to_regrade:
                self._folder.state.to_regrade = sorted(self._to_regrade)
                self._folder.save_state()

    def _tasks(self) -> Iterator[Task]:
        """Loads each work when its turn comes, and publishes those that need no grading."""
        for name, hand_in in self._folder.state.hand_ins.items():
            if hand_in.work.outcome:
                self._publish(name, hand_in.work.outcome, [])
            elif name not in self._to_regrade and (saved := self._valid(name)):
                self.unchanged += 1
                self._publish(name, saved.outcome, [])
            elif submission := self._folder.submission(name):
                yield Task(name, submission)
            else:
                self._publish(name, last_outcome(self._folder, name), [_NO_COPY])

    def _finish(self, name: str, outcome: Outcome) -> None:
        self.graded += 1
        if outcome.status != "fault":
            # A result that is confirmed is not replaced, and so does not crowd the history.
            if (saved := self._folder.saved(name)) and agree(saved.outcome, outcome):
                outcome = saved.outcome
            self._folder.save(name, SavedOutcome(self._basis(name), outcome))
            self._to_regrade.discard(name)
            self._publish(name, outcome, [])
        elif saved := self._valid(name):
            doubt = Doubt(Topic.FAULT, f"{outcome.reason} The earlier result stands.")
            self._publish(name, saved.outcome, [doubt])
        else:
            self._publish(name, outcome, [])

    def _valid(self, name: str) -> SavedOutcome | None:
        """The saved outcome, if neither the work nor the job has changed since."""
        saved = self._folder.saved(name)
        return saved if saved and saved.basis == self._basis(name) else None

    def _basis(self, name: str) -> str:
        return f"{self._digest} {self._folder.state.hand_ins[name].work.file}"
