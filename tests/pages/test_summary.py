import io

import pytest
from rich.console import Console

from grader.classroom.pages.class_page import index_page
from grader.classroom.pages.summary import MAX_MISTAKES
from grader.classroom.pages.terminal_summary import print_summary
from grader.classroom.similarity import SimilarPair
from grader.model.result import Frame
from grader.model.wording import percent, points
from tests.pages.records import failed, record, summary_of, ungraded


def groups(*records):
    return [(m.cause, m.diagnosis, m.students) for m in summary_of(records).mistakes()]


def test_a_diagnosis_is_one_group_per_hook_and_counts_a_student_once():
    twice = failed("fit", diagnosis="Swapped."), failed("fit", "again", diagnosis="Swapped.")
    assert groups(
        record("a", failed("update", diagnosis="Swapped.")),
        record("b", *twice, failed("select", cause="fit")),
        record("c", failed("fit", diagnosis="Swapped.", behaviour="other")),
    ) == [("fit", "Swapped.", 2), ("update", "Swapped.", 1)]


def test_undiagnosed_mistakes_are_grouped_by_behaviour_with_an_example():
    same = [record(name, failed("fit", behaviour="x"), failed("fit", "again")) for name in "bc"]
    common, rare = summary_of([record("a", failed("fit", behaviour="y")), *same]).mistakes()
    assert (common.students, common.example_from, rare.students) == (2, "b", 1)
    assert common.description == "For example: Wrong value. Expected [-4, 4.5], got [17, 39]."


def test_the_class_page_shows_partial_scores_the_condition_and_the_line():
    suspect = Frame("work.py", 7, None, "fit", "n = len(y) - 1")
    check = failed(
        "fit", score=12.5, diagnosis="Swapped.", when="only for one row", suspect=suspect
    )
    page = index_page(summary_of([record("a", check), record("b", failed("fit"))]), [])
    for expected in "got 12.5 of 25", "1 in part", "only for one row", "n = len(y) - 1":
        assert expected in page


def test_a_bare_status_groups_only_those_who_fail_the_same_check():
    checks = ["fit", "fit", "large"]
    records = [record(f"s{n}", failed("fit", c, behaviour="failed")) for n, c in enumerate(checks)]
    assert groups(*records) == [("fit", "", 2), ("fit", "", 1)]


def test_unwritten_hooks_and_code_that_never_ran_are_not_mistakes():
    unwritten = failed("fit", status="missing", unwritten=True)
    summary = summary_of([record("a", unwritten), record("b", failed("fit"), status="crashed")])
    assert (summary.mistakes(), summary.unwritten) == ([], {"fit": 1})


def test_only_mistakes_that_can_be_shown_keep_an_example():
    behaviours = [*range(500), 499]
    records = [record(f"s{n}", failed("fit", behaviour=str(b))) for n, b in enumerate(behaviours)]
    summary = summary_of(records)
    kept = [bool(mistake.example) for mistake in summary.mistakes()]
    assert kept == [True] * (MAX_MISTAKES + 1) + [False] * (499 - MAX_MISTAKES)
    assert "The other 400" in index_page(summary, [])


def test_no_grade_is_not_a_zero():
    others = [ungraded(status, status) for status in ("fault", "missing", "unreadable", "empty")]
    summary = summary_of([record("a"), record("b", failed("fit")), *others])
    assert summary.averages() == {"median": 75, "mean": 58.3}
    assert summary.checks["fit"].share == 0.5


def test_every_score_has_a_bin_and_full_marks_their_own():
    scores = [-5, 0, 9.99, 10, 99.5, 100, 120]
    bins = summary_of(record(str(score), score=score) for score in scores).distribution()
    assert [each for each in bins if each.students] == [(0, 3), (10, 1), (90, 1), (100, 2)]


def test_numbers_in_words():
    assert [percent(n) for n in (0, 1e-4, 0.5, 0.9999, 1)] == ["0%", "1%", "50%", "99%", "100%"]
    assert [points(n) for n in (85.0, 76.499999, -0.001, 10000)] == ["85", "76.5", "0", "10,000"]


def printed(records, pairs=()):
    console = Console(file=io.StringIO(), width=200)
    print_summary(summary_of(records), list(pairs), console)
    return " ".join(console.file.getvalue().split())


def test_the_terminal_gives_the_short_version_and_reads_no_markup():
    names = ["[bold]a[/]", ":smile:", "c", "d", "e", "f"]
    records = [record(name, failed("fit", diagnosis="[red]Swapped.")) for name in names]
    records += [record(f"s{n}", failed("update", behaviour=str(n))) for n in range(6)]
    pairs = [SimilarPair(names[0], name, 0.9, 0) for name in names[1:]]
    text = printed([*records, ungraded("z", "fault")], pairs)
    assert "13 students: 12 graded, 1 fault Scores out of 100: median 75, mean 75" in text
    assert "6 students fit: [red]Swapped. 1 student update: No diagnosis. For example:" in text
    assert "and 2 more in index.html" in text
    assert "90% [bold]a[/], :smile:, c, d and 2 more" in text


@pytest.mark.parametrize("status", ["fault", "missing"])
def test_a_class_with_no_score_at_all(status):
    records = [ungraded("a", status)]
    assert printed(records) == f"sample: A sample 1 student: 1 {status}"
    assert "Nobody has a score yet" in index_page(summary_of(records), [])
