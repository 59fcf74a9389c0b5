"""Read an exception from a submission, whose own methods cannot be relied on."""

import dis
import itertools
import os
import traceback
from collections import deque
from pathlib import Path
from types import CodeType

from grader.sandbox.channel import RawFrame

_MAX_FRAMES = 60
_MAX_TEXT = 500
_OURS = f"{Path(__file__).parents[1]}{os.sep}"


def frames_of(error: BaseException) -> list[RawFrame]:
    """The innermost ones. A syntax error's own line comes last."""
    walk = deque(traceback.walk_tb(error.__traceback__), maxlen=_MAX_FRAMES)
    frames = [(frame.f_code.co_filename, line or 1, frame.f_code.co_name) for frame, line in walk]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((str(error.filename), error.lineno or 1, ""))
    return frames


def is_sibling_import(error: BaseException) -> bool:
    """Whether a module in a package imported the one beside it by name alone, as in Python 2."""
    if not (isinstance(error, ModuleNotFoundError) and error.name and error.__traceback__):
        return False
    files = [name for name, _, _ in frames_of(error) if not name.startswith(("<", _OURS))]
    return any(os.path.isfile(Path(file).parent / f"{error.name}.py") for file in files[-1:])


def only_raises(code: CodeType) -> bool:
    """Whether a function's first statement is `raise NotImplementedError`, as in a starter."""
    if code.co_names[:1] != ("NotImplementedError",):
        return False
    steps = (instruction.opname for instruction in dis.get_instructions(code))
    before = itertools.takewhile(lambda step: step != "RAISE_VARARGS", steps)
    return not any(word in step for step in before for word in ("JUMP", "STORE", "RETURN"))


def text_of(error: BaseException) -> str:
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        return ""
    return text[:_MAX_TEXT].encode(errors="replace").decode()
