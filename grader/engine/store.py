"""The public cases of an assignment: shipped with it, cached, or drawn now."""

import contextlib

from msgspec.structs import replace

from grader.course.assignment import SHIPPED_NAME, Assignment
from grader.engine.cases import Book
from grader.model.errors import UsageError
from grader.model.storage import cache_folder, write_atomically

PUBLIC_SEED = 0


def public_book(assignment: Assignment, seed: int = PUBLIC_SEED) -> Book:
    if not assignment.has_solutions:
        return _shipped_book(assignment, seed)
    folder = cache_folder() / "cases"
    file = folder / f"{assignment.id}-{assignment.digest}-{seed}.bin"
    with contextlib.suppress(OSError, UsageError):  # absent or damaged: draw it again
        return Book.from_bytes(file.read_bytes(), file)

    book = draw_book(assignment, seed)
    with contextlib.suppress(OSError):  # without a cache we are only slower
        for outdated in folder.glob(f"{assignment.id}-{'?' * len(assignment.digest)}-{seed}.bin"):
            outdated.unlink()
        write_atomically(file, book.to_bytes())
    return book


def draw_book(assignment: Assignment, seed: int, *, probes: bool = True) -> Book:
    """Without `probes` the cases can grade but not diagnose."""
    from grader.diagnosis.probes import choose_probes
    from grader.engine.local import Reference
    from grader.engine.recording import record_check
    from grader.submissions.script.data import draw_script

    reference = Reference(assignment)
    recorded = {c: record_check(assignment, c, seed, reference) for c in assignment.checks}
    everything = [each for recordings in recorded.values() for each in recordings]
    return Book(
        assignment=assignment.id,
        digest=assignment.digest,
        cases={check.id: [each.case for each in recorded[check]] for check in recorded},
        probes=choose_probes(assignment, reference, recorded) if probes else {},
        script=draw_script(assignment, seed, probes),
        largest_answer=max(each.largest_answer for each in everything),
    )


def book_for_students(assignment: Assignment) -> Book:
    """The public cases, less those of the hidden checks."""
    book, hidden = public_book(assignment), [check for check in assignment.checks if check.hidden]
    cases = {check.id: book.cases[check.id] for check in assignment.checks if not check.hidden}
    points = book.hidden_points + sum(check.points for check in hidden)
    return replace(book, cases=cases, hidden_points=points)


def _shipped_book(assignment: Assignment, seed: int) -> Book:
    file = assignment.folder / SHIPPED_NAME
    if not file.is_file():
        raise UsageError(f"{assignment.id} has neither a reference solution nor stored cases.")
    if seed != PUBLIC_SEED:
        raise UsageError(
            f"The student kit holds the cases of seed {PUBLIC_SEED} only. Drawing others takes "
            "the solutions."
        )
    return Book.from_bytes(file.read_bytes(), file)
