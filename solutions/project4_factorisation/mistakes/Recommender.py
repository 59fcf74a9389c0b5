"""Known mistakes in `Recommender`."""

from typing import Any

import numpy as np

from assignments.project4_factorisation import symptoms
from grader.authoring import Floats, Ints, mistake
from solutions.shared.wrong import ROUNDED

from .. import reference as right

HOOK = "Recommender"

_rated_by_anyone: list[tuple[int, int]] = []


class _InSteps(right.Recommender):
    """The right one, in steps that a mistake can replace."""

    def centre(self, ratings: Floats) -> float:
        return float(ratings.mean())

    def start(self, rng: np.random.Generator) -> Floats:
        return rng.standard_normal((self.n_objects, self.d))

    def factorise(self, ratings: Floats, start: Floats, n_iter: int) -> Any:
        settings = self.n_users, self.lam, self.sigma2, n_iter
        return right.pmf(self.users, self.objects, ratings - self.mean, start, *settings)[:2]

    def fit(
        self, users: Ints, objects: Ints, ratings: Floats, n_iter: int, rng: np.random.Generator
    ) -> None:
        self.users, self.objects, self.mean = users, objects, self.centre(ratings)
        self.U, self.V = self.factorise(ratings, self.start(rng), n_iter)

    def recommend(self, user: int, k: int) -> list[int]:
        return self.unrated(user)[:k]

    def ranked(self, user: int) -> list[int]:
        return [int(j) for j in np.argsort(-self.V @ self.U[user])]

    def unrated(self, user: int) -> list[int]:
        return [j for j in self.ranked(user) if j not in self.objects[self.users == user]]


@mistake(HOOK, "Your mean counts every blank as a 0. Take the mean of the given ratings.")
class BlanksInMean(_InSteps):
    def centre(self, ratings: Floats) -> float:
        return float(ratings.sum() / (self.n_users * self.n_objects))


@mistake(HOOK, "You take the median of the ratings. It should be their mean.")
class Median(_InSteps):
    def centre(self, ratings: Floats) -> float:
        return float(np.median(ratings))


@mistake(HOOK, "Your mean is 0. Set it to the mean rating, before you subtract that.")
class NoMean(_InSteps):
    def centre(self, ratings: Floats) -> float:
        return 0.0


@mistake(HOOK, symptoms.NOT_CENTRED)
class NotCentred(_InSteps):
    def factorise(self, ratings: Floats, start: Floats, n_iter: int) -> Any:
        return super().factorise(ratings + self.mean, start, n_iter)


@mistake(HOOK, symptoms.ZERO_START)
class ZeroStart(_InSteps):
    def start(self, rng: np.random.Generator) -> Floats:
        return np.zeros((self.n_objects, self.d))


@mistake(HOOK, symptoms.EQUAL_COLUMNS)
class EqualStart(_InSteps):
    def start(self, rng: np.random.Generator) -> Floats:
        return np.ones((self.n_objects, self.d))


@mistake(HOOK, symptoms.OWN_GENERATOR)
class OwnSeed(_InSteps):
    def start(self, rng: np.random.Generator) -> Floats:
        return super().start(np.random.default_rng(42))


@mistake(HOOK, symptoms.FIXED_COUNT)
class FixedCount(_InSteps):
    def factorise(self, ratings: Floats, start: Floats, n_iter: int) -> Any:
        return super().factorise(ratings, start, 10)


@mistake(HOOK, symptoms.EARLIER_FIT)
class RatedKept(_InSteps):
    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        self.pairs: set[tuple[int, int]] = set()

    def fit(self, users: Ints, objects: Ints, *rest: Any) -> None:
        super().fit(users, objects, *rest)
        self.pairs |= set(zip(users, objects, strict=True))

    def recommend(self, user: int, k: int) -> list[int]:
        return [j for j in self.ranked(user) if (user, j) not in self.pairs][:k]


@mistake(HOOK, symptoms.SHARED)
class RatedShared(_InSteps):
    def fit(self, users: Ints, objects: Ints, *rest: Any) -> None:
        super().fit(users, objects, *rest)
        _rated_by_anyone[:] = zip(users, objects, strict=True)

    def recommend(self, user: int, k: int) -> list[int]:
        return [j for j in self.ranked(user) if (user, j) not in _rated_by_anyone][:k]


@mistake(HOOK, symptoms.MEAN_LEFT_OUT)
class MeanLeftOut(_InSteps):
    def predict(self, users: Ints, objects: Ints) -> Any:
        return super().predict(users, objects) - self.mean


@mistake(HOOK, symptoms.CLIPPED)
class Clipped(_InSteps):
    def predict(self, users: Ints, objects: Ints) -> Any:
        return super().predict(users, objects).clip(1, 5)


@mistake(HOOK, symptoms.WHOLE_NUMBERS)
class WholeStars(_InSteps):
    def predict(self, users: Ints, objects: Ints) -> Any:
        return super().predict(users, objects).round()


@mistake(HOOK, "You predict for every user with every object. Pair users[t] with objects[t] only.")
class EveryPair(_InSteps):
    def predict(self, users: Ints, objects: Ints) -> Any:
        return self.mean + self.U[users] @ self.V[objects].T


@mistake(HOOK, symptoms.NOTHING_EXCLUDED)
class NothingExcluded(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return self.ranked(user)[:k]


@mistake(HOOK, symptoms.EXCLUDED_LATE)
class ExcludedLate(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return [j for j in self.ranked(user)[:k] if j in self.unrated(user)]


@mistake(HOOK, symptoms.WORST_FIRST)
class WorstFirst(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return self.unrated(user)[::-1][:k]


@mistake(HOOK, symptoms.REVERSED)
class BestLast(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return self.unrated(user)[:k][::-1]


@mistake(HOOK, symptoms.POSITIONS)
class Positions(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return [sorted(self.unrated(user)).index(j) for j in self.unrated(user)[:k]]


@mistake(HOOK, symptoms.FROM_ONE)
class FromOne(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return [j + 1 for j in self.unrated(user)[:k]]


@mistake(HOOK, symptoms.PADDED, kind="edge")
class PaddedWithRated(_InSteps):
    def recommend(self, user: int, k: int) -> list[int]:
        return (self.unrated(user) + sorted(self.objects[self.users == user]))[:k]


@mistake(HOOK, ROUNDED, kind="near")
class FourDecimals(_InSteps):
    def predict(self, users: Ints, objects: Ints) -> Any:
        return super().predict(users, objects).round(4)


@mistake(HOOK, kind="lazy")
class GlobalMean(_InSteps):
    def factorise(self, ratings: Floats, start: Floats, n_iter: int) -> Any:
        return np.zeros((self.n_users, self.d)), start


@mistake(HOOK, kind="lazy")
class UserMeans(_InSteps):
    def factorise(self, ratings: Floats, start: Floats, n_iter: int) -> Any:
        counts = np.bincount(self.users, minlength=self.n_users).clip(min=1)
        self.means = np.bincount(self.users, ratings, self.n_users) / counts
        return np.zeros((self.n_users, self.d)), start

    def predict(self, users: Ints, objects: Ints) -> Any:
        return self.means[users]
