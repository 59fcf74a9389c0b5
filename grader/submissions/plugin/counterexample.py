"""Put a failure into words and values that a student can read and rerun."""

import contextlib
import re
import reprlib
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from grader.engine.replay import Exchange, Failure
from grader.model.result import Counterexample, Frame
from grader.model.text import printable
from grader.sandbox.channel import MAX_OUTPUT_BYTES
from grader.submissions.plugin.sandboxed import SandboxedPlugin
from grader.values import wire

_MAX_PASTED_CALLS = 3
_MAX_PASTED_BYTES = 500
_MAX_SHOWN_NUMBERS = 40


def counterexample(failure: Failure, plugin: SandboxedPlugin) -> Counterexample:
    last = failure.exchanges[-1]
    expected, actual = (
        (failure.wrong.expected, failure.wrong.actual) if failure.wrong else [None] * 2
    )
    if failure.wrong and expected is None and actual is None:
        with contextlib.suppress(wire.UnusableError):
            actual = wire.decode(last.reply.value)
    # Show as many digits as it takes to see the difference.
    digits = next((n for n in (4, 8) if show(expected, n) != show(actual, n)), 12)
    definitions = plugin.frames([plugin.loaded.definitions.get(last.hook.name, ("", 0, ""))])
    return Counterexample(
        call=last.hook.signature,
        inputs={name: show(value) for name, value in arguments_of(last).items()},
        expected=None if expected is None else show(expected, digits),
        actual=None if actual is None else show(actual, digits),
        traceback=plugin.frames(failure.problem.frames),
        output=plugin.text(last.reply.output, MAX_OUTPUT_BYTES + 30),
        reproduce=_lines_to_paste(calls_to_repeat(failure.exchanges), definitions),
    )


def show(value: Any, digits: int = 4) -> str:
    if isinstance(value, list | tuple):
        with contextlib.suppress(ValueError, OverflowError):  # ragged
            value = array if (array := np.array(value)).dtype.kind in "fi" else value
    if isinstance(value, np.ndarray) and value.ndim and value.size:
        text = np.array2string(
            value,
            max_line_width=60,
            separator=", ",
            threshold=_MAX_SHOWN_NUMBERS,
            edgeitems=2,
            formatter={"float_kind": lambda number: f"{number + 0:.{digits}g}"},
        )
        text += f"\n(shape {value.shape})" * (value.size > _MAX_SHOWN_NUMBERS)
    elif isinstance(value, np.ndarray) and value.ndim:
        text = f"an empty array of shape {value.shape}"
    elif isinstance(value, np.ndarray | np.generic | float):
        number = np.asarray(value).item()
        text = f"{number + 0:.{digits + 2}g}" if isinstance(number, float) else str(number)
    else:
        text = str(value) if isinstance(value, str | int | wire.Seed) else reprlib.repr(value)
    return printable(text)


def arguments_of(exchange: Exchange) -> dict[str, Any]:
    return dict(zip(exchange.hook.parameters, wire.decode(exchange.call), strict=True))


def calls_to_repeat(exchanges: list[Exchange]) -> list[Exchange]:
    return exchanges if len(exchanges) <= _MAX_PASTED_CALLS else exchanges[-1:]


def _lines_to_paste(exchanges: list[Exchange], definitions: list[Frame]) -> str | None:
    if max(len(exchange.call) for exchange in exchanges) > _MAX_PASTED_BYTES:
        return None
    lines = ["import numpy as np"]
    for frame in definitions:
        module = ".".join(PurePosixPath(frame.file).with_suffix("").parts)
        names = ", ".join(dict.fromkeys(exchange.hook.name for exchange in exchanges))
        if frame.cell is None and re.fullmatch(r"(?!\d)\w+(\.(?!\d)\w+)*", module):
            lines.append(f"from {module} import {names}")
        elif frame.cell is None:  # a name that `import` cannot spell
            lines.append(f"import runpy; globals().update(runpy.run_path({frame.file!r}))")
    assigned: set[str] = set()
    for exchange in exchanges:
        current = [f"{name} = {_literal(value)}" for name, value in arguments_of(exchange).items()]
        lines += [line for line in current if line not in assigned]
        lines.append(f"print({exchange.hook.signature})")
        assigned = {line for line in current if "default_rng" not in line}
    return "\n".join(lines)


def _literal(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    if not value.size:
        return f"np.zeros({value.shape}, {value.dtype.name!r})"
    flat = f"np.array({value.tolist()})"
    if len(flat) <= 60:
        return flat
    # Long lines are broken inside the brackets, where a terminal's own wrapping would do harm.
    exact: Any = {"float_kind": lambda number: repr(float(number))}
    text = np.array2string(value, 72, separator=", ", prefix="    ", formatter=exact)
    return f"np.array(\n    {text})"
