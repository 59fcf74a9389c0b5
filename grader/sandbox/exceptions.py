"""Read an exception from a submission, whose own methods cannot be relied on."""

import traceback
from collections import deque

from grader.sandbox.channel import RawFrame

_MAX_FRAMES = 60
_MAX_TEXT = 500


def frames_of(error: BaseException) -> list[RawFrame]:
    """The innermost ones. A syntax error's own line comes last."""
    walk = deque(traceback.walk_tb(error.__traceback__), maxlen=_MAX_FRAMES)
    frames = [(frame.f_code.co_filename, line or 1, frame.f_code.co_name) for frame, line in walk]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((str(error.filename), error.lineno or 1, ""))
    return frames


def text_of(error: BaseException) -> str:
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        return ""
    return text[:_MAX_TEXT].encode(errors="replace").decode()
