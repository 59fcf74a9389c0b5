"""Measure how often feedback on a wrong hook is true, false or absent. See README.md."""

import argparse
import difflib
import hashlib
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from unittest import mock

from grader.course.discovery import find_assignment
from grader.course.solutions import known_mistakes
from grader.preparing import PUBLIC_SEED, draw_cases
from grader.session import Session
from grader.submissions.files import Submission

HERE = Path(__file__).parent
LABELS = HERE / "labels" / "statements.toml"
COLUMNS = ["wrong hooks", "uncaught", "true", "false", "none", "unjudged"]
COLUMNS += ["single slips", "with a line", "right line"]


def wrong_versions(path):
    """Each one's name, its table, its text, and the numbers of the lines that its edits touch."""
    right = path.with_suffix(".py").read_text("utf-8")
    for name, mistake in tomllib.loads(path.read_text("utf-8")).items():
        text = right
        for old, new in mistake["edits"]:
            assert text.count(old) == 1, f"{path.stem} {name}: {old!r}"
            text = text.replace(old, new)
        matcher = difflib.SequenceMatcher(None, right.split("\n"), text.split("\n"), False)
        spans = [(a, b) for tag, _, _, a, b in matcher.get_opcodes() if tag != "equal"]
        # Where lines are only taken out, the line on either side counts.
        lines = {n for a, b in spans for n in range(a + 1, b + 1) or (a, a + 1)}
        yield name, mistake, text, lines


def statements(checks, lines):
    """What the checks' results say beyond the symptom. True stands for a line that was edited."""
    said = set()
    for check in checks:
        said |= {f"diagnosis: {check.diagnosis}"} if check.diagnosis else set()
        said |= {f"when: {check.when}"} if check.when else set()
        places = [(check.suspect, check.observed), *((n.location, n.message) for n in check.also)]
        for place, words in places:
            if place:
                said.add(place.line in lines or f"line `{place.code}`: {words}")
            elif words and not words.startswith("It fails"):  # a further symptom says nothing new
                said.add(f"diagnosis: {words}")
    return said


def label_of(subject, statement):
    text = "".join(
        c for c in f"{subject} {statement}" if not c.isdigit() or "line `" not in statement
    )
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def measure(session, path, case_set, labels, listed):
    """`listed` gets each statement that is false or has no label."""
    assignment, totals = find_assignment(path.stem), Counter()
    for name, mistake, text, lines in wrong_versions(path):
        subject = f"{path.stem}/{name}"
        result = session.grade(Submission("a.py", {"a.py": text.encode()}), assignment, case_set)
        groups = {group[0].cause: group for group in result.failures_by_cause()}
        if innocent := sorted(groups.keys() - {None, *mistake["hooks"]}):  # None is hidden
            listed[subject, tuple(mistake["bugs"])].add(f"false: blames {', '.join(innocent)}")
        for hook in mistake["hooks"]:
            totals["wrong hooks"] += 1
            verdicts = {"false"} if innocent else set()
            for statement in statements(groups.get(hook, []), lines):
                label = statement is True or label_of(subject, statement)
                verdict = "true" if label is True else labels.get(label, "unjudged")
                verdicts.add(verdict)
                if verdict != "true":
                    listed[subject, tuple(mistake["bugs"])].add(f"{verdict} {label} {statement}")
            worst = next((v for v in ("false", "unjudged", "true") if v in verdicts), "none")
            totals[worst if groups else "uncaught"] += 1
        if mistake["sort"] == "single" and groups:
            suspect = next((check.suspect for check in result.checks if check.suspect), None)
            totals["single slips"] += 1
            totals["with a line"] += suspect is not None
            totals["right line"] += suspect is not None and suspect.line in lines
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", help="[default: all]")
    names = parser.parse_args().assignments or sorted(path.stem for path in HERE.glob("*.toml"))
    judged = tomllib.loads(LABELS.read_text("utf-8"))
    labels = dict.fromkeys(judged["true"], "true") | dict.fromkeys(judged["false"], "false")
    listed = defaultdict(set)
    print(f"| catalogue | assignment | {' | '.join(COLUMNS)} |\n{'| --- ' * (len(COLUMNS) + 2)}|")
    with Session() as session:
        for catalogue in "on", "off":
            rows = {}
            for name in names:
                with mock.patch("grader.diagnosis.probes.known_mistakes", return_value=[]) as off:
                    if catalogue == "on":
                        off.side_effect = known_mistakes
                    case_set = draw_cases(find_assignment(name), PUBLIC_SEED)
                rows[name] = measure(session, HERE / f"{name}.toml", case_set, labels, listed)
            for name, totals in (rows | {"all": sum(rows.values(), Counter())}).items():
                print(f"| {catalogue} | {name} | {' | '.join(str(totals[c]) for c in COLUMNS)} |")
    for (subject, bugs), lines in listed.items():
        print(f"\n{subject}: {' '.join(bugs)}", *sorted(lines), sep="\n  ")


if __name__ == "__main__":
    main()
