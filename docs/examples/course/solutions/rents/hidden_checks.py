from pathlib import Path

import numpy as np

from grader.authoring import check, examples, expect_metric


def true_rents():
    return {"rents": np.loadtxt(Path(__file__).with_name("new_rents.csv"))}


@check("predicted", points=4, on=examples(true_rents))
def prediction_error(student, rents):
    """The predictions are close to the true rents."""
    error = np.sqrt(np.mean((student.predicted - rents) ** 2))
    expect_metric(error, "the error", at_most={80: 1, 200: 0.5})
