"""Known mistakes in `class_posteriors`."""

from solutions.shared.posterior_mistakes import posterior_mistakes

from .. import reference as right

MISTAKES = posterior_mistakes("class_posteriors", right.class_posteriors, "class")
