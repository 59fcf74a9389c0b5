from ..shared.as_check import fixed_checks
from ..shared.work_on_objects import HOOKS, compared

globals().update(fixed_checks(compared, HOOKS))
