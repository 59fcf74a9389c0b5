import re

import pytest

from grader.course.discovery import all_assignments
from grader.course.handout import handout
from grader.course.solutions import known_mistakes
from grader.course.starter import starter
from grader.submissions.trusted import right_plugins

pytestmark = pytest.mark.parametrize("assignment", all_assignments(), ids=lambda each: each.id)


def test_the_quick_audit_finds_it_sound(grader, assignment):
    done = grader("audit", assignment.id, "--quick", "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_audit_has_enough_to_go_on(assignment):
    assert len(right_plugins(assignment)) >= 1 + 3
    assert len(known_mistakes(assignment)) >= 3 * len(assignment.hooks)
    assert {mistake.hook for mistake in known_mistakes(assignment)} == assignment.hooks.keys()


def test_the_handouts_tables_are_current(assignment):
    assert (assignment.folder / "handout.md").read_text("utf-8") == handout(assignment)


def test_the_starter_is_all_missing_and_fits_a_terminal(grade_text, assignment):
    text = starter(assignment)
    assert all(check.unwritten for check in grade_text(text, assignment.id).checks)
    assert not re.search(r".{101}", text)
