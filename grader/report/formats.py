"""The machine formats of `grader check`. Each renderer is imported only when it is asked for."""

import importlib

import msgspec

from grader.model.result import Result
from grader.model.text import printable


def as_json(document: object) -> str:
    text = msgspec.json.format(msgspec.json.encode(document)).decode()
    # The same JSON, but a CI log no longer finds GitHub's `##[command]` in it.
    return text.replace("##[", "##\\u005b")


def render(result: Result, name: str) -> str:
    if name == "json":
        return as_json(result)
    text: str = importlib.import_module(f"grader.report.{name}").render(result)
    return text


def rejection(reason: str, name: str) -> str | None:
    """How the format says that the files cannot be graded, if it has a way."""
    if name == "json":
        return None
    reject = getattr(importlib.import_module(f"grader.report.{name}"), "rejection", None)
    return reject(printable(reason)) if reject else None
