import click


@click.command("list")
def command() -> None:
    """List the assignments."""
    from grader.course.discovery import all_assignments

    assignments = all_assignments()
    width = max((len(assignment.id) for assignment in assignments), default=0)
    for assignment in assignments:
        click.echo(f"{assignment.id:{width}}  {assignment.title}")
