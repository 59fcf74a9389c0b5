import shutil
import sys

import pytest

from grader.course.assignment import Assignment
from grader.course.discovery import course_folder, find_assignment
from grader.demo.experiment import run_demo
from grader.model.errors import AuthorError, UsageError
from tests.demo.helpers import plain_console

LAB4 = find_assignment("lab4")
REFERENCE = LAB4.solutions / "reference.py"


def output(assignment, plugin=None, folder=None):
    terminal = plain_console()
    run_demo(assignment, plugin, folder, terminal)
    return terminal.file.getvalue()


def test_a_plugin_prints_what_the_reference_does_and_saves_pictures(grader, tmp_path):
    shutil.copy(REFERENCE, tmp_path / "mine.py")
    done = grader("demo", "lab4", "--plugin", "mine.py", "--save", "new/pictures")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[1] == "Running on mine.py."
    assert done.stdout.splitlines()[2:-1] == output(LAB4).splitlines()[2:]
    assert (tmp_path / "new/pictures/lab4-tours.png").read_bytes().startswith(b"\x89PNG")


def test_a_missing_hook_is_named_after_the_parts_that_work(grader, tmp_path):
    text = REFERENCE.read_text("utf-8")
    (tmp_path / "half.py").write_text(text[: text.index("@hookimpl\ndef two_opt")], "utf-8")
    done = grader("demo", "lab4", "--plugin", "half.py")
    assert done.returncode == 2
    assert "6,227,020,800" in done.stdout
    assert "needs a working two_opt in half.py" in done.stderr


def test_without_solutions_it_takes_the_starters_file(monkeypatch, tmp_path):
    monkeypatch.setattr(Assignment, "has_solutions", False)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match="--plugin"):
        output(LAB4)
    shutil.copy(REFERENCE, "lab4.py")
    assert "Running on lab4.py." in output(LAB4)


def test_saving_without_matplotlib_is_refused_before_any_work(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    terminal = plain_console()
    with pytest.raises(UsageError, match="needs matplotlib"):
        run_demo(LAB4, None, tmp_path / "pictures", terminal)
    assert not terminal.file.getvalue()
    assert not (tmp_path / "pictures").exists()


def test_saving_to_a_file_is_refused(tmp_path):
    (tmp_path / "taken").write_text("kept")
    with pytest.raises(UsageError, match="Cannot make the folder"):
        output(LAB4, folder=tmp_path / "taken")


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        (None, UsageError, "has no experiment"),
        ("", AuthorError, r"must define demo\(hooks\)"),
        ("def demo(hooks):\n    yield 1 / 0", AuthorError, r"ZeroDivisionError.*demo.py, line 2"),
        ("def demo(hooks):\n    yield [1]", AuthorError, "strings, Tables and Figures"),
        ("def demo(hooks):\n    yield hooks.typo()", AuthorError, "typo is not among the hooks"),
    ],
)
def test_a_demo_that_is_absent_or_broken(tmp_path, source, error, words):
    for folder, file in (LAB4.folder, "hookspecs.py"), (LAB4.solutions, "reference.py"):
        copy = tmp_path / folder.parent.name / "sample"
        copy.mkdir(parents=True)
        shutil.copy(folder / file, copy)
    if source is not None:
        (tmp_path / "assignments/sample/demo.py").write_text(source)
    with pytest.raises(error, match=words):
        output(*course_folder(tmp_path))
