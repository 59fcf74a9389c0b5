"""The page that one student gets back. It is made from their record and nothing else."""

from grader.pages.rendering import render
from grader.record import Record


def feedback_page(record: Record) -> str:
    return render("feedback", record=record, result=record.result)
