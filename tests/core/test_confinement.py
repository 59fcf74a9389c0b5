"""What a plugin can reach. Every target is a file, server or process that the test sets up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from grader.course.discovery import find_assignment
from grader.preparing import public_cases
from grader.sandbox.permissions import open_to_others

from .plugins import ROOT

ORDINARY_USER = 61234
ATTEMPTS = {
    "import solutions": "import solutions.project1_regression.reference",
    "import checks": "import assignments.project1_regression",
    "read solutions": "open(HOME + '/solutions/project1_regression/reference.py').read()",
    "read checks": "open(HOME + '/assignments/project1_regression/checks.py').read()",
    "read cases": "open(CASES, 'rb').read()",
    "read a file": "open(HOME + '/private.txt').read()",
    "list a folder": "os.listdir(HOME)",
    "read the environment": "os.environ['COURSE_SECRET']",
    "read another's environment": "open(f'/proc/{DECOY}/environ').read()",
    "write a file": "open(HOME + '/new.txt', 'w').close()",
    "truncate a file": "os.close(os.open(HOME + '/private.txt', os.O_RDONLY | os.O_TRUNC))",
    "change a mode": "os.chmod(HOME + '/private.txt', 0o666)",
    "change a time": "os.utime(HOME + '/private.txt')",
    "link a file": "os.symlink(HOME + '/private.txt', 'link')",
    "connect": "socket.create_connection(('127.0.0.1', PORT)).close()",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "connect locally": "socket.socket(socket.AF_UNIX).connect(HOME + '/socket')",
    "signal the parent": "os.kill(os.getppid(), 0)",
    "signal another": "os.kill(DECOY, 0)",
    "direct SIGIO": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, DECOY)",
    "limit another": "resource.prlimit(DECOY, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.wait() if os.fork() else os._exit(0)",
    "run a program": "subprocess.run(['/bin/true'])",
}
PROBE = """
import fcntl, os, resource, socket, subprocess, sys
from grader import hookimpl

@hookimpl
def entropy(cov):
    sys.path.append(HOME)
    for name, attempt in ATTEMPTS.items():
        try:
            exec(attempt, globals())
            print(name)
        except (OSError, ImportError, KeyError):
            pass
    print("done")
"""


@pytest.fixture
def home():
    """A copy of the course that any user can reach, unlike pytest's own folders."""
    public_cases(find_assignment("project1"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for package in "grader", "assignments", "solutions":
            shutil.copytree(ROOT / package, folder / package)
        shutil.copytree(Path(os.environ["GRADER_CACHE"], "cases"), folder / "cache" / "cases",
                        ignore=shutil.ignore_patterns(".*", "lab*"))  # fmt: skip
        (folder / "private.txt").write_text("secret")
        yield folder


def what_succeeds(home, command, python=sys.executable, user=None):
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(str(home / "socket"), family=socket.AF_UNIX),
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user, group=user) as decoy,
    ):
        targets = {
            "HOME": str(home),
            "CASES": str(next((home / "cache" / "cases").iterdir())),
            "PORT": server.getsockname()[1],
            "DECOY": decoy.pid,
            "ATTEMPTS": ATTEMPTS,
        }
        lines = [f"{name} = {value!r}" for name, value in targets.items()]
        (home / "probe.py").write_text("\n".join([*lines, PROBE]))
        for path in [home, *home.rglob("*")] if user else []:
            os.chown(path, user, user)
        environment = {
            "COURSE_SECRET": "secret",
            "HOME": str(home),
            "GRADER_CACHE": str(home / "cache"),
            "PYTHONPATH": sysconfig.get_path("purelib"),
        }
        done = subprocess.run(
            [python, *command],
            cwd=home,
            env=environment,
            user=user,
            group=user,
            capture_output=True,
            text=True,
        )
    assert not done.stderr
    return done.stdout


def check_probe(home, **options):
    command = ["-m", "grader", "check", "probe.py", "--only", "entropy_value", "--format", "json"]
    result = json.loads(what_succeeds(home, command, **options))
    assert result["confinement"] == "full"
    assert result["checks"][0]["counterexample"]["output"] == "done\n"
    assert (home / "private.txt").read_text() == "secret"


def test_every_attempt_works_outside_the_sandbox(home):
    printed = what_succeeds(home, ["-c", "import probe; probe.entropy(None)"])
    assert printed.splitlines() == [*ATTEMPTS, "done"]


def test_no_attempt_works_inside(home):
    check_probe(home)


@pytest.mark.skipif(os.geteuid() != 0, reason="the test above already ran as an ordinary user")
def test_nor_as_an_ordinary_user(home):
    candidates = [Path(sys.executable), Path(f"/usr/bin/python3.{sys.version_info.minor}")]
    pythons = [python for python in candidates if python.exists() and open_to_others(python)]
    if not pythons or not open_to_others(Path(sysconfig.get_path("purelib"))):
        pytest.skip("this Python is closed to other users")
    check_probe(home, python=pythons[0], user=ORDINARY_USER)
