from grader.authoring import check, expect_close

_HOOKS = {"rows": "assign", "assigning": "assign", "centroids": "update", "updating": "update"}


def as_check(name, holds, points, groups):
    def body(student, reference, X, centroids, labels):
        expect_close(*holds(student, reference, X, centroids, labels), "the result")

    body.__name__, body.__doc__ = name, holds.__name__.replace("_", " ")
    hook = _HOOKS.get(holds.__name__.partition("_")[0], "objective")
    return check(hook, points=points, on=groups)(body)


def fixed_checks(compared, hooks):
    """Ten tests that need no reference. `compared(n, student)` gives two values to be close."""

    def fixed(n):
        def body(student):
            expect_close(*compared(n, student), "the result")

        body.__name__ = body.__doc__ = f"test_{n}"
        return check(hooks[n % len(hooks)], points=10)(body)

    return {f"test_{n}": fixed(n) for n in range(10)}
