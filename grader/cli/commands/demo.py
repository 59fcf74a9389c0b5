from pathlib import Path

import click


@click.command("demo")
@click.argument("assignment_id", metavar="ID")
@click.option(
    "--plugin",
    type=click.Path(path_type=Path),
    help="Your solution. By default the reference, or in the student kit ID.py.",
)
@click.option(
    "--save",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Also write the plots there, as PNG files. Needs matplotlib.",
)
def command(assignment_id: str, plugin: Path | None, folder: Path | None) -> None:
    """Run an assignment's experiment, with tables and plots."""
    from grader.course.discovery import find_assignment
    from grader.demo.experiment import run_demo
    from grader.report.terminal import console

    run_demo(find_assignment(assignment_id), plugin, folder, console())
