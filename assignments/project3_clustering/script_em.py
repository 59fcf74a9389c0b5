"""Judge a script's mixture files, step by step."""

from functools import lru_cache, partial

import numpy as np

from grader.authoring import Floats, Hooks, expect
from grader.authoring.outputs import (
    TOLERANCE,
    Files,
    Unlucky,
    agrees,
    expect_numbers,
    wants_diagnosis,
)
from grader.model.failures import WrongAnswer

from .script_files import ITERATIONS, LAST_ONLY, K, Mixture, misnumbered, read_mixture
from .script_kmeans import OVERWRITTEN, SWAPPED, holds_kmeans, overwrites_data

_FILES = {"weights": "pi", "means": "mu", "covs": "Sigma-k"}
_THIN = 1e-3
"""With less of the data's variance than this in some direction, a component is collapsing."""
_ACCUMULATED = (
    "Your weights carry over from one iteration to the next. Each iteration computes them afresh, "
    "so reset the sums first."
)
_OLD_MEAN = (
    "You take each covariance about the old mean. Update the mean first, and use the new one."
)
_MEANS_OVERWRITE = "You overwrite rows of X: your means are a view of the data. Call .copy()."
_NO_MASS = "You do not divide each covariance by its component's total responsibility."


def expect_em_steps(files: Files, reference: Hooks, X: Floats, last: int, parts: list[str]) -> None:
    before, steps = read_mixture(files, 1, X.shape[1]), _right_steps(files, reference)
    for t in range(2, last + 1):
        try:
            after = read_mixture(files, t, X.shape[1])
            if t not in steps:
                _expect_mixture(before, t - 1)
                steps[t] = reference.gmm_m_step(X, reference.gmm_e_step(X, *before))
            expected = steps[t]
            for part in parts:
                what = f"{_FILES[part]}-{t}.csv, one EM step from iteration {t - 1}"
                recognise = partial(_recognise, part, before, after, expected, len(X))
                expect_numbers(getattr(after, part), getattr(expected, part), what, recognise)
        except WrongAnswer as wrong:
            if wants_diagnosis.get() and not wrong.diagnosis:
                wrong.diagnosis = _elsewhere(files, reference, X, t)
            if not _collapsing(before, X):
                raise
            # There, rounding and harmless safeguards decide the next step.
            raise Unlucky(wrong.message, wrong.expected, wrong.actual, wrong.diagnosis) from None
        before = after
    if np.ptp(before.means, axis=0).max() < 1e-9 and np.ptp(before.covs, axis=0).max() < 1e-9:
        raise Unlucky(
            f"After iteration {last}, all your components are the same Gaussian.",
            actual=before.means,
            diagnosis="Components that start out alike stay alike. Give each its own first mean.",
        )


@lru_cache(maxsize=8)
def _right_steps(files: Files, reference: Hooks) -> dict[int, Mixture]:
    """Filled in by the first check of a run, so that the other three need not repeat the work."""
    return {}


def _expect_mixture(mixture: Mixture, t: int) -> None:
    message = f"pi-{t}.csv has a weight that is not positive."
    expect((mixture.weights > 0).all(), message, actual=mixture.weights)
    for k, (cov, least) in enumerate(zip(mixture.covs, _least_variances(mixture), strict=True), 1):
        name = f"Sigma-{k}-{t}.csv"
        symmetric = abs(cov - cov.T).max() <= TOLERANCE * abs(cov).max()
        expect(symmetric, f"{name} is not symmetric, so it is no covariance.", actual=cov)
        expect(least > 0, f"{name} is not positive definite, so it has no density.", actual=cov)


def _least_variances(mixture: Mixture) -> Floats:
    return np.asarray(np.linalg.eigvalsh(mixture.covs)[:, 0])


def _collapsing(mixture: Mixture, X: Floats) -> bool:
    thin = abs(_least_variances(mixture)).min() < _THIN * X.var(axis=0).mean()
    return bool(thin or abs(mixture.weights).min() * len(X) < 0.1)


def _recognise(part: str, before: Mixture, after: Mixture, right: Mixture, n: int) -> str | None:
    if part == "weights":
        if agrees(after.weights, right.weights * n):
            return "Your weights are the components' total responsibilities. Divide them by n."
        terms = np.c_[before.weights, right.weights]
        old, new = np.linalg.lstsq(terms, after.weights)[0]
        fits = abs(terms @ [old, new] - after.weights).max() < 1e-7 * after.weights.max()
        return _ACCUMULATED if fits and min(old, new) > 1e-3 else None
    if part == "covs":
        move = right.means - before.means
        if agrees(after.covs, right.covs + move[:, :, None] * move[:, None, :]):
            return _OLD_MEAN
        shares = right.covs * right.weights[:, None, None]
        return _NO_MASS if agrees(after.covs, shares) or agrees(after.covs, shares * n) else None
    return None


def _elsewhere(files: Files, reference: Hooks, X: Floats, t: int) -> str | None:
    """Mistakes that lie outside the EM step."""
    if names := misnumbered(files):
        return names
    if t == ITERATIONS:
        return LAST_ONLY
    if holds_kmeans(files, "mu", reference, X) and not holds_kmeans(
        files, "centroids", reference, X
    ):
        return SWAPPED
    if overwrites_data(files, reference, X):
        return OVERWRITTEN
    return _MEANS_OVERWRITE if _means_overwrite(files, reference, X, t) else None


def _means_overwrite(files: Files, reference: Hooks, X: Floats, t: int) -> bool:
    """Whether the weights are right for X with the means in place of its first rows."""
    try:
        before, after = (read_mixture(files, each, X.shape[1]) for each in (t - 1, t))
        resp = reference.gmm_e_step(np.vstack([before.means, X[K:]]), *before)
        return agrees(after.weights, reference.gmm_m_step(X, resp).weights)
    except WrongAnswer:
        return False
