"""The audit in a terminal."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.model.wording import counted
from grader.tools.audit.faults import EQUIVALENTS, Findings, is_diagnosed
from grader.tools.audit.trials import Trial

_MAX_FAULTS = 60


def follow_audit(
    steps: Iterable[tuple[Findings, float]], terminal: Console, status: Console
) -> bool:
    """Shows the first verdicts as they come, and then the whole. Returns whether it is sound."""
    said: list[str] = []
    with status.status("Auditing") as spinner:
        for findings, done in steps:
            spinner.update(f"Auditing {findings.assignment.id}: {done:.0%}")
            for line in _news(findings):
                if line not in said and len(said) < 5:
                    said.append(line)
                    status.print(Text(line, "dim"), soft_wrap=True)
    print_audit(findings, terminal)
    return not findings.faults()


def _news(findings: Findings) -> list[str]:
    right = _trials(findings, "plugin", right=True)
    passing = right and not any(trials[0].caught_by for trials in right)
    good = [f"✓ {findings.assignment.id}: the right plugins pass on the first seed."]
    return good * bool(passing) + [f"✗ {fault}" for fault in findings.faults_so_far()]


def print_audit(findings: Findings, terminal: Console) -> None:
    assignment = findings.assignment
    terminal.rule(Text(f"{assignment.id}: {assignment.title}", "bold"), align="left")
    for form, heading in ("mistake", "Known mistake"), ("script", "Wrong script"):
        if wrong := _trials(findings, form, right=False):
            terminal.print(_wrong(heading, [trials[0] for trials in wrong]))
    terminal.print(_checks(findings))
    for line in _summary(findings):
        terminal.print(Text(line))
    faults = findings.faults()
    for fault in faults[:_MAX_FAULTS]:
        terminal.print(Text(f"✗ {fault}", "red"), soft_wrap=True)
    if set(findings.survivors) - findings.equivalents.keys():
        terminal.print(
            "Strengthen the checks, or if a mutant is right too, say why in "
            f'{assignment.solutions / EQUIVALENTS}: "the mutant as printed" = "the reason"'
        )
    unsound = Text(f"Unsound: {counted(len(faults), 'fault')}.", "red")
    terminal.print(unsound if faults else Text("Sound.", "green"), "")


def _trials(findings: Findings, form: str, right: bool) -> list[list[Trial]]:
    return [t for c, t in findings.trials.items() if (c.form, c.kind == "right") == (form, right)]


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def _wrong(heading: str, trials: list[Trial]) -> Table:
    table = _table(heading, "Keeps", "Caught by")
    for trial in trials:
        candidate = trial.candidate
        name = candidate.name + f" ({candidate.kind})" * (candidate.kind != "wrong")
        nothing = Text("nothing", "" if candidate.kind == "near" else "red")
        checks = Text(", ".join(trial.caught_by)) or nothing
        table.add_row(Text(name), f"{trial.score:g}/{trial.max_score:g}", checks)
    return table


def _checks(findings: Findings) -> Table:
    table = _table("Check", "Points", "Mistakes caught", "Mutants caught first")
    for check in findings.assignment.checks:
        mutants = "–" if findings.killers is None else findings.mutants_caught(check)
        table.add_row(check.id, *map(str, [check.points, findings.caught(check), mutants]))
    return table


def _summary(findings: Findings) -> Iterator[str]:
    yield f"Seeds: {max(map(len, findings.trials.values()))}."
    for form in "plugin", "script":
        if right := _trials(findings, form, right=True):
            failures = sum(len(trial.caught_by) for trials in right for trial in trials)
            slowest = max(trial.seconds for trials in right for trial in trials)
            counts = f"Right {form}s: {len(right)}. False failures: {failures}."
            yield f"{counts} Slowest: {slowest:.2f} s."
    for form, name in ("mistake", "Known mistakes"), ("script", "Wrong scripts"):
        if wrong := _trials(findings, form, right=False):
            steady = sum(len({trial.score for trial in trials}) == 1 for trials in wrong)
            caught = [trials[0] for trials in wrong if all(trial.caught_by for trial in trials)]
            told = sum(t.candidate.kind != "lazy" and is_diagnosed(t) for t in caught)
            yield (
                f"{name}: {len(wrong)}. The same score on every seed: {steady}. "
                f"Caught: {len(caught)}. Diagnosed: {told}."
            )
    if findings.killers is not None:
        killed = len(findings.killers) - len(findings.survivors)
        explained = sum(key in findings.equivalents for key in findings.survivors)
        yield f"Mutants: {len(findings.killers)}. Caught: {killed}. Equivalent: {explained}."
