"""Opening hours here are test values, not claims about real places."""

import datetime as dt

import pytest

from planner_cli.domain.forecast import DayWeather, HourWeather
from planner_cli.planning.daylight import daylight
from tests.support.trips import MONDAY, city, place, plan_in

TUESDAY = MONDAY + dt.timedelta(1)
MADRID = city("Madrid")


def forecast(date, wet_hours):
    def at(hour):
        time = dt.datetime.combine(date, dt.time(hour), MADRID.zone)
        return HourWeather(time=time, rain_chance=90 if hour in wet_hours else 5)

    day = {"city": "Madrid", "date": date, "basis": "forecast", "summary": ""}
    return DayWeather(**day, rain_chance=90 if wet_hours else 5, hours=tuple(map(at, range(24))))


def test_a_must_see_takes_the_day_on_which_it_is_open():
    museum = place(MADRID, "Casa Azul", "museum", "Tu-Su 09:30-18:00")
    assert (
        plan_in(MADRID, [museum], "see Casa Azul", days=2).stop("Casa Azul").start.date() == TUESDAY
    )
    assert "closed on Monday" in plan_in(MADRID, [museum], "see Casa Azul").unmet["Casa Azul"]


@pytest.mark.parametrize(
    ("start", "is_open"),
    [(MONDAY, True), (dt.date(2027, 6, 6), False), (dt.date(2027, 10, 12), False)],
)
def test_split_hours_sundays_and_public_holidays(start, is_open):
    hours = "Mo-Sa 10:00-14:00,16:30-20:00; Su,PH off"
    museum = place(MADRID, "Casa Azul", "museum", hours, visit_minutes=90)
    planned = plan_in(MADRID, [museum], "see Casa Azul, start at 1pm", start=start)
    stop = planned.stop("Casa Azul")
    assert (stop is not None, "Casa Azul" in planned.unmet) == (is_open, not is_open)
    assert stop is None or stop.start.time() >= dt.time(16, 30)


def test_a_space_in_a_list_of_days_does_not_open_the_first_all_day():
    museum = place(MADRID, "Casa Azul", "museum", "Tu, Fr 10:00-12:00")
    assert (
        "not open"
        in plan_in(MADRID, [museum], "see Casa Azul, start at 1pm", start=TUESDAY).unmet[
            "Casa Azul"
        ]
    )


def test_hours_that_run_past_midnight():
    club = place(MADRID, "Sala Uno", "nightclub", "Fr 20:00-02:00")
    planned = plan_in(MADRID, [club], "a nightclub", start=dt.date(2027, 6, 11))
    assert planned.stop("Sala Uno").end.date() == dt.date(2027, 6, 12)
    assert planned.findings == ()


def test_hours_that_do_not_parse_are_assumed():
    museum = place(MADRID, "Casa Azul", "museum", "ring the bell")
    assert plan_in(MADRID, [museum], start=TUESDAY).stop("Casa Azul").hours == "assumed"


def test_a_museum_of_unknown_hours_is_risked_on_a_monday_only_when_asked_for():
    museum = place(MADRID, "Casa Azul", "museum")
    assert plan_in(MADRID, [museum]).stop("Casa Azul") is None
    assert "Often closed" in plan_in(MADRID, [museum], "a museum").stop("Casa Azul").notes[0]


def test_a_winter_park_is_seen_by_daylight():
    oslo, date = city("Oslo"), dt.date(2027, 12, 14)
    park = place(oslo, "Byparken", "park", "sunrise-sunset")
    stop = plan_in(oslo, [park], "a park", start=date).stop("Byparken")
    sun = daylight(date, oslo)
    assert sun.sunrise <= stop.start < stop.end <= sun.sunset


@pytest.mark.parametrize("date", [dt.date(2027, 6, 22), dt.date(2027, 12, 21)])
def test_a_sun_that_never_sets_or_rises(date):
    tromso = city("Tromsø")
    planned = plan_in(
        tromso, [place(tromso, "Byparken", "park", "sunrise-sunset")], "a park", start=date
    )
    assert planned.stop("Byparken") or planned.unmet["park"]
    assert planned.findings == ()


@pytest.mark.parametrize("wet_day", [0, 1])
@pytest.mark.parametrize("request_", ["", "a park and a museum"])
def test_the_park_takes_the_dry_day_and_the_museum_the_wet_one(wet_day, request_):
    dates = [TUESDAY, TUESDAY + dt.timedelta(1)]
    weather = [forecast(date, range(24) if date == dates[wet_day] else ()) for date in dates]
    places = [
        place(MADRID, "Casa Azul", "museum"),
        place(MADRID, "El Prado Verde", "park", area_m2=90_000),
    ]
    planned = plan_in(MADRID, places, request_, days=2, start=TUESDAY, weather=weather)
    assert planned.stop("Casa Azul").start.date() == dates[wet_day]
    assert planned.stop("El Prado Verde").start.date() == dates[1 - wet_day]


def test_an_outdoor_stop_takes_the_dry_hours():
    park = place(MADRID, "El Prado Verde", "park")
    planned = plan_in(MADRID, [park], "a park", weather=[forecast(MONDAY, range(16))])
    assert planned.stop("El Prado Verde").start.hour >= 16


def test_an_outing_is_planned_with_the_drive_there_and_back():
    river = place(MADRID, "Río Bravo", "rafting", north_km=60)
    planned = plan_in(MADRID, [river], "rafting")
    legs = [stop.travel for stop in planned.plan.stops if stop.travel]
    assert [(leg.mode, leg.minutes > 60) for leg in legs] == [("drive", True)] * 2
    assert planned.findings == ()
