"""The machine formats of `grader check`."""

import msgspec

from grader.result import Result


def as_json(result: Result) -> str:
    return msgspec.json.format(msgspec.json.encode(result)).decode()


def render(result: Result, name: str) -> str:
    return {"json": as_json}[name](result)
