"""What must hold of gradient descent with a safe step, whatever the loss."""

import numpy as np

from grader.authoring import expect


def expect_falling(losses: list[float], reachable: float) -> None:
    """`losses[t]` is the loss after t steps, and `reachable` is where the right steps end."""
    shown = "Shown: the loss after 0, 1, 2, … steps."
    slack = 1e-6 * losses[0]
    never_rises = (np.diff(losses) <= slack).all()
    expect(never_rises, f"The loss rose, though this step size is safe. {shown}", actual=losses)
    expect(
        losses[-1] <= (losses[0] + reachable) / 2 + slack,
        f"The loss falls too little: these steps can bring it to {reachable:.6g}. {shown}",
        actual=losses,
    )
