"""The page that one student gets back. It is made from their record and nothing else."""

from grader.classroom.pages.rendering import render
from grader.model.record import Record


def feedback_page(record: Record) -> str:
    return render("feedback", record=record, result=record.result)
