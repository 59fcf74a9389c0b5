"""Which assignment a submission is for."""

from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.course.discovery import all_assignments, discover
from grader.model.errors import UsageError
from grader.submissions.entries import defined_names, marked_names, readable_sources
from grader.submissions.files import Submission
from grader.submissions.script.finding import PLUGIN_MARK, find_script, has_plugin_mark


def infer_assignment(submission: Submission) -> Assignment:
    """The assignment whose script it is, whose hooks it defines, or that it is named for."""
    if not has_plugin_mark(submission) or _is_script_with_helpers(submission):
        scripted = [each for each in all_assignments() if find_script(submission, each, sure=True)]
        if len(scripted) == 1:
            return scripted[0]
    sources = [cell for cells in readable_sources(submission).values() for cell in cells]
    defined = marked_names(sources) or defined_names(sources)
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
    options = ", ".join(each.id for each, count in votes.items() if count or not leaders)
    raise UsageError(f"Cannot tell which assignment {submission.name} is. Add -a with: {options}.")


def _is_script_with_helpers(submission: Submission) -> bool:
    return PLUGIN_MARK not in submission.files.get(submission.name, PLUGIN_MARK)
