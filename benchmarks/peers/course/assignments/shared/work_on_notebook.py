"""Ten tests of a notebook that summarises a table with pandas and fits it with scikit-learn."""

import numpy as np

HOOKS = ["mean_rent", "by_district", "slope", "predicted"]
_rng = np.random.default_rng(0)
AREA, DISTRICT = _rng.uniform(20, 120, 500), _rng.integers(3, size=500)
RENT = 11 * AREA + 100 * DISTRICT
LINE = np.polyfit(AREA, RENT, 1)
EXPECTED = [
    RENT.mean(),
    [RENT[each == DISTRICT].mean() for each in range(3)],
    LINE[0],
    np.polyval(LINE, AREA),
]


def compared(number, student):
    return np.asarray(getattr(student, HOOKS[number % 4])), np.asarray(EXPECTED[number % 4])


def fixed_test(number, student, reference):
    """How the peers compare."""
    assert np.allclose(*compared(number, student), rtol=1e-6)
