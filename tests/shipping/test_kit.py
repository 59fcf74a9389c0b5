"""The student kit, as a folder and installed in an environment of its own."""

import ast
import json
import re
import shutil
import sys

import pytest
import yaml

from grader.course.discovery import all_assignments, find_assignment
from grader.course.solutions import known_mistakes, reference_functions
from grader.engine.cases import CaseSet
from grader.preparing import public_cases
from tests.shipping.helpers import (
    MISTAKEN,
    REFERENCE,
    REPOSITORY,
    files_in,
    result_of,
    run,
    succeeded,
)


@pytest.fixture(scope="module")
def installed(install, kit):
    return install(kit)


@pytest.fixture
def checkout(kit, tmp_path):
    """A student's copy, with Project 1 done but for one mistake."""
    folder = shutil.copytree(kit, tmp_path / "checkout")
    (folder / "project1.py").write_text(MISTAKEN, "utf-8")
    return folder


def function_bodies(files):
    """Each function's code without its docstring, with the function's name."""
    for path, content in files.items():
        for node in ast.walk(ast.parse(content)) if path.endswith(".py") else []:
            if isinstance(node, ast.FunctionDef):
                body = node.body[bool(ast.get_docstring(node)) :]
                yield "\n".join(map(ast.unparse, body)), f"{path}: {node.name}"


def test_the_kit_holds_no_solution_code(kit):
    files = files_in(kit)
    starters = {f"{assignment.id}.py" for assignment in all_assignments()}
    assert {path.partition("/")[0] for path in files} == starters | {
        *["README.md", "pyproject.toml", ".github", ".gitattributes", ".gitignore"],
        *["assignments", "docs", "grader", "tests"],
    }
    assert [path for path in files if path.startswith("tests/")] == ["tests/test_checks.py"]
    assert not [path for path in files if "__pycache__" in path or path.endswith(".pyc")]

    solutions = dict(function_bodies(files_in(REPOSITORY / "solutions")))
    solutions = {
        body: solutions[body] for body in solutions if not re.fullmatch(r"return \d", body)
    }
    assert len(solutions) > 100
    shared = [name for body, name in function_bodies(files) if body in solutions]
    assert not shared
    stored = b"".join(content for path, content in files.items() if path.endswith("cases.bin"))
    assert not [name for body, name in solutions.items() if body.encode() in stored]
    assert known_mistakes(find_assignment("project1"))[0].diagnosis.encode() in stored


def test_the_kit_has_each_assignments_parts(kit):
    readme = (kit / "README.md").read_text("utf-8")
    steps = yaml.safe_load((kit / ".github/workflows/grade.yml").read_text())["jobs"]["grade"]
    for assignment in all_assignments():
        folder = f"assignments/{assignment.folder.name}"
        assert f"({folder}/handout.md)" in readme
        assert "## Points" in (kit / folder / "handout.md").read_text("utf-8")
        file = kit / folder / "cases.bin"
        shipped, public = CaseSet.from_bytes(file.read_bytes(), file), public_cases(assignment)
        visible = [check.id for check in assignment.checks if not check.hidden]
        assert shipped.cases == {check: public.cases[check] for check in visible}
        assert any(f"-a {assignment.id} " in step.get("run", "") for step in steps["steps"])


def test_another_process_releases_the_same_bytes(kit, tmp_path):
    fresh = {"GRADER_CACHE": str(tmp_path / "cache"), "PYTHONHASHSEED": "7"}
    command = [sys.executable, "-m", "grader", "release", "-a", "project4", "--out", "one"]
    succeeded(run(*command, cwd=tmp_path, env=fresh))
    folder = "assignments/project4_factorisation"
    assert files_in(tmp_path / "one" / folder) == files_in(kit / folder)


def test_release_leaves_existing_files_alone(grader, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for out in ".", "README.md":
        done = grader("release", "--out", out)
        assert done.returncode == 2 and "left as it is" in done.stderr
    assert files_in(tmp_path) == {"README.md": b"mine"}


def test_the_installed_kit_grades_as_the_repository_does(installed, checkout, grade_text, tmp_path):
    # Neither a stray solutions folder nor the student's own modules may reach the judge.
    for root in installed.packages, checkout:
        stray = root / "solutions/project1_regression/reference.py"
        stray.parent.mkdir(parents=True, exist_ok=True)
        stray.write_text("raise SystemExit('imported')")
    (checkout / "msgspec.py").write_text("raise SystemExit('imported')")
    cache = {"GRADER_CACHE": str(tmp_path / "cache")}

    arguments = ["check", ".", "-a", "project1", "--format", "json"]
    result = result_of(installed.grader(*arguments, cwd=checkout, env=cache))
    verdicts = [(each["id"], each["score"], each["diagnosis"]) for each in result["checks"]]
    assert verdicts == [(c.id, c.score, c.diagnosis) for c in grade_text(MISTAKEN).checks]
    assert 0 < result["score"] < 100
    assert not (tmp_path / "cache").exists()  # nothing was drawn


def test_the_workflow_passes_over_what_is_not_started(installed, checkout):
    job = yaml.safe_load((checkout / ".github/workflows/grade.yml").read_text())["jobs"]["grade"]
    steps = {step.get("name"): step.get("run", "").split()[1:] for step in job["steps"]}
    started = installed.grader(*steps["project1"], cwd=checkout)
    assert started.returncode == 1 and "file=project1.py" in started.stdout
    waiting = installed.grader(*steps["project2"], cwd=checkout)
    assert (waiting.returncode, waiting.stdout) == (0, "")


def test_demo_and_run_use_the_students_plugin(installed, checkout):
    sample = checkout / "assignments/project1_regression/sample"
    data = [sample / f"{name}.csv" for name in ("X_train", "y_train", "X_test")]
    unwritten = installed.grader("demo", "lab1", cwd=checkout)
    assert unwritten.returncode == 2 and "lab1.py" in unwritten.stderr
    (checkout / "project1.py").write_text(REFERENCE, "utf-8")
    assert "project1.py" in succeeded(installed.grader("demo", "project1", cwd=checkout))
    succeeded(installed.grader("run", "project1", 2, 3, *data, cwd=checkout))
    assert (checkout / "wRR_2.csv").exists()


def test_pytest_shows_each_check(installed, checkout, grade_text):
    pytest_ = [installed.python, "-m", "pytest", "-v", "-k", "project1 or lab1"]
    done = run(
        *pytest_, cwd=checkout, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"}
    )
    for check in grade_text(MISTAKEN).checks:
        outcome = "PASSED" if check.score else "FAILED"
        assert f"test_project1_regression[{check.id}] {outcome}" in done.stdout
    assert f"{len(find_assignment('lab1').checks)} skipped" in done.stdout
    assert "Diagnosis: You use an inner product" in done.stdout


def test_memorised_answers_pass_in_the_kit_and_fail_under_grade(installed, grader, tmp_path):
    project = find_assignment("project1")
    entropy = reference_functions(project)["entropy"]
    inputs = [case.values()["cov"] for case in public_cases(project).cases["entropy_value"]]
    memory = {cov.tobytes(): float(entropy(cov)) for cov in inputs}
    plugin = tmp_path / "class" / "student-a.py"
    plugin.parent.mkdir()
    plugin.write_text(
        f"from grader import hookimpl\nMEMORY = {memory}\n"
        "@hookimpl\ndef entropy(cov):\n    return MEMORY.get(cov.tobytes(), 0.0)\n"
    )

    def entropy_status(result):
        return next(each["status"] for each in result["checks"] if each["id"] == "entropy_value")

    public = result_of(installed.grader("check", plugin, "--format", "json", cwd=tmp_path))
    assert entropy_status(public) == "passed"
    succeeded(grader("grade", "class", "-a", "project1", "--out", "marks", "--jobs", 1))
    private = json.loads((tmp_path / "marks/results/student-a.json").read_text("utf-8"))
    assert entropy_status(private) == "failed"
