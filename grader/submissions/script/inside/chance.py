"""Make a script's random choices repeatable, so that a regrade gives the same score."""

import itertools
import os
import random
import time
from typing import Any

import numpy as np

_EPOCH_NANOSECONDS = 1_700_000_000 * 10**9
_TICK_NANOSECONDS = 10**6


def fix_chance(seed: int) -> None:
    """Seed the global generators, and replace the sources that unseeded ones start from."""
    source = random.Random(f"entropy {seed}")
    # numpy asks `secrets` for entropy, which asks `random._urandom`.
    vars(os)["urandom"] = vars(random)["_urandom"] = source.randbytes

    seed_generator = random.Random.seed

    def reseed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, source.getrandbits(64) if a is None else a, version)

    random.Random.seed = reseed  # type: ignore[method-assign]
    vars(random)["seed"] = reseed.__get__(vars(random)["_inst"])
    random.seed(seed)
    np.random.seed(seed)

    # Many scripts seed from the clock.
    clock = itertools.count(_EPOCH_NANOSECONDS + seed * 10**9, _TICK_NANOSECONDS)
    vars(time).update(time_ns=clock.__next__, time=lambda: next(clock) / 1e9)
