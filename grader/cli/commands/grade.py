import sys
from pathlib import Path
from typing import Any

import click

_PATH = click.Path(path_type=Path)


@click.command("grade")
@click.argument("submissions", type=_PATH, required=False)
@click.option("-a", "--assignment", "assignment_id", metavar="ID", required=True)
@click.option("--out", type=_PATH, metavar="DIR", required=True, help="Where the run is kept.")
@click.option("--roster", type=_PATH, help="A platform's gradebook, or a CSV. DIR remembers it.")
@click.option("--policy", type=_PATH, help="A TOML file. DIR remembers it.")
@click.option("--student", metavar="NAME", help="Take the whole input as this student's work.")
@click.option("--prune", is_flag=True, help="Remove the students who are not in the input.")
@click.option("--jobs", type=click.IntRange(1), help="Worker processes.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this dask cluster.")
@click.option("--regrade", is_flag=True, help="Grade unchanged work too, on the same cases.")
@click.option("--unconfined", is_flag=True, help="Run submissions even if they cannot be confined.")
def command(assignment_id: str, **given: Any) -> None:
    """Grade a class: a platform's download, a folder or zip of submissions, or one file.

    Each run adds to DIR and grades only what has changed. Without SUBMISSIONS, it works from what
    DIR holds. Exits 0 when every submission has a result, whatever the scores, and 2 otherwise.
    """
    from grader.classroom.class_run import grade_class
    from grader.classroom.options import Options
    from grader.classroom.run_printing import print_run, progress_bar
    from grader.course.discovery import find_assignment
    from grader.model.doubts import Topic
    from grader.report.terminal import console

    options = Options(**given)
    if options.jobs and options.scheduler:
        raise click.UsageError("With --scheduler, the cluster's workers set the number of jobs.")
    try:
        with progress_bar(console(stderr=True)) as progress:
            report = grade_class(find_assignment(assignment_id), options, progress)
    except KeyboardInterrupt:
        click.echo("Stopped. What was graded is saved, and the same command resumes.", err=True)
        raise
    print_run(report, options.out, console())
    sys.exit(2 if Topic.FAULT in report.summary.needs() else 0)
