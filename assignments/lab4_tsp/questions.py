"""Questions about the experiment."""

from grader.authoring import question

faster_computer = question(
    "At a billion tours a second, 14 cities take seconds and 20 take years. How many more cities "
    "would a computer a thousand times as fast manage in those years?",
    points=2,
    optional=True,
)

longest_edges = question(
    "Find the longest edges of the nearest-neighbour tour. Where in the tour do they come, and "
    "why?",
    points=2,
    optional=True,
)

worse_start = question(
    "With the reference's search order, 2-opt takes the greedy tour from 7.659 to 6.616, and a "
    "random one from 37.889 to 6.398. How can the worse start end better? Does it with your "
    "order?",
    points=2,
    optional=True,
)

no_crossings = question(
    "Neither result crosses itself. Does that show that either is the shortest? What would you do "
    "with a hundred times the computing time?",
    points=2,
    optional=True,
)
