"""Questions about the experiment."""

from grader.authoring import question

without_labels = question(
    "With no labels, two-means comes within one point of logistic regression. What is it about "
    "this data that allows that? Sketch data on which it would be no better than a coin.",
    points=2,
    optional=True,
)

straight_boundaries = question(
    "All three boundaries are straight lines. Why must the last two be? Which rows decide where "
    "each of the three lies?",
    points=2,
    optional=True,
)

four_labels = question(
    "Four labels gain self-training no accuracy over two-means here. What do they give you that "
    "two-means cannot?",
    points=2,
    optional=True,
)

wrong_label = question(
    "Suppose that one of the four labels were wrong. What would the later rounds do with the "
    "error, and why does taking the surest rows first limit the harm?",
    points=2,
    optional=True,
)

training_accuracy = question(
    "The accuracies are measured on the training points. Which of the three does that flatter "
    "most?",
    points=2,
    optional=True,
)
