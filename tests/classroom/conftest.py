import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from .classes import canvas_class, mixed, write_files

POLICY = "[limits]\ncall_seconds = 0.3\n"
CLASS = ["submissions.zip", "--roster", "roster.csv", "--policy", "policy.toml"]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class Desk:
    """A working folder, and commands run there with a temporary folder of their own."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        # Not under pytest's, which is closed to the user that sandboxes run as.
        self.temporary = Path(tempfile.mkdtemp())
        self.temporary.chmod(0o755)
        self._started = []

    def python(self, *arguments, env=None, **options):
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.temporary), "COLUMNS": "100"} | (env or {}),
            encoding="utf-8",
            start_new_session=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )
        self._started.append(process)
        return process

    def start(self, *arguments, **options):
        command = ["-m", "grader", "grade", "-a", "project1", "--out", "out", *arguments]
        return self.python(*command, **options)

    def grade(self, *arguments, code=0, **options):
        process = self.start(*arguments, **options)
        output = process.communicate(timeout=300)[0]
        assert process.returncode == code, output
        assert "Traceback" not in output, output
        return " ".join(output.split())

    def saved(self):
        return len(list(self.out.glob("private/outcomes/*.bin")))

    def processes(self):
        """All that were started from here, orphans included."""
        return [
            process
            for process in psutil.process_iter(["environ"])
            if (process.info["environ"] or {}).get("TMPDIR", "").startswith(str(self.temporary))
        ]

    def close(self):
        for process in self._started:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
            process.wait()
            process.stdout.close()
        wait_until(lambda: not self.processes())
        shutil.rmtree(self.temporary)


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A class with every kind of work, graded once without interruption."""
    with contextlib.closing(Desk(tmp_path_factory.mktemp("class"))) as desk:
        desk.expected = canvas_class(desk.folder, mixed(24))
        (desk.folder / "policy.toml").write_text(POLICY)
        desk.output = desk.grade(*CLASS)
        yield desk


@pytest.fixture
def desk(tmp_path, finished):
    """With that class and its cases, but nothing graded."""
    shutil.copytree(
        finished.folder, tmp_path, ignore=shutil.ignore_patterns("out"), dirs_exist_ok=True
    )
    write_files(tmp_path / "out/private", {"lock": ""})
    shutil.copy(finished.out / "private/cases.bin", tmp_path / "out/private")
    (tmp_path / "out/private/run.json").write_text(
        '{"format_version": 2, "assignment": "project1", "seed": 1}'
    )
    with contextlib.closing(Desk(tmp_path)) as desk:
        yield desk
