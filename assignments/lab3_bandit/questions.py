"""Questions about the experiment."""

from grader.authoring import question

short_steps = question(
    "The two short steps end far worse than the two long ones. Use the distance between valleys "
    "to explain why. Which steps lead early in the run?",
    points=2,
    optional=True,
)

when_ucb = question(
    "UCB's mean of 15.55 beats a blindly chosen step, at 29.38, but not the best fixed step, at "
    "13.37. When is it the right choice all the same?",
    points=2,
    optional=True,
)

smallest_step = question(
    "In its first run, UCB gives over a thousand pulls to the step 0.02, which is poor on its "
    "own. What could that arm have earned, and when?",
    points=2,
    optional=True,
)

changing_rewards = question(
    "The bound assumes that what an arm pays stays the same over time. Is that true here? How "
    "would you change the mean reward to suit?",
    points=2,
    optional=True,
)

believable_gaps = question(
    "Compare the gaps between the strategies with their deviations over 20 runs. Which of the "
    "differences would you believe?",
    points=2,
    optional=True,
)
