"""False alarms and recall of similar pairs, and what they and the pages cost as a class grows.

    python -m benchmarks.similarity [scale] [alarms] [copies] [rings]

One language model wrote every solution used here (tests/similarity/). No student's work was used.
"""

import itertools
import random
import resource
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from grader.classroom.pages.class_page import index_page
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.pages.summary import ClassSummary
from grader.classroom.similarity import fingerprint, similar_pairs
from grader.course.discovery import all_assignments
from grader.submissions.files import Submission
from tests.pages.records import mixed_class
from tests.similarity import corpus, disguises

SHORT_HOOKS = ["ridge_fit", "ridge_predict", "predictive", "entropy"]
SIZES = [300, 1000, 10_000]
_WORDINGS = 12
rng = random.Random(0)

DISGUISES: dict[str, Callable[[str, str], str]] = {
    "renamed": lambda text, own: disguises.renamed(text, rng),
    "padded": lambda text, own: disguises.padded(disguises.renamed(text, rng), rng),
    "25% edited": lambda text, own: disguises.renamed(disguises.rewritten(text, rng, 0.25), rng),
    "50% edited": lambda text, own: disguises.renamed(disguises.rewritten(text, rng, 0.5), rng),
    "all edited": lambda text, own: disguises.renamed(disguises.rewritten(text, rng, 1), rng),
    "two hooks": disguises.part_of,
}
"""Each is given the original and the copier's own solution."""


def named(texts: list[str]) -> dict[str, str]:
    return {f"student{n}": text for n, text in enumerate(texts)}


def groups_in(texts: dict[str, str]) -> dict[str, int]:
    return {student: pair.group for pair in corpus.pairs_in(texts) for student in pair[:2]}


@cache
def _wordings(code: str) -> list[str]:
    return [disguises.rewritten(code, rng, 0.3) for _ in range(_WORDINGS)]


def simulated(solutions: list[str], size: int) -> list[str]:
    """Each student writes each hook as one of the solutions does, with small changes."""
    return [
        "\n".join(
            rng.choice(_wordings(corpus.by_hook(rng.choice(solutions))[hook]))
            for hook in corpus.HOOKS
        )
        for _ in range(size)
    ]


def false_alarms(label: str, classes: list[list[str]]) -> None:
    pairs = sum(len(corpus.pairs_in(named(texts))) for texts in classes)
    possible = sum(len(texts) * (len(texts) - 1) // 2 for texts in classes)
    print(f"  {label:<58}{pairs:>5} of {possible:,} pairs")


def recall(label: str, trials: list[tuple[list[str], list[int], str]], kinds: list[str]) -> None:
    """A trial is a class, the students who are copied once each, and the copier's own solution."""
    cells = []
    for kind in kinds:
        found = []
        for texts, copied, own in trials:
            made = {f"copy{n}": DISGUISES[kind](texts[n], own) for n in copied}
            group = groups_in(named(texts) | made)
            found += [group.get(f"copy{n}", -1) == group.get(f"student{n}") for n in copied]
        cells.append(f"{sum(found)}/{len(found)}".rjust(12))
    print(f"  {label:<34}{''.join(cells)}")


def each_copied(texts: list[str], size: int) -> list[tuple[list[str], list[int], str]]:
    trials = []
    for text in texts:
        own, *others = rng.sample([other for other in texts if other != text], size)
        trials.append(([text, *others], [0], own))
    return trials


def _short() -> list[str]:
    """About as much code as a lab asks for."""
    return [corpus.only(text, SHORT_HOOKS) for text in corpus.filled()]


def alarms() -> None:
    tuning, held_out = list(corpus.tuning().values()), list(corpus.held_out().values())
    everyone, filled = tuning + held_out, corpus.filled()
    print("\nFalse alarms")
    false_alarms(f"the {len(tuning)} solutions that set the thresholds", [tuning])
    false_alarms(f"the {len(held_out)} held out", [held_out])
    false_alarms(f"all {len(everyone)}", [everyone])
    false_alarms("every class of 2", [list(two) for two in itertools.combinations(everyone, 2)])
    for size in 5, 10, 20:
        false_alarms(f"200 classes of {size}", [rng.sample(everyone, size) for _ in range(200)])
    false_alarms(f"{len(filled)}, the four short hooks only", [_short()])
    alternatives = [
        [file.read_text("utf-8") for file in each.solutions.glob("alternatives/[!_]*.py")]
        for each in all_assignments()
    ]
    false_alarms("each assignment's right alternatives", alternatives)
    for size in SIZES:
        false_alarms(f"{size:,} simulated", [simulated(filled, size)])
    for label, hooks in ("each hook", corpus.HOOKS), ("each short hook", SHORT_HOOKS):
        for size in SIZES:
            texts = [corpus.recombined(filled, rng, hooks) for _ in range(size)]
            false_alarms(f"{size:,} with only {len(filled)} ways to write {label}", [texts])


def copies() -> None:
    filled, kinds = corpus.filled(), list(DISGUISES)
    print(f"\n{'Copies found':<36}{''.join(kind.rjust(12) for kind in kinds)}")
    for size in 5, len(filled) - 1:
        recall(f"class of {size}", each_copied(filled, size), kinds)
    recall("the four short hooks only", each_copied(_short(), len(filled) - 1), kinds[:-1])
    for size in SIZES:
        own, *texts = simulated(filled, size + 1)
        recall(f"{size:,} simulated", [(texts, list(range(min(size // 10, 100))), own)], kinds)
    # Unlike a simulated student, each of these wrote something that the others did not.
    held_out = list(corpus.held_out().values())
    for size in SIZES[::2]:
        own, *texts = simulated(filled[: -len(held_out)], size + 1)
        trial = held_out + texts, list(range(len(held_out))), own
        recall(f"held out, among {size:,} simulated", [trial], kinds)


def rings() -> None:
    """Several held-out solutions at once, each handed in by many students."""
    held_out = list(corpus.held_out().values())
    print("\nStudents named, of those who share one of four solutions")
    for size, each in (300, 5), (300, 25), (10_000, 25), (10_000, 250):
        honest = named(simulated(corpus.filled()[: -len(held_out)], size - 4 * each))
        for share in 0, 0.1, 0.25:
            ring = {
                f"copy{n}": disguises.rewritten(text, rng, share)
                for n, text in enumerate(held_out[::4] * each)
            }
            found = len(groups_in(honest | ring).keys() & ring.keys())
            print(
                f"  {size:>6,} students, {each:>3} each, {share:>3.0%} edited: {found}/{len(ring)}"
            )


def scale() -> None:
    print("CPU ms per student  fingerprint     pairs  feedback     index  index.html  peak memory")
    for size in 1000, 3000, 10_000:
        seconds, page = _costs(size)
        times = "".join(f"{1000 * each / size:10.2f}" for each in seconds.values())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"  {size:>6,} students    {times}{len(page) / 2**20:9.1f} MB{peak:10.0f} MB")


def _costs(size: int) -> tuple[dict[str, float], bytes]:
    """One student in a hundred has a copy of one solution."""
    ring = [disguises.rewritten(corpus.filled()[0], rng, 0.1) for _ in range(size // 100)]
    texts = named(simulated(corpus.filled(), size - len(ring)) + ring)
    seconds = dict.fromkeys(["fingerprint", "pairs", "feedback", "index"], 0.0)

    def timed(step: str, function: Callable[..., Any], *arguments: object) -> Any:
        start = time.process_time()
        value = function(*arguments)
        seconds[step] += time.process_time() - start
        return value

    def load(student: str) -> Submission:
        return corpus.submission(texts[student])

    fingerprints = {name: timed("fingerprint", fingerprint, load(name)) for name in texts}
    pairs = timed("pairs", similar_pairs, fingerprints, corpus.STARTER, load)
    summary = ClassSummary()
    for record in mixed_class(texts):
        timed("feedback", feedback_page, record)
        timed("index", summary.add, record, f"feedback/{record.student}.html")
    return seconds, timed("index", index_page, summary, pairs).encode()


if __name__ == "__main__":
    # Scale goes first, as peak memory never falls.
    parts = {part.__name__: part for part in (scale, alarms, copies, rings)}
    for name in sys.argv[1:] or parts:
        rng.seed(0)
        _wordings.cache_clear()
        parts[name]()
