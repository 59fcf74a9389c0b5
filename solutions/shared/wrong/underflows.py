"""Forms of Bayes' rule that are wrong only far away. Each takes (X, weights, means, covs)."""

from typing import Any

import numpy as np

from solutions.shared.gaussians import log_density
from solutions.shared.wrong.parts import by_row, joint_of, joint_under
from solutions.shared.wrong.posteriors import hard_assignments


def no_log_space(*arguments: Any) -> Any:
    return by_row(joint_of(*arguments))


def even_odds_when_far(*arguments: Any) -> Any:
    return by_row(joint_of(*arguments) + 1e-300)


def one_shift_for_all_rows(*arguments: Any) -> Any:
    log_joint = joint_under(log_density, *arguments)
    return by_row(np.exp(log_joint - log_joint.max()))


def hard_when_far(*arguments: Any) -> Any:
    soft = no_log_space(*arguments)
    return np.where(np.isnan(soft), hard_assignments(*arguments), soft)
