"""The public cases of an assignment: shipped with it, cached, or drawn now."""

import contextlib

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

    from grader.engine.drawing import draw_book

    book = draw_book(assignment, seed)
    with contextlib.suppress(OSError):  # without a cache we are only slower
        for outdated in folder.glob(f"{assignment.id}-{'?' * len(assignment.digest)}-{seed}.bin"):
            outdated.unlink()
        write_atomically(file, book.to_bytes())
    return book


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
