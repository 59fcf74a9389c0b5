"""Which assignment a submission is for."""

from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.course.discovery import all_assignments, discover
from grader.model.errors import OtherAssignmentError, SubmissionError, UsageError
from grader.submissions.entries import Sources
from grader.submissions.files import Submission
from grader.submissions.outline import begun_hooks, defined_hooks, marked_names, signatures
from grader.submissions.plugin.load_messages import Source
from grader.submissions.script.finding import (
    PLUGIN_MARK,
    find_script,
    has_plugin_mark,
    scripted_assignments,
)
from grader.submissions.sources import read_sources, readable_sources, written_files


def infer_assignment(submission: Submission) -> Assignment:
    """The assignment whose script it is, whose hooks it defines, or that it is named for."""
    if not has_plugin_mark(submission) or _is_script_with_helpers(submission):
        scripted = scripted_assignments(submission)
        if len(scripted) == 1:
            return scripted[0]
    sources = _all_code(readable_sources(submission))
    marked = marked_names(sources)

    def hooks_of(assignment: Assignment) -> set[str]:
        return marked & assignment.hooks.keys() if marked else _defined(sources, assignment)

    stem = PurePosixPath(submission.name).stem.lower()
    # Trying the name first saves the usual case from loading every assignment.
    named = next((each for each in discover() if each.id.lower() == stem), None)
    if named and hooks_of(named):
        return named
    votes = {each: len(hooks_of(each)) for each in all_assignments()}
    # A helper may share its name with another assignment's hook; a whole second plugin may not.
    leaders = [each for each, count in votes.items() if 2 * count >= max(votes.values()) > 0]
    if len(leaders) == 1:
        return leaders[0]
    if named and not leaders:
        return named
    options = ", ".join(each.id for each, count in votes.items() if count or not leaders)
    raise UsageError(f"Cannot tell which assignment {submission.name} is. Add -a with: {options}.")


def other_assignment(submission: Submission, assignment: Assignment) -> str | None:
    """The id of another assignment that the submission is plainly for. Nothing is run."""
    try:
        if not find_script(submission, assignment):
            require_work_for(assignment, submission, readable_sources(submission))
    except SubmissionError as error:
        return error.assignment if isinstance(error, OtherAssignmentError) else None
    return None


def holds_work_for(submission: Submission, assignment: Assignment) -> bool:
    """Whether it has the assignment's script or any of its hooks, or cannot be told not to."""
    try:
        script = find_script(submission, assignment)
        return bool(script or _defined(_all_code(readable_sources(submission)), assignment))
    except SubmissionError:
        return True


def require_work_for(assignment: Assignment, submission: Submission, files: Sources) -> None:
    """Raises SubmissionError where grading it as a plugin would give a zero that may be false."""
    sources = _all_code(files)
    damaged = [path for path in submission.files if path not in files]
    if damaged and not begun_hooks(sources, signatures(assignment)):
        read_sources(damaged[0], submission.files[damaged[0]])  # raises, with the cause
    # In a student's repository, the other assignments' files say nothing of this one's.
    named = {
        path: cells for path, cells in files.items() if PurePosixPath(path).stem == assignment.id
    }
    is_only_named = named and not _defined(sources, assignment)
    if other := _other_than(assignment, submission, _all_code(named) if is_only_named else sources):
        message = f"{submission.name} is work for {other}, not for {assignment.id}."
        raise OtherAssignmentError(message, other)
    places = list(submission.unread)
    if submission.documents and not _defined(sources, assignment):
        places += [path for path in submission.documents if path.lower().endswith(".pdf")]
    if places and not begun_hooks(sources, signatures(assignment)):
        raise SubmissionError(
            f"The code holds no work on {assignment.id}, but {places[0]} may. Hand in the .py "
            "file or the notebook itself."
        )


def _other_than(
    assignment: Assignment, submission: Submission, sources: list[Source]
) -> str | None:
    own, marked = _defined(sources, assignment), marked_names(sources)
    if own and (marked <= own or len(own) == len(assignment.hooks)):
        return None
    if not own and (scripted := scripted_assignments(submission)):
        return scripted[0].id
    # Assignments may share hooks, so the other must have all that is here, and more.
    rivals = {each.id: _defined(sources, each) for each in all_assignments()}
    best = max(rivals, key=lambda id: len(rivals[id]), default="")
    found = rivals.get(best, set())
    # One name could be a helper's, unless it is marked and there is nothing else.
    enough = 1 if found & marked and not own else 2
    return best if found >= own and len(found - own) >= enough else None


def _all_code(files: Sources) -> list[Source]:
    sources = [cell for cells in files.values() for cell in cells]
    return [*sources, *written_files(sources).values()]


def _defined(sources: list[Source], assignment: Assignment) -> set[str]:
    return defined_hooks(sources, signatures(assignment))


def _is_script_with_helpers(submission: Submission) -> bool:
    return PLUGIN_MARK not in submission.files.get(submission.name, PLUGIN_MARK)
