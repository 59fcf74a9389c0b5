"""The Bayes classifier, with one Gaussian for each class."""

from grader import hookimpl
from grader.authoring import Floats, Ints
from solutions.shared.gaussians import bayes_rule, fit_groups, log_density, shares


@hookimpl
def class_priors(y: Ints, n_classes: int) -> Floats:
    return shares(y, n_classes)


@hookimpl
def class_gaussians(X: Floats, y: Ints, n_classes: int) -> tuple[Floats, Floats]:
    return fit_groups(X, y, n_classes)


@hookimpl
def gaussian_log_density(X: Floats, mean: Floats, cov: Floats) -> Floats:
    return log_density(X, mean, cov)


@hookimpl
def class_posteriors(X: Floats, priors: Floats, means: Floats, covs: Floats) -> Floats:
    posteriors, _ = bayes_rule(X, priors, means, covs)
    return posteriors


@hookimpl
def bayes_classify(X_train: Floats, y_train: Ints, X_test: Floats, n_classes: int) -> Ints:
    priors = class_priors(y_train, n_classes)
    means, covs = class_gaussians(X_train, y_train, n_classes)
    classes: Ints = class_posteriors(X_test, priors, means, covs).argmax(axis=1)
    return classes
