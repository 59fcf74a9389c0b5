"""What `grader start` and `grader show` give a student."""

import nbformat
import pytest

from grader.course.discovery import all_assignments, find_assignment
from grader.course.handout import handout_for_notebook
from grader.course.mathematics import with_plain_mathematics
from grader.course.question_list import declared_questions
from grader.course.starter import stub
from grader.model.errors import SubmissionError, UsageError
from grader.submissions.files import read_submission
from grader.submissions.written.extracting import find_answers
from grader.submissions.written.places import has_place
from grader.tools.student.checking import open_submission
from grader.tools.student.notebook import starter_notebook
from grader.tools.student.starting import add_missing
from tests.shipping.helpers import REFERENCE

PROJECT = find_assignment("project1")
QUESTIONS = [f"question {question.number}" for question in declared_questions(PROJECT)]


@pytest.mark.parametrize("assignment", all_assignments(), ids=lambda each: each.id)
def test_the_notebook_is_valid_and_whole(assignment):
    notebook = nbformat.reads(starter_notebook(assignment), 4)
    nbformat.validate(notebook)
    texts = [cell.source for cell in notebook.cells]
    assert all(stub(hook).strip() in texts for hook in assignment.hooks.values())
    text = "\n".join(texts)
    assert text.startswith("# ") and "## Points" in text and "grader start" not in text
    for question in declared_questions(assignment):
        assert has_place(question, text) and text.count(question.text.split("\n")[0]) == 1


def test_check_given_an_id_points_to_the_file(tmp_path):
    (tmp_path / "project1.ipynb").write_text(starter_notebook(PROJECT), "utf-8")
    with pytest.raises(SubmissionError, match=r"Did you mean .*project1\.ipynb"):
        open_submission(tmp_path / "project1", None)


def test_the_notebooks_handout_keeps_its_latex_and_its_pictures(tmp_path, monkeypatch):
    assert PROJECT.hooks and PROJECT.checks
    monkeypatch.setattr(PROJECT, "folder", tmp_path / "a")
    PROJECT.folder.mkdir()
    (tmp_path / "a/handout.md").write_text("$x_1$ ![a](a.png) ![b](../b.png)")
    for name in "a/a.png", "b.png":
        (tmp_path / name).write_bytes(b"png")
    text = handout_for_notebook(PROJECT)
    assert text.startswith("$x_1$ ![a](data:image/png;base64,cG5n) ![b](../b.png)")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_started_file_gains_only_what_it_lacks(tmp_path, grade_text, newline):
    file = tmp_path / "project1.py"
    before = REFERENCE.replace("def entropy(", "def other(").strip().replace("\n", newline).encode()
    file.write_bytes(before)
    assert add_missing(file, PROJECT) == ["entropy", *QUESTIONS]
    after = file.read_bytes()
    assert after.startswith(before) and after.count(b"\n") == after.count(newline.encode())
    checks = grade_text(file.read_text("utf-8")).checks
    assert {check.cause for check in checks if check.unwritten} == {"entropy"}
    assert add_missing(file, PROJECT) == [] and file.read_bytes() == after


@pytest.mark.parametrize(
    "line",
    [
        "def entropy(cov:",
        "entropy = hookimpl(lambda cov: 0)",
        "from mine import (\n    a,\n    entropy,\n)",
        "from mine import *",
        "@hookimpl(specname='entropy')\ndef h(cov): ...",
    ],
)
def test_no_stub_hides_a_hook(tmp_path, line):
    file = tmp_path / "project1.py"
    file.write_text(f"def ridge_fit(X, y, lam): ...\n{line}\n")
    assert "entropy" not in add_missing(file, PROJECT)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
def test_a_started_file_keeps_its_encoding(tmp_path, encoding):
    file, before = tmp_path / "project1.py", "def entropy(cov): 'é'\n"
    file.write_text("# coding: cp1252\n" * (encoding == "cp1252") + before, encoding)
    add_missing(file, PROJECT)
    after = file.read_text(encoding)
    assert before in after and "Xw" in after and "²" in after and "Â" not in after
    compile(file.read_bytes(), file.name, "exec")


def test_another_file_of_that_name_is_left_alone(tmp_path):
    file = tmp_path / "project1.py"
    file.write_text("mine")
    with pytest.raises(UsageError, match="left as it is"):
        add_missing(file, PROJECT)
    assert file.read_text() == "mine"


@pytest.mark.parametrize("minor", [0, 5], ids=["Colab", "Jupyter"])
def test_a_started_notebook_gains_only_what_it_lacks(grader, tmp_path, minor):
    notebook = nbformat.reads(starter_notebook(PROJECT), 4)
    notebook.cells = [cell for cell in notebook.cells if "def entropy" not in cell.source]
    notebook.cells[-1].outputs = [nbformat.v4.new_output("stream", text="é\n")]
    notebook.nbformat_minor = minor
    for cell in notebook.cells if minor < 5 else []:
        del cell["id"]
    nbformat.write(notebook, tmp_path / "project1.ipynb")

    assert "Added to project1.ipynb: entropy." in grader("start", "project1").stdout
    after = nbformat.read(tmp_path / "project1.ipynb", 4)
    nbformat.validate(after)
    at = next(n for n, cell in enumerate(after.cells) if "def entropy" in cell.source)
    assert after.cells[: at - 1] + after.cells[at + 2 :] == notebook.cells
    assert "grader.experiment" in after.cells[at + 3].source


def test_what_a_notebook_gains_is_no_part_of_an_answer(tmp_path):
    questions, file = declared_questions(PROJECT), tmp_path / "project1.ipynb"
    notebook = nbformat.reads(starter_notebook(PROJECT), 4)
    del notebook.cells[-4:-2]  # the last question
    notebook.cells = [cell for cell in notebook.cells if "def entropy" not in cell.source]
    nbformat.write(notebook, file)
    assert add_missing(file, PROJECT) == ["entropy", QUESTIONS[-1]]
    answers = find_answers(read_submission(file), questions)
    assert [answer.cells for answer in answers.values()] == [[]] * len(questions)


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"$(\lambda I + X^\top X)^{-1}$", "(λ I + Xᵀ X)⁻¹"),
        (r"\(\|w\|_2^2\)", "‖w‖₂²"),
        (r"$$\frac{a+b}{2\sigma^2}$$", "```\n(a+b)/(2σ²)\n```"),
        (r"\[\det A \le e^{a/b}\]", "```\ndet A ≤ e^(a/b)\n```"),
        (r"\begin{align}a &= b \\ c &= d\end{align}", "```\na = b\nc = d\n```"),
        (r"$\lambda \to \infty$", "λ → ∞"),
        (r"$a*b*c$", r"a\*b\*c"),
        (r"$a \frac$", r"a \\frac"),
    ],
)
def test_latex_is_spelled_out(markdown, shown):
    assert with_plain_mathematics(markdown).strip() == shown


@pytest.mark.parametrize(
    "text", ["From $5 to $10.", "`$x_1$`", "```sh\n$a$\n```", "Run\n\n    echo $a$\n", r"\$a\$"]
)
def test_prices_and_code_are_not_latex(text):
    assert with_plain_mathematics(text) == text
