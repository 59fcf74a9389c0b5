"""Known mistakes in Bayes' rule for a mixture. Each takes (X, weights, means, covs)."""

from typing import Any

import numpy as np

from assignments.shared.expectations import UNDERFLOW
from grader.values.arrays import Floats
from solutions.shared.gaussians import bayes_rule, log_density
from solutions.shared.variants import Function, Variants

POSTERIORS = Variants()


def joint_under(density: Function, X: Floats, weights: Any, means: Floats, covs: Floats) -> Any:
    """ln p(x, component), shape (n, k)."""
    columns = [density(X, mean, cov) for mean, cov in zip(means, covs, strict=True)]
    return np.log(weights) + np.array(columns).T


def posteriors_under(density: Function, *arguments: Any) -> Any:
    log_joint = joint_under(density, *arguments)
    return _by_row(np.exp(log_joint - log_joint.max(axis=1, keepdims=True)))


def _by_row(joint: Floats) -> Any:
    return joint / joint.sum(axis=1, keepdims=True)


def _joint(*arguments: Any) -> Any:
    return np.exp(joint_under(log_density, *arguments))


@POSTERIORS.add(
    "You stop at prior times density. Dividing by each row's total makes probabilities."
)
def not_normalised(*arguments: Any) -> Any:
    return _joint(*arguments)


@POSTERIORS.add("You take out each row's largest term, but never divide by the row's total.")
def only_shifted(*arguments: Any) -> Any:
    joint = _joint(*arguments)
    return joint / joint.max(axis=1, keepdims=True)


@POSTERIORS.add("Your columns sum to 1. It is each row that must, over every {group}.")
def normalised_by_column(*arguments: Any) -> Any:
    return _by_row(_joint(*arguments).T).T


@POSTERIORS.add(
    "You divide by the rows' totals as a flat array, which numpy lines up with the columns. Keep "
    "the totals as a column."
)
def totals_misaligned(*arguments: Any) -> Any:
    joint = _joint(*arguments)
    return joint / joint.sum(axis=1)


@POSTERIORS.add("Your whole table sums to 1. Each row must, by itself.")
def normalised_as_a_whole(*arguments: Any) -> Any:
    joint = _joint(*arguments)
    return joint / joint.sum()


@POSTERIORS.add("You compare densities alone. Each {group} also has its prior weight.")
def prior_ignored(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return bayes_rule(X, np.ones(len(weights)), means, covs)[0]


@POSTERIORS.add("The prior weights are in your numerator, but not in the total that you divide by.")
def prior_not_in_total(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return weights * prior_ignored(X, weights, means, covs)


@POSTERIORS.add("You add the prior weight itself to the log-density. It needs its logarithm too.")
def prior_not_logged(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return bayes_rule(X, np.exp(weights), means, covs)[0]


@POSTERIORS.add("You multiply the prior weight by the log-density, as if that were the density.")
def log_density_as_density(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return _by_row(weights * joint_under(log_density, X, 1, means, covs))


@POSTERIORS.add("You divide logarithms by their sum. Turn them back into probabilities first.")
def logarithms_normalised(*arguments: Any) -> Any:
    return _by_row(joint_under(log_density, *arguments))


@POSTERIORS.add("You exponentiate prior times density. That step is for their logarithm.")
def exponentiated_twice(*arguments: Any) -> Any:
    joint = _joint(*arguments)
    return _by_row(np.exp(joint - joint.max(axis=1, keepdims=True)))


@POSTERIORS.add("You add the prior weight to the density. They multiply; only logarithms add.")
def prior_added(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return _by_row(weights + _joint(X, 1, means, covs))


@POSTERIORS.add("You return the probabilities' logarithms.")
def left_as_logarithms(*arguments: Any) -> Any:
    return np.log(bayes_rule(*arguments)[0])


@POSTERIORS.add("You give the likeliest {group} all of the probability. Each one has its share.")
def hard_assignments(*arguments: Any) -> Any:
    soft = bayes_rule(*arguments)[0]
    return np.eye(soft.shape[1])[soft.argmax(axis=1)]


@POSTERIORS.add("You round the probabilities to whole numbers.")
def rounded_to_integers(*arguments: Any) -> Any:
    return bayes_rule(*arguments)[0].round()


@POSTERIORS.add("Your answer has one row for each {group}. It needs one for each row of X.")
def table_transposed(*arguments: Any) -> Any:
    return bayes_rule(*arguments)[0].T


@POSTERIORS.add("You use the first covariance throughout. Each {group} has its own.")
def first_covariance(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return bayes_rule(X, weights, means, covs[[0] * len(covs)])[0]


@POSTERIORS.add("You return the prior weights for every row, whatever its features.")
def priors_only(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return np.tile(weights, (len(X), 1))


@POSTERIORS.add("You give every {group} the same probability, whatever the row.")
def all_equal(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return _by_row(np.ones((len(X), len(weights))))


@POSTERIORS.add("Your answer has no line for the last row of X.")
def last_row_dropped(X: Floats, *model: Floats) -> Any:
    return bayes_rule(X, *model)[0][:-1]


@POSTERIORS.add(
    "You add a small constant to the total that you divide by. A density can be far smaller than "
    "any constant, and then the row no longer sums to 1."
)
def epsilon_in_total(*arguments: Any) -> Any:
    joint = _joint(*arguments)
    return joint / (joint.sum(axis=1, keepdims=True) + 1e-12)


@POSTERIORS.add(UNDERFLOW)
def no_log_space(*arguments: Any) -> Any:
    return _by_row(_joint(*arguments))


@POSTERIORS.add(UNDERFLOW)
def even_odds_when_far(*arguments: Any) -> Any:
    return _by_row(_joint(*arguments) + 1e-300)


@POSTERIORS.add(UNDERFLOW)
def one_shift_for_all_rows(*arguments: Any) -> Any:
    log_joint = joint_under(log_density, *arguments)
    return _by_row(np.exp(log_joint - log_joint.max()))


@POSTERIORS.add(UNDERFLOW)
def hard_when_far(*arguments: Any) -> Any:
    soft = no_log_space(*arguments)
    return np.where(np.isnan(soft), hard_assignments(*arguments), soft)


# Each takes the log-densities, shape (n, k), and the weights.
POSTERIORS.family(
    lambda slip, X, weights, *gaussians: slip(joint_under(log_density, X, 1, *gaussians), weights),
    shifted_by_column=(
        "You subtract each column's largest logarithm. Only a shift that is the same along a row "
        "cancels: take each row's largest.",
        lambda logs, w: _by_row(np.exp(logs - logs.max(axis=0))),
    ),
    prior_twice=(
        "You apply the prior weight twice.",
        lambda logs, w: _by_row(w**2 * np.exp(logs)),
    ),
    prior_divides=(
        "You divide by the prior weight, or subtract its logarithm. It multiplies the density.",
        lambda logs, w: _by_row(np.exp(logs) / w),
    ),
    prior_times_logarithm=(
        "You multiply the log-density by the prior weight. Add the weight's logarithm to it.",
        lambda logs, w: _by_row(np.exp(w * logs)),
    ),
    prior_only_in_total=(
        "The prior weights are in the total that you divide by, but not in your numerator.",
        lambda logs, w: _by_row(w * np.exp(logs)) / w,
    ),
    running_total=(
        "You divide each entry by the total so far. Finish the row's total first.",
        lambda logs, w: w * np.exp(logs) / (w * np.exp(logs)).cumsum(axis=1),
    ),
    last_group_skipped=(
        "The last {group} never gets any probability. Your loop stops one short.",
        lambda logs, w: _by_row(np.append(w[:-1], 0) * np.exp(logs)),
    ),
)
POSTERIORS.family(
    lambda slip, X, weights, means, covs: bayes_rule(X, weights, *slip(means, covs))[0],
    last_covariance=(
        "You use the last covariance throughout. Each {group} has its own.",
        lambda means, covs: (means, covs[[-1] * len(covs)]),
    ),
    first_mean=(
        "You use the first mean throughout. Each {group} has its own.",
        lambda means, covs: (means[[0] * len(means)], covs),
    ),
)
