"""The form on which a model reports a message about a trip. Every entry quotes its evidence."""

from typing import Literal

from pydantic import BaseModel, Field
from pydantic.config import JsonDict

from planner_cli.domain.brief import Diet, PartOfDay

# Without a limit, a small model repeats itself until it runs out of tokens.
_FEW: JsonDict = {"maxItems": 6}
_MANY: JsonDict = {"maxItems": 16}

Manner = Literal[
    "relaxed", "packed", "thrifty", "lavish", "little_walking", "stroller", "wheelchair"
]
Verb = Literal[
    "want",
    "avoid",
    "eat",
    "stay_at",
    "booked",
    "remove",
    "swap",
    "move",
    "costs",
    "start_days",
    "end_days",
    "free_day",
    "arrive",
    "leave",
    "ask_when",
    "ask_where",
    "ask_cost",
    "show_plan",
]


class Entry(BaseModel):
    quote: str


class Town(Entry):
    name: str = Field(description="In English, with its region or country if given")
    uninflected: str | None = Field(None, description="Its name in the message's language")
    role: Literal["visit", "also_visit", "origin"] = "visit"
    days: float | None = None


class Count(Entry):
    of: Literal["days", "more_days", "fewer_days", "people", "more_people", "children", "child_age"]
    number: float


class When(Entry):
    english: str = Field(description="The quote translated, not worked out")


class Sum(Entry):
    amount: float
    currency: str | None = Field(None, description="ISO code")
    per_person: bool = False
    per_day: bool = False


class Preference(Entry):
    value: Literal[Manner, Diet]
    withdrawn: bool = False


class Thing(BaseModel):
    words: str = Field(description="Its name or kind alone, copied from the quote")
    kind: str | None = None
    is_name: bool = False
    nth: int | None = Field(None, description="1 for the first such stop, -1 for the last")
    every: bool = False


class Order(Entry):
    verb: Verb
    thing: Thing | None = None
    instead: Thing | None = Field(None, description="For swap")
    day: str | None = Field(None, description="In English: day 2, Tuesday, 1 April")
    part: PartOfDay | None = None
    time: str | None = Field(None, description="HH:MM")
    until: str | None = Field(None, description="HH:MM")
    minutes: float | None = None
    shift: Literal["later", "earlier"] | None = None
    by: Literal["air", "rail", "sea", "road"] | None = None
    price: Sum | None = None


class TripForm(BaseModel):
    language: str = Field(description="ISO 639-1 code of the message")
    towns: list[Town] = Field([], json_schema_extra=_FEW)
    counts: list[Count] = Field([], json_schema_extra=_FEW)
    dates: When | None = None
    budget: Sum | None = None
    preferences: list[Preference] = Field([], json_schema_extra=_FEW)
    orders: list[Order] = Field([], json_schema_extra=_MANY)
    not_understood: list[str] = Field([], json_schema_extra=_FEW)
