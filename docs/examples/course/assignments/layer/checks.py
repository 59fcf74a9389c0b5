import numpy as np

from grader.authoring import cases, check, expect, expect_close, part


def batch(draw):
    n, d, h = draw.size(2, 6), draw.size(2, 5), draw.size(2, 4)
    return {"x": draw.normal(n, d) / 2, "w": draw.normal(d, h) / 2, "dout": draw.normal(n, h)}


def vectors(draw):
    d = draw.size(2, 6)
    return {"w": draw.normal(d), "gradient": draw.normal(d), "rate": draw.positive(0.1, 0.5)}


BATCHES = cases(batch, 3, small=True) + cases(batch, 8)
VECTORS = cases(vectors, 3, small=True) + cases(vectors, 8)


@check("forward", points=2, on=BATCHES)
def output(student, reference, x, w):
    """forward computes the layer's output."""
    expected = reference.forward(x, w).out
    expect_close(student.forward(x, w).out, expected, "the output")


@check("forward", "backward", points=5, on=BATCHES)
def gradients(student, reference, x, w, dout):
    """backward turns your own cache into both gradients."""
    expected = reference.backward(dout, reference.forward(x, w).cache)
    actual = student.backward(dout, student.forward(x, w).cache)
    with part("dx", 0.5):
        expect_close(actual.dx, expected.dx, "dx")
    with part("dw", 0.5):
        expect_close(actual.dw, expected.dw, "dw")


@check("numerical_gradient", points=2, on=VECTORS)
def differences(student, w):
    """numerical_gradient finds the slope of any function, in few calls."""
    calls = []

    def f(x):
        calls.append(x)
        return np.sin(x).sum()

    expect_close(student.numerical_gradient(f, w), np.cos(w), "the gradient", rtol=1e-4)
    expect(len(calls) <= 2 * len(w), f"You call f {len(calls)} times for {len(w)} entries.")


@check("descend", points=1, on=VECTORS)
def step(student, reference, w, gradient, rate):
    """descend moves w downhill, in place."""
    expected = reference.descend(w, gradient, rate).w
    expect_close(student.descend(w, gradient, rate).w, expected, "w after the step")
