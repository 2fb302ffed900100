"""Money: the budget, and prices that the user knows."""

from planner_cli.domain.edits import PriceNote
from planner_cli.domain.money import Money
from planner_cli.language.reader.money import find_sums, read_sum
from planner_cli.language.reader.reading import Reading

_COSTS = (
    r"(?:tickets? |entry |admission )?(?:is|are|was|were|costs?|will (?:be|cost)"
    r"|comes? to|charges?|(?<!\d):)"
    r"(?: (?:actually|only|about|just|around|now))*"
)
_NO_BUDGET = (
    r"(?:no|remove|drop|forget(?: about)?|ignore)(?: the| my| our)? budget(?: limit)?(?! of)"
)
_PAID = r"(?:paid|paying|quoted)(?: about| only)?"


def read_prices(reading: Reading) -> None:
    """`the boat tour is 45 euros each`, `we paid 60 for Kiasma`."""
    country = reading.city.country if reading.city else None
    for statement in reading.message.statements():
        if statement.says("budget"):
            continue
        for found in list(find_sums(statement, country, bare=reading.plan is not None)):
            costs, paid = found.span.before(_COSTS), found.span.before(_PAID)
            if costs and not found.span.after(r"years?|yo|days?|[ap]m|hours?|min\w*"):
                things = reading.things(statement.until(costs))[-1:]
            else:
                things = reading.things(statement.beyond(found.span))[:1] if paid else []
            for thing in things:
                is_planned = reading.stops_like(thing) and thing.sort != "other"
                if is_planned or thing.sort in ("activity", "sight", "meal"):
                    when = reading.timeline.near(thing.span)
                    when.claim()
                    (costs or paid or found.span).through(found.span).claim()
                    price = Money(amount=found.budget.amount, currency=found.budget.currency)
                    each = found.budget.per_person
                    note = PriceNote(stop=thing.take_stop(when), amount=price, per_person=each)
                    reading.add("prices", note)


def read_budget(reading: Reading) -> None:
    if reading.message.take(_NO_BUDGET):
        reading.set(lifts_budget=True)
    if found := read_sum(reading.message, reading.city.country if reading.city else None):
        found.span.clause.take_all(r"cut|rais\w+|lower|reduce|increase|afford|cap|costs?")
        reading.set(budget=found.budget)
        reading.notes += filter(None, [found.note])
