from ..shared.kmeans import assign, objective, update  # noqa: F401
