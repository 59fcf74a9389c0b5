from datetime import datetime

import pytest

from grader.classroom.times import parse_time, slashed_order


@pytest.mark.parametrize(
    "column",
    [
        ["2027-03-01 22:05"],
        ["Monday, 1 March 2027, 10:05 PM"],
        ["01.03.2027 22:05"],
        ["01/03/2027 22:05", "", "28/02/2027 09:00"],
        ["3/1/2027 10:05:00 PM", "2/28/2027 9:00:00 AM"],
    ],
)
def test_spellings_of_one_time(column):
    assert parse_time(column[0], slashed_order(column)) == datetime(2027, 3, 1, 22, 5)


@pytest.mark.parametrize("others", [[], ["3/2/2027 9:00"], ["13/2/2027 9:00", "2/13/2027 9:00"]])
def test_the_order_of_day_and_month_is_never_guessed(others):
    column = ["3/1/2027 22:05", *others]
    with pytest.raises(ValueError, match="the day or the month"):
        parse_time(column[0], slashed_order(column))
