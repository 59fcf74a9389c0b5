from pathlib import Path

import click


@click.command("release")
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="A new folder."
)
@click.option(
    "-a",
    "--assignment",
    "assignment_ids",
    multiple=True,
    metavar="ID",
    help="Just this assignment. Repeatable.",
)
def command(out: Path, assignment_ids: tuple[str, ...]) -> None:
    """Build the student kit: a pip-installable folder with no solutions."""
    from grader.course.discovery import all_assignments, find_assignment
    from grader.tools.shipping.kit import kit
    from grader.tools.shipping.output import require_free, write_folder

    require_free(out, folder=True)
    assignments = list(dict.fromkeys(map(find_assignment, assignment_ids))) or all_assignments()
    write_folder(kit(assignments), out)
    names = ", ".join(assignment.id for assignment in assignments)
    click.echo(f"Wrote the student kit to {out}, with {names}.")
