"""Downloads as platforms and people make them, and archives as nobody should."""

import contextlib
import io
import os
import random
import stat
import tracemalloc
import zipfile

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.intake import uploads
from grader.classroom.intake.layouts import open_download
from grader.classroom.intake.students import Student, assign_keys, folded
from grader.classroom.intake.uploads import read_uploads
from grader.model.errors import EmptySubmissionError, SubmissionError, UsageError
from grader.model.text import printable
from grader.platforms.yaml_values import yaml_values

from .classes import write_files, zipped

CODE = b"x = 1\n"
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
METADATA = """\
submission_1:
  :submitters:
  - :name: Ann Example
    :sid: 0123
    :email: ann@example.edu
  - :name: Bo Example
    :sid:
    :email: bo@example.edu
  :created_at: &1 2027-03-01 17:34:00.861687000 Z
  :history:
  - :created_at: 2020-01-01 00:00:00.000000000 Z
submission_2:
  :submitters: []
  :created_at: *1
"""


def read_class(path):
    """Each student with their files, or the error in their place."""
    found = {}
    with open_download(path, lambda entry: False) as students:
        for student in assign_keys(students):
            try:
                found[student.key] = student, read_uploads(student.uploads).files
            except SubmissionError as error:
                found[student.key] = student, error
    return found


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    def make(files):
        if request.param == "zip":
            (tmp_path / "class.zip").write_bytes(zipped(files))
            return read_class(tmp_path / "class.zip")
        return read_class(write_files(tmp_path / "class", files))

    return make


def names(found):
    return {key: sorted(files) for key, (_, files) in found.items()}


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize("wrapper", ["", "week 3/submissions/"])
def test_files_folders_and_zips_are_students(download, wrapper):
    files = {
        "ann.b.py": CODE,
        "ann.b.pdf": b"%PDF",
        "bo/main.py": CODE,
        "bo/.ipynb_checkpoints/main-checkpoint.py": CODE,
        "bo/venv/pyvenv.cfg": b"",
        "bo/venv/bin/tool.py": CODE,
        "bo/old/backup.zip": b"not opened",
        "cy.ZIP": zipped({"hw\\main.py": CODE, "__MACOSX/hw/._main.py": b"\0"}),
        "di/sent/work.zip": zipped({"inner.zip": zipped({"a.ipynb": b"{}"})}),
        "__MACOSX/._ann.py": b"\0",
        ".DS_Store": b"",
        "Thumbs.db": b"",
    }
    assert names(download({wrapper + name: data for name, data in files.items()})) == {
        "ann.b": ["ann.b.py"],
        "bo": ["main.py"],
        "cy": ["hw/main.py"],
        "di": ["a.ipynb"],
    }


def test_a_lone_folder_of_code_is_one_student(tmp_path):
    write_files(tmp_path, {"ann/v1.py": CODE, "ann/v2.py": CODE})
    assert names(read_class(tmp_path)) == {"ann": ["v1.py", "v2.py"]}


def test_canvas(download):
    found = download(
        {
            "export/exampleann_LATE_11_901_main-2.py": CODE,
            "export/exampleann_LATE_11_902_helpers-0f8fad5b-d9cb-469f-a165-70867728950e.py": CODE,
            "export/müllerbo_12_903_1_main.py": CODE,
            "export/examplecy_13_904_main.py": CODE,
            "export/examplecy_13_905_main-1.py": CODE,
            "export/LATE_anon_a1B2c_906_main.py": CODE,
            "export/emailed.py": CODE,
        }
    )
    assert names(found) == {
        "anon_a1B2c": ["main.py"],
        "emailed": ["emailed.py"],
        "exampleann_11": ["helpers.py", "main.py"],
        "examplecy_13": ["main-1.py", "main.py"],
        "müllerbo_12": ["1_main.py"],
    }
    late = {key for key, (student, _) in found.items() if student.marked_late}
    assert late == {"anon_a1B2c", "exampleann_11"}


def test_names_that_only_look_like_canvas(download):
    found = download({"hw_2027_1_ann.py": CODE, "hw_2027_1_bo.py": CODE})
    assert list(found) == ["hw_2027_1_ann", "hw_2027_1_bo"]


def test_moodle(download):
    found = download(
        {
            "Ann Example_21_assignsubmission_file/src/main.py": CODE,
            "Ann Example_21_assignsubmission_onlinetext/onlinetext.html": b"<p>Hello",
            "Ann Example_22_assignsubmission_file_/work.zip": zipped({"main.py": CODE}),
            "Bo Éxample_23_assignsubmission_file_main_v2.py": CODE,
            "Bo Éxample_23_assignsubmission_file_helpers.py": CODE,
        }
    )
    assert names(found) == {
        "Ann Example_21": ["submission/src/main.py"],
        "Ann Example_22": ["main.py"],
        "Bo Éxample_23": ["helpers.py", "main_v2.py"],
    }


def test_gradescope(download):
    files = {"submission_metadata.yml": METADATA, "submission_1/a.py": CODE}
    files["submission_2/b.py"] = CODE
    found = download({f"assignment_5_export/{name}": data for name, data in files.items()})
    assert names(found) == {
        "Ann Example_0123": ["a.py"],
        "Bo Example_bo@example.edu": ["a.py"],
        "submission_2": ["b.py"],
    }
    assert [student.teammate for student, _ in found.values()] == [False, True, False]
    assert found["Ann Example_0123"][0].submitted == "2027-03-01 17:34:00.861687000 Z"


@pytest.mark.parametrize("text", ["a: [", "[" * 5000, "\xff\0"])
def test_damaged_gradescope_metadata_stops_the_run(download, text):
    with pytest.raises(UsageError, match=r"submission_metadata\.yml"):
        download({"submission_metadata.yml": text, "submission_1/a.py": CODE})


@QUICK
@given(
    st.recursive(
        st.text("ab", min_size=1),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(st.text("ab", min_size=1), inner, max_size=3)
        ),
        max_leaves=8,
    )
)
def test_streamed_yaml_agrees_with_loading_it(document):
    def leaves(node, path):
        if isinstance(node, str):
            return [(path, node)]
        items = node.items() if isinstance(node, dict) else enumerate(node, start=1)
        return [leaf for key, child in items for leaf in leaves(child, [*path, str(key)])]

    file = io.BytesIO(yaml.safe_dump(document, sort_keys=False).encode())
    assert [(list(path), text) for path, text in yaml_values(file, "")] == leaves(document, [])


def test_namesakes_are_all_kept_and_noted(download):
    found = download({"ann.py": CODE, "ANN.zip": zipped({"a.py": CODE}), "ann (1).py": CODE})
    assert list(found) == ["ann (1)", "ANN~1", "ann~2"]
    assert all(student.notes for student, _ in found.values())


def test_no_code_is_empty_unless_it_may_be_inside_something(download):
    found = download({"ann.pdf": b"%PDF", "bo.py": b" \n", "cy/work.rar": b"Rar!", "di.zip": b"PK"})
    empty = {key for key, (_, error) in found.items() if isinstance(error, EmptySubmissionError)}
    assert empty == {"bo"}
    assert found["ann"][1].submission.documents == {"ann.pdf": b"%PDF"}
    assert "work.rar may hold the work" in str(found["cy"][1])
    assert "damaged" in str(found["di"][1])


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("members", "words"),
    [
        ([("../escape.py", CODE)], "leads out"),
        ([("a\\..\\..\\escape.txt", CODE)], "leads out"),
        ([("/absolute.py", CODE)], "leads out"),
        ([("C:\\absolute.py", CODE)], "leads out"),
        ([(link("other.py"), b"../bo.py")], "a link"),
        ([("main.py", b"y = 2")], "two different files"),
        ([("a/" * 3000 + "x.py", CODE)], "nests more"),
        ([("zeros.bin", bytes(2**21))], "expands to more"),
        ([(f"{n}.zip", zipped({"zeros": bytes(2**19)})) for n in range(3)], "expands to more"),
        ([("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"x.py": CODE})})}))], "inside 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_for_its_student_alone(download, monkeypatch, members, words):
    monkeypatch.setattr(uploads, "MAX_EXPANDED_BYTES", 2**20)
    found = download({"ann.zip": zipped([("main.py", CODE), *members]), "bo.py": CODE})
    assert words in str(found["ann"][1])
    assert found["bo"][1] == {"bo.py": CODE}


def test_bad_members_of_the_download_itself(tmp_path):
    members = [("ann/../../x.py", CODE), (link("bo.py"), b"cy.py"), ("cy.py", CODE), ("../z", "")]
    (tmp_path / "class.zip").write_bytes(zipped(members))
    found = read_class(tmp_path / "class.zip")
    assert [key for key, (_, files) in found.items() if isinstance(files, dict)] == ["cy"]
    assert len(found) == 4


def test_a_member_that_understates_its_size_is_not_expanded(tmp_path):
    size = 30 * 2**20
    honest = zipped({"main.py": bytes(size)})
    lying = honest.replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    tracemalloc.start()
    found = read_class(write_files(tmp_path, {"ann.zip": lying}))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "damaged" in str(found["ann"][1])
    assert peak < size / 10


def test_links_pipes_and_odd_bytes_on_disk(tmp_path):
    write_files(tmp_path, {"ann/main.py": CODE, "cy/notes.txt": b"", "caf\udce9.py": CODE})
    (tmp_path / "bo").symlink_to("ann")
    (tmp_path / "cy" / "main.py").symlink_to("../ann/main.py")
    (tmp_path / "di.py").symlink_to("nowhere")
    os.mkfifo(tmp_path / "ed.py")
    found = read_class(tmp_path)
    assert [key for key, (_, files) in found.items() if isinstance(files, dict)] == ["ann", "caf_"]
    assert "is a link" in str(found["bo"][1])


def test_utf8_names_need_no_flag(tmp_path):
    archive = zipped({"mXXller.py": CODE}).replace(b"XX", "ü".encode())
    (tmp_path / "class.zip").write_bytes(archive)
    assert list(read_class(tmp_path / "class.zip")) == ["müller"]


def test_fuzzed_archives_are_read_or_refused(tmp_path):
    inner = zipped({"hw/main.py": CODE * 9, "hw/é.ipynb": b"{}"})
    original = zipped({"ann_1_2_work.zip": inner, "bo/main.py": CODE, "cy_3_4_a.py": CODE})
    chance, read = random.Random(0), 0
    for number in range(600):
        damaged = bytearray(inner if number % 2 else original)
        for _ in range(chance.randint(1, 4)):
            damaged[chance.randrange(len(damaged))] = chance.choice([0, 255, chance.randrange(256)])
        (tmp_path / "class.zip").write_bytes(zipped({"a.zip": damaged}) if number % 2 else damaged)
        with contextlib.suppress(UsageError):
            read += sum(isinstance(f, dict) for _, f in read_class(tmp_path / "class.zip").values())
    assert 200 < read < 1000


PIECES = [
    "/",
    "\\",
    "..",
    ".",
    "_1",
    "_LATE",
    "_assignsubmission_file",
    ".py",
    ".zip",
    "é",
    "\n",
    "a",
]


@pytest.mark.filterwarnings("ignore:Duplicate name")
@QUICK
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join), max_size=5))
def test_fuzzed_names_never_lead_out(tmp_path_factory, members):
    file = tmp_path_factory.getbasetemp() / "names.zip"
    file.write_bytes(zipped([(name, CODE) for name in [*members, "last.py"]]))
    for _, files in read_class(file).values():
        for path in files if isinstance(files, dict) else []:
            assert not {"", ".", ".."} & set(path.split("/"))


@QUICK
@given(st.lists(st.text() | st.text("aAéÉe\u0301~1. /") | st.sampled_from(["CON", "語" * 200])))
def test_keys_are_distinct_and_safe_as_file_names(labels):
    keys = [student.key for student in assign_keys([Student(label, "") for label in labels])]
    assert len(set(map(folded, keys))) == len(labels)
    for key in keys:
        assert key == printable(key) == key.strip(". ") != "CON"
        assert 0 < len(key.encode()) < 200
        assert not set(key) & set('<>:"/\\|?*')
