from grader.authoring import cases

from ..shared.as_check import as_check
from ..shared.work import FIXED, fixed_case

for n, (holds, _) in enumerate(FIXED):
    one = cases(lambda draw, number: fixed_case(number), 1, small=True, number=n)
    globals()[f"test_{n}"] = as_check(f"test_{n}", holds, 10, one)
