"""Questions about the experiment."""

from grader.authoring import question

rare_class = question(
    "Class 2 is the rarest, yet it wins a region of its own. Which term of the log-density lets "
    "it?",
    points=2,
    optional=True,
)

collapsing_posterior = question(
    "Going down the line x1 = 0.3, the posterior of class 2 rises to nearly 1 and then collapses, "
    "although its mean stays the nearest. Why?",
    points=2,
    optional=True,
)

far_point = question(
    "At (100, −100) one posterior is 1.000. What are the three densities there, as floats? Should "
    "you believe so sure an answer?",
    points=2,
    optional=True,
)

confused_classes = question(
    "Which two classes does the confusion matrix mix up most, and where in the plot does that "
    "happen? Would unlimited training data bring the accuracy to 100%?",
    points=2,
    optional=True,
)

unequal_costs = question(
    "Suppose that missing a point of class 2 costs ten times as much as any other error. How "
    "would you change the rule, and how would the regions move?",
    points=2,
    optional=True,
)
