"""The formats of `grader check --format`, other than the terminal's."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec

from grader.model.errors import UsageError
from grader.model.extensions import provided
from grader.model.result import Result


class Format(NamedTuple):
    """A way to write a result as a document."""

    name: str
    render: Callable[[Result], str]
    rejection: Callable[[str], str] | None = None
    """Writes the reason why the files cannot be graded, if the format has a way."""


def find_format(name: str) -> Format:
    known = ["terminal"]
    formats: Iterable[Format] = provided("grader_formats", "grader.platforms")
    for each in formats:
        if each.name == name:
            return each
        known.append(each.name)
    raise UsageError(f"There is no format {name!r}. There are: {', '.join(known)}.")


def as_json(document: object) -> str:
    text = msgspec.json.format(msgspec.json.encode(document)).decode()
    # The same JSON, but a CI log no longer finds GitHub's `##[command]` in it.
    return text.replace("##[", "##\\u005b")
