"""`grader.check()` and the starter notebook, in a real Jupyter kernel."""

import ast
import json
import textwrap
from types import SimpleNamespace

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from grader.course.discovery import course_folder, find_assignment
from grader.preparing import public_cases
from grader.submissions.files import Submission
from grader.tools.student.notebook import starter_notebook
from grader.tools.student.starting import copy_data
from tests.shipping.helpers import MISTAKEN, REFERENCE

RIGHT = "@hookimpl\ndef ridge_predict(X, w):\n    return X @ w"
WRONG = "@hookimpl\ndef ridge_predict(X, w):\n    return X @ w + 1"


class Kernel:
    def __init__(self, client, folder):
        self._client, self.folder = client, folder

    def run(self, *cells):
        """The outputs of the last cell, by kind."""
        for cell in cells:
            messages = []
            reply = self._client.execute_interactive(
                textwrap.dedent(cell), output_hook=messages.append, stop_on_error=False, timeout=300
            )
        outputs = {message["msg_type"]: message["content"] for message in messages}
        return outputs | {"number": reply["content"]["execution_count"]}

    def check(self, only="ridge_predictions", assignment="project1"):
        outputs = self.run(f"result = grader.check({assignment!r}, only={only!r})")
        assert "error" not in outputs, "\n".join(outputs["error"]["traceback"])
        value = self.run("import msgspec; msgspec.json.encode(result)")["execute_result"]
        encoded = ast.literal_eval(value["data"]["text/plain"])
        result = json.loads(encoded, object_hook=lambda fields: SimpleNamespace(**fields))
        result.shown = outputs["display_data"]["data"]
        return result


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(folder / ".ipython"))
        patch.setenv("JUPYTER_DATA_DIR", str(folder / ".jupyter"))
        manager, client = start_new_kernel(cwd=folder, startup_timeout=300)
    yield Kernel(client, folder)
    client.stop_channels()
    manager.shutdown_kernel()


@pytest.fixture
def kernel(started):
    started.run("%reset -f", "import numpy as np\nimport grader\nfrom grader import hookimpl")
    return started


def test_it_gives_the_files_result_and_shows_the_report(kernel, grade_text):
    (kernel.folder / "project1.py").write_text(REFERENCE, "utf-8")  # not what is graded
    number = kernel.run(MISTAKEN)["number"]
    result, from_file = kernel.check(only=()), grade_text(MISTAKEN)
    verdicts = [(check.id, check.score, check.diagnosis) for check in result.checks]
    assert verdicts == [(check.id, check.score, check.diagnosis) for check in from_file.checks]
    assert 0 < result.score < 100 and result.notices == []
    lines = [(c.location.file, c.location.line) for c in result.checks if c.location]
    assert lines == [(f"In [{number}]", c.location.line) for c in from_file.checks if c.location]
    for text in result.shown["text/html"], result.shown["text/plain"]:
        assert "Diagnosis" in text and f"Score: {result.score} / 100" in text
    value = kernel.run("result")["execute_result"]["data"]["text/plain"]
    assert value == f"<project1: {result.score} / 100>"


def test_the_last_definition_counts_and_a_deleted_one_does_not(kernel):
    for cell, status in [
        (WRONG, "failed"),
        (RIGHT, "passed"),
        (f"1 / 0\n{WRONG}", "passed"),
        ("del ridge_predict", "missing"),
    ]:
        kernel.run(cell)
        assert kernel.check().checks[0].status == status, cell


HELD = {
    "a helper defined later": [
        "@hookimpl\ndef ridge_predict(X, w):\n    return times(X, w)",
        "times = lambda a, b: a @ b",
    ],
    "a variable changed in place": [
        "S = [0]\n@hookimpl\ndef ridge_predict(X, w):\n    return S[0] * X @ w",
        "S[0] += 1",
    ],
    "a default from a variable's earlier value": [
        "S = 1\n@hookimpl\ndef ridge_predict(X, w, scale=S):\n    return scale * X @ w",
        "S = 2",
    ],
    "an earlier version under another name": [
        RIGHT,
        "old = ridge_predict\n@hookimpl\ndef ridge_predict(X, w):\n    return old(X, w)",
    ],
    "a method added to a class": [
        "class Base:\n    def __init__(self): self.s = 1",
        "class Model(Base):\n    def __init__(self): super().__init__()",
        "Model.predict = lambda self, X, w: self.s * X @ w",
        "@hookimpl\ndef ridge_predict(X, w):\n    return Model().predict(X, w)",
    ],
    "a class with a subclass and an instance": [
        "class A:\n    def one(self): return 1\nclass B(A): pass\na = A()",
        "@hookimpl\ndef ridge_predict(X, w):\n"
        "    return isinstance(a, A) * isinstance(B(), A) * X @ w",
    ],
    "a dataclass's instance, and a cache": [
        "import dataclasses, functools\n@dataclasses.dataclass\nclass C:\n    s: int = 0",
        "c = C(); c.s = 1\n@functools.lru_cache\ndef one(n): return one(n - 1) if n else c.s",
        "@hookimpl\ndef ridge_predict(X, w):\n    return one(3) * X @ w",
    ],
    "a decorator that counts": [
        "import functools\ndef counted(f):\n    @functools.wraps(f)\n    def g(*a, **k):\n"
        "        g.calls += 1\n        return f(*a, **k)\n    g.calls = 0\n    return g",
        "@hookimpl\n@counted\ndef ridge_predict(X, w):\n    return X @ w",
    ],
    "a cell under %%time": [f"%%time\n{RIGHT}"],
    "a plugin class": [
        "class Mine:\n    @hookimpl\n    def ridge_predict(self, X, w):\n        return X @ w"
    ],
    "a helper module and a submodule": [
        "%%writefile helpers.py\ndef times(a, b): return a @ b",
        "import helpers, xml.dom",
        "@hookimpl\ndef ridge_predict(X, w):\n    return xml.dom.Node and helpers.times(X, w)",
    ],
    "a small data file": [
        "%%writefile scale.txt\n1",
        "@hookimpl\ndef ridge_predict(X, w):\n    return np.loadtxt('scale.txt') * X @ w",
    ],
    "experiments that no hook uses": [
        "import IPython\nrows = (n for n in [1])\nbig = np.zeros(10**7)",
        RIGHT,
    ],
}


@pytest.mark.parametrize("cells", HELD.values(), ids=HELD)
def test_what_works_in_the_kernel_passes(kernel, cells):
    kernel.run(*cells)
    result = kernel.check()
    assert (result.checks[0].status, result.notices) == ("passed", []), result.shown["text/plain"]


COURSE = {
    "assignments/tables/__init__.py": "IMPORTS = ['pandas']",
    "assignments/tables/data/rows.csv": "x\n1\n3\n",
    "assignments/tables/hookspecs.py": """
        from typing import Protocol
        import pandas as pd
        from grader.authoring import hookspec, variable

        @variable
        def rows() -> pd.DataFrame:
            "The table in data/rows.csv."

        @hookspec
        class Counter(Protocol):
            "Counts from 0."

            def add(self, n: int) -> int:
                "The sum so far."
    """,
    "assignments/tables/checks.py": """
        from grader.authoring import check, examples, expect_equal

        @check("rows", points=1, on=examples({}))
        def table(student, reference):
            "It is read"
            expected = reference.rows
            expect_equal(student.rows, expected, "rows")

        @check("Counter", points=2, on=examples({"n": 2}))
        def sums(student, reference, n):
            "It adds"
            counter = student.Counter()
            counter.add(n)
            expect_equal(counter.add(n), 2 * n, "the sum")
    """,
    "solutions/tables/reference.py": """
        import pandas as pd

        rows = pd.DataFrame({"x": [1, 3]})

        class Counter:
            total = 0

            def add(self, n):
                self.total += n
                return self.total
    """,
}


def test_variables_and_classes_are_graded_as_they_stand(kernel, tmp_path):
    for path, text in COURSE.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(textwrap.dedent(text))
    (assignment,) = course_folder(tmp_path)
    assert copy_data(kernel.folder, assignment) == ([kernel.folder / "data/rows.csv"], [])
    kernel.run(f"%env GRADER_COURSE={tmp_path}")
    cells = nbformat.reads(starter_notebook(assignment), 4).cells
    kernel.run(*(c.source for c in cells if c.cell_type == "code" and "check(" not in c.source))
    assert all(check.unwritten for check in kernel.check((), "tables").checks)
    counter = "@hookimpl\nclass Counter:\n    n = 5\n    def add(self, n):\n"
    for cell, score in [
        ("rows = pd.read_csv('data/rows.csv')", 1),
        (counter + "        self.n += n\n        return self.n", 1),
        ("Counter.n = 0", 3),
        ("rows.loc[0, 'x'] = 7", 2),
    ]:
        kernel.run(cell)
        assert kernel.check((), "tables").score == score, cell

    (kernel.folder / "data/rows.csv").write_text("mine")
    assert copy_data(kernel.folder, assignment) == ([], [kernel.folder / "data/rows.csv"])
    assert (kernel.folder / "data/rows.csv").read_text() == "mine"


def test_an_error_names_its_cell_and_line_and_stays_text(kernel):
    number = kernel.run("x = 1\n\ndef fail():\n    raise ValueError('<b>no</b>')")["number"]
    kernel.run("@hookimpl\ndef ridge_predict(X, w):\n    fail()")
    shown = kernel.check().shown
    assert f"In [{number}], line 4, in fail" in shown["text/plain"]
    assert "&lt;b&gt;no" in shown["text/html"] and "<b>" not in shown["text/html"]


def test_a_check_works_after_one_was_interrupted(kernel):
    kernel.run("@hookimpl\ndef ridge_predict(X, w):\n    while True: pass", "import signal")
    kernel.check(only="entropy")
    interrupt = "signal.signal(signal.SIGALRM, signal.default_int_handler); signal.alarm(1)"
    outputs = kernel.run(f"{interrupt}\ngrader.check('project1')")
    assert outputs["error"]["ename"] == "KeyboardInterrupt"
    kernel.run(RIGHT)
    assert kernel.check().checks[0].status == "passed"


def test_a_misspelled_hook_is_named(kernel):
    kernel.run(RIGHT.replace("predict", "predikt"))
    assert "Did you mean `ridge_predict`" in kernel.check().checks[0].message


def test_what_cannot_be_graded_gets_a_message_and_no_traceback(kernel):
    (line,) = kernel.run("grader.check('projekt1')")["error"]["traceback"]
    assert "Did you mean project1?" in line
    kernel.run("rows = (n for n in [1])\n@hookimpl\ndef ridge_predict(X, w):\n    return rows")
    (line,) = kernel.run("grader.check('project1')")["error"]["traceback"]
    assert "the global `rows`" in line


def test_the_starter_notebook_runs_and_when_filled_in_is_graded_cleanly(kernel, session):
    assignment = find_assignment("project1")
    notebook = nbformat.reads(starter_notebook(assignment), 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    kernel.run("%reset -f", *(cell.source for cell in code if "only=" not in cell.source))
    assert all(check.unwritten for check in kernel.check(only=()).checks)

    statements = ast.parse(REFERENCE).body
    code[-3].source = "\n".join(map(ast.unparse, statements))
    code[-1].source = "result = grader.check('project1')\nassert result.score == 100"
    handed_in = Submission("a.ipynb", {"a.ipynb": nbformat.writes(notebook).encode()})
    result = session.grade(handed_in, assignment, public_cases(assignment))
    assert (result.score, result.notices) == (100, [])


def test_the_experiment_runs_on_the_kernels_hooks(kernel):
    cell = "grader.experiment('project1')"
    unwritten = kernel.run(RIGHT, cell)
    assert "error" not in unwritten and "ridge_fit is not written" in unwritten["stream"]["text"]
    kernel.run(REFERENCE, "from IPython.utils.capture import capture_output")
    shown = kernel.run(
        f"with capture_output() as shown:\n    {cell}\n"
        "sum('image/png' in each.data for each in shown.outputs), shown.stderr"
    )
    assert shown["execute_result"]["data"]["text/plain"] == "(3, '')"
