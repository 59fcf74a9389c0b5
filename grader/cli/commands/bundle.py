from pathlib import Path

import click


@click.command("bundle")
@click.argument("platform")
@click.option("-a", "--assignment", "assignment_id", required=True, metavar="ID")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="A new zip file for gradescope; a new folder for classroom50.",
)
def command(platform: str, assignment_id: str, out: Path) -> None:
    """Build a platform's autograder for one assignment.

    PLATFORM is gradescope, classroom50, or one that an installed package adds.
    """
    from grader.classroom.platform import find_platform
    from grader.course.discovery import find_assignment

    next_step = find_platform(platform).bundle(find_assignment(assignment_id), out)
    click.echo(f"Wrote {out}. {next_step}")
