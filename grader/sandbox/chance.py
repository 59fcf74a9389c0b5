"""Make a submission's random choices repeatable, so that a regrade gives the same score."""

import gc
import os
import random
import sys
import time
from typing import Any

import numpy as np

_EPOCH_NANOSECONDS = 1_700_000_000 * 10**9
_TICK_NANOSECONDS = 10**6
_seed_generator = random.Random.seed
_entropy = random.Random(0)
_clock = [_EPOCH_NANOSECONDS]


def replace_entropy() -> None:
    """Make unseeded generators, and the clock that many seed from, follow `reseed`."""
    # numpy asks `secrets` for entropy, which asks `random._urandom`.
    vars(os)["urandom"] = vars(random)["_urandom"] = _entropy.randbytes
    random.Random.seed = _seed_from_entropy  # type: ignore[method-assign]
    vars(random)["seed"] = _seed_from_entropy.__get__(vars(random)["_inst"])
    vars(time).update(time_ns=_tick, time=lambda: _tick() / 1e9)


def reseed(seed: int) -> None:
    """Seed the global generators, and what `replace_entropy` put in place."""
    seed %= 2**32
    _entropy.seed(2**32 + seed)
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)
    _clock[0] = _EPOCH_NANOSECONDS + seed % 10**8 * 10**9


class Rewinder:
    """Also puts the generators that exist now back as they are now, at each `reseed`."""

    def __init__(self) -> None:
        # The warm process has frozen its own objects, so these are only the submission's.
        objects = gc.get_objects()
        self._numpy = [(x, x.state) for x in objects if issubclass(type(x), np.random.BitGenerator)]
        self._legacy = [
            (x, x.get_state(False)) for x in objects if type(x) is np.random.RandomState
        ]
        self._python = [(x, x.getstate()) for x in objects if type(x) is random.Random]

    def reseed(self, seed: int) -> None:
        for bits, state in self._numpy:
            bits.state = state
        for legacy, state in self._legacy:
            legacy.set_state(state)
        for generator, python_state in self._python:
            generator.setstate(python_state)
        reseed(seed)


def _seed_from_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_generator(self, _entropy.getrandbits(64) if a is None else a, version)


def _tick() -> int:
    _clock[0] += _TICK_NANOSECONDS
    return _clock[0]
