from pathlib import Path

import click


@click.command("show")
@click.argument("assignment_id", metavar="ID")
@click.option("--update", is_flag=True, help="For authors: rewrite the tables in handout.md.")
def command(assignment_id: str, update: bool) -> None:
    """Show an assignment's handout, with its hooks and points."""
    from grader.course.discovery import find_assignment
    from grader.course.handout import handout
    from grader.tools.student.installation import require_current_kit

    require_current_kit(Path.cwd())
    assignment = find_assignment(assignment_id)
    text = handout(assignment)
    if update:
        (assignment.folder / "handout.md").write_text(text, "utf-8")
        return

    from rich.markdown import Markdown

    from grader.course.mathematics import with_plain_mathematics
    from grader.report.terminal import console

    console().print(Markdown(with_plain_mathematics(text), hyperlinks=False))
