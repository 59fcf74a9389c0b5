import click

from grader.model.errors import UsageError


@click.command("start")
@click.argument("assignment_id", metavar="ID")
def command(assignment_id: str) -> None:
    """Write the starter file ID.py here. It never overwrites."""
    from grader.course.discovery import find_assignment
    from grader.course.starter import starter

    assignment = find_assignment(assignment_id)
    name, text = f"{assignment.id}.py", starter(assignment)
    try:
        with open(name, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UsageError(f"{name} is already here, and was left as it is.") from None
    click.echo(f"Wrote {name}. Fill in its hooks, then run: grader check {name}")
