from ..shared.hookspecs_of_both import assign, objective, update  # noqa: F401
