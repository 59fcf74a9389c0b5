"""What is plainly the work is graded. The rest gets no score, and never a silent zero."""

import base64
import contextlib
import json
import random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from grader.classroom.intake import uploads
from grader.classroom.intake.uploads import read_uploads
from grader.course.discovery import find_assignment
from grader.course.starter import starter
from grader.model.errors import OtherAssignmentError, SubmissionError
from grader.sandbox.limits import DEFAULT_LIMITS
from grader.submissions import notebooks
from grader.submissions.files import NoCodeError, Submission, read_submission
from grader.submissions.inference import other_assignment
from grader.submissions.outline import code_lines
from grader.submissions.plugin.request import load_request
from grader.submissions.script.finding import find_script
from tests.classroom.classes import write_files, zipped
from tests.classroom.test_intake import link
from tests.core.plugins import RIGHT
from tests.scripts.conftest import plain

from .conftest import HEAD, entropy, is_right, notebook

PROJECT1 = find_assignment("project1")
PLUGIN = HEAD + entropy()
WRONG = HEAD + entropy("1")
SCRIPT = plain()
ONE_RUN = ["written_weights"]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def uploaded(tmp_path, files):
    write_files(
        tmp_path, {name: x if type(x) is bytes else x.encode() for name, x in files.items()}
    )
    return read_uploads({path.name: path for path in tmp_path.iterdir()})


@pytest.mark.parametrize(
    "files",
    [
        {"project1.txt": PLUGIN},
        {"project1": PLUGIN},
        {"project1.py.txt": PLUGIN.replace("\n", "\r\n")},
        {"project1.ipynb": PLUGIN},
        *({f"work{end}": notebook(PLUGIN)} for end in (".py", ".json", ".ipynb.txt", ".xml", "")),
        {"work.txt": PLUGIN, "hello.py": "print('hello')"},
        {"work.txt": PLUGIN, "project1.py": starter(PROJECT1)},
        {"project1.py": PLUGIN, "draft.txt": WRONG, "project1.py~": WRONG},
        {"a.py": PLUGIN, "b.py": "# mine\n" + PLUGIN.replace("\n", "  # so\n\n")},
        {"a.ipynb": notebook(PLUGIN), "old.py": HEAD + "@hookimpl\ndef entropy(cov):\n  pass"},
        {
            "a.ipynb": notebook("%matplotlib inline\n!ls", "%%time\nx = 1", PLUGIN),
            "a.py": '"""Made by Colab"""\n# In[1]:\nget_ipython().system("ls")\n\n' + PLUGIN,
        },
        {"a.py": HEAD + "@hookimpl\ndef ridge_predict(X, w): 1", "b.py": HEAD + entropy(mark="")},
        {"a.py": PLUGIN, "try.py": HEAD + entropy("1", mark="")},
    ],
    ids=" ".join,
)
def test_what_is_plainly_the_work(grade_files, files):
    assert is_right(grade_files(files))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"project1.pdf": "%PDF"}, "project1.pdf may hold the work"),
        ({"project1.docx": "PK", "empty.py": ""}, "project1.docx may hold the work"),
        ({"work.rar": "Rar!", "hello.py": "print(1)"}, "work.rar may"),
        ({"work.tar.gz": "", "run.py": "import sys; print(sys.argv)"}, "work.tar.gz may"),
        ({"work.7z": "", "project1.py": starter(PROJECT1)}, "work.7z may"),
        ({"work.pdf": "%PDF", "hello.py": "print(1)"}, "work.pdf may"),
        ({"a.py": SCRIPT.encode("utf-16"), "hello.py": "print(1)"}, "a.py is not UTF-8"),
        ({"a.ipynb": "<<<<<<< HEAD", "b.py": starter(find_assignment("lab1"))}, "a.ipynb is not"),
        ({"work.html": "<html>", "hello.py": "print(1)"}, "work.html may"),
        ({"project1.py": "<!DOCTYPE html>\n" + PLUGIN}, "is a web page"),
        ({"project1.py": "{\\rtf1 " + PLUGIN}, "is rich text"),
        ({"project1.ipynb": notebook(PLUGIN)[:-9]}, "not a notebook that Jupyter can open"),
        ({"project1.py": WRONG, "project1 (1).py": PLUGIN}, "unclear which"),
        ({"a.ipynb": notebook(PLUGIN), "a.py": WRONG}, "unclear which"),
        ({"hw1_regression.py": "import sys", "hw1_regression (1).py": SCRIPT}, "unclear which"),
    ],
    ids=lambda value: " ".join(value) if type(value) is dict else "",
)
def test_the_rest_gets_no_score(grade_files, files, words):
    with pytest.raises(SubmissionError, match=words):
        grade_files(files, only=())


@pytest.mark.parametrize(
    ("text", "handed_in_for", "other"),
    [
        (RIGHT, "project2", "project1"),
        (RIGHT.replace("@hookimpl\n", ""), "lab3", "project1"),
        (PLUGIN, "lab1", "project1"),
        (starter(find_assignment("lab2")), "project3", "lab2"),
        (plain("project2"), "project1", "project2"),
        (SCRIPT, "lab4", "project1"),
    ],
    ids=range(6),
)
def test_another_assignments_work_is_named(text, handed_in_for, other):
    submission = Submission("mine.py", {"mine.py": text.encode()})
    assert other_assignment(submission, find_assignment(handed_in_for)) == other
    assert other_assignment(submission, find_assignment(other)) is None
    with pytest.raises(OtherAssignmentError, match=f"is work for {other}"):
        load_request(submission, find_assignment(handed_in_for), DEFAULT_LIMITS)


def test_a_plugin_without_any_mark_is_not_taken_for_a_script(grade_files):
    unmarked = RIGHT.replace("@hookimpl\n", "").replace("from grader import hookimpl", "")
    result = grade_files({"hw1_regression.py": unmarked}, only=())
    assert is_right(result)
    assert [notice.message[:27] for notice in result.notices] == ["There is no @hookimpl above"]


@pytest.mark.parametrize(
    "files",
    [
        {"hw1_regression.txt": SCRIPT},
        {"Untitled.ipynb": notebook("%matplotlib inline\nimport seaborn", "%%time\n" + SCRIPT)},
        {"a.ipynb": notebook("%%writefile hw1_regression.py\n" + SCRIPT, "!python hw1_regr")},
        {"hw1_regression.py": "get_ipython().run_line_magic('matplotlib', 'inline')\n" + SCRIPT},
        {"hw1_regression.py": SCRIPT, "hw1_regression_old.py": SCRIPT + "\n1 / 0"},
        {"hw1_regression.py": SCRIPT, "hw1_regression (1).py": "# again\n" + SCRIPT},
        {"w/hw1_regression.py": "open('my/k.json')\n" + SCRIPT, "w/my/k.json": "{}"},
        {"hw1_regression.py": SCRIPT, "X_train.csv": "1,2", "wRR_2.csv": "0"},
    ],
    ids=" ".join,
)
def test_a_script_in_any_dress(grade_files, files):
    assert is_right(grade_files(files, ONE_RUN))


def test_a_scripts_old_output_earns_nothing_and_its_cell_is_named(grade_files):
    files = {"a.ipynb": notebook("import sys", "x = 1\n1 / 0", SCRIPT), "wRR_2.csv": "1"}
    (check,) = grade_files(files, ONE_RUN).checks
    assert (check.status, str(check.location)) == ("error", "a.ipynb, cell 2, line 2")


@pytest.mark.parametrize(
    ("lines", "runs"),
    [
        ("import requests, math\n# requests.get()", True),
        ("import absent.deep.down as d\nfrom absent import a, b", True),
        ("from numpy import asscalar, pi; assert pi > 3", True),
        ("from absent import *", True),
        ("def f():\n    import absent\nf()", True),
        ("try:\n    import absent\nexcept ImportError:\n    slow = True\nslow", True),
        ("import absent\ndef never(): absent.f()", False),
        ("from absent import *\ndef never(): f()", False),
    ],
)
def test_an_unavailable_import_costs_a_script_only_if_it_is_used(grade_files, lines, runs):
    (check,) = grade_files({"hw1_regression.py": f"{lines}\n{SCRIPT}"}, ONE_RUN).checks
    assert check.status == "passed" if runs else "No module named 'absent'" in check.message


def test_a_python_2_import_within_a_package_is_explained(grade_files):
    parts = {"parts/__init__.py": "", "parts/names.py": "ZERO = 0"}
    parts["parts/solve.py"] = "from names import ZERO\nprint(ZERO)"
    (check,) = grade_files(parts | {"hw1_regression.py": "import parts.solve"}, ONE_RUN).checks
    assert "from .module import" in check.diagnosis
    plugin = "from parts.solve import ZERO\n" + HEAD + entropy("ZERO")
    assert "from .names import" in grade_files(parts | {"a.py": plugin}).checks[0].message


def test_files_are_sorted_into_code_data_and_documents(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.submissions.files.MAX_DATA_FILE_BYTES", 100)
    files = {"a.py": PLUGIN, "k.json": "{}", "big.csv": "1" * 101, "plot.png": "", "old.rar": ""}
    submission = uploaded(tmp_path, files | {"answers.md": "# Q", "report.PDF": "%PDF"})
    assert (list(submission.files), list(submission.data)) == (["a.py"], ["k.json"])
    assert list(submission.documents) == ["answers.md", "report.PDF"]
    assert ["old.rar" in doubt.message for doubt in submission.doubts] == [True]
    assert submission.digest() != Submission("", submission.files).digest()


def test_documents_are_kept_where_there_is_no_code(tmp_path):
    with pytest.raises(NoCodeError) as caught:
        uploaded(tmp_path, {"answers.pdf": "%PDF"})
    assert caught.value.submission.documents == {"answers.pdf": b"%PDF"}


def test_a_zip_is_opened_beside_a_stray_file_and_not_beside_the_work(tmp_path):
    inner = {"me/sent/work.zip": zipped({"a.py": PLUGIN.encode()})}
    assert len(uploaded(tmp_path, inner | {"me/hello.py": "1"}).files) == 2
    assert uploaded(tmp_path, {"me/hello.py": WRONG}).unread == ["sent/work.zip"]


@pytest.mark.parametrize("folder", ["hw/venv/", "hw/"])
def test_a_zipped_environment_is_passed_over(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(uploads, "MAX_EXPANDED_BYTES", 2**20)
    members = [("hw/a.py", PLUGIN), (f"{folder}pyvenv.cfg", ""), (link(f"{folder}lib64"), "lib")]
    members += [(link(f"{folder}bin/python"), "/usr/bin/python3"), (f"{folder}bin/f2py.py", "1")]
    members += [(f"{folder}lib/python3.12/big.so", bytes(2**21))]
    submission = uploaded(tmp_path, {"hw.zip": zipped(members)})
    assert (list(submission.files), submission.data) == (["hw/a.py"], {})


def test_a_notebook_with_55_mb_of_images(grade_files):
    image = {"data": {"image/png": base64.b64encode(bytes(42 * 2**20)).decode()}}
    cell = {"cell_type": "code", "source": PLUGIN, "outputs": [image]}
    assert is_right(grade_files({"a.ipynb": notebook(cell)}))


def test_a_notebook_of_too_many_values_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(notebooks, "MAX_VALUES", 100)
    with pytest.raises(SubmissionError, match="Clear its outputs"):
        notebooks.read_cells("a.ipynb", json.dumps({"cells": [], "x": [[]] * 60}).encode())


def test_only_comments_and_docstrings_are_left_out_of_a_comparison():
    text = (
        'def f():\n    """Says # nothing."""\n\n    x = "#" + \'\\\'#\'  # why\n    y = """a\n#b"""'
    )
    assert code_lines(text) == ["def f():", "    x = \"#\" + '\\'#'", '    y = """a', '#b"""']


PIECES = [
    *("def entropy(cov):", "@hookimpl", "class ", "import ", "hookimpl", "argv", "'wRR_", "\n"),
    *("    ", '"""', "'", "#", "\\", "%%writefile ", "-a ", "../", "a.py", "%%time", "\0", "\r"),
    *("# coding: ", "rot13", "utf-16", "unicode_escape", "\\ud800", "é", "\ud800"),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
CONTENT = st.one_of(TEXT, st.lists(TEXT, max_size=3).map(lambda cells: notebook(*cells)))
NAMES = st.sampled_from(
    ["a.py", "b/a.PY", "a.ipynb", "a", "a.txt", "hw1_regression.py", "a.py.txt"]
)


@seeded
@given(st.dictionaries(NAMES, CONTENT, min_size=1, max_size=3))
def test_any_folder_is_read_or_refused(tmp_path_factory, files):
    contents = {name: text.encode(errors="surrogatepass") for name, text in files.items()}
    try:
        submission = read_submission(write_files(tmp_path_factory.mktemp("any"), contents))
        find_script(submission, PROJECT1)
        request = load_request(submission, PROJECT1, DEFAULT_LIMITS)
    except SubmissionError:
        reject()  # Hypothesis fails the test if every folder is refused
    assert all(path.lower().endswith((".py", ".ipynb")) for path in submission.files)
    assert not any(".." in path.split("/") or path[0] == "/" for path in request.files)
    assert not any("\ud800" in source.text for source in request.sources)


def test_a_damaged_notebook_is_read_or_refused():
    output = {"data": {"text/plain": ["1"]}, "text": "a"}
    whole = notebook({"cell_type": "code", "source": ["a\n"], "outputs": [output]}).encode()
    chance, read = random.Random(0), 0
    for _ in range(2000):
        at = chance.randrange(len(whole))
        damaged = whole[:at] + chance.choice([b"", b"[", b"1", b'"', b"\xff"]) + whole[at + 1 :]
        with contextlib.suppress(SubmissionError):
            read += len(notebooks.read_cells("a.ipynb", damaged))
    assert 200 < read < 1800
