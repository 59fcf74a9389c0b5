"""A course for the tests of lines, conditions and blame."""

HOOKSPECS = '''
Vector = Annotated[Floats, "(n,)"]

@hookspec
def moments(x: Vector) -> tuple[Annotated[float, "mean"], Annotated[float, "variance"]]:
    """The mean and the variance."""

@hookspec
def gain(old: float, new: float) -> float:
    """How much a cost fell."""

@hookspec
def gains(x: Vector) -> Vector:
    """The running total of the gains, from a cost of 0."""

@hookspec
def residuals(X: Annotated[Floats, "(n, d)"], w: Annotated[Floats, "(d,)"], y: Vector) -> Vector:
    """y less the predictions."""

@hookspec
def place(x: int, seq: list[int]) -> int:
    """How many elements of a sorted list are below x."""

@hookspec
def centres(x: Vector, labels: Annotated[np.ndarray, "(n,)"], k: int) -> Annotated[Floats, "(k,)"]:
    """Each group's mean, or 0."""

@hookspec
class Meter(Protocol):
    """A running mean."""

    def add(self, value: float) -> None:
        """Takes in a value."""

    def mean(self) -> float:
        """Of those so far."""
'''
CHECKS = '''
def vector(draw, n=(3, 9)):
    return {"x": draw.normal(draw.size(*n))}

def table(draw):
    n = draw.size(4, 7)
    return {"X": draw.normal(n, 3), "w": draw.normal(3), "y": draw.normal(n)}

def grouped(draw, used):
    return {"x": draw.normal(9), "labels": np.arange(9) % used, "k": 3}

SEQUENCES = [[1, 4, 7], [2, 3, 8, 9], [0, 6], [], [5], [3, 5, 9]]
SEARCHES = [{"x": x, "seq": seq} for seq in SEQUENCES for x in (3, 5, 7, 10)]

@check("moments", points=4, on=cases(vector, 12) + cases(vector, 3, n=(110, 150)))
def moment_values(student, reference, x):
    """Moments."""
    expected, actual = reference.moments(x), student.moments(x)
    for name in expected._fields:
        with part(f"the {name}", 0.5):
            expect_close(getattr(actual, name), getattr(expected, name), f"the {name}")

@check("gain", points=2, on=cases(vector, 6))
def gain_value(student, x):
    """Gain."""
    expect_close(student.gain(x[0], x[1]), x[0] - x[1], "the gain")

@check("gains", points=3, on=cases(vector, 6))
def gain_totals(student, x):
    """Gains."""
    expect_close(student.gains(x), -x, "the totals")

@check("residuals", points=1, on=cases(table, 6))
def residual_values(student, X, w, y):
    """Residuals."""
    expect_close(student.residuals(X, w, y), y - X @ w, "the residuals")

@check("place", points=1, on=examples(*SEARCHES))
def placed(student, x, seq):
    """Place."""
    expect_equal(student.place(x, seq), sum(each < x for each in seq), "the place")

@check("centres", points=1, on=cases(grouped, 8, used=3) + cases(grouped, 4, used=2))
def centred(student, reference, x, labels, k):
    """Centres."""
    expected = reference.centres(x, labels, k)
    expect_close(student.centres(x, labels, k), expected, "the centres")

@check("Meter", points=1, on=cases(vector, 5))
def metered(student, x):
    """Meter."""
    meter = student.Meter()
    for value in x:
        meter.add(value)
    expect_close(meter.mean(), x.mean(), "the mean")
'''
REFERENCE = """
def moments(x):
    mean = x.sum() / len(x)
    variance = np.mean((x - mean) ** 2)
    return mean, variance

def gain(old, new):
    return old - new

def gains(x):
    total, last, totals = 0.0, 0.0, []
    for cost in x:
        total += gain(last, cost)
        last = cost
        totals.append(total)
    return totals

def predictions(X, w):
    return X @ w

def residuals(X, w, y):
    predicted = predictions(X, w)
    errors = y - predicted
    return errors

def place(x, seq):
    i = 0
    while i < len(seq) and seq[i] < x:
        i += 1
    return i

def centres(x, labels, k):
    found = np.zeros(k)
    for j in set(labels):
        found[j] = x[labels == j].sum() / np.sum(labels == j)
    return found

class Meter:
    def __init__(self):
        self.total = self.count = 0

    def add(self, value):
        self.total += value
        self.count += 1

    def mean(self):
        return self.total / self.count
"""
MISTAKES = """
@mistake("gains", "You subtract each gain.")
def subtracted(x):
    return x

@mistake("moments", "The mean lacks a row.")
def short_mean(x):
    return x[1:].mean(), x.var()

@mistake("moments", "The variance is unbiased.")
def unbiased(x):
    return x.mean(), x.var(ddof=1)

@mistake("residuals", "You ignore the first column.")
def no_intercept(X, w, y):
    return y - X[:, 1:] @ w[1:]
"""
