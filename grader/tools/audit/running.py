"""Run an assignment's trials, and decide whether its checks are sound."""

import tomllib
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from grader.course.assignment import Assignment
from grader.course.solutions import reference_functions, right_plugins
from grader.engine.store import public_book
from grader.model.errors import AuthorError
from grader.tools.audit.mutations import mutants
from grader.tools.audit.scripts import ScriptTrial, script_faults, specimens, try_scripts
from grader.tools.audit.trials import (
    CatalogueTrial,
    SeedTrial,
    try_catalogue,
    try_mutants,
    try_seed,
)

EQUIVALENTS = "equivalents.toml"
_MUTANTS_PER_TASK = 25


@dataclass
class Audit:
    assignment: Assignment
    right: list[str]
    seeds: list[SeedTrial]
    catalogue: CatalogueTrial
    killers: dict[str, str | None] | None
    """The check that first catches each mutant; None if mutants were left out."""
    equivalents: dict[str, str]
    """Why each surviving mutant is right."""
    scripts: list[ScriptTrial]

    @property
    def survivors(self) -> list[str]:
        return [key for key, check in (self.killers or {}).items() if check is None]

    def mistakes_caught(self, check: str) -> int:
        return sum(check in checks for checks in self.seeds[0].caught_by.values())

    def mutants_caught(self, check: str) -> int:
        return list((self.killers or {}).values()).count(check)

    def faults(self) -> list[str]:
        """Empty if the checks are sound."""
        faults = [fault for trial in self.seeds for fault in trial.false_failures]
        if score := max(trial.starter_score for trial in self.seeds):
            faults.append(f"The untouched starter scores {score}.")
        for mistake in self.seeds[0].caught_by:
            if missed := [str(t.seed) for t in self.seeds if not t.caught_by[mistake]]:
                faults.append(f"The mistake {mistake} passes on seed {', '.join(missed[:10])}.")
        faults += [
            f"The mistake {m} gets another's diagnosis." for m in self.catalogue.misdiagnosed
        ]
        faults += [f"Nonsense passes ({label})." for label in self.catalogue.nonsense_passed]
        for check in self.assignment.checks:
            was_tried = self.killers is not None or self._has_mistakes(check.hooks)
            if was_tried and not (self.mistakes_caught(check.id) or self.mutants_caught(check.id)):
                faults.append(f"The check {check.id} catches nothing.")
        faults += [f"A mutant survives: {k}" for k in self.survivors if not self.equivalents.get(k)]
        if self.killers is not None:
            gone = [key for key in self.equivalents if key not in self.killers]
            faults += [f"{EQUIVALENTS} explains a mutant that does not exist: {k}" for k in gone]
        return faults + script_faults(self.scripts)

    def _has_mistakes(self, hooks: list[str]) -> bool:
        return any(label.partition(":")[0] in hooks for label in self.seeds[0].caught_by)


def audit(assignment: Assignment, seeds: int, thorough: bool, workers: Executor) -> Audit:
    """Unless `thorough`, it leaves out the mutants and the slower scripts."""
    reference_functions(assignment)  # says so if there are no solutions
    public_book(assignment)  # drawn here once, and not by every worker
    right = right_plugins(assignment)
    changed = list(mutants(right["reference"])) if thorough else []
    batches = [
        changed[n : n + _MUTANTS_PER_TASK] for n in range(0, len(changed), _MUTANTS_PER_TASK)
    ]
    catalogue = workers.submit(try_catalogue, assignment.id)
    trials = workers.map(partial(try_seed, assignment.id), range(seeds))
    results = workers.map(partial(try_mutants, assignment.id), batches)
    scripts = specimens(assignment, quick=not thorough)
    script_seeds = range(seeds if scripts else 0)
    script_trials = workers.map(partial(try_scripts, assignment.id, scripts), script_seeds)
    killers = {key: check for result in results for key, check in result.items()}
    return Audit(
        assignment,
        list(right),
        list(trials),
        catalogue.result(),
        killers if thorough else None,
        _equivalents(assignment),
        [trial for each in script_trials for trial in each],
    )


def _equivalents(assignment: Assignment) -> dict[str, str]:
    file = assignment.solutions / EQUIVALENTS
    try:
        return tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
    except ValueError as error:
        raise AuthorError(f"Cannot read {file}: {error}") from error
