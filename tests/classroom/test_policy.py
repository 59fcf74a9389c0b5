import re
from pathlib import Path

import pytest

from grader.classroom.intake.students import Student, assign_keys
from grader.classroom.outcome import WORKER_DIED, Outcome
from grader.classroom.policy import read_policy
from grader.classroom.scoring import Scorer
from grader.model.errors import UsageError
from grader.model.record import Lateness
from grader.sandbox.limits import Limits
from tests.core.plugins import ROOT

from .results import ASSIGNMENT, LOST_ENTROPY

# The clocks go forward on the next day.
LATE = """
due = 2027-03-13T23:59:00
timezone = "America/New_York"
[late]
percent_per_day = 10
max_percent = 25
"""


@pytest.fixture
def score(tmp_path):
    def run(text, outcome=LOST_ENTROPY, **about):
        (tmp_path / "policy.toml").write_text(text)
        ann = Student("ann_11", "Ann", id="11", uploads={"a.py": Path("a.py")}, **about)
        students = assign_keys([ann, Student("bo_12", "Bo"), Student("bo_13", "Bo")])
        policy = read_policy(tmp_path / "policy.toml", ASSIGNMENT)
        return Scorer(ASSIGNMENT, policy, students).record(ann, outcome)

    return run


@pytest.mark.parametrize(
    ("submitted", "lateness"),
    [
        ("Saturday, 13 March 2027, 11:59 PM", None),
        ("2027-03-14 04:59:00.000000000 Z", None),
        ("2027-03-13 20:59:01.000000000 -08:00", Lateness(1, 10)),
        ("Sunday, March 14, 2027, 12:00 AM", Lateness(1, 10)),
        ("Sunday, 14 March 2027, 23:59", Lateness(1, 10)),
        ("2027-03-15T00:00", Lateness(2, 20)),
        ("2027/03/15 01:00:00", Lateness(2, 20)),
        ("2027-04-01 00:00", Lateness(19, 25)),
    ],
)
def test_lateness(score, submitted, lateness):
    record = score(LATE, submitted=submitted)
    assert record.lateness == lateness
    assert (record.earned, record.score) == (86, 86 - (lateness.penalty if lateness else 0))


@pytest.mark.parametrize(
    ("submitted", "days"),
    [("2026-11-01 23:30", 1), ("2026-11-01 23:59:59", 1), ("2026-11-02 00:00", 2)],
)
def test_the_day_on_which_the_clocks_go_back_is_one_day(score, submitted, days):
    text = LATE.replace("2027-03-13T23:59:00", "2026-10-31T23:59:59")
    assert score(text, submitted=submitted).lateness.days == days


def test_a_later_due_date_from_the_platform_is_an_extension(score):
    assert score(LATE, submitted="2027-03-20 12:00", due="2027-03-20 12:00").score == 86
    assert score(LATE, submitted="2027-03-20 12:01", due="2027-03-20 12:00").score == 76
    assert score(LATE, submitted="2027-03-13 12:00", due="2027-03-01 12:00").score == 86
    ours = LATE + "[extensions]\nann = 2027-03-19T12:00:00"
    assert score(ours, submitted="2027-03-20 12:00", due="2027-03-20 12:00").score == 76


def test_grace_and_extensions(score):
    assert score(LATE + "grace_minutes = 5", submitted="2027-03-14 00:04").score == 86
    extended = LATE + "[extensions]\n11 = 2027-03-20T12:00:00"
    assert score(extended, submitted="2027-03-20 12:00").score == 86
    assert score(extended, submitted="2027-03-20 12:01").score == 76
    assert score(extended, marked_late=True).score == 86


def test_a_late_mark_without_a_time_is_one_day(score):
    assert score(LATE + "percent = 2.5", marked_late=True).lateness == Lateness(None, 12.5)
    assert score("", marked_late=True).lateness == Lateness(None, 0)
    assert score(LATE, Outcome("empty"), marked_late=True).score == 0


def test_an_ambiguous_date_is_not_guessed(score):
    with pytest.raises(UsageError, match="01/03/2027"):
        score(LATE, submitted="01/03/2027 10:00")


def test_points(score):
    record = score("[points]\nentropy_value = 0\nridge_weights = 30")
    assert (record.score, record.max_score) == (104, 110)
    record = score("[points]\nentropy_value = 0.1\nridge_weights = 0.2")
    assert (record.score, record.max_score) == (74.2, 80.3)


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("", Limits(3, 900, total_seconds=40)),
        ("total_seconds = 5\nmemory_mb = 100", Limits(3, 100, total_seconds=5)),
        ("call_seconds = 60", Limits(60, 900, total_seconds=300)),
    ],
)
def test_the_policys_limits_override_the_assignments(tmp_path, monkeypatch, text, limits):
    monkeypatch.setattr(ASSIGNMENT, "limits", Limits(3, 900, total_seconds=40))
    (tmp_path / "policy.toml").write_text(f"[limits]\n{text}")
    assert read_policy(tmp_path / "policy.toml", ASSIGNMENT).sandbox_limits(ASSIGNMENT) == limits


def test_an_adjustment_adds_to_a_score_and_never_makes_one(score):
    text = '[[adjustments]]\nstudent = "ANN"\npoints = 2.5\nreason = "Found a bug"\n' * 2
    assert score(text).score == 91
    assert score(text.replace("2.5", "-50")).score == 0
    assert score(text, Outcome("unreadable")).score is None
    assert score(text, WORKER_DIED).score is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[late]\npercent_per_days = 1", "Did you mean `percent_per_day`"),
        ("[late]\ndue = 2027-03-01T00:00:00Z", "belongs elsewhere"),
        ("due = 2027-03-01T00:00:00", "no time zone"),
        ("due = 2027-03-01", "with its time"),
        ("due = 0001-01-01T00:00:00+05:00", "out of range"),
        ('timezone = "Mars/Olympus"', "not a time zone"),
        ("[late]\npercent = 150", "late.percent"),
        ("[limits]\ncall_seconds = nan", "limits.call_seconds"),
        ("[points]\nentropy = 1", "no check"),
        ("[points]\n" + "".join(f"{c.id} = 0\n" for c in ASSIGNMENT.checks), "no points"),
        ("[extensions]\nan_11 = 2027-03-01T00:00:00Z", "Did you mean 'ann_11'"),
        ("[extensions]\nBo = 2027-03-01T00:00:00Z", "bo_12 and bo_13"),
        ("[extensions]\nAnn = 2027-03-01T00:00:00Z\n11 = 2027-03-02T00:00:00Z", "two extensions"),
        ('[[adjustments]]\nstudent = "Ann"\npoints = 1', "reason"),
        ("due = ", "end of document"),
        ("a = " + "[" * 5000, "cannot be used"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_policy_is_explained(score, text, words):
    with pytest.raises(UsageError, match=re.escape(words)):
        score(text)


def test_the_manuals_policy_is_valid(tmp_path):
    (text,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/instructors.md").read_text(), re.S)
    (tmp_path / "policy.toml").write_text(text)
    assert read_policy(tmp_path / "policy.toml", ASSIGNMENT).adjustments
