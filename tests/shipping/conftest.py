import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.shipping.helpers import Installation

_OURS = ("assignments", "grader", "solutions")


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """No test sees the folders that another has trusted, or the CI service that runs it."""
    monkeypatch.setenv("GRADER_CONFIG", str(tmp_path / "settings"))
    for name in "GRADER_COURSE", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "PYTHONPATH":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def dependencies():
    """A folder of links to all that is installed here, except this project."""
    with tempfile.TemporaryDirectory(prefix="lent-") as name:
        os.chmod(name, 0o755)
        for entry in Path(pytest.__file__).parents[1].iterdir():
            if entry.name not in _OURS and "ml_course" not in entry.name and entry.suffix != ".pth":
                Path(name, entry.name).symlink_to(entry)
        yield Path(name)


@pytest.fixture(scope="session")
def install(tmp_path_factory, dependencies):
    """Installs with pip into a new environment that borrows its dependencies."""

    def run(*sources):
        installation = Installation(tmp_path_factory.mktemp("venv"), dependencies)
        installation.install(*sources)
        return installation

    return run


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    """The whole course's kit. Copy it before changing it."""
    out = tmp_path_factory.mktemp("release") / "kit"
    subprocess.run([sys.executable, "-m", "grader", "release", "--out", out], check=True)
    return out
