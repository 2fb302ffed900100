"""Actions on an event."""

from planner_cli.domain.actions.base import Action
from planner_cli.domain.actions.values import Currency, Day, Number, Time, Words
from planner_cli.domain.brief import PartOfDay
from planner_cli.domain.event import Setting


class _EventAction(Action):
    plans = ("event",)


class SetOccasion(_EventAction):
    """What the event is, or becomes. `what` is their words, and `sort` the nearest type."""

    is_core = True
    sort: str
    what: Words | None = None


class SetSetting(_EventAction):
    """Indoors or outdoors."""

    setting: Setting


class SetAlcohol(_EventAction):
    """Whether alcohol is served."""

    served: bool


class SetDuration(_EventAction):
    """How long each day lasts, or which part of the day it takes."""

    minutes: int | None = None
    part: PartOfDay | None = None


class ChooseVenue(_EventAction):
    """A venue by name, or by its number in the shortlist. `own` is their home or office."""

    what: Words | None = None
    number: int | None = None
    own: bool = False
    outdoors: bool | None = None


class FindVenue(_EventAction):
    """Another venue, perhaps of a sort in English: hotel, beach."""

    sort: Words | None = None


class SetVenueCapacity(_EventAction):
    """How many the venue holds."""

    guests: int


class AddQuote(_EventAction):
    """A price that they were given. `subject` is in English: venue, catering, band."""

    subject: Words
    amount: Number
    currency: Currency = None
    per_person: bool = False


class _ItemAction(_EventAction):
    day: Day | None = None
    part: PartOfDay | None = None
    time: Time | None = None
    until: Time | None = None
    minutes: int | None = None
    after: Words | None = None
    before: Words | None = None


class AddItem(_ItemAction):
    """A new programme item, supplier or service, in their words."""

    what: Words


class MoveItem(_ItemAction):
    """Give a programme item, by its id, another time or length."""

    item: Words
    later_minutes: int = 0
    extra_minutes: int = 0


class RemoveItem(_EventAction):
    """Drop a programme item by its id, or a supplier by its English name."""

    item: Words
    day: Day | None = None
