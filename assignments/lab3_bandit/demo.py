"""Search Rastrigin's function with each fixed step size, then let a bandit choose among them."""

from collections.abc import Iterator

import numpy as np

from grader.authoring import (
    Bars,
    Figure,
    Floats,
    Hooks,
    Ints,
    Item,
    Plot,
    Table,
    curve,
    expect_indices,
)

STEPS = [0.02, 0.1, 0.5, 2.0]
NAMES = [f"step {step:g}" for step in STEPS]
DIMENSIONS = 5
LENGTH = 3000
RUNS = 20
C = 0.5


def demo(hooks: Hooks) -> Iterator[Item]:
    xs = np.linspace(-5.12, 5.12, 401)
    heights = hooks.rastrigin.many((x,) for x in xs[:, None])
    landscape = [curve(xs, heights, series=0)]
    yield Figure("rastrigin", [Plot("Rastrigin in one dimension", landscape, "x", "value")])
    yield (
        f"Each strategy searches {DIMENSIONS} dimensions {RUNS} times, for {LENGTH} steps from a "
        "random start. The least possible value is 0."
    )

    rng = np.random.RandomState([0])  # the same stream as random.Random(0)
    strategies = {name: [step] for name, step in zip(NAMES, STEPS, strict=True)} | {"UCB": STEPS}
    values, arms = {}, {}
    for number, (name, steps) in enumerate(strategies.items(), 1):
        yield f"Searching with {name} ({number} of {len(strategies)}) …"
        values[name], arms[name] = search(hooks, rng, steps)
    blind = np.concatenate([values[name][:, -1] for name in NAMES])
    finals = {name: each[:, -1] for name, each in values.items()} | {"a step chosen blindly": blind}
    yield Table(
        "The best value found",
        {"strategy": "", "mean": ".2f", "deviation": ".2f", "lowest": ".2f", "highest": ".2f"},
        [(name, each.mean(), each.std(), each.min(), each.max()) for name, each in finals.items()],
    )
    times = np.arange(1, LENGTH + 1)
    progress = [
        curve(times, each.mean(axis=0), name, series)
        for series, (name, each) in enumerate(values.items())
    ]
    title = f"The best value so far, mean of {RUNS} runs"
    yield Figure("progress", [Plot(title, progress, "steps made", "value", log_x=True)])

    pulled = arms["UCB"][0][:, None] == np.arange(len(STEPS))
    totals = dict(zip(NAMES, pulled.sum(axis=0).tolist(), strict=True))
    so_far = [curve(times, pulled[:, n].cumsum(), name, n) for n, name in enumerate(NAMES)]
    yield Figure(
        "pulls",
        [
            Bars("The arms in UCB's first run", totals, "pulls", "d"),
            Plot("When it pulled them", so_far, "steps made", "pulls so far"),
        ],
        detailed=True,
    )


def draw_run(rng: np.random.RandomState) -> tuple[Floats, Floats]:
    """The start and the noise that random.Random's `uniform` and `gauss` give, but in bulk."""
    x0 = rng.uniform(-5.12, 5.12, DIMENSIONS)
    turns, shares = rng.random_sample((LENGTH * DIMENSIONS // 2, 2)).T
    angles, radii = 2 * np.pi * turns, np.sqrt(-2 * np.log(1 - shares))
    pairs = np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii])
    return x0, pairs.reshape(LENGTH, DIMENSIONS)


def search(hooks: Hooks, rng: np.random.RandomState, steps: list[float]) -> tuple[Floats, Ints]:
    """The values and the arms, with one row per run. A single arm makes the step fixed."""
    runs = [draw_run(rng) for _ in range(RUNS)]
    answers = hooks.bandit_search.many((x0, np.array(steps), noise, C) for x0, noise in runs)
    values, arms = zip(*answers, strict=True)
    return np.array(values), expect_indices(np.array(arms), len(steps), "bandit_search")
