import pandas as pd

from grader.authoring import Floats, variable


@variable
def mean_rent() -> float:
    """The mean rent."""


@variable
def by_district() -> pd.Series:
    """The mean rent of each district."""


@variable
def slope() -> float:
    """Of rent on area."""


@variable
def predicted() -> Floats:
    """Each flat's rent, from its area."""
