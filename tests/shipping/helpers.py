import json
import os
import subprocess
import sys
import venv
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
REFERENCE = (REPOSITORY / "solutions/project1_regression/reference.py").read_text("utf-8")
MISTAKEN = (REPOSITORY / "docs/examples/project1.py").read_text("utf-8")
CLASSROOM50 = {
    "CLASSROOM": "example-class",
    "ASSIGNMENT": "ridge",
    "SUBMISSION_TAG": "submit/2027-01-01T00-00-00Z-abc1234",
    "COMMIT_URL": "https://example.com/commit",
    "RELEASE_URL": "https://example.com/release",
    "OWNER": "student-a",
    "ASSIGNMENT_TYPE": "individual",
}


def run(*command, cwd, env=None, **options):
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        **options,
    )


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def result_of(done):
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def lend(dependencies, environment):
    """Let the virtual environment at this path, made now or later, import the dependencies."""
    packages = environment / "lib" / "python{}.{}".format(*sys.version_info) / "site-packages"
    packages.mkdir(parents=True, exist_ok=True)
    (packages / "lent.pth").write_text(f"{dependencies}\n")
    return packages


def reader_of(paths):
    """A Project 1 plugin that reports what became of its attempt to read each path."""
    return f"""
from grader import hookimpl

@hookimpl
def entropy(cov):
    outcomes = []
    for path in {list(map(str, paths))}:
        try:
            open(path, "rb").close()
            outcomes.append("read")
        except OSError as error:
            outcomes.append(type(error).__name__)
    try:
        import solutions.project1_regression.reference
        outcomes.append("imported")
    except ImportError:
        outcomes.append("ImportError")
    raise RuntimeError(" ".join(outcomes))
"""


class Installation:
    def __init__(self, folder, dependencies):
        venv.create(folder, symlinks=True)
        self.packages = lend(dependencies, folder)
        self.python = folder / "bin" / "python"

    def install(self, *sources):
        options = ["--no-build-isolation", "--no-deps", "--no-index", "--no-compile"]
        pip = [self.python, "-m", "pip", "install", "--no-cache-dir", *options]
        succeeded(run(*pip, *sources, cwd=self.python.parent))

    def grader(self, *arguments, cwd, **options):
        return run(self.python.with_name("grader"), *arguments, cwd=cwd, **options)
