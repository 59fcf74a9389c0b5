"""Right scripts get full marks, and wrong ones are told why."""

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from grader.course.discovery import find_assignment
from grader.preparing import public_cases
from grader.submissions.files import Submission
from grader.submissions.script.data import ScriptData, draw_script
from grader.tools.audit.candidates import Candidate, scripts
from grader.tools.audit.faults import candidate_faults
from grader.tools.audit.trials import trial_of
from grader.values import wire

from .conftest import first_failure, plain

PROJECTS = ["project1", "project2", "project3"]


@pytest.mark.parametrize("assignment_id", PROJECTS)
def test_the_audit_of_scripts_finds_no_fault(assignment_id, session):
    assignment = find_assignment(assignment_id)
    case_set = public_cases(assignment)
    results = {
        candidate: session.grade(submission, assignment, case_set)
        for candidate, submission in scripts(assignment, quick=False).items()
    }
    trials = [trial_of(candidate, 0, result, True) for candidate, result in results.items()]
    assert [fault for trial in trials for fault in candidate_faults([trial])] == []
    own, *others = results
    assert own.name.startswith("hw") and results[own].notices == []
    assert sum(each.kind != "right" for each in others) >= 14
    for result in results.values():
        assert all(c.cause and c.behaviour for c in result.checks if c.status != "passed")


def test_the_audit_reports_each_kind_of_fault(grade_script):
    right, wrong = grade_script(plain()), grade_script(plain("project1", ("row + 1", "row")))

    def faults(kind, says, result):
        return " ".join(
            candidate_faults([trial_of(Candidate("it", "script", kind, says), 0, result, True)])
        )

    assert "fails written_numbering" in faults("right", "", wrong)
    assert "passes" in faults("wrong", "from 0", right)
    assert "does not get its diagnosis" in faults("wrong", "something else", wrong)
    assert faults("wrong", "from 0", wrong) == ""


def test_two_mistakes_are_reported_apart_and_cost_their_own_points(grade_script):
    edits = ("row + 1", "row"), ("np.outer(pool[row], pool[row])", "pool[row] @ pool[row]")
    result = grade_script(plain("project1", *edits))
    inner, numbering = (group[0].diagnosis for group in result.failures_by_cause())
    assert "inner product" in inner and "from 0" in numbering
    assert result.score == 60


def test_one_mistake_coded_in_two_ways_has_one_behaviour(grade_script):
    def behaviour(*edit):
        return first_failure(grade_script(plain("project1", edit))).behaviour

    doubled = behaviour("@ X.T @ y", "@ X.T @ y * 2")
    assert doubled == behaviour("@ X.T @ y", "@ (X + X).T @ y")
    assert doubled != behaviour("@ X.T @ y", "@ X.T @ y * 3")


def test_far_points_and_a_fixed_ten_classes_only_advise(grade_script):
    result = grade_script(plain("project2"), "project2")
    far, ten = (notice.message for notice in result.notices)
    assert result.score == 100 and "far from every class" in far and "ten classes" in ten


def test_an_unlucky_start_is_forgiven_and_scale_only_advises(grade_script):
    # The first random number of a first attempt, so each data set has one empty cluster.
    unlucky = "\nif np.random.rand() == np.random.RandomState(0).rand():\n    centroids[0] = 99\n"
    script = plain(
        "project3",
        ("\nfor t in range(1, 11):\n    labels", f"{unlucky}for t in range(1, 11):\n    labels"),
    )
    result = grade_script(script, "project3")
    assert result.score == 100
    assert "30 times as large" in result.notices[-1].message


def test_a_start_that_always_fails_is_not_forgiven(grade_script):
    script = plain("project3", ("X[np.random.choice(n, K, replace=False)]", "np.full((K, d), 99)"))
    failure = first_failure(grade_script(script, "project3", only=["written_kmeans"]))
    assert "NaN" in failure.message and "empty cluster" in failure.diagnosis


def test_stopping_early_is_named(grade_script):
    script = plain("project3", ("range(1, 11)", "range(1, 10)"))
    result = grade_script(script, "project3", only=["written_kmeans", "written_em_means"])
    assert all("stop early" in check.diagnosis for check in result.checks)


def test_a_regrade_meets_the_same_random_numbers(grade_script):
    script = """
        import os, random, secrets, time
        import numpy as np
        print(np.random.rand(), random.random(), np.random.default_rng().random())
        np.random.seed(), random.seed()
        print(np.random.rand(), random.random(), random.Random().random(), time.time())
        print(np.random.RandomState().rand(), os.urandom(4), secrets.token_hex(4), hash("a"))
        raise ValueError(os.getcwd())
    """
    first, second = (replace(grade_script(script), student_seconds=0) for _ in range(2))
    assert first == second
    assert len(first.checks[0].counterexample.output.splitlines()) == 3


def scores_on(seeds, text, assignment_id, session):
    assignment, scores = find_assignment(assignment_id), set()
    submission = Submission("a.py", {"a.py": text.encode()})
    for seed in seeds:
        case_set = replace(public_cases(assignment), script=draw_script(assignment, seed, False))
        scores.add(session.grade(submission, assignment, case_set, explained=False).score)
    return scores


@pytest.mark.parametrize(
    ("assignment_id", "old", "new"),
    [
        ("project1", "np.eye(X.shape[1])", "np.diag([1] * (X.shape[1] - 1) + [0])"),
        ("project2", "(rows - mean) / len(rows)", "(rows - mean) / (len(rows) + 0.003)"),
        ("project3", "centred / mass[k]", "centred / mass[k] + 1.5e-4 * np.eye(d)"),
    ],
)
def test_a_slip_at_the_tolerance_has_one_score(assignment_id, old, new, session):
    assert (
        len(scores_on(range(1, 5), plain(assignment_id, (old, new)), assignment_id, session)) == 1
    )


def test_memorised_answers_gain_nothing_on_another_seed(session):
    case_set = msgpack.decode(public_cases(find_assignment("project2")).script, type=ScriptData)
    known = {
        wire.decode(case.inputs)["X_train"][0, 0].item(): wire.decode(case.answers)["posteriors"]
        for (case,) in case_set.cases.values()
    }
    table = {key: posteriors.tolist() for key, posteriors in known.items()}
    edits = (
        ("(rows - mean).T @ (rows - mean) / len(rows)", "np.cov(rows.T)"),
        ("probs, delimiter", f"{table}.get(X[0, 0], probs), delimiter"),
    )
    assert scores_on([0], plain("project2", *edits), "project2", session) == {100}
    honest = scores_on([7], plain("project2", edits[0]), "project2", session)
    assert max(scores_on([7], plain("project2", *edits), "project2", session)) <= min(honest) < 100


def test_a_crash_with_lambda_0_is_charged_once(grade_script):
    result = grade_script(plain("project1", ("identity = ", "1 / lam\nidentity = ")))
    (failure,) = (check for check in result.checks if check.status != "passed")
    assert (failure.id, failure.when) == ("written_least_squares", "only with lambda 0")


def test_wrong_picks_that_are_counted_from_one_keep_those_points(grade_script):
    assert grade_script(plain("project1", ("sigma2 + x @ cov @ x", "x @ x"))).score == 55
