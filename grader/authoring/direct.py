"""Trusted functions as `Hooks`, called in this process with nothing copied."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.authoring.hooks import Hooks
from grader.model.errors import UsageError
from grader.model.failures import WrongAnswer
from grader.values.hooks import Hook
from grader.values.scalars import Seed


def direct_hooks(hooks: Iterable[Hook], functions: Mapping[str, Callable[..., Any]]) -> Hooks:
    """As with a plugin, data on which a hook has no finite answer gives a UsageError."""

    def call_one(hook: Hook, arguments: Sequence[Any]) -> Any:
        given = [each.generator() if isinstance(each, Seed) else each for each in arguments]
        try:
            with np.errstate(all="ignore"):
                answer = hook.target.call(functions[hook.name], given)
                return hook.conform(hook.target.with_updates(answer, given), arguments)
        except np.linalg.LinAlgError as error:
            raise UsageError(f"{hook.name} cannot handle this data: {error}.") from error
        except WrongAnswer as wrong:
            raise UsageError(f"{hook.name} cannot handle this data. {wrong.message}") from None

    by_name = {hook.name: hook for hook in hooks}
    return Hooks(by_name, lambda hook, calls: [call_one(hook, each) for each in calls])
