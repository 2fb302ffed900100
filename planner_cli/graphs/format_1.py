"""Opening a question that a thread of format 1 left waiting. It kept one record, not actions."""

from collections.abc import Iterator
from decimal import Decimal

from planner_cli.domain.actions import PlanKind
from planner_cli.domain.days import DateSpan
from planner_cli.domain.record import Json


def upgraded_request(saved: Json, kind: PlanKind) -> Json:
    """The JSON of a ParsedRequest. One that is up to date is returned as it is."""
    if "edit" not in saved:
        return saved
    edit = saved["edit"]
    written = [*_shared(edit), *(_trip(edit) if kind == "travel" else _event(edit))]
    actions = [{key: value for key, value in each.items() if value is not None} for each in written]
    towns = (*edit.get("destinations", ()), *edit.get("added_destinations", ()), edit)
    cities = {
        town.get("place") or town["city"]["name"]: town["city"]
        for town in towns
        if town.get("city")
    }
    dates = {_date_words(edit["dates"]): span for span in edit["dates"] if len(edit["dates"]) == 1}
    return {**saved, "actions": actions, "settled": {"cities": cities, "dates": dates}}


def _date_words(readings: list[Json]) -> str:
    """Figures that can be read both ways again, if there were two readings."""
    span = DateSpan.model_validate(readings[0])
    if len(readings) == 1:
        return str(span)
    ends = dict.fromkeys(
        (span.start, span.start.fromordinal(span.start.toordinal() + (span.days or 1) - 1))
    )
    years = {reading["start"][:4] for reading in readings}
    return " to ".join(f"{end:%d/%m/%Y}" if len(years) == 1 else f"{end:%d/%m}" for end in ends)


def _shared(edit: Json) -> Iterator[Json]:
    if edit["days"] is not None or edit["extra_days"]:
        yield {"type": "change_length", "set": edit["days"], "add": edit["extra_days"]}
    if edit["dates"]:
        yield {"type": "change_dates", "set": _date_words(edit["dates"])}
    if edit.get("lifts_budget") or edit.get("no_budget"):
        yield {"type": "change_budget", "remove": True}
    if budget := edit["budget"]:
        yield {"type": "change_budget", "set": budget["amount"], **_terms(budget)}
    if edit["replan"]:
        yield {"type": "refresh"}


def _trip(edit: Json) -> Iterator[Json]:
    for name, action in (
        ("destinations", "set_destination"),
        ("added_destinations", "add_destination"),
    ):
        yield from ({"type": action, "place": t["place"], "days": t["days"]} for t in edit[name])
    if edit["people"] or edit["extra_people"] or edit["children"] is not None:
        counts = {"set": edit["people"], "add": edit["extra_people"], "children": edit["children"]}
        yield {"type": "change_head_count", **counts}
    simple = {"origin": "place", "spending": "level", "pace": "pace", "mobility": "mobility"}
    yield from (
        {"type": f"set_{name}", key: edit[name]} for name, key in simple.items() if edit[name]
    )
    yield from ({"type": "set_diet", "diet": diet} for diet in edit["diets"])
    yield from (
        {"type": "set_diet", "diet": diet, "remove": True} for diet in edit["dropped_diets"]
    )
    yield from ({"type": "add_cuisine", "cuisine": cuisine} for cuisine in edit["cuisines"])
    for lodging in edit["lodgings"]:
        yield {"type": "set_lodging", "lodging": lodging["name"], "place": lodging["place"]}
    yield from ({"type": "set_hours", **hours} for hours in edit["hours"])
    yield from ({"type": "shift_hours", **shift} for shift in edit["shifts"])
    for meal in edit["meal_times"]:
        times = {"time": meal["start"], "skip": meal["start"] is None, "day": meal["day"]}
        yield {"type": "set_meal_time", "meal": meal["meal"], **times}
    yield from ({"type": "clear_day", "day": day} for day in edit["free_days"])
    for end in ("arrival", "departure"):
        yield from [{"type": "set_journey", "end": end, **edit[end]}] if edit[end] else ()
    yield from _stops(edit)


def _stops(edit: Json) -> Iterator[Json]:
    for wish in edit["wishes"]:
        scope = {"count": wish["at_least"], "day": wish["day"], "part": wish["part"]}
        yield {"type": "add_wish", **_mention(wish), **scope}
    yield from ({"type": "avoid", **_mention(wish)} for wish in edit["avoid"])
    yield from ({"type": "remove_stop", "stop": stop} for stop in edit["removals"])
    for swap in edit["swaps"]:
        wanted = _mention(swap["replacement"]) if swap["replacement"] else {}
        yield {"type": "swap_stop", "stop": swap["stop"], **wanted}
    for move in edit["moves"]:
        yield {"type": "move_stop", **move, "time": move["start"], "start": None}
    for booking in edit["bookings"]:
        times = {"day": booking["day"], "time": booking["start"], "until": booking["end"]}
        yield {"type": "add_booking", "what": booking["name"], "sort": booking["kind"], **times}
    for price in edit["prices"]:
        yield {"type": "set_price", **price, **price["amount"]}


def _event(edit: Json) -> Iterator[Json]:
    place = edit["place"] or (edit["city"] or {}).get("name")
    extra, venue = edit["extra_budget"] or {"amount": 0}, edit["venue"] or {}
    spending = {True: "thrifty", False: "moderate", None: None}[edit["thrifty"]]
    candidates = {
        "set_occasion": {"sort": edit["type"], "what": edit["occasion"]},
        "set_destination": {"place": place},
        "change_dates": {"add": edit["later_days"] or None},
        "change_head_count": {
            "set": edit["guests"],
            "add": edit["extra_guests"] or None,
            "scale": edit["guests_factor"],
        },
        "change_budget": {"add": Decimal(extra["amount"]) or None, "scale": edit["budget_factor"]},
        "set_hours": {"start": edit["start"], "end": edit["end"]},
        "shift_hours": {"start_minutes": edit["later_minutes"] or None},
        "set_duration": {"minutes": edit["minutes"]},
        "set_setting": {"setting": edit["setting"]},
        "set_spending": {"level": spending},
        "set_alcohol": {"served": edit["alcohol"]},
        "choose_venue": {
            "what": venue.get("name", "").removeprefix("Your ") or None,
            "own": venue.get("free"),
            "outdoors": venue.get("outdoors"),
            "number": edit["venue_number"],
        },
        "set_venue_capacity": {"guests": edit["venue_capacity"]},
    }
    for action, fields in candidates.items():
        if any(value is not None for value in fields.values()):
            yield {"type": action, **fields}
    yield from _event_lists(edit)


def _event_lists(edit: Json) -> Iterator[Json]:
    from planner_cli.data.events.tables import venue_kinds

    if edit["other_venue"] or edit["venue_kinds"]:
        words = [set(venue_kinds()[key].words) for key in edit["venue_kinds"]]
        yield {
            "type": "find_venue",
            "sort": min(set.intersection(*words), key=len) if words else None,
        }
    yield from ({"type": "set_diet", **need} for need in edit["diets"])
    for quote in edit["quotes"]:
        price = quote["price"]
        yield {
            "type": "add_quote",
            "subject": quote["subject"],
            "amount": price["amount"],
            **_terms(price),
        }
    yield from (
        {"type": "remove_item", "item": n["name"], "day": n["day"]} for n in edit["removals"]
    )
    for note in edit["items"]:
        times = {"day": note["day"], "time": note["start"], "minutes": note["minutes"]}
        if note["new"]:
            yield {"type": "add_item", "what": note["name"], **times}
        else:
            yield {
                "type": "move_item",
                "item": note["name"],
                "later_minutes": note["later_minutes"],
                **times,
            }


def _mention(wish: Json) -> Json:
    return {"what": wish["text"], "kind": wish["activity"], "named": wish["named"]}


def _terms(money: Json) -> Json:
    per_person = money.get("per_person") or money.get("per_guest")
    return {
        "currency": money["currency"],
        "per_person": per_person,
        "per_day": money.get("per_day"),
    }
