"""Questions about the experiment."""

from grader.authoring import question

choosing_degree = question(
    "The training error falls at every degree, and the test error does not. Which degree would "
    "you choose? How could you choose without knowing the true curve?",
    points=2,
    optional=True,
)

below_the_noise = question(
    "The noise has variance 0.25² = 0.0625. What does a training error far below that tell you? "
    "Why does the training error *rise* toward it as degree 9 gets more points?",
    points=2,
    optional=True,
)

large_coefficients = question(
    "Look at the largest coefficient at degrees 9 and 12, and at where those curves leave the "
    "sine. What penalty could you add to the loss to tame them?",
    points=2,
    optional=True,
)

more_steps = question(
    "Descent ends at the same line as `poly_fit`, with an MSE of 0.271. Would more steps help? Is "
    "the fault in the optimiser, the data or the family?",
    points=2,
    optional=True,
)
