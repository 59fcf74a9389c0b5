"""Grade mistakes that were written without sight of the checks or the diagnoses.

Each <ID>.toml edits the right plugin <ID>.py. Mistakes at even positions are set a, and those at
odd positions set b, so that one set can guide improvements while the other measures them.
"""

import argparse
import tomllib
from collections import Counter
from pathlib import Path

from grader.course.discovery import find_assignment
from grader.engine.store import public_book
from grader.session import Session
from grader.submissions.files import Submission

SETS = {"a": slice(0, None, 2), "b": slice(1, None, 2), "all": slice(None)}


def grade_mistakes(session: Session, path: Path, chosen: slice, scores_only: bool) -> Counter[str]:
    assignment = find_assignment(path.stem)
    book = public_book(assignment)
    plugin = path.with_suffix(".py")
    source = plugin.read_text(encoding="utf-8")
    totals: Counter[str] = Counter()
    for mistake in tomllib.loads(path.read_text(encoding="utf-8"))["mistake"][chosen]:
        heading = f"{path.stem} {mistake['hook']}: {mistake['what']}"
        totals["mistakes"] += 1
        if source.count(mistake["old"]) != 1:
            print(f"{heading}\n  the edit does not apply")
            continue
        files = {plugin.name: source.replace(mistake["old"], mistake["new"]).encode()}
        result = session.grade(Submission(plugin.name, files), assignment, book)
        if result.score == result.max_score:
            print(f"{heading}\n  score: {result.score}, not caught")
            continue
        root = result.failures_by_cause()[0][0]
        totals["caught"] += 1
        totals["blamed on the right hook"] += root.cause == mistake["hook"]
        totals["diagnosed"] += root.diagnosis is not None
        if not scores_only:
            print(f"{heading}\n  score: {result.score}\n  cause: {root.cause}")
            print(f"  diagnosis: {root.diagnosis}\n  message: {root.message}")
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default="all")
    parser.add_argument(
        "--scores-only", action="store_true", help="print only uncaught mistakes and broken edits"
    )
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    with Session() as session:
        for path in sorted(Path(__file__).parent.glob("*.toml")):
            totals += grade_mistakes(session, path, SETS[options.set], options.scores_only)
    if not options.scores_only:
        for name in ("caught", "blamed on the right hook", "diagnosed"):
            print(f"{name}: {totals[name]} of {totals['mistakes']}")


if __name__ == "__main__":
    main()
