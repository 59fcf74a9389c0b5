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
    from grader.tools.student.starting import add_missing, copy_data, write_starter

    require_current_kit(Path.cwd())
    assignment = find_assignment(assignment_id)
    file = Path(f"{assignment.id}.{'ipynb' if notebook else 'py'}")
    started = sorted(filter(Path.exists, {file, file.with_suffix(".ipynb")}))

    done = [
        f"Added to {each}: {', '.join(added)}. If you have it open, reload it."
        for each in started
        if (added := add_missing(each, assignment))
    ]
    if file not in started:
        write_starter(file, assignment)
        step = f"Fill in its hooks, then run: grader check {file}"
        done.append(f"Wrote {file}. {'Open it in Jupyter or Colab.' if notebook else step}")
    copied, differing = copy_data(Path(), assignment)
    if copied:
        done.append(f"Copied the assignment's data into {copied[0].parts[0]}.")
    done += [
        f"{each} differs from the assignment's. Move it, then start again." for each in differing
    ]
    if not done:
        raise UsageError(f"{file} is already here, lacks no stub, and was left as it is.")
    click.echo("\n".join(done))
