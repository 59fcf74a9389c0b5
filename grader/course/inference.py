"""Which assignment a submission is for."""

from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.course.discovery import all_assignments, discover
from grader.errors import UsageError
from grader.submission.entries import defined_names, readable_sources
from grader.submission.files import Submission


def infer_assignment(submission: Submission) -> Assignment:
    """The assignment whose hooks the submission defines, or failing that, that it is named for."""
    sources = readable_sources(submission)
    defined = {name for cells in sources.values() for name in defined_names(cells)}
    stem = PurePosixPath(submission.name).stem.lower()
    # Trying the name first spares the usual case from loading every assignment.
    named = next((each for each in discover() if each.id.lower() == stem), None)
    if named and defined & named.hooks.keys():
        return named
    votes = {each: len(defined & each.hooks.keys()) for each in all_assignments()}
    # A helper may share its name with another assignment's hook; a whole second plugin may not.
    leaders = [each for each, count in votes.items() if 2 * count >= max(votes.values()) > 0]
    if len(leaders) == 1:
        return leaders[0]
    if named and not leaders:
        return named
    options = ", ".join(each.id for each in leaders or votes)
    raise UsageError(f"Cannot tell which assignment {submission.name} is. Add -a with: {options}.")
