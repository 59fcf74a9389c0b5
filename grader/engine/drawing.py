"""Draw cases with Hypothesis, and record what the reference answers on them."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import hypothesis
import msgspec
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Unsatisfiable, UnsatisfiedAssumption

from grader.authoring.checks import Check
from grader.authoring.draw import Draw, Inputs
from grader.authoring.expect import WrongAnswer
from grader.authoring.hooks import Hook, Hooks
from grader.authoring.scripts import DataSet
from grader.course.assignment import Assignment, describe_bug
from grader.diagnosis.probes import choose_probes
from grader.engine.cases import Book, Case, read_only
from grader.engine.local import Reference
from grader.engine.running import run_body
from grader.model.errors import AuthorError, GraderError
from grader.model.storage import cache_folder
from grader.submissions.script.data import record_script, right_hooks
from grader.submissions.script.finding import declared_script
from grader.values import wire

# Hypothesis would otherwise leave a folder in the student's own.
set_hypothesis_home_dir(cache_folder() / "hypothesis")

SETTINGS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    database=None,
    deadline=None,
    derandomize=False,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


class Drawn(NamedTuple):
    inputs: bytes
    small: bool


class Recording(NamedTuple):
    case: Case
    calls: list[tuple[str, bytes]]
    """A sample of the calls that a right plugin receives."""


def draw_book(assignment: Assignment, seed: int, *, probes: bool = True) -> Book:
    """Without `probes` the book can grade but not diagnose."""
    reference = Reference(assignment)
    cases: dict[str, list[Case]] = {}
    seen: dict[str, list[list[bytes]]] = {hook: [] for hook in assignment.hooks}
    for check in assignment.checks:
        cases[check.id] = []
        for index, group in enumerate(check.groups):
            entropy = _entropy(f"{seed} {assignment.id} {check.id} {index}")
            source = strategy(check, index, entropy, reference)
            recordings = [
                record(assignment, check, index, drawn, reference)
                for drawn in _examples(source, group.total, entropy, f"the check {check.id}")
            ]
            cases[check.id] += [recording.case for recording in recordings]
            if not (group.small or group.ties):
                for hook in check.hooks:
                    calls = [call for r in recordings for name, call in r.calls if name == hook]
                    seen[hook].append(calls)
        cases[check.id].sort(key=simplicity)
    return Book(
        assignment=assignment.id,
        digest=assignment.digest,
        cases=cases,
        probes=choose_probes(assignment, reference, seen) if probes else {},
        script=draw_script(assignment, seed, probes),
    )


def draw_script(assignment: Assignment, seed: int, diagnose: bool = True) -> bytes:
    """The Book's `script`."""
    if not (script := declared_script(assignment)):
        return b""
    reference, drawn = right_hooks(assignment), {}
    for data in [*script.graded_data, *(advice.data for advice in script.advice)]:
        entropy = _entropy(f"{seed} {assignment.id} {script.name} {data.description}")
        owner = f"the data set {data.description!r}"
        source = _composite(partial(_build_data_set, data, entropy, reference, owner))
        drawn[data.description] = [
            each.inputs for each in _examples(source, 1 + data.spares, entropy, owner)
        ]
    return msgspec.msgpack.encode(record_script(assignment, script, drawn, diagnose))


def _build_data_set(
    data: DataSet, entropy: int, reference: Hooks, owner: str, source: st.DrawFn
) -> Drawn:
    with _blaming_the_strategy(owner):
        inputs = data.strategy(Draw(source, entropy, False, False, reference), **data.options)
        return Drawn(wire.encode(inputs), small=False)


def _entropy(key: str) -> int:
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:16])


@contextmanager
def _blaming_the_strategy(owner: str) -> Iterator[None]:
    try:
        yield
    except (GraderError, UnsatisfiedAssumption):
        raise
    except Exception as error:
        raise AuthorError(f"The strategy of {owner} failed: {describe_bug(error)}") from error


def simplicity(case: Case) -> tuple[bool, int]:
    return not case.small, len(case.inputs)


def strategy(
    check: Check, index: int, entropy: int, reference: Reference, shrinking: bool = False
) -> st.SearchStrategy[Drawn]:
    """One group's inputs. For `shrinking`, every size is allowed and small cases are simplest."""
    group = check.groups[index]
    may_be_small = shrinking and any(g.small and g.strategy == group.strategy for g in check.groups)

    def build(source: st.DrawFn) -> Drawn:
        small = not source(st.booleans()) if may_be_small else group.small
        draw = Draw(source, entropy, small, group.large and not shrinking, reference.hooks)
        with _blaming_the_strategy(f"the check {check.id}"):
            inputs: Inputs = group.strategy(draw, **group.options)
            wanted = [name for name in check.parameters if name not in ("student", "reference")]
            return Drawn(wire.encode({name: inputs[name] for name in wanted}), small)

    return _composite(build)


@st.composite
def _composite(draw: st.DrawFn, build: Callable[[st.DrawFn], Drawn]) -> Drawn:
    """Decorated once: `st.composite` reads its function's source, which is slow."""
    return build(draw)


def _examples(
    source: st.SearchStrategy[Drawn], total: int, entropy: int, owner: str
) -> list[Drawn]:
    """`total` distinct ones, or as many as there are."""
    drawn: dict[Drawn, None] = {}

    @hypothesis.seed(entropy)
    @hypothesis.settings(SETTINGS, max_examples=4 * total + 10)  # it often repeats itself
    @hypothesis.given(source)
    def collect(case: Drawn) -> None:
        drawn[case] = None
        if len(drawn) > total:
            raise _Enough

    try:
        with suppress(_Enough):
            collect()
    except Unsatisfiable:
        raise AuthorError(f"The strategy of {owner} rejects every case.") from None
    # Hypothesis begins with the least of every size, which would waste a group of one or two.
    return list(drawn)[-total:]


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failure and replay."""


def record(
    assignment: Assignment, check: Check, index: int, drawn: Drawn, reference: Reference
) -> Recording:
    """Run the check with the reference in the student's place too."""
    answers: list[bytes] = []
    requests: list[tuple[str, list[bytes]]] = []
    replies: list[bytes] = []

    def as_reference(hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        if requests:
            raise AuthorError(f"The check {check.id} must call `reference` before `student`.")
        values = reference.call(hook, calls)
        answers.extend(wire.encode_answer(value, 2**62) for value in values)
        return [read_only(value) for value in values]

    def as_student(hook: Hook, calls: list[Sequence[Any]]) -> list[Any]:
        requests.append((hook.name, [wire.encode(arguments) for arguments in calls]))
        values = reference.call(hook, calls)
        replies.extend(wire.encode_answer(value, 2**62) for value in values)
        return values

    values = read_only(wire.decode(drawn.inputs))
    values["reference"] = Hooks(assignment.hooks.values(), as_reference)
    values["student"] = Hooks([assignment.hooks[name] for name in check.hooks], as_student)
    try:
        run_body(check, values, drawn.small)
    except WrongAnswer as wrong:
        raise AuthorError(f"The reference fails the check {check.id}: {wrong.message}") from None
    except GraderError:
        raise
    except Exception as error:
        raise AuthorError(f"The check {check.id} raised {describe_bug(error)}") from error
    if not requests or not requests[0][1]:
        raise AuthorError(f"The check {check.id} does not call `student` on every case.")
    passing = replies if len(requests) == 1 else []
    case = Case(index, drawn.small, drawn.inputs, answers, *requests[0], passing)
    return Recording(case, [(hook, calls[-1]) for hook, calls in requests[:3] if calls])
