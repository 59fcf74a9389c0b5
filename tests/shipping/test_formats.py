"""Each platform's document, read as the platform reads it, whatever the student has printed."""

import json
import re
from unittest import mock
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.model.result import CheckResult, Counterexample, Frame, Notice, Result
from grader.model.text import printable
from grader.platforms import grader_formats
from grader.report.formats import find_format
from tests.shipping.helpers import CLASSROOM50, MISTAKEN, REFERENCE

MACHINE_FORMATS = [each.name for each in grader_formats()]
AWKWARD = [
    *["\n", "\r", " ", "\t", "\u00a0", "\x1b[31m", "\0", "\ufffe", "%0A", ",", ":", "#", "|"],
    *["::error::", "::stop-commands::x", "##[error]", "```", "</failure>", "]]>", "<b>", "&", '"'],
    *["# heading", "[a](b)", "MARK", "😀"],
]
student_text = st.lists(st.sampled_from(AWKWARD), max_size=12).map("".join).map(printable)


def result_with(text, checks=2):
    """With `text` in every field that a student controls."""
    frame = Frame(text, 3, None, text, text)
    example = Counterexample("hook(x)", {"x": "1"}, "2", text, [frame], text, text)
    failed = [
        CheckResult(f"c{n}", "Title", [f"h{n}"], "error", 0, 1, text, None, example, frame, f"h{n}")
        for n in range(checks)
    ]
    return Result(
        assignment="lab",
        title="A lab",
        submission=text,
        score=0,
        max_score=checks,
        seed=0,
        checks=failed,
        notices=[Notice(f"{text}!", frame)] * 10,
    )


def rendered(result, name):
    with mock.patch.dict("os.environ", CLASSROOM50):
        return find_format(name).render(result)


def commands(log, obey_stop=True):
    """The workflow commands that GitHub's runner would find, as (name, properties, message)."""
    found, token = [], None
    for line in re.split(r"[\r\n]", log):
        match = re.match(r"\s*::([\w-]+) ?(.*?)::(.*)", line) or re.search(
            r"##\[([\w-]+)(.*?)\](.*)", line
        )
        if match and token:
            token = None if match[1] == token else token
        elif match and match[1] == "stop-commands" and obey_stop:
            token = match[3]
        elif match:
            pairs = (pair.split("=", 1) for pair in match[2].split(",") if pair)
            found.append((match[1], dict(pairs), match[3]))
    assert token is None
    return found


@settings(max_examples=15, derandomize=True, database=None, deadline=None)
@given(student_text)
@example("x\n  ::error::MARK\n##[error]MARK\n\n```\n# MARK\n<b>MARK</b>")
def test_student_text_stays_text(text):
    result = result_with(text)
    documents = {name: rendered(result, name) for name in MACHINE_FORMATS}

    log = documents.pop("github")
    ours = [(name, set(properties)) for name, properties, _ in commands(log)]
    errors, warnings = [("error", {"title", "file", "line"})], [("warning", {"file", "line"})]
    assert ours == errors * 2 + warnings * 10 + [("notice", set())]
    assert len(commands(log, obey_stop=False)) == len(ours) + 2
    assert not any(map(commands, documents.values()))

    assert len(ElementTree.fromstring(documents.pop("junit")).findall(".//testcase/error")) == 2
    tokens = MarkdownIt("js-default", {"html": True}).parse(documents.pop("markdown"))
    assert [token.type for token in tokens].count("code_block") == 3
    assert [token.type for token in tokens].count("heading_open") == 4
    assert all(token.type == "code_block" for token in tokens if "MARK" in token.content)
    assert json.loads(documents.pop("json"))["checks"][0]["message"] == text
    assert all(len(json.loads(document)["tests"]) == 2 for document in documents.values())


@pytest.mark.parametrize(
    ("name", "limit"), [("markdown", 65_536), ("prairielearn", 1_000_000), ("classroom50", 50_000)]
)
def test_the_largest_result_fits(name, limit):
    result = result_with('"' * 4000, checks=40)
    assert len(rendered(result, "json")) > 1_000_000
    assert len(rendered(result, name).encode()) < limit


def test_annotations_keep_to_githubs_limits():
    found = commands(rendered(result_with("x" * 3000, checks=12), "github"))
    assert [name for name, _, _ in found].count("error") == 10
    assert all(len(message.replace("%0A", "\n")) <= 4096 for _, _, message in found)


@pytest.fixture
def mistaken(grade_text):
    result = grade_text(MISTAKEN)
    assert 0 < result.score < 100
    return result


def test_platforms_get_the_score_and_the_diagnosis(mistaken):
    documents = {name: rendered(mistaken, name) for name in MACHINE_FORMATS}
    assert all("inner product" in document for document in documents.values())
    scores = [check.score for check in mistaken.checks]

    gradescope = json.loads(documents["gradescope"])
    assert (gradescope["score"], gradescope["output_format"]) == (mistaken.score, "text")
    assert [test["score"] for test in gradescope["tests"]] == scores
    assert gradescope["tests"][-1]["output"].startswith("Fix posterior_update first")

    prairielearn = json.loads(documents["prairielearn"])
    assert prairielearn["score"] == mistaken.score / 100
    assert [test["points"] for test in prairielearn["tests"]] == scores

    classroom50 = json.loads(documents["classroom50"])
    assert set(classroom50) == {
        *["schema", "classroom", "assignment", "assignment_type", "owner", "submission"],
        *["commit", "release", "review", "datetime", "score", "max-score", "tests"],
    }
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", classroom50["datetime"])
    assert [test["passed"] for test in classroom50["tests"]] == list(map(bool, scores))

    cases = ElementTree.fromstring(documents["junit"]).findall("testsuite/testcase")
    assert [case.find("failure") is None for case in cases] == list(map(bool, scores))
    assert f"Score: {mistaken.score} / 100" in documents["markdown"]


def test_github_annotates_the_students_line_and_adds_a_summary(grader, tmp_path):
    (tmp_path / "work").mkdir()
    broken = REFERENCE.replace("    return X @ w\n", "    print('::error::x')\n    return X @ v\n")
    (tmp_path / "work" / "project1.py").write_text(broken, "utf-8")
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier.\n")
    environment = {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_WORKSPACE": str(tmp_path)}
    done = grader(
        "check", "project1.py", "--format", "github", cwd=tmp_path / "work", env=environment
    )

    assert done.returncode == 1
    (level, place, message), (last, _, _) = commands(done.stdout + done.stderr)
    line = broken.splitlines().index("    return X @ v") + 1
    assert (level, place["file"], place["line"]) == ("error", "work/project1.py", str(line))
    assert "NameError" in message and last == "notice"
    assert summary.read_text("utf-8").startswith("Earlier.\n## project1")


def test_files_that_cannot_be_graded(grader, tmp_path):
    (tmp_path / "##[error]a.py").write_text(REFERENCE, "utf-8")
    (tmp_path / "b.py").write_text(MISTAKEN, "utf-8")
    done = grader("check", ".", "-a", "project1", "--format", "github")
    assert done.returncode == 2
    assert [found[1] for found in commands(done.stdout + done.stderr)] == [{"title": "Not graded"}]

    done = grader("check", ".", "-a", "project1", "--format", "prairielearn")
    assert (done.returncode, json.loads(done.stdout)["gradable"]) == (2, False)


def test_classroom50_names_the_variables_that_it_lacks(grader, tmp_path):
    (tmp_path / "project1.py").write_text(REFERENCE, "utf-8")
    done = grader("check", "project1.py", "--format", "classroom50")
    assert (done.returncode, done.stdout) == (2, "")
    assert "SUBMISSION_TAG" in done.stderr
