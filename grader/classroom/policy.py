"""The policy file: deadlines, penalties, points, limits and adjustments."""

import difflib
import re
import tomllib
from datetime import datetime
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Meta, Struct

from grader.course.assignment import Assignment
from grader.model.errors import UsageError
from grader.sandbox.limits import DEFAULT_LIMITS, Limits
from grader.submissions.script.finding import declared_script

MAX_BYTES = 10 * 2**20
_Percent = Annotated[float, Meta(ge=0, le=100)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Late(_Table, frozen=True):
    percent: _Percent = 0
    percent_per_day: _Percent = 0
    max_percent: _Percent = 100
    grace_minutes: Annotated[float, Meta(ge=0, le=10**6)] = 0


class _Limits(_Table, frozen=True):
    call_seconds: Annotated[float, Meta(ge=0.1, le=600)] = DEFAULT_LIMITS.call_seconds
    memory_mb: Annotated[int, Meta(ge=64, le=2**20)] = DEFAULT_LIMITS.memory_mb


class _Adjustment(_Table, frozen=True):
    student: str | int
    points: Annotated[float, Meta(ge=-(10**6), le=10**6)]
    reason: Annotated[str, Meta(pattern=r"\S")]


class Policy(_Table, frozen=True):
    format_version: Annotated[int, Meta(ge=1, le=1)] = 1
    due: datetime | None = None
    timezone: str | None = None
    canvas_column: str | None = None
    late: Late = Late()
    extensions: dict[str, datetime] = {}
    points: dict[str, Annotated[int, Meta(ge=0, le=10**6)]] = {}
    limits: _Limits = _Limits()
    adjustments: list[_Adjustment] = []

    def __post_init__(self) -> None:
        if self.timezone is not None:
            try:
                ZoneInfo(self.timezone)
            except (KeyError, ValueError, OSError):
                example = "a time zone such as 'America/New_York'"
                raise ValueError(f"{self.timezone!r} is not {example}") from None
        for moment in filter(None, [self.due, *self.extensions.values()]):
            self.local(moment)

    @property
    def sandbox_limits(self) -> Limits:
        return DEFAULT_LIMITS._replace(**msgspec.structs.asdict(self.limits))

    def local(self, moment: datetime) -> datetime:
        """In the policy's zone, which a time without an offset is taken to be in already."""
        if not 1900 < moment.year < 9000:
            raise ValueError(f"the year of {moment} is out of range")
        if self.timezone:
            zone = ZoneInfo(self.timezone)
            return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
        if not moment.tzinfo:
            raise ValueError(f'{moment} has no time zone. Set one, as in timezone = "Europe/Paris"')
        return moment


def read_policy(path: Path, assignment: Assignment) -> Policy:
    if not path.is_file():
        raise UsageError(f"There is no policy file at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"The policy {path} is larger than {MAX_BYTES // 2**20} MB.")
    try:
        policy = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Policy)
    except UnicodeDecodeError:
        raise UsageError(f"The policy {path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The policy {path} cannot be used: {_explained(str(error))}") from None
    script = declared_script(assignment) if policy.points else None
    checks = [check.id for check in assignment.checks]
    checks += [check.id for check in script.checks] if script else []
    if unknown := sorted(policy.points.keys() - set(checks)):
        raise UsageError(
            f"The policy {path} gives points to {unknown[0]!r}, which is no check. "
            f"The checks are: {', '.join(checks)}."
        )
    return policy


def _explained(message: str) -> str:
    message = message.replace("`$.", "`") + "."
    if unknown := re.search(r"unknown field `(.*?)`", message):
        tables = Policy, Late, _Limits, _Adjustment
        keys = [key for table in tables for key in table.__struct_fields__]
        if unknown[1] in keys:
            return f"{message} It belongs elsewhere: a key stands under the last [table] above it."
        guesses = difflib.get_close_matches(unknown[1], keys, n=1)
        return message + "".join(f" Did you mean `{guess}`?" for guess in guesses)
    if "datetime" in message:
        return f"{message} Write a date with its time, as in 2027-03-01T23:59:59."
    return message
