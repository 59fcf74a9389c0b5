"""What file modes allow, for machines where a change of user is the main protection."""

import stat
from pathlib import Path


def open_to_others(path: Path) -> bool:
    """Whether an unrelated user could read this file, or reach into this folder."""
    path = path.resolve()
    needed = stat.S_IXOTH if path.is_dir() else stat.S_IROTH
    reachable = all(parent.stat().st_mode & stat.S_IXOTH for parent in path.parents)
    return reachable and bool(path.stat().st_mode & needed)
