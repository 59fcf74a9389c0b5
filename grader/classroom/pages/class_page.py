"""index.html: the whole class, for the instructor."""

from grader.classroom.needs_you import HEADINGS
from grader.classroom.pages.groups import grouped
from grader.classroom.pages.rendering import render
from grader.classroom.pages.summary import MAX_MISTAKES, ClassSummary
from grader.classroom.similarity import SimilarPair

ROWS_AT_ONCE = 200
"""A browser lays out ten thousand rows too slowly to search them as one types."""


def index_page(summary: ClassSummary, pairs: list[SimilarPair]) -> str:
    groups = grouped(pairs)
    return render(
        "index",
        summary=summary,
        headings=HEADINGS,
        groups=groups,
        group_of={student: n for n, group in enumerate(groups) for student in group.students},
        max_mistakes=MAX_MISTAKES,
        rows_at_once=ROWS_AT_ONCE,
    )
