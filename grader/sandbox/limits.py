"""What a submission may use."""

from typing import NamedTuple

MEGABYTE = 2**20
SCRATCH_BYTES = 64 * MEGABYTE
SCRATCH_ENTRIES = 2000
FILE_BYTES = 16 * MEGABYTE
OPEN_FILES = 128
THREADS = 64


class Limits(NamedTuple):
    """Time is CPU time plus time asleep. Waiting for a core or a disk is never charged."""

    call_seconds: float = 2.0
    """For one hook call or one top-level statement."""
    memory_mb: int = 512
    """On top of what Python and the allowed packages need."""
    answer_mb: int = 4
    """For one answer. It is raised where the reference's answers need that."""
    total_seconds: float = 30.0
    """For all that a plugin does. A script's runs get twice this."""

    @property
    def check_seconds(self) -> float:
        """For all the calls of one check together, and for loading the plugin."""
        return min(5 * self.call_seconds, self.total_seconds)

    @property
    def written_mb(self) -> int:
        """To any file or pipe, over a sandbox's life."""
        return 2 * self.memory_mb


DEFAULT_LIMITS = Limits()
