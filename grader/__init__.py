"""The grader. A plugin needs one name from here: `hookimpl`."""

import pluggy

PROJECT = "ml_course"

hookimpl = pluggy.HookimplMarker(PROJECT)

__all__ = ["hookimpl"]
