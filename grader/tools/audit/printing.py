"""The audit in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.classroom.pages.wording import counted
from grader.tools.audit.running import EQUIVALENTS, Audit
from grader.tools.audit.scripts import ScriptTrial

_MAX_FAULTS = 60


def print_audit(audit: Audit, terminal: Console) -> None:
    terminal.rule(Text(f"{audit.assignment.id}: {audit.assignment.title}", "bold"), align="left")
    terminal.print(_mistakes(audit), _checks(audit))
    if wrong := [each for each in audit.scripts if each.specimen.says is not None]:
        terminal.print(_wrong_scripts([each for each in wrong if each.seed == wrong[0].seed]))
    for line in _summary(audit) + _script_summary(audit.scripts):
        terminal.print(Text(line))
    faults = audit.faults()
    for fault in faults[:_MAX_FAULTS]:
        terminal.print(Text(f"✗ {fault}", "red"), soft_wrap=True)
    if set(audit.survivors) - audit.equivalents.keys():
        terminal.print(
            "Strengthen the checks, or if a mutant is right too, say why in "
            f'{audit.assignment.solutions / EQUIVALENTS}: "the mutant as printed" = "the reason"'
        )
    unsound = Text(f"Unsound: {counted(len(faults), 'fault')}.", "red")
    terminal.print(unsound if faults else Text("Sound.", "green"), "")


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def _mistakes(audit: Audit) -> Table:
    table = _table("Known mistake", "Caught by")
    for mistake, checks in audit.seeds[0].caught_by.items():
        note = " (not diagnosed)" * (mistake in audit.catalogue.undiagnosed)
        table.add_row(Text(mistake + note), Text(", ".join(checks)) or Text("nothing", "red"))
    return table


def _checks(audit: Audit) -> Table:
    table = _table("Check", "Points", "Mistakes caught", "Mutants caught first")
    for check in audit.assignment.checks:
        mutants = "–" if audit.killers is None else audit.mutants_caught(check.id)
        table.add_row(check.id, *map(str, [check.points, audit.mistakes_caught(check.id), mutants]))
    return table


def _summary(audit: Audit) -> list[str]:
    seeds, mistakes = audit.seeds, audit.seeds[0].caught_by
    false_failures = sum(len(trial.false_failures) for trial in seeds)
    always = sum(all(trial.caught_by[mistake] for trial in seeds) for mistake in mistakes)
    diagnosed = len(mistakes) - len(audit.catalogue.undiagnosed + audit.catalogue.misdiagnosed)
    seconds, where = max(trial.slowest for trial in seeds)
    lines = [
        f"Seeds: {len(seeds)}. Right plugins: {len(audit.right)}."
        f" False failures: {false_failures}.",
        f"Slowest right answer: {seconds:.2f} s ({where}).",
        f"Known mistakes: {len(mistakes)}. Caught on every seed: {always}. Diagnosed: {diagnosed}.",
    ]
    if audit.killers is not None:
        caught = len(audit.killers) - len(audit.survivors)
        explained = sum(key in audit.equivalents for key in audit.survivors)
        lines.append(f"Mutants: {len(audit.killers)}. Caught: {caught}. Equivalent: {explained}.")
    return lines


def _wrong_scripts(trials: list[ScriptTrial]) -> Table:
    table = _table("Wrong script", "Score", "Caught by")
    for trial in trials:
        name = trial.specimen.name + " (not diagnosed)" * (not trial.diagnosed)
        checks = Text(", ".join(trial.caught_by)) or Text("nothing", "red")
        table.add_row(Text(name), str(trial.result.score), checks)
    return table


def _script_summary(trials: list[ScriptTrial]) -> list[str]:
    lines = []
    if right := [trial for trial in trials if trial.specimen.says is None]:
        count = len({trial.specimen.name for trial in right})
        failures = sum(bool(trial.caught_by) for trial in right)
        lines.append(f"Right scripts: {count}. False failures: {failures}.")
    if wrong := [trial for trial in trials if trial.specimen.says is not None]:
        names = {trial.specimen.name for trial in wrong}
        caught = names - {trial.specimen.name for trial in wrong if not trial.caught_by}
        told = names - {trial.specimen.name for trial in wrong if not trial.diagnosed}
        lines.append(
            f"Wrong scripts: {len(names)}. Caught on every seed: {len(caught)}. "
            f"Diagnosed on every seed: {len(told)}."
        )
    return lines
