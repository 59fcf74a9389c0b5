"""The calls that one case makes to a plugin, from first to last, with their replies."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring.blocks import rules_in_force
from grader.model.errors import AuthorError
from grader.model.failures import CheckFailed, WrongAnswer
from grader.sandbox.calls import CallBack
from grader.sandbox.protocol import Batch, Callback, Problem, Reply, Rules
from grader.values import wire
from grader.values.handles import Handle
from grader.values.hooks import Hook
from grader.values.kind import Scope
from grader.values.objects import Function, Remote, function_kind, handle_of


class Runner(Protocol):
    """Whatever has a plugin's hooks: a sandbox, or this process for trusted code."""

    def run(self, batch: Batch, call_back: CallBack | None = None) -> list[Reply]:
        """Replies to the first calls: at least one, and none after a problem. It may raise
        HaltedError."""


class HaltedError(Exception):
    """The sandbox died during `call`, and the rest of its batch went with it."""

    def __init__(self, call: bytes, reply: Reply) -> None:
        self.call = call
        self.reply = reply


class NoAnswer(CheckFailed):
    """A hook raised an exception, broke a rule, or stopped."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.status, self.unwritten = problem.status, problem.unwritten
        self.ends_case = problem.status in ("timeout", "crashed") or problem.kind == "MemoryError"


class _CalledWithin(AuthorError):
    """A sandbox answers one call at a time."""


class Exchange(Struct, frozen=True):
    """One call, and its reply."""

    hook: Hook
    call: bytes
    reply: Reply


def exchanges(
    runner: Runner,
    hook: Hook,
    calls: list[bytes],
    seed: int | None = None,
    rules: Rules | None = None,
    call_back: CallBack | None = None,
) -> Iterator[Exchange]:
    """Makes the calls lazily, so that those after a problem are made only if they are wanted.

    If the sandbox dies, the call that it died in comes next, out of turn, and is the last.
    """
    done = 0
    while done < len(calls):
        try:
            replies = runner.run(Batch(hook.target, calls[done:], seed, rules), call_back)
        except HaltedError as halted:
            yield Exchange(hook, halted.call, halted.reply)
            return
        for reply in replies:
            yield Exchange(hook, calls[done], reply)
            done += 1
        seed = seed if hook.is_stateless else None  # or the objects so far would be dropped


class Transcript:
    """Its `call` is the backend of `Hooks`. It makes each call, and keeps it with its reply."""

    def __init__(
        self,
        runner: Runner,
        seed: int | None = None,
        ahead: Sequence[Exchange] = (),
        lenient: bool = False,
    ) -> None:
        """With a `seed` it starts a new case. `ahead` holds calls that were made already, in case
        they are the first that it is asked for. `lenient` is as in `Scope`."""
        self.exchanges: list[Exchange] = []
        self.requests: list[list[Exchange]] = []
        """The same, by trip to the sandbox."""
        self.had_rules = False
        self._runner = runner
        self._seed = seed
        self._ahead = ahead
        self._lenient = lenient
        self._functions: list[tuple[Callable[..., Any], Function, str, Scope]] = []
        self._raised: Exception | None = None
        self._is_calling_back = False

    def has_loose_answers(self) -> bool:
        return any(kind.is_loose for each in self.exchanges for kind in each.hook.answer.walk())

    def call(self, hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        """Raises NoAnswer, or WrongAnswer for one that breaks the hookspec."""
        if self._is_calling_back:
            raise _CalledWithin(
                f"A function that a check passes calls {hook.label}, while the hook that it was "
                "passed to is still running. Pass a function that a hook has returned, or one "
                "that needs no hook."
            )
        encoded = [self._encode(hook, arguments) for arguments in calls]
        rules, answers = rules_in_force.get(), []
        self.had_rules |= rules is not None
        self.requests.append([])
        for arguments, exchange in zip(calls, self._exchanges(hook, encoded, rules), strict=True):
            self.exchanges.append(exchange)
            self.requests[-1].append(exchange)
            if raised := self._raised:
                self._raised = None
                raise raised
            if problem := (rules and _broken_rule(exchange, rules)) or exchange.reply.problem:
                self.exchanges[-1] = replace(
                    exchange, reply=replace(exchange.reply, problem=problem)
                )
                raise NoAnswer(problem)
            try:
                value = wire.decode(exchange.reply.value)
            except wire.UnusableError as error:
                raise NoAnswer(Problem("failed", f"{hook.label} returned {error}.")) from None
            answers.append(hook.conform(value, arguments, self.call, self._lenient))
        return answers

    def _exchanges(self, hook: Hook, calls: list[bytes], rules: Rules | None) -> Iterator[Exchange]:
        ahead, self._ahead = self._ahead, ()
        seed, self._seed = self._seed, None
        if ahead and ahead[0].hook is hook and not rules:
            if ahead[-1].reply.problem and NoAnswer(ahead[-1].reply.problem).ends_case:
                return iter(ahead[-1:])
            made = [each.call for each in ahead]
            if made == (calls[: len(made)] if ahead[-1].reply.problem else calls):
                return iter(ahead)
        return exchanges(self._runner, hook, calls, seed, rules, self._call_back)

    def _encode(self, hook: Hook, arguments: Sequence[Any]) -> bytes:
        try:
            return wire.encode(list(arguments), partial(self._keep, hook, arguments))
        except wire.UnusableError as error:
            raise AuthorError(
                f"A check passes {hook.label} {error}, which cannot be sent."
            ) from None

    def _keep(self, hook: Hook, arguments: Sequence[Any], value: Any) -> Any:
        if isinstance(value, Remote):
            return handle_of(value, self.call)
        given = [kind for kind, each in zip(hook.inputs, arguments, strict=True) if each is value]
        declared = next(filter(None, map(function_kind, given or hook.inputs)), None)
        if not (callable(value) and declared):
            return wire.as_fields(value)
        scope = Scope(hook.sizes(arguments), self.call)
        self._functions.append((value, declared, hook.label, scope))
        return Handle(len(self._functions) - 1, "function", in_judge=True)

    def _call_back(self, request: Callback) -> Reply:
        """An exception is raised in the hook too, so that its traceback shows the line."""
        self._is_calling_back = True
        try:
            if not 0 <= request.function < len(self._functions):
                raise ValueError("there is no such function")
            function, declared, caller, scope = self._functions[request.function]
            hook = declared.call
            keywords = wire.decode(request.keywords) if request.keywords else {}
            given = hook.gather([None, *wire.decode(request.arguments)], keywords)
            subject = f"What {caller} passes to `{hook.label}`"
            pairs = zip(hook.inputs[1:], given[1:], strict=True)
            answer = hook.target.call(function, [k.conform(x, subject, scope) for k, x in pairs])
            return Reply(wire.encode(answer, partial(self._keep, hook, given)))
        except CheckFailed as failure:
            self._raised = self._raised or failure
            message = failure.message if isinstance(failure, WrongAnswer) else ""
        except Exception as error:  # the reference's calls went well, so the arguments are to blame
            self._raised = error if isinstance(error, _CalledWithin) else self._raised
            message = f"{type(error).__name__}: {error}"
        finally:
            self._is_calling_back = False
        return Reply(problem=Problem("error", message))


def _broken_rule(exchange: Exchange, rules: Rules) -> Problem | None:
    name, conduct = exchange.hook.label, exchange.reply.conduct
    if conduct is None:
        return exchange.reply.problem or Problem("failed", f"{name} could not be watched.")
    frames = [conduct.line] if conduct.line else []
    if conduct.used:
        message = f"{name} uses {conduct.used}, which is not allowed here."
        return Problem("failed", message, frames, "forbidden")
    if rules.max_repeats and conduct.repeats > rules.max_repeats:
        message = f"{name} runs one line more than {rules.max_repeats} times in a call. "
        message += "Use operations on whole arrays in place of that loop."
        return Problem("failed", message, frames, "loop")
    return None
