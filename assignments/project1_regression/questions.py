"""Questions about the experiment."""

from grader.authoring import question

slowing_entropy = question(
    "The entropy falls quickly at first and then slowly. What does the formula for H − H′ say "
    "happens to x₀ᵀΣx₀ as data accumulates?",
    points=2,
    optional=True,
)

first_picks = question(
    "Where in the pool do the first active picks lie, and why there?",
    points=2,
    optional=True,
)

random_picks = question(
    "About how many random picks does it take to reach the entropy of ten active ones?",
    points=2,
    optional=True,
)

wrong_model = question(
    "Active picking trusts the model. What could go wrong if the true function were not linear?",
    points=2,
    optional=True,
)
