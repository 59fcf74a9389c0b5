from typing import Annotated

from grader.authoring import Floats, Ints, hookspec

Point = Annotated[Floats, "(d,)"]


@hookspec
def rastrigin(x: Point) -> float:
    """The function to minimise: 10d + Σ(xᵢ² − 10 cos 2πxᵢ)."""


@hookspec
def ucb_choose(
    t: int, counts: Annotated[Ints, "(k,)"], gains: Annotated[Floats, "(k,)"], c: float
) -> int:
    """The arm to pull at time t: the first untried one, if there is any.

    Otherwise the arm that maximises gain/count + c√(ln(t + 1)/count), where
    gains holds each arm's total reward and c ≥ 0. Ties go to the lowest index.
    """


@hookspec
def search_step(
    x: Point, step: float, noise: Point
) -> tuple[Annotated[Floats, "x (d,)"], Annotated[float, "reward"]]:
    """Try x + step·noise, with each coordinate clipped to ±5.12.

    Move there only if rastrigin is strictly lower. The reward is how much
    lower it is, or 0 if you stay.
    """


@hookspec
def bandit_search(
    x0: Point, steps: Annotated[Floats, "(k,)"], noise: Annotated[Floats, "(T, d)"], c: float
) -> tuple[Annotated[Floats, "values (T,)"], Annotated[Ints, "arms (T,)"]]:
    """Search from x0, with one arm for each step size in steps.

    At each time t, counted from 0, choose an arm as ucb_choose does, make one
    search_step with its step size and noise[t], and credit it with the reward.
    values[t] is the best value after that step, and arms[t] the arm used.
    """
