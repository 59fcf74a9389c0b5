"""Judge a script's mixture files, step by step."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from grader.authoring import (
    TOLERANCE,
    Bools,
    Diagnose,
    Files,
    Floats,
    Hooks,
    Unlucky,
    WrongAnswer,
    expect_small,
)

from .script_em_mistakes import ALIKE, INNER_PRODUCT, recognise
from .script_files import START, History, Mixtures, read_mixtures
from .script_steps import em_misses, expect_progress, largest, missed, relative

_FILES = {"weights": "pi", "means": "mu", "covs": "Sigma-k"}
_WORDS = {"weights": "the weights", "means": "the means", "covs": "the covariances"}
_FAR = "Does a component start far from every row? Start from rows of X."
_THIN = 1e-3
"""With less of the data's variance than this in some direction, a component is collapsing."""
_NARROW = 0.05
"""Components with less of the data's variance than this hardly share rows, and EM is k-means."""


class _Steps(NamedTuple):
    """What the four checks of one run all need."""

    read: History
    errors: Mixtures
    """Relative, for each step."""
    is_collapsing: Bools
    """Before each step. There, rounding and harmless safeguards decide the next one."""


def expect_em_steps(
    files: Files, X: Floats, part: str, last: int, strict: bool, mistaken: Hooks | None
) -> None:
    """This part of the mixtures up to `last` follows EM."""
    last = last if strict else START
    read, all_errors, is_collapsing = _steps(files, X.tobytes(), X.shape[1])
    mixtures = read.iterations.at(slice(min(last, read.length)))
    values, errors = getattr(mixtures, part), getattr(all_errors, part)[: last - 1]
    for step in range(len(errors)) if mistaken else missed(errors):
        error = _error_under(mistaken, mixtures, step, X, part) if mistaken else errors[step]
        diagnose = partial(recognise, files, read.iterations.at(slice(read.length)), X, part)
        try:
            _expect_step(values, part, step + 2, error, (lambda: None) if mistaken else diagnose)
        except WrongAnswer as wrong:
            if strict and not is_collapsing[step]:
                raise
            raise Unlucky(wrong.message, None, wrong.actual, wrong.diagnosis) from None
    read.expect_length(last)
    if mistaken:
        return
    if (
        np.ptp(mixtures.means[-1], axis=0).max() < 1e-9
        and np.ptp(mixtures.covs[-1], 0).max() < 1e-9
    ):
        message = f"After iteration {len(values)}, all your components are the same Gaussian."
        raise Unlucky(message, actual=mixtures.means[-1], diagnosis=ALIKE)
    overlap = mixtures.covs[:-1].diagonal(axis1=2, axis2=3).mean(axis=(1, 2)) > _NARROW * X.var()
    moves = relative(largest(np.diff(values, axis=0)), part, X)
    expect_progress(
        moves * overlap, errors, f"{_WORDS[part]} of overlapping Gaussians", values[-1], strict
    )


def _expect_step(values: Floats, part: str, t: int, error: float, diagnose: Diagnose) -> None:
    message = f"{_FILES[part]}-{t}.csv is not one EM step from the mixture of iteration {t - 1}. "
    message += f"Its relative error is {error:.2g}."
    expect_small(error, message, actual=values[t - 1], diagnose=diagnose)


def _error_under(hooks: Hooks, mixtures: Mixtures, step: int, X: Floats, part: str) -> float:
    expected = hooks.gmm_m_step(X, hooks.gmm_e_step(X, *mixtures.at(step)))
    miss = abs(getattr(expected, part) - getattr(mixtures, part)[step + 1]).max()
    return float(relative(miss, part, X))


@lru_cache(maxsize=8)
def _steps(files: Files, data: bytes, d: int) -> _Steps:
    X, read = np.frombuffer(data).reshape(-1, d), read_mixtures(files, d)
    if read.length < 2:
        read.expect_length(2)
    before = read.iterations.at(slice(read.length - 1))
    least = np.linalg.eigvalsh(before.covs)[..., 0]
    is_collapsing = abs(least).min(axis=1) < _THIN * X.var()
    is_collapsing |= abs(before.weights).min(axis=1) * len(X) < 0.1
    for step in range(len(least)):
        if problem := _no_mixture(before.at(step), least[step], step + 1):
            if not step:
                raise problem
            read, before = (
                History(read.iterations, step + 1, problem, False),
                before.at(slice(step)),
            )
            break
    misses = em_misses(before, read.iterations.at(slice(1, read.length)), X)
    errors = (relative(largest(each), part, X) for part, each in misses._asdict().items())
    return _Steps(read, Mixtures(*errors), is_collapsing)


def _no_mixture(mixture: Mixtures, least: Floats, t: int) -> Unlucky | None:
    """Why no step can be taken from this iteration. `least` holds each least variance."""
    weights, _, covs = mixture
    if weights.min() <= 0:
        return Unlucky(f"pi-{t}.csv has a weight that is not positive.", None, weights, _FAR)
    if abs(covs - covs.swapaxes(1, 2)).max() > TOLERANCE * abs(covs).max():
        return Unlucky(f"Sigma-k-{t}.csv is not symmetric, so it is no covariance.", actual=covs)
    if least.min() <= 1e-12 * abs(covs).max():
        k = least.argmin()
        is_constant = covs.any() and not np.ptp(covs, axis=(1, 2)).any()
        message = f"Sigma-{k + 1}-{t}.csv is not positive definite, so it has no density."
        return Unlucky(message, actual=covs[k], diagnosis=INNER_PRODUCT if is_constant else None)
    return None
