"""Times as Moodle and Brightspace spell them, in the user's own language."""

import re
from datetime import datetime

from grader.classroom.intake.students import folded

_MONTHS = """
    january jan januar jänner janvier janv enero ene gennaio gen januari janeiro
    february feb februar février févr febrero febbraio februari fevereiro fev
    march mar märz mär mars marzo maart mrt março
    april apr avril avr abril abr aprile
    may mai mayo maggio mag mei maio
    june jun juni juin junio giugno giu junho
    july jul juli juillet juil julio luglio lug julho
    august aug août agosto ago augustus
    september sep sept septembre septiembre settembre set setembro
    october oct oktober okt octobre octubre ottobre ott outubro out
    november nov novembre noviembre novembro
    december dec dezember dez décembre déc diciembre dic dicembre dezembro
""".strip().splitlines()
_MONTH = {name: number for number, line in enumerate(_MONTHS, start=1) for name in line.split()}
_TIME = re.compile(
    r"(?:(?P<day>\d\d?)\.? (?:de )?(?P<month>[^\W\d]+)"
    r"|(?P<month_first>[^\W\d]+)\.? (?P<day_next>\d\d?))"
    r"[.,]* (?:de )?(?P<year>\d{4}),? "
    r"(?P<hour>\d\d?)[:h_]?(?P<minute>\d\d)(?: ?(?P<half>[ap])\.?m\.?)?$"
)


def iso_time(text: str) -> str | None:
    """The time at the end of the text as 2027-03-01 23:59, if we know its month's name."""
    if not (time := _TIME.search(" ".join(folded(text[-100:]).split()))):
        return None
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + 12 * (time["half"] == "p")
    month, day = (
        _MONTH.get(time["month"] or time["month_first"], 0),
        time["day"] or time["day_next"],
    )
    try:
        moment = datetime(int(time["year"]), month, int(day), hour, int(time["minute"]))
    except ValueError:
        return None
    return moment.isoformat(" ", "minutes")
