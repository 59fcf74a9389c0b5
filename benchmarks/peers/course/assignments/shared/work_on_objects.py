"""Ten tests of a class with fit and predict: each makes an object and calls both."""

import numpy as np

HOOKS = ["Line"]


def compared(number, student):
    x = np.linspace(0, 1, 20 + number)
    model = student.Line()
    model.fit(x, 3 * x + number)
    return model.predict(x + 1), 3 * (x + 1) + number


def fixed_test(number, student, reference):
    """How the peers compare."""
    assert np.allclose(*compared(number, student), rtol=1e-6)
