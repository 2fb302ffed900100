"""Giving each wish and each moved stop its place, or the reason why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from planner_cli.data.activities import activities
from planner_cli.domain.brief import Brief, PartOfDay, Pin, Wish
from planner_cli.domain.days import DayRef
from planner_cli.domain.notes import Unmet
from planner_cli.domain.text import count_of, duration_text, join_words
from planner_cli.planning.names import SAME, likeness
from planner_cli.planning.trip.agenda import Agenda, Priority, Visit
from planner_cli.planning.trip.budget import BudgetTracker
from planner_cli.planning.trip.clock import PARTS, TimeWindow, clock_text, minute_of
from planner_cli.planning.trip.insertion import insertions
from planner_cli.planning.trip.openings import SMALL_HOURS, mapped_hours, visits_to
from planner_cli.planning.trip.sights import Sight
from planner_cli.planning.trip.town import Town
from planner_cli.planning.trip.wishes import is_by_name, sights_for

CANDIDATES_TRIED = 6
DAYS_TRIED = 7
NIGHT_OUT = 20 * 60 + 30


@dataclass(frozen=True)
class Want:
    text: str
    sights: list[Sight]
    """Any of these would do, best first."""
    count: int = 1
    is_by_name: bool = True
    day: DayRef | None = None
    part: PartOfDay | None = None
    start: int | None = None

    @property
    def starts(self) -> TimeWindow:
        if self.start is not None:
            return TimeWindow(self.start, self.start)
        return PARTS[self.part] if self.part else SMALL_HOURS

    @property
    def is_timed(self) -> bool:
        return bool(self.day or self.part or self.start is not None)


def place_wishes(
    agendas: Sequence[Agenda], brief: Brief, budget_tracker: BudgetTracker
) -> list[Unmet]:
    towns = dict.fromkeys(agenda.town for agenda in agendas)
    sights = [sight for town in towns for sight in town.sights.values()]
    booked = [visit.name for agenda in agendas for visit in agenda.visits if visit.booked]
    wants = [
        *(want for pin in brief.pins if (want := _pinned(pin, sights)).sights),
        *(
            _wished(wish, sights)
            for wish in brief.wishes
            if wish.at_least > 1 or not likeness(wish.text, booked)
        ),
    ]
    wants.sort(key=lambda want: (not want.is_timed, not want.is_by_name))
    granters = [_WishPlacer(want, agendas, budget_tracker) for want in wants]
    # Stops that already meet a wish are held first, so that a new wish cannot push them out.
    lacking = [granter.want.count - granter.hold_planned() for granter in granters]
    reasons = [(each.want, each.grant(n)) for each, n in zip(granters, lacking, strict=True)]
    return [Unmet(wish=want.text, reason=reason) for want, reason in reasons if reason]


def _pinned(pin: Pin, sights: list[Sight]) -> Want:
    start = minute_of(pin.start) if pin.start is not None else None
    meant = [sight for sight in sights if sight.id == pin.stop_id]
    return Want(pin.name, meant, day=pin.day, part=pin.part, start=start)


def _wished(wish: Wish, sights: list[Sight]) -> Want:
    by_name = is_by_name(wish)
    count = 1 if by_name else wish.at_least
    is_for_the_evening = not by_name and activities()[str(wish.activity)].evening
    part = wish.part or ("evening" if is_for_the_evening else None)
    return Want(wish.text, sights_for(wish, sights), count, by_name, wish.day, part)


class _WishPlacer:
    def __init__(
        self, want: Want, agendas: Sequence[Agenda], budget_tracker: BudgetTracker
    ) -> None:
        self.want, self._all, self._budget_tracker = want, agendas, budget_tracker
        self._ids = {sight.id for sight in want.sights}
        date = want.day.among([agenda.date for agenda in agendas]) if want.day else None
        self._days = [agenda for agenda in agendas if want.day is None or agenda.date == date]
        self._held: set[str] = set()
        self._is_too_dear = False

    def hold_planned(self) -> int:
        """Hold on to planned stops that meet the wish, and count them."""
        want = self.want
        planned = [(a, visit) for a in self._days for visit in a.sights if visit.id in self._ids]
        planned.sort(
            key=lambda pair: (
                -pair[1].priority,
                pair[1].charge.amount * self._budget_tracker.is_short,
            )
        )
        for agenda, visit in planned:
            if len(self._held) >= want.count:
                break
            is_on_time = want.starts.holds(agenda.start_of(visit))
            if visit.priority == Priority.FIXED or (
                is_on_time
                and (visit.priority == Priority.WISHED or self._budget_tracker.can_afford(visit))
                and agenda.swap(visit, self._held_firm(visit))
            ):
                self._held.add(visit.id)
        return len(self._held)

    def grant(self, lacking: int) -> str | None:
        """Plan that many more. The answer is None, or why it could not be done."""
        if lacking > 0 and not self.want.is_timed:
            lacking = self.want.count - self.hold_planned()
        return None if all(self._add_one() for _ in range(lacking)) else self._reason()

    def _add_one(self) -> bool:
        planned = {visit.id: (a, visit) for a in self._all for visit in a.visits}
        unused = [sight for sight in self.want.sights if sight.id not in planned]
        movable = [
            sight
            for sight in self.want.sights
            if sight.id in planned and sight.id not in self._held
            if not planned[sight.id][1].stays_put
        ]
        for sights in (unused[:CANDIDATES_TRIED], unused[CANDIDATES_TRIED:][:40], movable):
            offers = [offer for sight in sights for offer in self._offers(sight)]
            if offers:
                _, agenda, order, visit = min(offers, key=lambda offer: offer[0])
                for other in self._all:
                    other.visits = [each for each in other.visits if each.id != visit.id]
                agenda.visits = order
                self._held.add(visit.id)
                return True
        return False

    def _offers(self, sight: Sight) -> Iterator[tuple[float, Agenda, list[Visit], Visit]]:
        """Each way to fit the sight in, with what that costs."""
        days = [a for a in self._days if sight.id in a.town.sights]
        days = [a for a in days if not a.is_free] or days
        roomiest = sorted(days, key=lambda agenda: sum(v.minutes for v in agenda.sights))
        tried = 0
        for agenda in roomiest:
            visits = self._visits(sight, agenda)
            affordable = [
                visit for visit in visits if self._budget_tracker.can_afford(visit, agenda)
            ]
            self._is_too_dear |= len(affordable) < len(visits)
            offers = [offer for visit in affordable for offer in insertions(agenda, visit)]
            yield from offers
            tried += bool(offers)
            if tried == DAYS_TRIED:
                break

    def _visits(self, sight: Sight, agenda: Agenda) -> list[Visit]:
        after_dark = self.want.start is not None or self.want.part == "evening"
        visits = visits_to(sight, agenda, agenda.hours, after_dark=after_dark)
        return [firm for visit in visits if not (firm := self._held_firm(visit)).starts.is_empty]

    def _held_firm(self, visit: Visit) -> Visit:
        return replace(
            visit,
            priority=Priority.WISHED,
            stays_put=visit.stays_put or self.want.is_timed,
            starts=visit.starts.within(self.want.starts),
            preferred_start=visit.preferred_start or NIGHT_OUT * self._is_a_night_out(visit),
        )

    def _is_a_night_out(self, visit: Visit) -> bool:
        return self.want.part == "evening" and bool(visit.sight and not visit.sight.kind.outdoors)

    def _reason(self) -> str:
        want = self.want
        if not self._days:
            return f"The trip does not include {want.day}. Name another day, or add one."
        if not want.sights:
            return _why_there_is_none(want, list(dict.fromkeys(a.town for a in self._all)))
        if self._ids <= self._held:
            return f"The plan already has all that the map offers: {len(self._held)}."
        if self._is_too_dear:
            return "It would take the trip over the budget. Raise the budget to include it."
        return self._why_it_does_not_fit(want.sights[0])

    def _why_it_does_not_fit(self, sight: Sight) -> str:
        want = self.want
        days = [agenda for agenda in self._days if sight.id in agenda.town.sights]
        if not days:
            return f"{sight.name} is not in the city that you are in on {want.day}."
        hours = [mapped_hours(sight.place, agenda.date, agenda.town.city) for agenda in days]
        posted = f" ({sight.place.hours})" if sight.place and sight.place.hours else ""
        if all(spans == [] for spans in hours):
            when = join_words(dict.fromkeys(f"{agenda.date:%A}" for agenda in days))
            return f"{sight.name} is closed on {when}{posted}. Another date would fit it in."
        if not any(self._visits(sight, agenda) for agenda in days):
            at = "within the day's hours" if want.part is None else f"in the {want.part}"
            at = at if want.start is None else f"at {clock_text(want.start)}"
            light = " in daylight" if sight.kind.outdoors else ""
            return f"{sight.name} is not open{light} for a whole visit {at}{posted}."
        drive = days[0].town.legs.minutes(None, sight.spot)
        travel = f" and {duration_text(drive)} each way" if drive else ""
        return (
            f"It takes {duration_text(sight.minutes)}{travel}, which no longer fits in "
            f"{want.day or count_of(len(days), 'day')} beside the other wishes and meals. "
            "Add a day, or drop something."
        )


def _why_there_is_none(want: Want, towns: list[Town]) -> str:
    cities = join_words(dict.fromkeys(town.city.name for town in towns), "or")
    if not want.is_by_name:
        return f"The map has no place for it in or near {cities}."
    restaurants = (p for town in towns for p in town.places.values() if p.category == "restaurant")
    if any(likeness(want.text, place.names) == SAME for place in restaurants):
        return f'It is a restaurant. Say which meal: "dinner at {want.text} on day 1".'
    if want.text.islower():
        return f"Nothing on the map of {cities} goes by that name or is of that kind."
    return (
        f"The map of {cities} has no place of that name. Check the spelling, or fix it "
        f'as a booking: "{want.text} on day 1 at 14:00".'
    )
