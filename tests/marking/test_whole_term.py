"""A term of 60 students and three assignments, by the commands, against figures worked out here."""

import csv
import io
from fractions import Fraction

import pytest

from tests.classroom.classes import read_csv, write_files, zipped

from .course import CHECKS, code, plugin, read_marks, typed_in, write_assignment, write_marks

CLASS = range(60)
ABSENT, LATECOMER, OVERRIDDEN, UNMARKED, EXTENDED = 7, 11, 4, 20, 12
COLUMNS = {"first": ("First (1)", 10), "second": ("Second (2)", 10), "essay": ("Essay (3)", 52)}
TERM = f"""
roster = "roster.csv"
column = "Course total"
late_days = 3
[groups.labs]
weight = 30
drop_lowest = 1
folders = ["first", "second"]
[groups.essays]
weight = 70
folders = ["essay"]
[extensions]
s{EXTENDED} = 1
"""


def key(n):
    return f"learner{n}pat_{100 + n}"


def right(id, n):
    """Whether `doubled` is, and whether `centred` is."""
    first, second = {"first": (2, 5), "second": (3, 7), "essay": (4, 9)}[id]
    return n % first != 0, n % second != 1


def days_late(id, n):
    return (
        3 if (id, n) == ("second", LATECOMER) else {"first": n % 3, "second": 0, "essay": n % 4}[id]
    )


def roster(id=None):
    rows = [["Student", "ID", "SIS Login ID", "Section", "Submitted"]]
    rows[0] += [*(title for title, _ in COLUMNS.values()), "Course total (9)"]
    rows.append(["Points Possible", "", "", "", "", *(top for _, top in COLUMNS.values()), 200])
    for n in CLASS:
        day = id and f"2020-0{list(COLUMNS).index(id) + 1}-{10 + days_late(id, n)} 11:00"
        rows.append([f"Learner{n}, Pat", 100 + n, f"s{n}", "A", day])
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def download(id, students):
    def source(n):
        doubles, centres = right(id, n)
        if id == "essay":
            return plugin(f"Answer {n}.", doubles=doubles, centres=centres)
        return code(doubles, centres)

    return zipped({f"{key(n)}_{900 + n}_{id}.py": source(n) for n in students})


def earned(id, n):
    doubles, centres = right(id, n)
    points = Fraction(60 * doubles + 40 * centres)
    if id == "essay":
        # Half have the first rubric item, cut from 3 to 2.5, and the second. The rest have 1 point.
        points += Fraction(7, 2) if n % 2 else 1
        points += 45 * (n == OVERRIDDEN)
    return points


def percent(id, n, days):
    if (id, n) == ("second", ABSENT):
        return Fraction(0)
    top = 104 if id == "essay" else 100
    return max(earned(id, n) * 100 / top - 10 * days, 0)


def total(n):
    free, percents = 3, {}
    for id in COLUMNS:
        days = max(days_late(id, n) - (n == EXTENDED), 0)
        percents[id] = percent(id, n, max(days - free, 0))
        free = max(free - days, 0)
    return (30 * max(percents["first"], percents["second"]) + 70 * percents["essay"]) / 100


def uploaded(folder, column):
    rows = read_csv(folder / "canvas-upload.csv")[1:]
    return {int(row["ID"]) - 100: float(row[column]) for row in rows if row[column]}


def close_to(figures):
    return pytest.approx({n: float(value) for n, value in figures.items()}, abs=0.0051)


def test_a_whole_term(grader, tmp_path):
    def run(*arguments):
        done = grader("--course", "course", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return " ".join(done.stdout.split())

    def grade(id, students):
        due = f"2020-0{list(COLUMNS).index(id) + 1}-10T12:00:00"
        policy = f'due = {due}\ntimezone = "UTC"\n[late]\npercent_per_day = 10\n'
        files = {f"{id}.toml": policy, f"{id}.csv": roster(id), "in.zip": download(id, students)}
        write_files(tmp_path, files)
        given = "--roster", f"{id}.csv", "--policy", f"{id}.toml", "--jobs", 1
        return run("grade", "in.zip", "-a", id, "--out", id, *given)

    def expected(id, without=()):
        shares = {n: percent(id, n, days_late(id, n)) / 100 for n in CLASS if n not in without}
        return close_to({n: share * COLUMNS[id][1] for n, share in shares.items()})

    for id in COLUMNS:
        write_assignment(tmp_path / "course", id, with_questions=id == "essay")
    write_files(tmp_path, {"term.toml": TERM, "roster.csv": roster()})

    # The first assignment goes out with a check that lets a wrong `centred` through.
    checks = tmp_path / "course/assignments/first/checks.py"
    checks.write_text(CHECKS.replace("scale=abs(x).max()", "scale=1e30"))
    grade("first", CLASS)
    assert uploaded(tmp_path / "first", "First (1)") != expected("first")
    grade("second", [n for n in CLASS if n not in (ABSENT, LATECOMER)])
    checks.write_text(CHECKS)
    assert "Scores that moved" in grade("first", CLASS)
    assert uploaded(tmp_path / "first", "First (1)") == expected("first")

    assert "1 graded now, 58 unchanged" in grade("second", [LATECOMER])
    assert uploaded(tmp_path / "second", "Second (2)") == expected("second", [ABSENT])

    assert "60 pending" in grade("essay", CLASS)
    assert uploaded(tmp_path / "essay", "Essay (3)") == {}
    rows = read_marks(tmp_path / "essay")
    rows[0]["points"] = "2.5"
    for n in set(CLASS) - {UNMARKED}:
        rows = typed_in(rows, key(n), **({"rubric": "1 2"} if n % 2 else {"points": "1"}))
    rows = typed_in(rows, key(OVERRIDDEN), "doubles", points="45", comment="A slip of the pen")
    write_marks(tmp_path / "essay", rows)
    assert "newer than its grades" in grader("term", "term.toml", "--out", "term").stderr
    run("mark", "essay", "--apply")
    assert uploaded(tmp_path / "essay", "Essay (3)") == expected("essay", [UNMARKED])

    # It takes neither the course nor the work.
    report = grader("term", "term.toml", "--out", "term").stdout
    assert "59 totals" in report and "Not marked yet" in report
    totals = {n: total(n) for n in CLASS if n != UNMARKED}
    assert uploaded(tmp_path / "term", "Course total (9)") == close_to(
        {n: 2 * each for n, each in totals.items()}
    )
    table = {row["student"]: row for row in read_csv(tmp_path / "term/totals.csv")}
    assert {n: float(table[key(n)]["total"]) for n in totals} == close_to(totals)
    assert table[key(UNMARKED)]["total"] == table[key(UNMARKED)]["essay"] == ""
    # The late days go on the first lab (60, dropped) and on one of three days of the second.
    assert float(table[key(LATECOMER)]["total"]) == round(0.3 * 80 + 0.7 * (103.5 / 1.04 - 30), 2)
