from grader.authoring import check, expect_close

_HOOKS = {"rows": "assign", "assigning": "assign", "centroids": "update", "updating": "update"}


def as_check(name, holds, points, groups):
    def body(student, reference, X, centroids, labels):
        expect_close(*holds(student, reference, X, centroids, labels), "the result")

    body.__name__, body.__doc__ = name, holds.__name__.replace("_", " ")
    hook = _HOOKS.get(holds.__name__.partition("_")[0], "objective")
    return check(hook, points=points, on=groups)(body)
