"""Draw a group's inputs with Hypothesis."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.control import current_build_context
from hypothesis.database import choices_to_bytes
from hypothesis.errors import HypothesisException, Unsatisfiable, UnsatisfiedAssumption
from hypothesis.internal.conjecture import providers

from grader.authoring.checks import Check
from grader.authoring.declaring import Hooks
from grader.authoring.draw import Draw, Inputs
from grader.authoring.grouping import Group
from grader.course.assignment import describe_bug
from grader.engine.cases import Case
from grader.model.errors import AuthorError, GraderError
from grader.model.storage import cache_folder
from grader.values import wire

# Hypothesis would otherwise leave a folder in the student's own.
set_hypothesis_home_dir(cache_folder() / "hypothesis")
# It would also mix in constants from whichever modules are loaded, so that a seed alone would not
# fix the cases. It has no setting for that.
vars(providers)["is_local_module_file"] = lambda path: False

SETTINGS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    database=None,
    deadline=None,
    derandomize=False,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


class CaseSource:
    """Where one group's cases come from. They have only their inputs so far."""

    def __init__(
        self,
        group: Group,
        index: int,
        wanted: Collection[str] | None,
        owner: str,
        reference: Callable[[], Hooks],
    ) -> None:
        """Only the `wanted` inputs are kept, or all for None. `owner` is for messages."""
        self._group = group
        self._index = index
        self._wanted = wanted
        self._owner = owner
        self._reference = reference

    @classmethod
    def of(cls, check: Check, index: int, reference: Callable[[], Hooks]) -> "CaseSource":
        wanted = [name for name in check.parameters if name not in ("student", "reference")]
        return cls(check.groups[index], index, wanted, f"the check {check.id}", reference)

    def draw(self, key: str, count: int | None = None) -> list[Case]:
        """The group's count of distinct cases, or as many as there are. `key` seeds them."""
        if not self._group.strategy:
            with self._blaming_the_author():
                return [self._case(x() if callable(x) else x, False) for x in self._group.fixed]
        entropy = int.from_bytes(hashlib.sha256(key.encode()).digest()[:8])
        total = count or self._group.count
        drawn: dict[tuple[bytes, ...], Case] = {}

        @hypothesis.seed(entropy)
        @hypothesis.settings(SETTINGS, max_examples=4 * total + 10)  # it often repeats itself
        @hypothesis.given(self.strategy(entropy))
        def collect(case: Case) -> None:
            drawn[tuple(case.inputs.values())] = case
            if len(drawn) > total:
                raise _Enough

        try:
            with suppress(_Enough):
                collect()
        except Unsatisfiable:
            raise AuthorError(f"The strategy of {self._owner} rejects every case.") from None
        except HypothesisException as error:
            raise AuthorError(f"The strategy of {self._owner} is not repeatable: {error}") from None
        # Hypothesis begins with the least of every size, which would waste a group of one or two.
        return list(drawn.values())[-total:]

    def strategy(
        self, entropy: int, shrinking: bool = False, may_be_small: bool = False
    ) -> st.SearchStrategy[Case]:
        """For `shrinking`, further choices come first, which can make the case small or its sizes
        less. With `unshrunk()` for those, the rest make the same case as without them."""
        group = self._group

        def build(source: st.DrawFn) -> Case:
            assert group.strategy
            small, ceilings = group.small, []
            if shrinking:
                small = not source(st.booleans()) and may_be_small
                ceilings = [source(st.integers(0, each)) for each in self._ceilings()]
            draw = Draw(source, entropy, small, group.large, self._reference(), ceilings)
            with self._blaming_the_author():
                inputs = group.strategy(draw, **group.options)
                choices = choices_to_bytes(current_build_context().data.choices)
                return self._case(inputs, small, entropy, choices)

        return _composite(build)

    def unshrunk(self) -> bytes:
        return choices_to_bytes([True, *self._ceilings()])

    def _ceilings(self) -> list[int]:
        return [2**16] * 4 * self._group.large

    def _case(self, inputs: Inputs, small: bool, entropy: int = 0, choices: bytes = b"") -> Case:
        encoded = {}
        for name in inputs if self._wanted is None else self._wanted:
            if name not in inputs:
                raise AuthorError(f"A case of {self._owner} has no input `{name}`.")
            try:
                encoded[name] = wire.encode(inputs[name])
            except wire.UnusableError as error:
                raise AuthorError(
                    f"The input `{name}` of {self._owner} holds {error}, which cannot be stored. "
                    "Make functions and objects inside the check."
                ) from None
        return Case(self._index, small, encoded, entropy=entropy, choices=choices)

    @contextmanager
    def _blaming_the_author(self) -> Iterator[None]:
        try:
            yield
        except (GraderError, UnsatisfiedAssumption):
            raise
        except Exception as error:
            message = f"The strategy of {self._owner} failed: {describe_bug(error)}"
            raise AuthorError(message) from error


def simplicity(case: Case) -> tuple[bool, int]:
    return not case.small, case.size


@st.composite
def _composite(draw: st.DrawFn, build: Callable[[st.DrawFn], Case]) -> Case:
    """Decorated once: `st.composite` reads its function's source, which is slow."""
    return build(draw)


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failure and replay."""
