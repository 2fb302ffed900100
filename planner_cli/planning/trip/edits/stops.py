"""Edits to what a trip visits: wishes, removals, swaps, moves, bookings and prices."""

import datetime as dt
from dataclasses import dataclass, field

from planner_cli.domain.brief import Booking, Brief, Dropped, Meal, MealTime, Pin, Price, Wish
from planner_cli.domain.days import DayRef
from planner_cli.domain.edits import Move, PriceNote, StopRef, Swap
from planner_cli.domain.plan import Plan, Stop
from planner_cli.domain.text import fold, join_words
from planner_cli.planning.trip.edits.references import (
    is_called,
    matching_stops,
    names_match,
    offers,
    part_of_day,
)

SHORTEST_VISIT_MINUTES = 15
ANYTHING_ELSE = Wish(text="something else", activity="sightseeing")


@dataclass
class StopEditor:
    """Applies edits to `brief` one by one, reading their words against the plan on show."""

    brief: Brief
    plan: Plan | None
    notes: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    """Words that pointed at nothing."""

    def add(self, wish: Wish, *, one_more: bool) -> None:
        """With `one_more`, a kind that the plan already has is wanted once more."""
        if one_more and wish.activity and not wish.named:
            wish = wish.replace(at_least=wish.at_least + self._count(wish.activity, wish.day))
        brief = self.brief
        kept = [old for old in brief.wishes if not (_alike(old, wish) and _same_slot(old, wish))]
        self._set(
            wishes=(*kept, wish),
            avoid=[old for old in brief.avoid if not _alike(old, wish)],
            dropped=[old for old in brief.dropped if not _names(wish, old.name)],
            free_days=[day for day in brief.free_days if day != wish.day],
        )

    def avoid(self, wish: Wish) -> None:
        self._set(
            wishes=[old for old in self.brief.wishes if not _alike(old, wish)],
            avoid=[*(old for old in self.brief.avoid if not _alike(old, wish)), wish],
        )

    def remove(self, ref: StopRef) -> None:
        before = self.brief
        stops = self._stops(ref)
        if ref.meal and not any(stop.booked for stop in stops):
            self._set(meal_times=(*before.meal_times, MealTime(meal=ref.meal, day=ref.day)))
        elif ref.every and ref.activity and not ref.day:
            self.avoid(Wish(text=ref.text, activity=ref.activity))
        elif ref.every and ref.day and not (ref.activity or ref.part):
            self._set(free_days=(*before.free_days, ref.day))
        elif stops:
            for stop in stops:
                self._drop(stop)
        else:
            self._withdraw(ref)
        if self.brief == before:
            self.misses.append(ref.text)

    def swap(self, swap: Swap) -> None:
        stops = self._stops(swap.stop)
        if not stops or swap.stop.every:
            self.remove(swap.stop)
        else:
            self._drop(stops[0])
        if (not stops and swap.replacement is None) or (stops and stops[0].kind == "meal"):
            return
        wish = swap.replacement or ANYTHING_ELSE
        if len(stops) == 1 and wish.day is None and not wish.named:
            wish = wish.replace(day=self._day_of(stops[0]))
        self.add(wish, one_more=True)

    def move(self, move: Move) -> None:
        stops = self._stops(move.stop)
        if not stops:
            self._move_unplanned(move)
        for stop in stops:
            if stop.booked:
                self._rebook(stop.name, move)
            elif stop.kind == "meal" and move.start and (meal := _meal_of(stop)):
                time = MealTime(meal=meal, start=move.start, day=move.stop.day or move.day)
                self._set(meal_times=(*self.brief.meal_times, time))
            else:
                self._pin(stop, move)

    def book(self, booking: Booking) -> None:
        """Booking the same thing again moves it, unless it is a meal or journey on another day."""

        def replaced(old: Booking) -> bool:
            repeatable = booking.kind != "activity" and old.day != booking.day
            return fold(old.name) == fold(booking.name) and not repeatable

        self._set(
            bookings=(*(old for old in self.brief.bookings if not replaced(old)), booking),
            pins=[pin for pin in self.brief.pins if not names_match(booking.name, pin.name)],
            dropped=[old for old in self.brief.dropped if not names_match(booking.name, old.name)],
        )

    def price(self, note: PriceNote) -> None:
        ref = note.stop
        stops = self._stops(ref)
        if self.plan and not stops and not self._is_asked_for(ref):
            self.misses.append(ref.text)
            return
        targets: list[tuple[str, str | None]] = [(stop.name, stop.id) for stop in stops]
        for subject, stop_id in targets or [(ref.text, None)]:
            price = Price(
                subject=subject,
                activity=None if stop_id else ref.activity,
                stop_id=stop_id,
                amount=note.amount,
                per_person=note.per_person,
            )
            others = (
                old for old in self.brief.prices if (old.subject, old.stop_id) != (subject, stop_id)
            )
            self._set(prices=(*others, price))

    def _stops(self, ref: StopRef) -> list[Stop]:
        stops = matching_stops(ref, self.plan) if self.plan else []
        if len(stops) > 1 and not (ref.every or ref.meal):
            others = join_words(dict.fromkeys(stop.name for stop in stops[1:]))
            self.notes.append(f'Took "{ref.text}" to mean {stops[0].name}, and not {others}.')
            return stops[:1]
        return stops

    def _drop(self, stop: Stop) -> None:
        brief = self.brief
        dropped = Dropped(stop_id=stop.id, place=stop.place, name=stop.name)
        self._set(
            dropped=(*brief.dropped, dropped),
            pins=[pin for pin in brief.pins if pin.stop_id != stop.id],
            bookings=[
                old for old in brief.bookings if not (stop.booked and self._is_booking(old, stop))
            ],
        )
        remaining = (self._after_dropping(stop, wish) for wish in brief.wishes)
        self._set(wishes=[wish for wish in remaining if wish])

    def _after_dropping(self, stop: Stop, wish: Wish) -> Wish | None:
        """A wish must not bring back, under another name, what has just been dropped."""
        if wish.named or wish.activity is None:
            return None if is_called(stop, wish.text) else wish
        if not offers(stop, wish.activity):
            return wish
        if left := self._count(wish.activity, wish.day):
            return wish.replace(at_least=min(wish.at_least, left))
        is_general_interest = stop.place is not None and (
            wish.text.endswith("s") or wish.activity != stop.category
        )
        return wish.replace(at_least=1) if is_general_interest else None

    def _withdraw(self, ref: StopRef) -> None:
        """Take back a wish or booking that never made it into the plan."""
        asked = _as_wish(ref)
        self._set(
            wishes=[wish for wish in self.brief.wishes if not _alike(wish, asked)],
            bookings=[old for old in self.brief.bookings if not names_match(ref.text, old.name)],
        )

    def _move_unplanned(self, move: Move) -> None:
        ref = move.stop
        wish = next((old for old in self.brief.wishes if _alike(old, _as_wish(ref))), None)
        if ref.meal and move.start:
            time = MealTime(meal=ref.meal, start=move.start, day=ref.day or move.day)
            self._set(meal_times=(*self.brief.meal_times, time))
        elif any(names_match(ref.text, old.name) for old in self.brief.bookings):
            self._rebook(ref.text, move)
        elif (move.day or move.part) and (wish or self.plan is None):
            self._withdraw(ref)
            self.add((wish or _as_wish(ref)).replace(day=move.day, part=move.part), one_more=False)
        else:
            self.misses.append(ref.text)

    def _rebook(self, name: str, move: Move) -> None:
        def moved(booking: Booking) -> Booking:
            start = move.start or booking.start
            end = (
                booking.end
                and (
                    _on_any_day(booking.end) + (_on_any_day(start) - _on_any_day(booking.start))
                ).time()
            )
            return booking.replace(day=move.day or booking.day, start=start, end=end)

        self._set(
            bookings=[
                moved(old) if names_match(old.name, name) or names_match(name, old.name) else old
                for old in self.brief.bookings
            ]
        )

    def _pin(self, stop: Stop, move: Move) -> None:
        earlier = next((pin for pin in self.brief.pins if pin.stop_id == stop.id), None)
        pin = earlier or Pin(stop_id=stop.id, name=stop.name)
        if move.day or move.part or move.start:
            day = move.day or self._day_of(stop)
            pin = pin.replace(day=day, part=move.part, start=move.start)
        if move.minutes or move.extra_minutes:
            minutes = move.minutes or stop.minutes + move.extra_minutes
            pin = pin.replace(minutes=max(minutes, SHORTEST_VISIT_MINUTES))
        self._set(
            pins=(*(old for old in self.brief.pins if old is not earlier), pin),
            wishes=[
                wish.replace(day=None, part=None) if self._holds(wish, stop) else wish
                for wish in self.brief.wishes
            ],
        )

    def _holds(self, wish: Wish, stop: Stop) -> bool:
        """Whether the wish is what keeps the stop on its day or at its time of day."""
        serves = is_called(stop, wish.text) or bool(wish.activity and offers(stop, wish.activity))
        return serves and self._falls_on(stop, wish.day) and wish.part in (None, part_of_day(stop))

    def _count(self, activity: str, day: DayRef | None) -> int:
        """How many real places of that kind stay in the plan."""
        dropped = {old.stop_id for old in self.brief.dropped}
        return sum(
            offers(stop, activity) and self._falls_on(stop, day)
            for stop in (self.plan.stops if self.plan else ())
            if stop.place and stop.id not in dropped
        )

    def _is_asked_for(self, ref: StopRef) -> bool:
        return any(_alike(wish, _as_wish(ref)) for wish in self.brief.wishes) or any(
            names_match(ref.text, booking.name) for booking in self.brief.bookings
        )

    def _is_booking(self, booking: Booking, stop: Stop) -> bool:
        return booking.start == stop.start.time() and self._falls_on(stop, booking.day)

    def _falls_on(self, stop: Stop, day: DayRef | None) -> bool:
        dates = self.plan.dates if self.plan else ()
        return day is None or day.among(dates) == self._day_of(stop).among(dates)

    def _day_of(self, stop: Stop) -> DayRef:
        days = self.plan.days if self.plan else ()
        return DayRef(number=next(n for n, day in enumerate(days, start=1) if stop in day.stops))

    def _set(self, **changes: object) -> None:
        self.brief = self.brief.replace(**changes)


def _alike(one: Wish, other: Wish) -> bool:
    if one.activity and other.activity and not (one.named or other.named):
        return one.activity == other.activity
    return fold(one.text) == fold(other.text) or (_names(other, one.text) and one.named)


def _same_slot(old: Wish, new: Wish) -> bool:
    return new.named or (old.day, old.part) == (new.day, new.part)


def _names(wish: Wish, name: str) -> bool:
    return (wish.named or wish.activity is None) and names_match(wish.text, name)


def _as_wish(ref: StopRef) -> Wish:
    return Wish(text=ref.text, activity=ref.activity, named=ref.activity is None)


def _meal_of(stop: Stop) -> Meal | None:
    meals: tuple[Meal, ...] = ("breakfast", "lunch", "dinner")
    return next((meal for meal in meals if meal == stop.category), None)


def _on_any_day(time: dt.time) -> dt.datetime:
    return dt.datetime.combine(dt.date(2000, 1, 1), time)
