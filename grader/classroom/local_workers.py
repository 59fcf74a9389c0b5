"""Grade on this machine's cores.

A ProcessPoolExecutor would fail every task when one worker dies, and its workers would outlive a
parent that is killed.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterator
from multiprocessing.connection import Connection, wait
from pathlib import Path

from grader.classroom.job import ATTEMPTS, ClassJob, Task, Worker
from grader.classroom.outcome import WORKER_DIED, Outcome
from grader.model.errors import GraderError
from grader.sandbox.launcher import CAN_FORK
from grader.sandbox.orphans import die_with_parent

_PARTING_SECONDS = 5


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def grade_locally(
    job: ClassJob, tasks: Iterator[Task], jobs: int, private: list[Path]
) -> Generator[tuple[str, Outcome]]:
    """Yields each hand-in's outcome as it arrives. A worker starts when there is a task for it."""
    processes: list[_Process] = []
    try:
        for task in tasks:
            finished = []
            if len(processes) < jobs:
                processes.append(_Process(job, private, _own_core(len(processes), jobs)))
            while all(process.task for process in processes):
                finished += _collect(processes)
            next(process for process in processes if not process.task).begin(task)
            yield from finished  # only now, so that no core waits for the disk
        while any(process.task for process in processes):
            yield from _collect(processes)
    finally:
        for process in processes:
            process.dismiss()
        for process in processes:
            process.join()


def _own_core(worker: int, jobs: int) -> int | None:
    """The core to pin a worker to, if any.

    A judge and its sandbox take turns, which is a fifth quicker on one core. They are pinned only
    when every core has a worker, since otherwise two runs could crowd onto the same few.
    """
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    return cores[worker] if jobs == len(cores) else None


def _collect(processes: list["_Process"]) -> list[tuple[str, Outcome]]:
    ready = wait([process.pipe for process in processes if process.task])
    return [done for each in processes if each.pipe in ready and (done := each.finish())]


class _Process:
    """A worker with at most one task. It is started again if it dies."""

    def __init__(self, job: ClassJob, private: list[Path], core: int | None) -> None:
        self.task: Task | None = None
        self._settings = job, private, core
        self._attempts = 0
        self._start()

    def begin(self, task: Task, attempt: int = 1) -> None:
        self.task, self._attempts = task, attempt
        with contextlib.suppress(OSError):  # `finish` will find it dead
            self.pipe.send(task.submission)

    def finish(self) -> tuple[str, Outcome] | None:
        assert self.task
        try:
            reply: Outcome | GraderError = self.pipe.recv()
        except (EOFError, OSError):
            self.join()
            self._start()
            if self._attempts < ATTEMPTS:
                self.begin(self.task, self._attempts + 1)
                return None
            reply = WORKER_DIED
        if isinstance(reply, GraderError):
            raise reply
        hand_in, self.task = self.task.hand_in, None
        return hand_in, reply

    def dismiss(self) -> None:
        self._process.terminate()

    def join(self) -> None:
        self._process.join(_PARTING_SECONDS)
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        # Forking saves each worker the imports. The sandboxes come from a fresh interpreter.
        starter = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
        self.pipe, theirs = multiprocessing.Pipe()
        with theirs:
            self._process = starter.Process(  # type: ignore[attr-defined]
                target=_serve, args=(theirs, *self._settings), daemon=True
            )
            self._process.start()


def _serve(pipe: Connection, job: ClassJob, private: list[Path], core: int | None) -> None:
    if core is not None:
        os.sched_setaffinity(0, [core])
    # Not SIG_IGN, which the sandboxes would inherit. Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    die_with_parent()
    gc.freeze()
    try:
        with contextlib.closing(Worker(job, private)) as worker:
            while True:
                pipe.send(worker.grade(pipe.recv()))
    except GraderError as error:
        while True:  # the parent may still be sending
            pipe.send(error)
            pipe.recv()
    except (EOFError, ConnectionError):
        return
