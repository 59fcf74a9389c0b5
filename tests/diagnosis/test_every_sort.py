"""A known mistake is recognised whatever its hook takes and returns, however it is coded."""

import pytest

HOOKSPECS = '''
import pandas as pd

@hookspec
def words(text: str) -> dict[str, int]:
    """Counts."""

@hookspec
def totals(table: pd.DataFrame) -> pd.DataFrame:
    """Sums by key."""

@hookspec
class Centre(Protocol):
    """Subtracts the training mean."""

    def fit(self, x: Floats) -> None:
        """Learns it."""

    def apply(self, z: Floats) -> Floats:
        """Subtracts it."""

@hookspec
def forward(x: Floats) -> tuple[Floats, Opaque]:
    """Squares."""

@hookspec
def backward(dout: Floats, cache: Opaque) -> Floats:
    """The gradient."""

@hookspec
def slope(f: Callable[[float], float], at: float) -> float:
    """A central difference."""

@variable
def answer() -> float:
    """Six sevens."""

@hookspec
def spread(x: Floats) -> Floats:
    """Each entry less the mean."""
'''
CHECKS = '''
import pandas as pd

def pair(draw):
    return {"x": draw.normal(5), "z": draw.normal(3)}

@check("words", points=1, on=examples({"text": "a b"}, {"text": "A a b"}, {"text": "c C C"}))
def counted(student, reference, text):
    """Words."""
    expected = reference.words(text)
    expect_equal(student.words(text), expected, "the counts")

@check("totals", points=1, on=cases(pair, 3))
def summed(student, reference, x):
    """Totals."""
    table = pd.DataFrame({"key": list("ababa"), "x": x})
    expected = reference.totals(table)
    expect_close(student.totals(table), expected, "the table")

@check("Centre", points=1, on=cases(pair, 4))
def centred(student, x, z):
    """Centre."""
    model = student.Centre()
    model.fit(x)
    expect_close(model.apply(z), z - x.mean(), "the answer")

@check("forward", "backward", points=1, on=cases(pair, 4))
def gradient(student, x):
    """Gradient."""
    expect_close(student.backward(np.ones(5), student.forward(x)[1]), 2 * x, "the gradient")

@check("slope", points=1, on=examples({"at": 1.0}, {"at": 2.5}))
def sloped(student, at):
    """Slope."""
    expect_close(student.slope(lambda x: x * x, at), 2 * at, "the slope")

@check("answer", points=1)
def answered(student):
    """Answer."""
    expect_close(student.answer, 42.0, "the answer")

@check("spread", points=1, on=examples(lambda: {"x": np.arange(20_000.0) ** 2}))
def large(student, x):
    """Spread."""
    expect_close(student.spread(x), x - x.mean(), "the answer")
'''
REFERENCE = """
def words(text):
    found = text.lower().split()
    return {word: found.count(word) for word in found}

def totals(table):
    return table.groupby("key").sum()

class Centre:
    def fit(self, x):
        self.mean = x.mean()

    def apply(self, z):
        return z - self.mean

def forward(x):
    return x**2, x

def backward(dout, cache):
    return 2 * dout * cache

def slope(f, at):
    return (f(at + 0.5) - f(at - 0.5)) / 1.0

answer = 6 * 7.0

def spread(x):
    return x - np.mean(x)
"""
MISTAKES = """
from collections import Counter

@mistake("words", "Capitals.")
def capitals(text):
    return Counter(text.split())

@mistake("totals", "Means.")
def means(table):
    return table.groupby("key").mean()

@mistake("Centre", "Own mean.")
class OwnMean(right.Centre):
    def apply(self, z):
        return z - z.mean()

@mistake("forward", "Caches the output.")
def caches_output(x):
    return x * x, x * x

@mistake("backward", "No 2.")
def halved(dout, cache):
    return dout * cache

@mistake("slope", "One-sided.")
def one_sided(f, at):
    return (f(at + 0.5) - f(at)) / 0.5

@mistake("answer", "Added.")
def added():
    return 13.0

@mistake("spread", "Median.")
def median(x):
    return x - np.median(x)
"""


@pytest.fixture(scope="module")
def course(write_course):
    return write_course(HOOKSPECS, CHECKS, REFERENCE, MISTAKES, 'IMPORTS = ["pandas"]')


@pytest.mark.parametrize(
    ("old", "known", "diagnosis", "unknown"),
    [
        ("text.lower()", "text", "Capitals.", "text.upper()"),
        (".sum()", ".agg('mean')", "Means.", ".max()"),
        ("z - self.mean", "list(z - sum(z) / len(z))", "Own mean.", "z - z.min()"),
        ("x**2, x", "x**2, x**2", "Caches the output.", "x**2, x**3"),
        ("2 * dout * cache", "cache * dout", "No 2.", "2 * dout + cache"),
        ("f(at - 0.5)) / 1.0", "f(at)) * 2", "One-sided.", "f(at)) * 3"),
        ("6 * 7.0", "6 + 7", "Added.", "6 / 7"),
        ("np.mean(x)", "np.percentile(x, 50)", "Median.", "np.percentile(x, 20)"),
    ],
)
def test_only_the_known_mistake_gets_its_diagnosis(course, old, known, diagnosis, unknown):
    (named,), (other,) = (course.failed((old, new)).values() for new in (known, unknown))
    assert named.diagnosis == diagnosis
    assert other.diagnosis is None
    assert named.behaviour != other.behaviour
