"""Say what is wrong with a hook's definition, or why there is none."""

import difflib
import inspect
import re
from collections.abc import Iterator, Mapping
from types import MethodType

from grader import PROJECT
from grader.sandbox.channel import RawFrame
from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside.implementations import Implementation
from grader.submissions.plugin.inside.marks import place_of, wraps_marked
from grader.submissions.plugin.load_messages import Note


def unknown_parameter(
    candidate: Implementation, parameter: inspect.Parameter, passed: list[str], unclaimed: list[str]
) -> Problem | None:
    """None if it has a default and is no misspelling of a `unclaimed` argument."""
    guess = closest(parameter.name, unclaimed)
    if parameter.default is not parameter.empty and not guess:
        return None
    guess = guess or (unclaimed[0] if len(unclaimed) == 1 else None)
    message = f"{candidate.hook} has a parameter `{parameter.name}` that the grader does not pass. "
    message += f"Did you mean `{guess}`? " if guess else ""
    message += f"Arguments go by name: {candidate.hook}({', '.join(passed)})."
    return Problem("error", message, place_of(candidate.function))


def faulty(chosen: list[Implementation], parameters: list[str]) -> Problem | None:
    """What keeps a hook's implementations from being called, apart from unknown parameters."""
    for each in chosen:
        place = place_of(each.function)
        if each.problem:
            return each.problem
        if inspect.ismethod(each.function) and _first_parameter(each.function) in parameters:
            return Problem("error", f"{each.hook} is a method, so it needs `self` first.", place)
        if each.options.get("wrapper") and each.options.get("hookwrapper"):
            return Problem("error", f"{each.hook} cannot be both wrapper and hookwrapper.", place)
        if each.is_wrapper and not inspect.isgeneratorfunction(inspect.unwrap(each.function)):
            return Problem(
                "error", f"{each.hook} is marked as a wrapper but has no `yield`.", place
            )
    if all(each.is_wrapper for each in chosen):
        message = f"{chosen[0].hook} has only a wrapper, with nothing for it to wrap."
        return Problem("missing", message, place_of(chosen[0].function))
    return None


def misspelled(
    hook: str, absent: list[str], marked: list[Implementation], unmarked: Mapping[str, object]
) -> Problem | None:
    """`marked` and `unmarked` are the student's functions that are no hook."""
    others = [(each.hook, each.function, 0.6) for each in marked]
    for name, function, cutoff in [*others, *((n, f, 0.85) for n, f in unmarked.items())]:
        if closest(name, absent, cutoff) == hook:
            message = f"There is no hook called `{name}`. Did you mean `{hook}`?"
            return Problem("missing", message, place_of(function))
    return None


def out_of_reach(hook: str, is_variable: bool, texts: Mapping[str, str]) -> Problem | None:
    """If one of the `texts`, by file name, defines it, though the top level has no such name."""
    start = rf"{hook} *=(?!=)" if is_variable else rf"(?:def|class) +{hook}\b"
    for filename, text in texts.items():
        if found := re.search(rf"^[ \t]*+{start}", text, re.MULTILINE):
            message = (
                f"{hook} is not defined at the top level. It must not be inside another function, "
                'a class that marks no method, a string or `if __name__ == "__main__":`.'
            )
            return Problem(
                "missing", message, [(filename, text.count("\n", 0, found.end()) + 1, "")]
            )
    return None


def marker_notes(chosen: list[Implementation], places: Mapping[str, RawFrame]) -> Iterator[Note]:
    """For hooks that are graded although pluggy itself would not find them."""
    by_project: dict[str | None, list[Implementation]] = {}
    for each in chosen:
        if not each.marks and wraps_marked(each.function):
            continue
        by_project.setdefault(each.marks and each.marks.project, []).append(each)
    by_project.pop(PROJECT, None)
    for project, found in by_project.items():
        names = ", ".join(dict.fromkeys(each.hook for each in found))
        if project is None:
            message = f"There is no @hookimpl above {names}, so the grader went by the name."
        else:
            message = f"The marker above {names} is for the pluggy project {project!r}, and was "
            message += "accepted. This course's is `from grader import hookimpl`."
        yield Note(message, [places[found[0].hook]] if found[0].hook in places else [])


def _first_parameter(method: MethodType) -> str | None:
    return next(iter(inspect.signature(method.__func__).parameters), None)


def closest(word: str, options: list[str], cutoff: float = 0.6) -> str | None:
    folded = {option.lower(): option for option in options}
    matches = difflib.get_close_matches(word.lower(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None
