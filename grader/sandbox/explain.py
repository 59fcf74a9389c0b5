"""Turn an exception from a submission into plain words."""

import sys
from collections.abc import Mapping

from grader.sandbox.console import NoInputError
from grader.sandbox.exceptions import frames_of, text_of
from grader.sandbox.protocol import Problem


def explain(error: BaseException, subject: str, undefined: Mapping[str, Problem]) -> Problem:
    """`undefined` holds the names whose defining statement failed."""
    frames = frames_of(error)
    kind = type(error).__name__
    if isinstance(error, NotImplementedError):
        stub = frames[-1][2]
        waits = "" if stub == subject else f" calls {stub}, which"
        return Problem("missing", f"{subject}{waits} is not written yet.", frames, kind, True)
    if isinstance(error, NameError) and error.name and error.name in undefined:
        cause = undefined[error.name]
        message = f"{subject} needs `{error.name}`, which was never defined. {cause.message}"
        return Problem("error", message, frames + cause.frames, kind)
    return Problem("error", _describe(error, subject), frames, kind)


def _describe(error: BaseException, subject: str) -> str:
    match error:
        case SyntaxError():
            return f"Syntax error: {text_of(error)}."
        case NoInputError():
            return (
                f"{subject} waits for the keyboard (input() or a debugger), and nobody is there "
                "to type. A hook gets all it needs from its arguments."
            )
        case ModuleNotFoundError(name=str(name)) if _is_foreign(name):
            return (
                f"Importing {name} is not allowed. A plugin may import numpy, the standard "
                "library, and its own modules if it is handed in as a folder."
            )
        case SystemExit():
            return f"{subject} called exit(). A hook must return its answer."
        case MemoryError():
            return f"{subject} ran out of memory. Look for a list or array that keeps growing."
        case RecursionError():
            return f"{subject} recursed too deeply (RecursionError). Does the recursion end?"
        case PermissionError():
            return (
                f"{subject} tried something that the sandbox forbids: other files, the network "
                f"or other processes ({_text(error)})."
            )
    return f"{subject} raised {_text(error)}"


def _is_foreign(module: str) -> bool:
    top = module.partition(".")[0]
    return top == "grader" or not (top in sys.stdlib_module_names or top in sys.modules)


def _text(error: BaseException) -> str:
    text = text_of(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__
