"""An answer of the right shape, however wrong, gives a picture or a message that names its hook."""

from contextlib import nullcontext

import numpy as np
import pytest

from grader.authoring.direct import direct_hooks
from grader.course.discovery import find_assignment
from grader.course.solutions import reference_functions
from grader.demo import experiment
from grader.model.errors import UsageError
from tests.demo.helpers import IDS, plain_console

pytestmark = pytest.mark.filterwarnings("error")

SMALLER = {
    "project1": {"RANDOM_ORDERS": 1},
    "project3": {"STARTS": 2},
    "project4": {"ITERATIONS": 2, "FACTORS": [1, 3]},
    "lab3": {"RUNS": 1, "LENGTH": 20},
}
HOOKS = [(id, hook) for id in IDS for hook in find_assignment(id).hooks]


def zero(value):
    return np.zeros_like(value)


def huge(value):
    size = 1.7e308 if np.asarray(value).dtype.kind == "f" else 2**62
    return np.resize([size, -size], np.shape(value))


def spoiled_class(right, spoil):
    class Wrong(right):
        def predict(self, *arguments):
            return spoil(super().predict(*arguments))

        def recommend(self, *arguments):
            return spoil(super().recommend(*arguments))

    return Wrong


def run_spoiled(monkeypatch, assignment_id, hook, spoil, folder=None):
    """The message that ends the demo, if one does."""
    assignment = find_assignment(assignment_id)
    functions = reference_functions(assignment)
    right = functions[hook]

    def wrong(*arguments):
        answer = right(*arguments)
        return tuple(map(spoil, answer)) if isinstance(answer, tuple) else spoil(answer)

    replacement = spoiled_class(right, spoil) if isinstance(right, type) else wrong
    hooks = direct_hooks(assignment.hooks.values(), functions | {hook: replacement})
    monkeypatch.setattr(experiment, "open_hooks", lambda *_: nullcontext(hooks))
    for name, value in SMALLER.get(assignment_id, {}).items():
        monkeypatch.setattr(assignment.module("demo"), name, value)
    terminal = plain_console()
    try:
        experiment.run_demo(assignment, None, folder, terminal)
    except UsageError as error:
        return str(error)
    assert "┤" in terminal.file.getvalue()
    return None


@pytest.mark.parametrize("spoil", [zero, huge])
@pytest.mark.parametrize(("assignment_id", "hook"), HOOKS)
def test_no_answer_breaks_the_demo(monkeypatch, assignment_id, hook, spoil):
    message = run_spoiled(monkeypatch, assignment_id, hook, spoil)
    assert message is None or any(name in message for name in find_assignment(assignment_id).hooks)


@pytest.mark.parametrize(
    ("assignment_id", "hook", "spoil", "words"),
    [
        ("project1", "active_select", lambda picks: picks + 300, "only 0 to 299"),
        ("project2", "bayes_classify", lambda labels: labels + 1, "returned 3"),
        ("project2", "class_gaussians", np.negative, "not symmetric and positive definite"),
        ("project3", "gmm_init", zero, "not symmetric and positive definite"),
        ("project3", "kmeans_assign", zero, "too small"),
        ("lab2", "self_train", lambda labels: labels - 1, "returned -1"),
        ("lab4", "two_opt", zero, "never visits city 1"),
        ("lab4", "tour_count", lambda _: 10**400, "hundred digits"),
    ],
)
def test_the_message_names_the_hook_and_the_fault(monkeypatch, assignment_id, hook, spoil, words):
    message = run_spoiled(monkeypatch, assignment_id, hook, spoil)
    assert hook in message
    assert words in message
