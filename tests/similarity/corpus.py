"""Independent solutions of Project 1, and classes made from them."""

import ast
import re
from functools import cache
from pathlib import Path

from grader.classroom.similarity import fingerprint, similar_pairs
from grader.course.discovery import find_assignment
from grader.course.starter import starter
from grader.submissions.files import Submission
from grader.submissions.trusted import right_plugins

ASSIGNMENT = find_assignment("project1")
STARTER = starter(ASSIGNMENT)
HOOKS = list(ASSIGNMENT.hooks)
_HEADER, *_STUBS = re.split(r"(?=@hookimpl\n)", STARTER)
_OPENINGS = {
    hook: stub.partition("    raise NotImplementedError")[0]
    for hook, stub in zip(HOOKS, _STUBS, strict=True)
}


@cache
def written(file):
    """The solutions in tuning.txt or held_out.txt, each filled into the starter."""
    _, *parts = re.split(r"^==== (\w+)\n", (Path(__file__).parent / file).read_text(), flags=re.M)
    return {
        name: _HEADER + re.sub(r"^def (\w+):\n", lambda m: "\n" + _OPENINGS[m[1]], text, flags=re.M)
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }


def tuning():
    """With the course's own reference and alternatives."""
    own = {
        name: b"\n".join(plugin.files.values()).decode()
        for name, plugin in right_plugins(ASSIGNMENT).items()
        if name in ("reference", "loops", "spectral", "textbook")
    }
    return written("tuning.txt") | own


def held_out():
    return written("held_out.txt")


def filled():
    """The solutions that keep the starter's form, the held-out ones last."""
    return [*written("tuning.txt").values(), *held_out().values()]


def submission(text):
    return Submission("project1.py", {"project1.py": text.encode()})


@cache
def fingerprint_of(text):
    return fingerprint(submission(text))


def pairs_in(texts, starter=STARTER):
    fingerprints = {student: fingerprint_of(text) for student, text in texts.items()}
    return similar_pairs(fingerprints, starter, lambda student: submission(texts[student]))


@cache
def by_hook(text):
    """Each hook's code, with the helpers that it names."""
    nodes = [node for node in ast.parse(text).body if hasattr(node, "name")]
    code = {node.name: ast.unparse(node) for node in nodes}
    return {
        hook: "\n".join(
            [code[name] for name in code if name not in HOOKS and name in code[hook]] + [code[hook]]
        )
        for hook in HOOKS
        if hook in code
    }


def only(text, hooks):
    return "\n".join(by_hook(text)[hook] for hook in hooks)


def recombined(solutions, rng, hooks=HOOKS):
    """A student who happens to write each hook as a different one of the solutions does."""
    return "\n".join(by_hook(rng.choice(solutions))[hook] for hook in hooks)
