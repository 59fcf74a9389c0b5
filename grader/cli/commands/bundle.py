from pathlib import Path

import click


@click.command("bundle")
@click.argument("platform", type=click.Choice(["gradescope", "classroom50"], case_sensitive=False))
@click.option("-a", "--assignment", "assignment_id", required=True, metavar="ID")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="A new zip file for gradescope; a new folder for classroom50.",
)
def command(platform: str, assignment_id: str, out: Path) -> None:
    """Build a platform's autograder for one assignment."""
    from grader.course.discovery import find_assignment
    from grader.tools.shipping import bundles
    from grader.tools.shipping.output import require_free, write_folder, write_private, zipped

    require_free(out, folder=platform == "classroom50")
    assignment = find_assignment(assignment_id)
    if platform == "gradescope":
        write_private(zipped(bundles.gradescope(assignment)), out)
        click.echo(f"Wrote {out}. Upload it as the autograder. It holds the solutions.")
    else:
        write_folder(bundles.classroom50(assignment), out)
        click.echo(f"Wrote {out}. Commit it as CLASSROOM/autograders/ASSIGNMENT.")
