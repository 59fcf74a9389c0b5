"""Files, folders and notebooks as students save them."""

import ast
import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.discovery import find_assignment
from grader.course.starter import starter
from grader.model.errors import SubmissionError, UsageError
from grader.submissions.plugin.inside.syntax import parse
from grader.submissions.sources import read_sources
from grader.tools.student.checking import check_path

from .plugins import RIGHT, entropy_failure, with_entropy

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)


def notebook(*cells):
    code = [{"cell_type": "code", "source": c.splitlines(True), "outputs": []} for c in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Notes"}, *code]})


@pytest.fixture
def check_files(tmp_path, session):
    def run(files, target="."):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if type(content) is bytes else content.encode())
        return check_path(tmp_path / target, None, session)

    return run


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + RIGHT,
        RIGHT.replace("\n", "\r\n"),
        RIGHT.replace("\n", "\r"),
        RIGHT.replace("    ", "\t"),
        ("# café\n" + RIGHT).encode("cp1252"),
    ],
    ids=["bom", "crlf", "cr", "tabs", "cp1252"],
)
def test_saved_in_any_editor(check_files, content):
    name = "mes devoirs/régression (1).PY"
    assert check_files({name: content}, name).score == 100


def test_a_crash_is_located_in_a_file_with_accents(check_files):
    result = check_files({"é 学.py": with_entropy("import os; os.abort()")})
    assert entropy_failure(result).counterexample.traceback[-1].file == "é 学.py"


def test_utf16_is_named(check_files):
    with pytest.raises(SubmissionError, match="UTF-8"):
        check_files({"project1.py": RIGHT.encode("utf-16")})


@pytest.mark.parametrize("line", ["from tools import dot", "from .tools import dot"])
def test_a_folder_with_helpers(check_files, line):
    files = {
        "work/main.py": f"{line}\n" + RIGHT.replace("return X @ w", "return dot(X, w)"),
        "work/tools.py": "def dot(a, b):\n    return a @ b\n",
        "work/try_it.py": "from main import ridge_fit\nraise SystemExit",
        "work/.ipynb_checkpoints/main.py": RIGHT,
        "__MACOSX/work/._main.py": b"\0\5",
        "env/pyvenv.cfg": "",
        "env/lib/other.py": RIGHT,
        "project1.py": starter(find_assignment("project1")),
    }
    assert check_files(files).score == 100


def test_hooks_spread_over_a_package(check_files):
    head, last = RIGHT.split("@hookimpl\ndef active_select")
    files = {
        "mine/__init__.py": "from .fit import *\nfrom .pick import active_select\n",
        "mine/fit.py": head,
        "mine/pick.py": f"from mine.fit import *\n@hookimpl\ndef active_select{last}",
    }
    assert check_files(files, "mine").score == 100


def test_a_helper_left_behind_is_explained(check_files):
    files = {"project1.py": with_entropy("import tools"), "tools.py": ""}
    assert "as a folder" in entropy_failure(check_files(files, "project1.py")).message


def test_two_versions_are_not_chosen_between(check_files):
    with pytest.raises(SubmissionError, match=r"final\.py and project1\.py"):
        check_files({"project1.py": RIGHT, "final.py": with_entropy("pass")})


def test_links_in_a_folder_are_not_followed(check_files, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "stolen.py").symlink_to(tmp_path / "other" / "right.py")
    (tmp_path / "work" / "more").symlink_to(tmp_path / "other")
    files = {"other/right.py": RIGHT, "work/project1.py": starter(find_assignment("project1"))}
    assert check_files(files, "work").score == 0


def test_an_unrecognisable_file_asks_for_the_assignment(check_files):
    with pytest.raises(UsageError, match="Add -a"):
        check_files({"notes.py": "x = 1"}, "notes.py")


def test_a_notebook(check_files):
    cells = [
        "%matplotlib inline\n!pip install numpy\nfiles = !ls\nnp.linalg?",
        "%%bash\necho hello",
        "for n in range(2):\n    %time m = n % 2\n",
        "undefined_name",
        "this is not python",
        "%%time\n" + RIGHT,
        "%time w = ridge_fit(np.eye(2), np.ones(2), 1.0)\nassert w.shape == (2,)",
    ]
    result = check_files({"Untitled.ipynb": notebook(*cells)})
    assert result.score == 100
    assert [notice.location.cell for notice in result.notices] == [5, 6]


def test_a_notebooks_error_is_located_by_cell(check_files):
    redefined = "@hookimpl\ndef entropy(cov):\n    return 1 / 0"
    check = entropy_failure(check_files({"a.ipynb": notebook(RIGHT, redefined)}))
    assert str(check.location) == "a.ipynb, cell 3, line 3"


def test_a_notebook_that_writes_its_own_helper(check_files):
    helper = "%%writefile tools.py\ndef dot(a, b):\n    return a @ b\n"
    main = "import tools\n" + RIGHT.replace("return X @ w", "return tools.dot(X, w)")
    assert check_files({"a.ipynb": notebook(helper, main)}).score == 100


@pytest.mark.parametrize("text", ["(" * 10**5, "x = " + "-" * 10**5 + "1"], ids=["(", "-"])
def test_a_monstrous_line_costs_nothing(check_files, text):
    assert check_files({"project1.py": RIGHT + text}).score == 100


def test_too_much_source_is_refused(check_files):
    with pytest.raises(SubmissionError, match="characters of code"):
        check_files({"project1.py": RIGHT + "x\n" * 10**6})


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just("code"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["cells", "cell_type", "source"]), inner)
    ),
    max_leaves=8,
)


@seeded
@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()))
def test_nothing_but_a_refusal_comes_of_a_damaged_notebook(content):
    with contextlib.suppress(SubmissionError):  # any other exception fails this
        read_sources("a.ipynb", content)


@seeded
@given(JSON)
def test_any_output_leaves_a_notebooks_code_readable(outputs):
    content = json.dumps({"cells": [{"cell_type": "code", "source": "x", "outputs": outputs}]})
    assert [(each.cell, each.text) for each in read_sources("a.ipynb", content.encode())] == [
        (1, "x")
    ]


@seeded
@given(
    st.integers(RIGHT.index("import"), len(RIGHT)),
    st.sampled_from([*"(:]=$\t", "def ", "\n x", "'"]),
    st.booleans(),
)
def test_one_typo_loses_at_most_one_function(position, typo, is_notebook):
    statements, _ = parse(RIGHT[:position] + typo + RIGHT[position:], "a.py", is_notebook)
    assert sum(isinstance(each, ast.FunctionDef) for each in statements) >= 6


@pytest.mark.parametrize(("own", "score"), [(RIGHT, 100), (None, 0)], ids=["written", "starter"])
def test_other_assignments_beside_it_are_left_alone(tmp_path, session, own, score):
    other = RIGHT.replace("@hookimpl\n", "") + "\n@hookimpl\ndef class_priors(y): ...\n"
    (tmp_path / "project2.py").write_text(other)
    (tmp_path / "project1.py").write_text(own or starter(find_assignment("project1")))
    assert check_path(tmp_path, "project1", session).score == score
