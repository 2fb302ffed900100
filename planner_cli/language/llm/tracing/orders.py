"""A model's wishes, bookings and changes to the plan, as far as the message backs them."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from planner_cli.data.activities import activities
from planner_cli.domain.brief import Booking, DayHours, Journey, Meal, MealTime, Wish
from planner_cli.domain.days import DayRef
from planner_cli.domain.edits import Enquiry, Lodging, Move, PriceNote, Shift, StopRef, Swap
from planner_cli.domain.money import Money
from planner_cli.domain.text import fold, one_line
from planner_cli.language.llm.tracing.ledger import Ledger
from planner_cli.language.llm.trip_form import Order, Thing
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.message import Message
from planner_cli.language.reader.slots import Timeline
from planner_cli.language.reader.things import MEALS
from planner_cli.language.reader.vocabulary import activity_words, lexicon

USUAL_SHIFT_MINUTES = 60


@dataclass
class TracedOrder:
    """Each property is the order's value, or None when the message does not back it."""

    order: Order
    ledger: Ledger
    calendar: Calendar
    country: str | None

    def enter(self) -> None:
        if not self.ledger.backs_a_taste(self.order.quote):
            return
        if self.order.thing and not self.thing:
            return
        has_plan = bool(self.calendar.trip)
        for name, item in (
            self._of_the_brief() | (self._of_the_plan() if has_plan else {})
        ).items():
            if name in ("arrival", "departure"):
                self.ledger.set(self.order.quote, **{name: item})
            else:
                self.ledger.add(self.order.quote, name, item)
        if has_plan and (enquiry := self._enquiry()):
            self.ledger.ask(self.order.quote, enquiry)

    @cached_property
    def thing(self) -> Thing | None:
        return self._backed(self.order.thing)

    @cached_property
    def meal(self) -> Meal | None:
        return next((meal for meal in MEALS if self.thing and self.thing.kind == meal), None)

    @cached_property
    def day(self) -> DayRef | None:
        phrase = self.order.day and self.ledger.tracer.calendar_phrase(
            self.order.day, self.order.quote
        )
        words = Message(phrase or "")
        return Timeline(words, self.calendar).within(words).day

    @cached_property
    def time(self) -> dt.time | None:
        return self._clock(self.order.time)

    @cached_property
    def minutes(self) -> int | None:
        minutes = self.order.minutes
        return self.ledger.tracer.minutes(abs(minutes), self.order.quote) if minutes else None

    def _of_the_brief(self) -> dict[str, object]:
        verb, thing = self.order.verb, self.thing
        if verb in ("want", "move") and self.meal and self.time:
            return {"meal_times": MealTime(meal=self.meal, start=self.time, day=self.day)}
        match verb:
            case "want" | "avoid" if thing and not self.meal:
                return {"wishes" if verb == "want" else "avoid": self._wish(thing)}
            case "eat" if thing:
                return {"cuisines": _cuisine(thing)}
            case "stay_at" if thing:
                return {"lodgings": Lodging(name=thing.words)}
            case "booked" if thing:
                return {"bookings": self._booking(thing)}
            case "arrive" | "leave" if self.time:
                journey = Journey(time=self.time, by=self.order.by, day=self.day)
                return {"arrival" if verb == "arrive" else "departure": journey}
            case "free_day":
                return {"free_days": self.day}
            case "start_days" | "end_days":
                return self._day_hours(is_start=verb == "start_days")
        return {}

    def _of_the_plan(self) -> dict[str, object]:
        if self.thing is None:
            return {}
        match self.order.verb:
            case "remove":
                return {"removals": self._stop(self.thing, self.day)}
            case "swap":
                other = self._backed(self.order.instead)
                stop = self._stop(self.thing, self.day)
                return {"swaps": Swap(stop=stop, replacement=self._wish(other) if other else None)}
            case "move" if not (self.meal and self.time):
                return {"moves": self._move(self.thing)}
            case "costs":
                return {"prices": self._price(self.thing)}
        return {}

    def _enquiry(self) -> Enquiry | None:
        about = self.order.verb.partition("_")[2]
        if not self.order.verb.startswith(("ask_", "show_")):
            return None
        stop = self._stop(self.thing, self.day) if self.thing else None
        return Enquiry.model_validate({"about": about, "stop": stop, "day": self.day})

    def _backed(self, thing: Thing | None) -> Thing | None:
        if thing is None or not self.ledger.backs_a_thing(thing.words):
            return None
        return thing.model_copy(update={"words": one_line(thing.words)})

    def _clock(self, clock: str | None) -> dt.time | None:
        return self.ledger.tracer.time(clock, self.order.quote) if clock else None

    def _wish(self, thing: Thing) -> Wish:
        is_name = thing.is_name and not activity_words().meaning_of(Message(thing.words))
        return Wish(
            text=thing.words,
            activity=None if is_name else _activity(thing),
            named=is_name,
            day=self.day,
            part=self.order.part,
        )

    def _stop(self, thing: Thing, day: DayRef | None) -> StopRef:
        nth = thing.nth
        is_backed = nth == -1 or (nth and self.ledger.tracer.count(nth, self.order.quote))
        return StopRef(
            text=thing.words,
            activity=None if thing.is_name else _activity(thing),
            meal=self.meal,
            ordinal=nth if is_backed else None,
            day=day,
            every=thing.every,
        )

    def _booking(self, thing: Thing) -> Booking | None:
        if self.time is None:
            return None
        return Booking(
            name=thing.words,
            kind="transfer" if self.order.by else "meal" if self.meal else "activity",
            day=self.day,
            start=self.time,
            end=self._clock(self.order.until),
        )

    def _move(self, thing: Thing) -> Move | None:
        stop = self._stop(thing, None)
        move = Move(
            stop=stop, day=self.day, part=self.order.part, start=self.time, minutes=self.minutes
        )
        return None if move == Move(stop=stop) else move

    def _price(self, thing: Thing) -> PriceNote | None:
        said = self.order.price
        traced = said and self.ledger.tracer.money(
            said.amount, said.currency, said.quote, self.country, said.per_person
        )
        if not traced:
            return None
        amount = Money(amount=traced.budget.amount, currency=traced.budget.currency)
        stop = self._stop(thing, self.day)
        return PriceNote(stop=stop, amount=amount, per_person=traced.budget.per_person)

    def _day_hours(self, *, is_start: bool) -> dict[str, object]:
        if self.time:
            start, end = (self.time, None) if is_start else (None, self.time)
            return {"hours": DayHours(start=start, end=end, day=self.day)}
        if self.order.shift is None:
            return {}
        minutes = (self.minutes or USUAL_SHIFT_MINUTES) * (1 if self.order.shift == "later" else -1)
        first, last = (minutes, 0) if is_start else (0, minutes)
        return {"shifts": Shift(start_minutes=first, end_minutes=last, day=self.day)}


def _activity(thing: Thing) -> str | None:
    """The word tables outrank the model."""
    listed = activity_words().meaning_of(Message(thing.words))
    return listed or (thing.kind if thing.kind in activities() else None)


def _cuisine(thing: Thing) -> str | None:
    cuisines = lexicon("food", "cuisines").meanings
    return cuisines.get(fold(thing.words)) or cuisines.get(fold(thing.kind or ""))
