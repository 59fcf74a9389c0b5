import sys
from pathlib import Path

import click

FORMATS = ["terminal", "json"]


@click.command("check")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("-a", "--assignment", "assignment_id", metavar="ID", help="By default, inferred.")
@click.option("--seed", type=int, default=0, help="Draw other cases.")
@click.option("--only", multiple=True, metavar="NAME", help="Just this hook or check. Repeatable.")
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="terminal")
@click.option("--watch", is_flag=True, help="Grade again on every save.")
def command(
    path: Path,
    assignment_id: str | None,
    seed: int,
    only: tuple[str, ...],
    format_name: str,
    watch: bool,
) -> None:
    """Grade one submission: a .py file, a folder or a notebook.

    Exits 0 on full marks, 1 on less, and 2 if it could not grade.
    """
    from grader.session import Session

    if watch and format_name != "terminal":
        raise click.UsageError("--watch prints to the terminal, so it takes no --format.")
    with Session() as session:  # first, so that it warms up during the imports
        from grader.student.checking import check_path

        if watch:
            from grader.student.watching import watch_path

            watch_path(path, lambda: check_path(path, assignment_id, session, seed, only))
            return
        result = check_path(path, assignment_id, session, seed, only)

    if format_name == "terminal":
        from grader.report.terminal import console, print_report

        print_report(result, console(), str(path))
    else:
        from grader.report.formats import render

        click.echo(render(result, format_name))
    sys.exit(0 if result.score == result.max_score else 1)
