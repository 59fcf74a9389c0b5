"""The page that one student gets back. It is made from their record and nothing else."""

from grader.classroom.pages.rendering import render
from grader.model.record import Record
from grader.model.result import rounded
from grader.model.wording import counted, points


def feedback_page(record: Record) -> str:
    return render("feedback", record=record, result=record.result, why_late=_why_late)


def _why_late(record: Record) -> str:
    """The deadline, the rate, and whether the cap or the floor came into play."""
    late, rule = record.lateness, record.late_rule
    if not (late and rule):
        return ""
    sentences = []
    if record.due:
        grace = f", with {counted(rule.grace_minutes, 'minute')} of grace" * (
            rule.grace_minutes > 0
        )
        sentences.append(f"It was due {record.due:%Y-%m-%d %H:%M %Z}{grace}.")
    if not rule.applies:
        return " ".join([*sentences, "That costs nothing here."])
    once = [f"{points(rule.percent)}% once"] * (rule.percent > 0)
    daily = [f"{points(rule.percent_per_day)}% for each day begun"] * (rule.percent_per_day > 0)
    cap = f", up to {points(rule.max_percent)}%" * (rule.max_percent < 100)
    sentences.append(
        f"Late work loses, of the {points(record.max_score)} points, "
        f"{' and '.join(once + daily)}{cap}."
    )
    if daily and late.days is None:
        sentences.append("It is marked late with no time, which counts as one day.")
    share, uncapped = rule.capped(late.days), rule.uncapped(late.days)
    capped = f"{points(uncapped)}%, capped at " * (uncapped > share)
    sentences.append(f"Yours comes to {capped}{points(share)}%.")
    if record.score is not None and late.penalty < rounded(record.max_score * share / 100):
        sentences.append("The penalty stops at the points that you had.")
    return " ".join(sentences)
