"""Known mistakes in `gmm_e_step`."""

from solutions.shared.posterior_mistakes import posterior_mistakes

from .. import reference as right

MISTAKES = posterior_mistakes("gmm_e_step", right.gmm_e_step, "component")
