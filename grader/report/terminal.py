"""The report in a terminal. All text goes in as `Text`, so none of it is read as markup."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from grader.model.result import CheckResult, Counterexample, Frame, Result
from grader.model.text import shell_command

MAX_WIDTH = 100
_MAX_OUTPUT_LINES = 12
_MARKS = {"passed": ("✓", "green"), "missing": ("·", "yellow")}


def console(stderr: bool = False) -> Console:
    terminal = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    terminal.width = min(terminal.width, MAX_WIDTH)
    return terminal


def print_report(result: Result, terminal: Console, path: str | None = None) -> None:
    """With the submission's `path`, each failure names the command that debugs it."""
    terminal.print(Text.assemble((f"{result.assignment}: {result.title}", "bold"), "\n"))
    terminal.print(_overview(result))
    for notice in result.own_notices():
        terminal.print(Text(), Rule(Text("Note", "yellow"), align="left"))
        terminal.print(Text(notice.message), *_frames(filter(None, [notice.location])))
    unwritten = []
    for root, *others in result.failures_by_cause():
        if root.unwritten:
            unwritten.append(str(root.cause))
            continue
        lost = sum(check.max_score for check in [root, *others])
        heading = Text(f"{root.cause or root.id} costs you {lost} points", "bold red")
        terminal.print(Text(), Rule(heading, align="left", style="red"))
        for part in details(root, others):
            terminal.print(part)
        if root.counterexample:
            _print_commands(result, root, terminal, path)
    if unwritten:
        terminal.print(Text(f"\nNot written yet: {', '.join(unwritten)}.", "yellow"))
    colour = "green" if result.score == result.max_score else "yellow" if result.score else "red"
    score = f"Score: {result.score} / {result.max_score}"
    terminal.print(Text.assemble("\n", (score, f"bold {colour}"), f"  {result.submission}"))


def _overview(result: Result) -> Table:
    table = Table.grid(padding=(0, 1))
    for justify in "left", "left", "left", "right":
        table.add_column(justify=justify, overflow="fold")
    for check in result.checks:
        mark, colour = _MARKS.get(check.status, ("✗", "red"))
        status = "" if check.status == "passed" else check.status
        points = f"{check.score}/{check.max_score}"
        table.add_row(Text(mark, colour), Text(check.title), Text(status, colour), points)
    table.add_row("", Text("Total", "bold"), "", Text(f"{result.score}/{result.max_score}", "bold"))
    return table


def details(root: CheckResult, others: list[CheckResult]) -> Iterator[RenderableType]:
    yield Text(root.title, "bold")
    yield Text(root.message)
    if root.diagnosis:
        yield Text.assemble("\n", ("Diagnosis: ", "bold cyan"), root.diagnosis)
    example = root.counterexample
    if example:
        yield from _example(example)
    if example and example.traceback:
        yield Text("\nYour lines, innermost last", "bold")
        yield from _frames(example.traceback)
    elif root.location and not example:
        yield from _frames([root.location])
    if example and example.output:
        lines = example.output.splitlines()
        cut = ["… (the rest is cut)"] * (len(lines) > _MAX_OUTPUT_LINES)
        yield Text("\nYou printed", "bold")
        yield _indented(Text("\n".join(f"│ {line}" for line in lines[:_MAX_OUTPUT_LINES] + cut)))
    if others:
        yield Text(f"\nThese also depend on {root.cause}", "bold")
        yield _indented(Text("\n".join(check.title for check in others)))
    for further in dict.fromkeys(check.diagnosis for check in others):
        if further and further != root.diagnosis:
            yield Text.assemble("\n", ("Also: ", "bold cyan"), further)


def _example(example: Counterexample) -> Iterator[RenderableType]:
    yield Text.assemble("\n", ("Input", "bold"), f" to {example.call}")
    inputs = Table.grid(padding=(0, 1))
    for name, value in example.inputs.items():
        inputs.add_row(Text(name), "=", Text(value, overflow="fold"))
    yield _indented(inputs)
    sides = [("Expected", example.expected, "green"), ("Yours", example.actual, "red")]
    shown = [
        (heading, Text(value, colour)) for heading, value, colour in sides if value is not None
    ]
    if shown:
        table = Table(box=None, padding=(0, 2), pad_edge=False)
        for heading, _ in shown:
            table.add_column(heading, overflow="fold")
        table.add_row(*(value for _, value in shown))
        yield Text()
        yield _indented(table)


def _frames(frames: Iterator[Frame] | list[Frame]) -> Iterator[RenderableType]:
    for frame in frames:
        function = f", in {frame.function}" if frame.function else ""
        yield _indented(Text.assemble((f"{frame}{function}", "dim"), f"\n  {frame.code}"))


def _print_commands(result: Result, root: CheckResult, terminal: Console, path: str | None) -> None:
    """Unindented and unwrapped, so that they can be pasted."""
    assert root.counterexample
    if lines := root.counterexample.reproduce:
        terminal.print(Text("\nTo see it yourself, paste this into Python", "bold"))
        terminal.print(Text(lines, "cyan"), soft_wrap=True)
    if path is not None:
        seed = ["--seed", str(result.seed)] if result.seed else []
        command = shell_command(["grader", "debug", path, root.id, *seed])
        terminal.print(Text("\nTo rerun it with breakpoint() working", "bold"))
        terminal.print(Text(command, "cyan"), soft_wrap=True)


def _indented(content: RenderableType) -> Padding:
    return Padding(content, (0, 0, 0, 2), expand=False)
