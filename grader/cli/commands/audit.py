import sys

import click


@click.command("audit")
@click.argument("assignment_id", metavar="[ID]", required=False)
@click.option("--seeds", type=click.IntRange(1), help="How many sets of cases.  [default: 5]")
@click.option("--quick", is_flag=True, help="No mutants, few scripts, and by default one seed.")
@click.option("--jobs", type=click.IntRange(1), help="Worker processes.  [default: all cores]")
def command(assignment_id: str | None, seeds: int | None, quick: bool, jobs: int | None) -> None:
    """Test an assignment's checks, or every assignment's.

    Right plugins and scripts must pass. Known mistakes, wrong scripts and mutants of the reference
    must fail. Exits 1 if the checks are unsound.
    """
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    import grader.engine.recording  # noqa: F401 - Hypothesis, once for all workers
    from grader.course.discovery import all_assignments, find_assignment
    from grader.report.terminal import console
    from grader.sandbox.launcher import CAN_FORK
    from grader.sandbox.orphans import die_with_parent
    from grader.tools.audit.printing import follow_audit
    from grader.tools.audit.scheduling import audit

    sound = True
    # Forking saves each worker the imports. It happens at the first task, before any thread starts.
    starter = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
    workers = ProcessPoolExecutor(jobs, starter, die_with_parent)
    workers.submit(int).result()
    try:
        for assignment in [find_assignment(assignment_id)] if assignment_id else all_assignments():
            steps = audit(assignment, seeds or (1 if quick else 5), not quick, workers)
            sound &= follow_audit(steps, console(), console(stderr=True))
    finally:
        workers.shutdown(cancel_futures=True)
    sys.exit(0 if sound else 1)
