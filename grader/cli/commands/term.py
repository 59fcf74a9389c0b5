from pathlib import Path

import click

_PATH = click.Path(path_type=Path)


@click.command("term")
@click.argument("file", type=_PATH)
@click.option("--out", type=_PATH, metavar="DIR", required=True, help="Where the totals go.")
def command(file: Path, out: Path) -> None:
    """Add up a term: totals, one upload, and a page of who is falling behind.

    FILE is a TOML file that names the roster and the graded folders. Nothing is graded again.

    \b
        roster = "roster.csv"
        [groups.homework]
        weight = 40
        folders = ["grades/hw1", "grades/hw2"]
    """
    from grader.classroom.term.reporting import total_term
    from grader.classroom.term.term_printing import print_term
    from grader.report.terminal import console

    print_term(total_term(file, out), out, console())
