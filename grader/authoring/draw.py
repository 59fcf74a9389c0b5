"""What a strategy draws its inputs with.

Hypothesis chooses sizes and structure, which is what shrinks. The numbers come from a generator
that Hypothesis seeds: its own arrays mostly repeat one value, which hides mistakes.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from grader.authoring.declaring import Hooks
from grader.values.arrays import Floats

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
Inputs = dict[str, Any]
"""One case: values, by the names of the check's parameters."""
Range = tuple[int, int]
"""The least and the greatest of a size."""

_ROUND_NUMBERS = (0.1, 0.25, 0.5, 2.0, 3.0, 4.0)


class Draw:
    """What a strategy is given. It imports Hypothesis late, so replaying never waits for it."""

    def __init__(
        self,
        draw: Callable[[Any], Any],
        entropy: int,
        small: bool,
        large: bool,
        reference: Hooks,
        ceilings: Iterable[int] = (),
    ) -> None:
        """`ceilings` let a large case shrink: each holds one size to that much above its least."""
        from hypothesis import strategies

        self._draw = draw
        self._strategies = strategies
        self._large = large
        self._ceilings = iter(ceilings)
        self.small = small
        """Whether this case should be one that a student can work by hand."""
        self.reference = reference
        """For inputs that are another hook's output."""
        self.rng = np.random.default_rng([entropy, draw(strategies.integers(0, 2**24 - 1))])

    def __call__(self, strategy: "SearchStrategy[T]") -> T:
        """Draw from any Hypothesis strategy."""
        value: T = self._draw(strategy)
        return value

    def size(self, low: int, high: int) -> int:
        """From low to high inclusive; near low in a small case, near high in a large one."""
        ceiling = low + next(self._ceilings, high - low)
        if self.small:
            high = min(high, low + 2)
        elif self._large:
            low = high - (high - low) // 4
        return min(self(self._strategies.integers(low, high)), ceiling)

    def choice(self, *options: T) -> T:
        """Put the simplest first."""
        return options[self(self._strategies.integers(0, len(options) - 1))]

    def positive(self, low: float, high: float) -> float:
        """Log-uniform; in a small case a round number other than 1, if one is in range."""
        round_numbers = [number for number in _ROUND_NUMBERS if low <= number <= high]
        if self.small and round_numbers:
            return round_numbers[self.rng.integers(len(round_numbers))]
        return float(low * (high / low) ** self.rng.random())

    def scale(self, decades: float) -> float:
        """A unit of measurement between 10^-decades and 10^decades; 1 in a small case."""
        return 1.0 if self.small else self.positive(10.0**-decades, 10.0**decades)

    def normal(self, *shape: int) -> Floats:
        """Standard normal; in a small case whole numbers from -3 to 3, so mind ties and rank."""
        if self.small:
            return self.rng.integers(-3, 4, shape).astype(float)
        return self.rng.standard_normal(shape)

    def seed(self) -> int:
        """For `Seed`, or for a check's own generator."""
        return int(self.rng.integers(2**31))

    def assume(self, condition: bool | np.bool_) -> None:
        """Discard this case unless the condition holds."""
        from hypothesis import assume

        assume(bool(condition))
