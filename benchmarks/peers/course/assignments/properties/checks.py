from grader.authoring import cases

from ..shared.as_check import as_check
from ..shared.work import EXAMPLES, PROPERTIES, clustering

for holds, points in zip(PROPERTIES, [20, 20, 15, 15, 15, 15], strict=True):
    globals()[holds.__name__] = as_check(holds.__name__, holds, points, cases(clustering, EXAMPLES))
