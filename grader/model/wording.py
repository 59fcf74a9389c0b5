"""Numbers in words, the same on the pages, in the terminal and in handouts."""


def counted(number: float, noun: str) -> str:
    return f"{points(number)} {noun}{'' if number == 1 else 's'}"


def points(number: float) -> str:
    return f"{round(number, 2) + 0:,.10g}"


def percent(share: float) -> str:
    """A whole percentage, which is 0% only for none and 100% only for all."""
    return f"{min(max(share, 0.01), 0.99) if 0 < round(share, 9) < 1 else share:.0%}"
