"""Read the text and TOML files that an instructor writes, and say plainly what is wrong in one."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.model.errors import UsageError

MAX_TOML_BYTES = 10 * 2**20
T = TypeVar("T", bound=Struct)


def read_text(path: Path, what: str, max_bytes: int) -> str:
    """`what` names the file in messages, as in "roster"."""
    if not path.is_file():
        raise UsageError(f"There is no {what} at {path}.")
    if path.stat().st_size > max_bytes:
        raise UsageError(f"The {what} {path} is larger than {max_bytes // 2**20} MB.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        form = "CSV UTF-8" if path.suffix.lower() == ".csv" else "UTF-8"
        raise UsageError(f"The {what} {path} is not UTF-8 text. Save it as {form}.") from None


def read_toml(path: Path, what: str, top: type[T], inner: Iterable[type[Struct]]) -> T:
    """The `inner` tables are for a hint when a key stands in the wrong one."""
    text = read_text(path, what, MAX_TOML_BYTES)
    try:
        return msgspec.convert(tomllib.loads(text), top)
    except (ValueError, RecursionError) as error:
        tables: list[type[Struct]] = [top, *inner]
        keys = [key for table in tables for key in table.__struct_fields__]
        problem = _explained(str(error), keys)
        raise UsageError(f"The {what} {path} cannot be used: {problem}") from None


def _explained(message: str, keys: list[str]) -> str:
    message = message.replace("`$.", "`") + "."
    if unknown := re.search(r"unknown field `(.*?)`", message):
        if unknown[1] in keys:
            return f"{message} It belongs elsewhere: a key stands under the last [table] above it."
        guesses = difflib.get_close_matches(unknown[1], keys, n=1)
        return message + "".join(f" Did you mean `{guess}`?" for guess in guesses)
    if "datetime" in message:
        return f"{message} Write a date with its time, as in 2027-03-01T23:59:59."
    return message
