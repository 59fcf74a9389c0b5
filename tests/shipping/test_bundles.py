"""Each bundle's own scripts, run in the platform's layout under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pytest

from grader.course.discovery import find_assignment
from grader.platforms.gradescope import render
from grader.preparing import public_cases
from grader.sandbox.permissions import open_to_others
from tests.shipping.helpers import (
    CLASSROOM50,
    MISTAKEN,
    REFERENCE,
    REPOSITORY,
    files_in,
    lend,
    reader_of,
    run,
    succeeded,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the platforms run Linux")

OFFLINE = {"PIP_NO_INDEX": "1"}
SOLUTION = "source/course/solutions/project1_regression/reference.py"
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def bundle(platform, out):
    arguments = ["bundle", platform, "-a", "project1", "--out", out]
    return run(sys.executable, "-m", "grader", *arguments, cwd=out.parent)


def open_python():
    """One that setup.sh will accept and that can use our packages, so it downloads none."""
    name = "python{}.{}".format(*sys.version_info)
    for folder in Path(sys.base_prefix, "bin"), Path("/usr/bin"):
        usable = (folder / name).exists() and open_to_others(folder / name)
        if usable and run(folder / name, "-c", "import ensurepip", cwd=folder).returncode == 0:
            return folder / name
    pytest.skip("no Python of this version is open to other users")


@pytest.fixture(scope="module")
def autograder(dependencies):
    """Gradescope's /autograder, once its image is built."""
    python = open_python()
    with tempfile.TemporaryDirectory() as name:
        outer, root = Path(name), Path(name, "autograder")
        outer.chmod(0o755)
        succeeded(bundle("gradescope", outer / "autograder.zip"))
        assert not open_to_others(outer / "autograder.zip")
        # Unpacked without its modes, the worst that the platform could do.
        zipfile.ZipFile(outer / "autograder.zip").extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)

        packages = lend(dependencies, root / "runtime/venv")
        installed = Path(np.__file__).parent
        if os.geteuid() == 0 and not open_to_others(installed):
            for folder in installed.parent.glob("numpy*"):
                shutil.copytree(folder, packages / folder.name)
        (outer / "python3").symlink_to(python)
        path = {"PATH": f"{outer}{os.pathsep}{os.environ['PATH']}"}
        succeeded(run("bash", root / "source/setup.sh", cwd="/", env=OFFLINE | path))
        yield root


def submit(root, files, *wrapper):
    for folder in root / "submission", root / "results":
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for name, text in files.items():
        (root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / name).write_text(text, "utf-8")
    done = run(*wrapper, root / "run_autograder", cwd=root)
    return done, json.loads((root / "results/results.json").read_text("utf-8"))


@pytest.fixture
def confined(session):
    if session.launcher.confinement == "none":
        pytest.skip("this machine cannot confine a sandbox")


def test_gradescope_scores_an_edited_comment_alike_and_shows_public_cases(
    autograder, confined, grade_text
):
    done, first = submit(autograder, {"project1.py": MISTAKEN})
    assert done.returncode == 0 and 0 < first["score"] < 100
    assert first["tests"] == json.loads(render(grade_text(MISTAKEN)))["tests"]
    assert submit(autograder, {"project1.py": MISTAKEN + "# again\n"})[1] == first

    greedy = MISTAKEN.replace("return X @ w\n", "return np.ones(450 * 2**20, np.int8)\n")
    _, second = submit(autograder, {"work/mine.py": greedy})
    assert any("memory" in test["output"].lower() for test in second["tests"])


def test_gradescope_gives_nothing_for_memorised_answers(autograder, confined):
    """The plugin knows every public input, and prints any other."""
    cases = public_cases(find_assignment("project1")).cases["entropy_value"]
    known = {case.values()["cov"].tobytes() for case in cases}
    plugin = REFERENCE.replace("def entropy(", "def entropy(cov):\n{}\n\ndef honest(", 1).format(
        f"    if cov.tobytes() in {known}: return honest(cov)\n    raise ValueError(f'SAW {{cov}}')"
    )
    _, results = submit(autograder, {"project1.py": plugin})
    (test,) = [each for each in results["tests"] if "entropy in nats" in each["name"]]
    assert test["score"] < test["max_score"] and "hidden" in test["output"]
    assert "SAW" not in test["output"]


def test_gradescope_holds_the_instructors_versions(autograder):
    assert f"numpy=={np.__version__}" in (autograder / "source/requirements.txt").read_text()


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root")
def test_gradescope_keeps_its_secrets_without_landlock(autograder):
    paths = [SOLUTION, "source/private.bin", "results/results.json", "/etc/passwd"]
    plugin = REFERENCE + reader_of(autograder / path for path in paths)
    wrapper = [sys.executable, "-c", WITHOUT_LANDLOCK]
    done, results = submit(autograder, {"project1.py": plugin}, *wrapper)
    assert done.returncode == 0, done.stderr
    reports = " ".join(word for test in results["tests"] for word in test["output"].split())
    # Landlock would have refused the last path too.
    assert "PermissionError " * 3 + "read ImportError" in reports
    assert results["score"] == 86  # all but the two checks of entropy


def test_gradescope_tells_the_students_fault_from_ours(autograder, confined):
    _, results = submit(autograder, {"notes.txt": "No code."})
    assert "score" not in results and "not a zero" in results["output"]

    cases = autograder / "source/private.bin"
    hidden = cases.rename(autograder / "source/hidden")
    try:
        done, results = submit(autograder, {"project1.py": REFERENCE})
    finally:
        hidden.rename(cases)
    assert done.returncode != 0 and "NOT GRADED" in results["output"]
    assert not results.keys() & {"score", "tests"}


def test_a_bundle_never_overwrites(tmp_path):
    (tmp_path / "mine").write_text("mine")
    for platform in "gradescope", "classroom50":
        assert bundle(platform, tmp_path / "mine").returncode == 2
    assert files_in(tmp_path) == {"mine": b"mine"}


def test_classroom50(kit, dependencies, grade_text, tmp_path):
    folder = tmp_path / "bundle"
    succeeded(bundle("classroom50", folder))
    public = files_in(kit)
    assert all(public[path] == content for path, content in files_in(folder / "course").items())

    checkout = shutil.copytree(kit, tmp_path / "checkout")
    (checkout / "project1.py").write_text(MISTAKEN, "utf-8")
    for name in "grader/__init__.py", "assignments/__init__.py", "numpy.py", "pip.py", "venv.py":
        (checkout / name).write_text("raise SystemExit('imported')")
    (tmp_path / "elsewhere").write_text("kept")
    (checkout / "result.json").symlink_to(tmp_path / "elsewhere")
    lend(dependencies, folder / "runtime")
    done = run(sys.executable, folder / "autograder.py", cwd=checkout, env=OFFLINE | CLASSROOM50)

    assert "::error title=posterior_update" in succeeded(done)
    result = json.loads((checkout / "result.json").read_text("utf-8"))
    assert (result["score"], result["assignment"]) == (grade_text(MISTAKEN).score, "ridge")
    assert "inner product" in (checkout / "release-body.md").read_text("utf-8")
    assert (tmp_path / "elsewhere").read_text() == "kept"

    (checkout / "another.py").write_text(REFERENCE, "utf-8")
    done = run(sys.executable, folder / "autograder.py", cwd=checkout, env=OFFLINE | CLASSROOM50)
    assert done.returncode == 2 and "::error title=Not graded" in done.stdout
    assert not (checkout / "result.json").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflows_pass_actionlint(kit):
    workflows = [*kit.glob(".github/workflows/*"), *REPOSITORY.glob(".github/workflows/*")]
    assert len(workflows) == 2
    subprocess.run(["actionlint", *workflows], check=True)
