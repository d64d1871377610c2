"""Dates are checked against a calendar that is walked day by day, and against `datetime`."""

from datetime import date, timedelta

import pytest

from campaigns.days.dates import BadDate, Dates

MONTHS, WEEKDAYS = "Thaw 3\nMidsummer: 1, Leaf Fall (4 days)", "Moonday, Market Day, Restday"


def test_every_day_has_the_date_that_walking_the_calendar_gives():
    year = ["1 Thaw", "2 Thaw", "3 Thaw", "Midsummer", *(f"{day} Leaf Fall" for day in (1, 2, 3, 4))]
    walked = [f"{day} {number}" for number in range(1023, 1027) for day in year][6:]
    weekdays = ["Restday", "Moonday", "Market Day"] * 9
    dates = Dates.build(MONTHS, WEEKDAYS, "market day, 1st of Thaw 1024", anchor_day=3)

    for day, (weekday, words) in enumerate(zip(weekdays, walked, strict=False), start=1):
        assert dates.full(day) == f"{weekday}, {words}"
        assert dates.day_of(f"{weekday}, {words}", today=1) == day


@pytest.mark.parametrize("anchor", ["27 February 1900", "February 27, 1900", "1900-02-27"])
def test_a_date_without_months_begins_the_gregorian_calendar(anchor):
    dates = Dates.build(anchor=anchor)

    for day in (1, 2, 3, 1462, 1463, 36527, 36528, 1_000_000):
        real = date(1900, 2, 27) + timedelta(day - 1)
        assert dates.full(day) == f"{real:%A}, {real.day} {real:%B} {real.year}"
        assert dates.day_of(real.isoformat(), today=1) == day


def test_the_gregorian_calendar_goes_on_past_the_year_9999():
    assert Dates.build(anchor="31 December 9999").full(2) == "Saturday, 1 January 10000"


@pytest.mark.parametrize(
    ("text", "day"),
    [("2 thaw", 10), ("3 Thaw", 3), ("Midsummer", 4), ("Restday", 6), ("Moonday", 4), ("Day 7", 7)],
)
def test_a_date_without_a_year_and_a_weekday_mean_the_next(text, day):
    assert Dates.build(MONTHS, WEEKDAYS).day_of(text, today=3) == day


def test_the_nearest_date_may_lie_behind_but_not_before_the_first_day():
    dates = Dates.build(MONTHS)

    assert dates.day_of("2 Thaw", today=3, nearest=True) == 2
    assert dates.day_of("4 Leaf Fall", today=1, nearest=True) == 8


def test_weekdays_need_no_months():
    dates = Dates.build(weekdays="Work; Rest", anchor="Rest")

    assert [dates.full(1), dates.full(2)] == ["Rest, day 1", "Work, day 2"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"months": "Thaw 0"}, "between 1 and 1,000 days"),
        ({"months": "Thaw, thaw"}, "Two months"),
        ({"months": "Thaw, 30"}, "no name for a month"),
        ({"months": "x" * 41}, "too long"),
        ({"weekdays": ",".join(f"d{n}" for n in range(61))}, "60 weekdays"),
        ({"months": "Thaw 3", "anchor": "4 Thaw"}, "Thaw has no day 4"),
        ({"months": "Thaw 3", "anchor": "1 Frost"}, "no date in this calendar"),
        ({"anchor": "29 February 1900"}, "February has no day 29"),
        ({"anchor": "6 June"}, "Give the year"),
    ],
)
def test_a_bad_calendar_is_told_why(values, message):
    with pytest.raises(BadDate, match=message):
        Dates.build(**values)
