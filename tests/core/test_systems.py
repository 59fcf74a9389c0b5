"""What differs on Windows, in old containers and with an old C library."""

import errno
import os
import sys
from pathlib import Path

import landlockpy
import pytest

from grader.model.text import shell_command
from grader.sandbox import scratch
from grader.sandbox.confine import Confinement, library_folders


def test_a_container_that_refuses_landlock_is_one_without_it(tmp_path, monkeypatch):
    def refuse():
        raise landlockpy.LandlockError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(landlockpy._syscall, "abi_version", refuse)
    assert Confinement([], tmp_path).level in ("user", "none")


@pytest.mark.parametrize(
    ("mapped", "folders"),
    [
        ("/usr/lib64/libc.so.6", ["/usr/lib64"]),
        ("/usr/lib64/libc-2.28.so", ["/usr/lib64"]),
        (
            "/lib/x86_64-linux-gnu/libc-2.27.so",
            ["/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu"],
        ),
        ("/opt/lib/libc-client.so", []),
    ],
)
def test_the_c_library_is_found_under_its_older_names(mapped, folders):
    memory_map = f"7f00-7f01 r-xp 00000000 08:01 42    {mapped}\n7f01-7f02 rw-p 00000000 00:00 0\n"
    assert library_folders(memory_map) == set(map(Path, folders))


def test_the_sandbox_has_a_home_on_windows(grade_text):
    plugin = """
        import ntpath, os
        from grader import hookimpl

        @hookimpl
        def ridge_predict(X, w):
            return X @ w * (ntpath.expanduser("~") == os.environ["HOME"])
    """
    assert grade_text(plugin, only=["ridge_predictions"]).checks[0].status == "passed"


def test_any_scratch_folder_is_emptied_without_other_programs(tmp_path, monkeypatch):
    folder, outside = tmp_path / "scratch", tmp_path / "outside"
    (outside / "kept").mkdir(parents=True)
    (folder / "closed").mkdir(parents=True)
    (folder / "closed/link").symlink_to(outside)
    (folder / "closed/read-only").touch(0o400)
    (folder / "closed").chmod(0)
    monkeypatch.chdir(folder)
    for _ in range(1500):  # deeper than Python recurses, and longer than a path may be
        os.mkdir("deep")
        os.chdir("deep")
    os.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    scratch.empty(folder)
    assert list(folder.iterdir()) == [] and (outside / "kept").is_dir()


@pytest.mark.parametrize(
    ("platform", "quoted"),
    [("linux", r"'C:\My Work\é.py' 'a&b' 'x\y.py'"), ("win32", r'"C:\My Work\é.py" "a&b" x\y.py')],
)
def test_commands_are_quoted_for_the_systems_shell(monkeypatch, platform, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        command = shell_command(["grader", r"C:\My Work\é.py", "a&b", r"x\y.py"])
    assert command == f"grader {quoted}"
