from .checks_kmeans import *  # noqa: F403
from .checks_mixtures import *  # noqa: F403
