"""Every report gives the points lost, the condition and the line."""

from xml.etree import ElementTree

import pytest

from grader.report import github, junit, markdown
from grader.report import plain as plain_text

from .conftest import edited


@pytest.fixture(scope="module")
def result(plain):
    edits = ("(x - mean) ** 2", "(x - mean) * 2"), ("seq[i] < x", "seq[i] <= x")
    return plain.grade(edited(plain.right, *edits, ("return old - new", "return new - old")))


@pytest.mark.parametrize("render", [plain_text.report, markdown.render, github.render])
def test_text_reports(result, render):
    text = render(result)
    assert "moments costs you 2 points" in text and "place costs you 1 points" not in text
    assert "partly right" in text and "only when `x` equals an element of `seq`" in text
    assert "The line to look at" in text and "seq[i] <= x" in text
    assert "may hide faults of their own" in text


def test_annotations_and_junit_point_to_the_line(result):
    line = next(check.suspect.line for check in result.checks if check.id == "placed")
    assert f"file=work.py,line={line}::" in github.render(result)
    cases = {
        e.get("name").partition(":")[0]: e
        for e in ElementTree.fromstring(junit.render(result)).iter("testcase")
    }
    assert cases["placed"].get("line") == str(line) and "only when" in cases["placed"][0].text
    assert "earns 2 of 4" in cases["moment_values"][0].get("message")


def test_a_second_failure_of_a_check_is_shown(plain):
    edits = ("x.sum() / len(x)", "np.sin(x).max()"), ("np.mean((x - mean) ** 2)", "np.ptp(x)")
    (check,) = plain.failed(*edits).values()
    assert "Also: It fails in the variance too." in plain_text.explanation(check, 10_000)
