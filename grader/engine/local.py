"""Call trusted code, such as a reference or a known mistake, just as the sandbox would."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.authoring.expect import WrongAnswer
from grader.authoring.hooks import Hook, Hooks
from grader.course.assignment import Assignment
from grader.course.solutions import reference_functions
from grader.model.errors import AuthorError
from grader.sandbox.calls import Stopwatch, call_hook
from grader.sandbox.protocol import Problem, Reply
from grader.values import wire

_NO_LIMIT = 2**62


class LocalPlugin:
    def __init__(self, assignment: Assignment, functions: Mapping[str, Callable[..., Any]]) -> None:
        self._hooks = assignment.hooks
        self._functions = functions

    def answer(self, hook: str, call: bytes) -> bytes | Problem:
        function, parameters = self._functions[hook], self._hooks[hook].parameters
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            answer = call_hook(hook, function, parameters, call, _NO_LIMIT, {}, Stopwatch())
        if isinstance(answer, Problem) and answer.kind == "KeyboardInterrupt":
            raise KeyboardInterrupt
        return answer

    def run(self, hook: str, calls: list[bytes]) -> list[Reply]:
        answer = self.answer(hook, calls[0])
        return [Reply(problem=answer) if isinstance(answer, Problem) else Reply(answer)]


class Reference(LocalPlugin):
    """Its failures are the author's."""

    def __init__(self, assignment: Assignment) -> None:
        super().__init__(assignment, reference_functions(assignment))
        self.hooks = Hooks(assignment.hooks.values(), self.call)

    def call(self, hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        return [self._checked(hook, arguments) for arguments in calls]

    def _checked(self, hook: Hook, arguments: Sequence[Any]) -> Any:
        if len(arguments) != len(hook.parameters):
            raise TypeError(f"{hook.signature} was given {len(arguments)} arguments")
        answer = self.answer(hook.name, wire.encode(arguments))
        if isinstance(answer, Problem):
            place = "".join(f" ({file}, line {line})" for file, line, _ in answer.frames[1:2])
            raise AuthorError(f"The reference failed: {answer.message}{place}")
        try:
            return hook.conform(wire.decode(answer), arguments)
        except WrongAnswer as wrong:
            raise AuthorError(f"The reference breaks its hookspec: {wrong.message}") from None
