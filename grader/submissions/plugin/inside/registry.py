"""Register a loaded plugin's hooks, and report on those that cannot be called."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from grader.sandbox.protocol import Problem
from grader.submissions.plugin.inside import complaints
from grader.submissions.plugin.inside.implementations import (
    Function,
    Implementation,
    choose,
    find_candidates,
)
from grader.submissions.plugin.inside.load_failures import Failures
from grader.submissions.plugin.inside.manager import Manager
from grader.submissions.plugin.inside.marks import is_stub, names_used, place_of
from grader.submissions.plugin.inside.modules import Modules
from grader.submissions.plugin.load_messages import Load, Loaded, Note


class Registry:
    def __init__(
        self,
        request: Load,
        modules: Modules,
        failures: Failures,
        construct: Callable[[type], object],
    ) -> None:
        self._request = request
        self._modules = modules
        self._failures = failures
        self._found = find_candidates(modules, request.hooks, construct) + list(self._variables())
        self._chosen = {
            name: choose([each for each in self._found if each.hook == name])
            for name in request.hooks
        }
        problems = {name: self._problem(name) for name in request.hooks}
        self._unusable = {name: problem for name, problem in problems.items() if problem}
        manager = Manager(request.hooks)
        self._unusable |= manager.implement(
            [each for each in self._found if self._is_chosen(each) and not problems[each.hook]]
        )
        self.callers = {n: call for n, call in manager.callers.items() if n not in self._unusable}
        """For the usable hooks. Each takes positional arguments."""
        self.functions: dict[str, Function] = {
            name: [each.function for each in self._chosen[name] if not each.is_wrapper][-1]
            for name in self.callers
            if request.hooks[name].sort != "variable"
        }
        """The student's own function or class behind each."""
        for name, function in self.functions.items():
            vars(self.callers[name])["__wrapped__"] = function  # for a class's static methods

    def report(self) -> Loaded:
        hooks = self._request.hooks
        used = {name: names_used(function) for name, function in self.functions.items()}
        costly, harmless = self._failures.notes(set(hooks).union(*used.values()))
        graded = [each for name in self.functions for each in self._chosen[name]]
        functions = {
            name: place
            for name, function in self.functions.items()
            for place in place_of(function)
            if hooks[name].sort == "function"
        }
        places = self._modules.places | functions
        return Loaded(
            self._unusable,
            [
                *costly,
                *self._unused_versions(),
                *complaints.marker_notes(graded, places),
                *harmless,
            ],
            definitions=places,
            calls={name: sorted(names & hooks.keys() - {name}) for name, names in used.items()},
        )

    def _is_chosen(self, candidate: Implementation) -> bool:
        return any(candidate is each for each in self._chosen.get(candidate.hook, ()))

    def _variables(self) -> Iterator[Implementation]:
        """A variable is implemented by a function that returns it."""
        for name, hook in self._request.hooks.items():
            value = self._modules.value_of(name, ...) if hook.sort == "variable" else ...
            if value is not ...:
                yield Implementation(None, name, lambda value=value: value, None)

    def _problem(self, name: str) -> Problem | None:
        chosen, failure = self._chosen[name], self._failures.undefined.get(name)
        is_variable = self._request.hooks[name].sort == "variable"
        misplaced = self._request.misplaced.get(name)
        if is_variable and failure and not (chosen and failure.kind):
            return failure  # any value that it has is from before a statement that was left out
        if failure and failure.unwritten:  # `entropy = entropy(cov)` has called the stub
            failure = None
        if (failure or misplaced) and all(is_stub(each.function) for each in chosen):
            return Problem("error", failure.message, failure.frames) if failure else misplaced
        if not chosen:
            return self._why_absent(name, is_variable)
        return complaints.faulty(chosen, self._request.hooks[name].parameters)

    def _why_absent(self, name: str, is_variable: bool) -> Problem:
        hooks, modules = self._request.hooks, self._modules
        unwritten = Problem("missing", f"{name} is not written yet.", unwritten=True)
        if modules.value_of(name, None) is ...:
            return replace(
                unwritten, frames=[modules.places[name]] if name in modules.places else []
            )
        values = {k: v for module in modules.by_path.values() for k, v in vars(module).items()}
        absent = [hook for hook, chosen in self._chosen.items() if not chosen]
        marked = [each for each in self._found if each.hook not in hooks]
        unmarked = {
            key: value
            for key, value in values.items()
            if key not in hooks and (is_variable or (callable(value) and modules.is_own(value)))
        }
        return (
            complaints.out_of_reach(name, is_variable, modules.texts())
            or complaints.misspelled(name, absent, marked, unmarked)
            or (None if self._found else self._failures.first)
            or unwritten
        )

    def _unused_versions(self) -> Iterator[Note]:
        for name, problem in self._request.misplaced.items():
            if self._unusable.get(name) is problem:
                yield Note(problem.message)
        for path, module in self._modules.by_path.items():
            for name, kept in self._modules.hooks[path].items():
                later = vars(module)[name]
                if later is not kept and self._modules.is_own(later) and place_of(later):
                    message = f"This {name} has no @hookimpl, so the marked one above is graded."
                    yield Note(message, place_of(later))
