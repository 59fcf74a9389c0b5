import sys
from pathlib import Path
from typing import Any

import click

_PATH = click.Path(path_type=Path)


@click.command("grade")
@click.argument("submissions", type=_PATH)
@click.option("-a", "--assignment", "assignment_id", metavar="ID", required=True)
@click.option("--out", type=_PATH, metavar="DIR", required=True, help="Where the run is kept.")
@click.option("--roster", type=_PATH, help="Canvas's gradebook, Moodle's worksheet, or a CSV.")
@click.option("--policy", type=_PATH, help="A TOML file.  [default: that of the last run in DIR]")
@click.option("--jobs", type=click.IntRange(1), help="Worker processes.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this dask cluster.")
@click.option("--regrade", is_flag=True, help="Grade unchanged work too, on the same cases.")
@click.option("--unconfined", is_flag=True, help="Run submissions even if they cannot be confined.")
def command(assignment_id: str, **given: Any) -> None:
    """Grade a class: a folder or zip of submissions, or a platform's download.

    Run it again to resume, or to grade what has changed. Exits 0 when every submission has a
    result, whatever the scores, and 2 otherwise.
    """
    from grader.classroom.options import Options
    from grader.classroom.printing import print_run, progress_bar
    from grader.classroom.run import grade_class
    from grader.course.discovery import find_assignment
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
    sys.exit(2 if any(row.status == "fault" for row in report.summary.rows.values()) else 0)
