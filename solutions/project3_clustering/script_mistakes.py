"""Known mistakes that only a script can make, since it reads its own data."""

from typing import Any

from grader.authoring import Floats, Ints, mistake
from grader.authoring.outputs import HEADER

from . import reference as right


@mistake("kmeans_update", HEADER)
def first_row_lost(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X[1:], labels[1:], centroids)


@mistake("gmm_m_step", HEADER)
def first_row_lost_in_em(X: Floats, resp: Floats) -> Any:
    return right.gmm_m_step(X[1:], resp[1:])
