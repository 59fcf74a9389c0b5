from grader.authoring import cases, check, expect_close, expect_equal, forbidding, no_loops


def points(draw, n=(5, 30), d=(2, 4)):
    X = draw.rng.normal(size=(draw.size(*n), draw.size(*d)))
    Z = draw.rng.normal(size=(draw.size(*n), X.shape[1]))
    y = draw.rng.permutation(len(X)) % 2
    return {"X": X.round(3), "y": y, "Z": Z.round(3), "k": draw.choice(3, 5)}


POINTS = cases(points, 3, small=True) + cases(points, 10)
ONE_FEATURE = cases(points, 2, d=(1, 1), edge="points with a single feature")


def fitted(hooks, k, X, y):
    model = hooks.Neighbours(k)
    model.fit(X, y)
    return model


@check("Neighbours", points=4, on=POINTS + ONE_FEATURE)
def distance_table(student, reference, k, X, y, Z):
    """distances measures from every query to every training point."""
    expected = fitted(reference, k, X, y).distances(Z)
    expect_close(fitted(student, k, X, y).distances(Z), expected, "the distances")


@check("Neighbours", points=2, on=cases(points, 1, n=(40, 50), d=(20, 25)))
def vectorised(student, reference, k, X, y, Z):
    """distances needs no loop, and no ready-made norm."""
    expected = fitted(reference, k, X, y).distances(Z)
    model = fitted(student, k, X, y)
    with no_loops(), forbidding("numpy.linalg.norm"):
        expect_close(model.distances(Z), expected, "the distances")


@check("Neighbours", points=4, on=POINTS)
def majority(student, reference, k, X, y, Z):
    """predict follows the majority of the k nearest."""
    expected = fitted(reference, k, X, y).predict(Z)
    expect_equal(fitted(student, k, X, y).predict(Z), expected, "the labels")
