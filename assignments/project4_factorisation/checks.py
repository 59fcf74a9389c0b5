from .checks_factors import *  # noqa: F403
from .checks_recommender import *  # noqa: F403
