import sys
from pathlib import Path

import click


@click.command("debug")
@click.argument("path", type=click.Path(path_type=Path))
@click.argument("only", nargs=-1, metavar="[CHECK_OR_HOOK]")
@click.option("-a", "--assignment", "assignment_id", metavar="ID", help="By default, inferred.")
@click.option("--seed", type=int, default=0, help="As given to `check`.")
@click.option("--pdb", "post_mortem", is_flag=True, help="Open the debugger on an exception.")
def command(
    path: Path, only: tuple[str, ...], assignment_id: str | None, seed: int, post_mortem: bool
) -> None:
    """Rerun a counterexample so that breakpoint() works.

    This runs PATH outside the sandbox, so use it only on your own code.
    """
    from grader.tools.student.debugging import debug_path

    sys.exit(1 if debug_path(path, only, assignment_id, seed, post_mortem) else 0)
