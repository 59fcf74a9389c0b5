"""index.html: the whole class, for the instructor."""

from grader.pages.groups import grouped
from grader.pages.rendering import render
from grader.pages.summary import MAX_MISTAKES, ClassSummary
from grader.similarity import Pair

ROWS_AT_ONCE = 200
"""A browser lays out ten thousand rows too slowly to search them as one types."""


def index_page(summary: ClassSummary, pairs: list[Pair]) -> str:
    groups = grouped(pairs)
    return render(
        "index",
        summary=summary,
        groups=groups,
        group_of={student: n for n, group in enumerate(groups) for student in group.students},
        max_mistakes=MAX_MISTAKES,
        rows_at_once=ROWS_AT_ONCE,
    )
