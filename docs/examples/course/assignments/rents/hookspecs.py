from typing import Annotated

import pandas as pd

from grader.authoring import Floats, hookspec, variable


@hookspec
def with_rate(flats: pd.DataFrame) -> pd.DataFrame:
    """The table with a last column `rate`: each flat's rent divided by its area."""


@variable
def median_rent() -> pd.Series:
    """The median rent of each district in data/flats.csv, with the districts in order."""


@variable
def predicted() -> Annotated[Floats, "(40,)"]:
    """Your prediction of the rent of each flat in data/new_flats.csv."""
