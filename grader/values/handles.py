"""Handles: what crosses the wire for an object or a function that stays where it was made."""

from typing import Any

from msgspec import Struct

from grader.values.kind import Difference, Kind, Tolerance


class Handle(Struct, frozen=True):
    number: int
    type_name: str
    in_judge: bool = False
    """True for a function that a check passes, False for what the student's code made."""


class Kept(Kind):
    words = "an object"
    is_plain = False

    @staticmethod
    def holds(value: Any) -> bool:
        return isinstance(value, Handle)

    @staticmethod
    def encode(value: Any) -> Any:
        return [value.number, value.type_name, value.in_judge]

    @staticmethod
    def decode(simpler: Any) -> Any:
        number, type_name, in_judge = simpler
        return Handle(int(number), str(type_name)[:80], bool(in_judge))

    @classmethod
    def compare(cls, actual: Any, expected: Any, tolerance: Tolerance | None) -> Difference | None:
        """There is nothing to see of either."""
        return None

    @classmethod
    def fingerprint(cls, value: Any) -> str:
        return ""

    @staticmethod
    def show(value: Any, digits: int) -> str:
        return (
            "a function from the check"
            if value.in_judge
            else f"an object of type {value.type_name}"
        )
