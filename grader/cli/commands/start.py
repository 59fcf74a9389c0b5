from pathlib import Path

import click

from grader.model.errors import UsageError


@click.command("start")
@click.argument("assignment_id", metavar="ID")
@click.option("--notebook", is_flag=True, help="Use ID.ipynb, for Jupyter or Colab.")
def command(assignment_id: str, notebook: bool) -> None:
    """Write the starter ID.py here, or add missing stubs to it. It never overwrites."""
    from grader.course.discovery import find_assignment
    from grader.tools.student.installation import require_current_kit
    from grader.tools.student.starting import add_missing, write_starter

    require_current_kit(Path.cwd())
    assignment = find_assignment(assignment_id)
    module, jupyter = Path(f"{assignment.id}.py"), Path(f"{assignment.id}.ipynb")
    started = [file for file in ([jupyter] if notebook else [module, jupyter]) if file.exists()]
    if not (file := jupyter if notebook else module).exists():
        write_starter(file, assignment)
        step = f"Fill in its hooks, then run: grader check {file}"
        click.echo(f"Wrote {file}. {'Open it in Jupyter or Colab.' if notebook else step}")
    additions = {each: added for each in started if (added := add_missing(each, assignment))}
    for each, added in additions.items():
        click.echo(f"Added to {each}: {', '.join(added)}. If you have it open, reload it.")
    if file in started and not additions:
        raise UsageError(f"{file} is already here, lacks no stub, and was left as it is.")
