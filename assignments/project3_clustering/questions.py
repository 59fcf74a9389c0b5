"""Questions about the experiment."""

from grader.authoring import question

two_starts = question(
    "Compare the two kinds of start by their best and their mean objective. What does k-means++ "
    "improve, and what not? Why would you still run it several times?",
    points=2,
    optional=True,
)

stuck_centroid = question(
    "In the median run from random rows, one centroid serves two distant groups. Why does no "
    "further iteration repair that?",
    points=2,
    optional=True,
)

enough_starts = question(
    "About one start in five from random rows comes near the best. How many would you need to be "
    "99% sure of a good one? How many with k-means++?",
    points=2,
    optional=True,
)

beyond_kmeans = question(
    "EM moves points from one large cluster to the other. Look at the ellipses: what can the "
    "mixture express that k-means cannot?",
    points=2,
    optional=True,
)

unsure_points = question(
    "Which weights hardly change under EM, and where do the points lie that it is unsure of?",
    points=2,
    optional=True,
)

em_to_kmeans = question(
    "Fix equal weights and every Cⱼ = εI. What do the E-step and the M-step become as ε shrinks "
    "to 0?",
    points=2,
    optional=True,
)
