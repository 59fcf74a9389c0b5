from .checks_seeding import *  # noqa: F403, I001
from .checks_kmeans import *  # noqa: F403
from .checks_mixtures import *  # noqa: F403
