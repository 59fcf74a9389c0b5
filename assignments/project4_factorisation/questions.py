"""Questions about the experiment."""

from grader.authoring import question

zero_start = question(
    "From a start of zeros, L never moves. Use the update to show why. Is that point a maximum of "
    "L? Compare the start with entries of about 0.01.",
    points=2,
    optional=True,
)

more_factors = question(
    "With λ = 0.5, what happens to the two errors as d grows past 3, and why? Which of them would "
    "you choose d by?",
    points=2,
    optional=True,
)

strong_prior = question(
    "What does λ = 15 gain over λ = 0.5, and what does it cost? Find the cost in the plot of "
    "predictions against ratings.",
    points=2,
    optional=True,
)

useless_means = question(
    "Each user's mean predicts no better than the mean of all ratings here. What does that tell "
    "you about how these ratings were made? Would you expect it of real ones?",
    points=2,
    optional=True,
)

new_user = question(
    "What does your recommender predict for a user with no ratings, and what does it recommend? "
    "Suggest something better for that user.",
    points=2,
    optional=True,
)
