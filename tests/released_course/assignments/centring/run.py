"""Optional: what `grader run centring` does with the user's own files."""

import click

from grader.datafiles.command import DATA_FILE
from grader.datafiles.inputs import load_table


@click.command()
@click.argument("data", type=DATA_FILE)
def command(hooks, data):
    """Centre the columns of DATA, and write centred.csv."""
    X = load_table(data).values
    return {"centred.csv": hooks.centre(X, hooks.column_means(X))}
