"""Lab 4's checks. They ship to students, so none of them computes what a hook does."""

from .checks_building import *  # noqa: F403
from .checks_two_opt import *  # noqa: F403
