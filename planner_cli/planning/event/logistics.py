"""How much of everything, each line with its basis. More guests never need less of anything."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from math import ceil

from planner_cli.data.events.tables import Ratio, figures
from planner_cli.domain.events.event import Quantity
from planner_cli.domain.text import count_of
from planner_cli.planning.event.guests.catering import children_among, diet_needs, other_needs
from planner_cli.planning.event.programme.build import build_programme
from planner_cli.planning.event.quantities import GROUPS, QuantityGroup, with_source
from planner_cli.planning.event.resolve import ResolvedEvent
from planner_cli.planning.event.safety import safety_lines

MOST_DRINKS_A_GUEST = 6
DRINKS_AT_A_WORK_EVENT = 2
GLASSES_A_BOTTLE = 5
UNCOUNTED_DIET_PER = 10
DELEGATES_PER_SPEAKER = 50
KW_PER_FOOD_STALL = 5
GUESTS_PER_CATERING_KW = 20
KVA_PER_KW = 1.5

_space, _food = QuantityGroup("Space"), QuantityGroup("Food and drink")
_power, _stay = QuantityGroup("Sound, light and power"), QuantityGroup("Stay and transport")


def size_event(resolved: ResolvedEvent, hours: float) -> tuple[Quantity, ...]:
    """Work out every quantity, in the order of the groups.

    `hours` is how long guests stay on the longest day.
    """
    ratios = [
        _from_ratio(ratio, resolved)
        for ratio in resolved.rows(figures().ratios)
        if not (ratio.needs and resolved.drops(ratio.needs))
    ]
    counts = {line.key: line.quantity for line in ratios}
    lines = [
        _floor_space(resolved),
        *(line for line in ratios if line.key == "meals"),
        *_diets(resolved),
        *(line for line in ratios if line.key != "meals"),
        *_drinks(resolved, hours),
        *safety_lines(resolved, hours),
        *_power_supply(resolved, counts),
        *_other_days(resolved, counts),
    ]
    return tuple(sorted(lines, key=lambda line: GROUPS.index(line.group)))


def _times(guests: int, each: float) -> Decimal:
    # In floats, 100 × 1.1 is a little over 110 and would round up to 111.
    return guests * Decimal(str(each))


def _from_ratio(ratio: Ratio, resolved: ResolvedEvent) -> Quantity:
    heads = resolved.party_children if "children" in ratio.when else resolved.guests
    count = max(ratio.least, ceil(_times(heads, ratio.each) / ratio.per))
    count = min(count, ratio.most or count)
    brief = resolved.brief
    if ratio.key == "tables":
        seated = brief.guest_counts.tables if brief.guest_counts else 0
        if brief.table_size:
            ratio = replace(ratio, basis=f"{brief.table_size} to a table", source=None)
            count = ceil(resolved.guests / brief.table_size)
        if seated > count:
            ratio, count = replace(ratio, basis="From the seating plan", source=None), seated
    days = len(resolved.full_days) if ratio.daily else 1
    if ratio.key == "meals" and "coffee" in resolved.traits:  # A short working day has none.
        days = build_programme(resolved).meal_days
    basis = f"{ratio.basis}, on each of {days} days" if days > 1 else ratio.basis
    line = QuantityGroup(ratio.group)
    return line(ratio.key, ratio.item, count * days, ratio.unit, with_source(basis, ratio.source))


def _floor_space(resolved: ResolvedEvent) -> Quantity:
    layout = resolved.layout
    area = ceil(_times(resolved.guests, layout.m2) * Decimal(str(layout.gross)))
    each = with_source(f"{layout.m2:g} m² a guest {layout.label}", layout.source)
    basis = f"{each}, and {layout.gross - 1:.0%} more for aisles, service and any stage"
    return _space("space", "Site area" if resolved.outdoors else "Floor space", area, "m²", basis)


def _children(resolved: ResolvedEvent) -> int:
    """Those among grown-ups. A children's party is sized for children already."""
    return 0 if "children" in resolved.traits else children_among(resolved.brief, resolved.guests)


def _diets(resolved: ResolvedEvent) -> Iterator[Quantity]:
    if children := _children(resolved):
        yield _food("child_meals", "Children's meals", children, "meals", "Among the meals above")
    if others := other_needs(resolved.brief):
        basis = "From the guest list, which names each need"
        yield _food("diet_other", "Meals for other needs", others, "meals", basis)
    for stated, count in resolved.brief.needs:
        count = min(count, resolved.guests)
        yield _food(f"need_{stated}", f"Guests' needs: {stated}", count, "guests", "Your count")
    for need in diet_needs(resolved.brief):
        if need.count:
            count, basis = min(need.count, resolved.guests), "Your count, at every meal"
        elif need.some:
            count = ceil(resolved.guests / UNCOUNTED_DIET_PER)
            basis = f"1 in {UNCOUNTED_DIET_PER} until you have a count"
        else:
            count, basis = resolved.guests, "Every guest, at every meal"
        item = f"{need.diet.replace('_', '-').capitalize()} meals"
        yield _food(f"diet_{need.diet}", item, count, "meals", basis)


def _drinks(resolved: ResolvedEvent, hours: float) -> Iterator[Quantity]:
    if "public" in resolved.traits or resolved.drops("drinks"):
        return
    guests, children = resolved.guests, _children(resolved)
    adults, whom = guests - children, "an adult" if children else "a guest"
    each = min(2 + max(0, int(hours) - 1), MOST_DRINKS_A_GUEST)
    rule = with_source("2 in the first hour, then 1 an hour", "catering")
    if resolved.alcohol:
        if "talks" in resolved.traits:
            served = DRINKS_AT_A_WORK_EVENT
            basis = f"{served} {whom}, for the networking"
        else:
            served = each
            basis = f"{served} {whom}: {rule}"
        yield _food("alcohol", "Alcoholic drinks", adults * served, "drinks", basis)
        bottles = ceil(adults * served / 2 / GLASSES_A_BOTTLE)
        basis = with_source(
            f"If half of those are wine, at {GLASSES_A_BOTTLE} glasses each", "yields"
        )
        yield _food("wine", "Bottles of wine", bottles, "bottles", basis)
    days = len(resolved.full_days)
    soft = each
    if resolved.alcohol or "coffee" in resolved.traits:
        soft = ceil(each / 2)
    basis = f"{soft} a guest{' a day' if days > 1 else ''}, with tap water on hand"
    count = (adults * soft + children * each) * days
    if children and soft != each:
        basis += f"; {each} a child"
    yield _food("soft_drinks", "Soft drinks", count, "soft drinks", basis)


def _power_supply(resolved: ResolvedEvent, counts: Mapping[str, float]) -> Iterator[Quantity]:
    kilowatts = counts.get("sound", 0) / 1000 + counts.get("lighting", 0)
    kilowatts += counts.get("traders", 0) * KW_PER_FOOD_STALL
    if "servers" in counts:
        kilowatts += resolved.guests / GUESTS_PER_CATERING_KW
    if "microphones" in counts or "public" in resolved.traits:
        basis = "Sound, light and catering loads, with half as much again in reserve"
        yield _power("power", "Power supply", ceil(kilowatts * KVA_PER_KW), "kVA", basis)


def _other_days(resolved: ResolvedEvent, counts: Mapping[str, float]) -> Iterator[Quantity]:
    nights = resolved.days - 1
    if not nights:
        return
    if "one_main_day" in resolved.traits or "workshop" in resolved.traits:
        meals = build_programme(resolved).side_meals
        basis = f"One for each guest at {count_of(meals, 'meal')}"
        if meals:
            yield _food("side_meals", "Other group meals", resolved.guests * meals, "meals", basis)
    if resolved.drops("bedrooms"):
        return
    if "conference" in resolved.traits:
        key, item = "speaker_nights", "Nights for speakers"
        rooms = ceil(resolved.guests / DELEGATES_PER_SPEAKER)
    elif "private" in resolved.traits:
        key, item, rooms = "host_nights", "Nights for the hosts", 1
    else:
        key, item, rooms = "room_nights", "Nights to pay for", int(counts.get("bedrooms", 0))
    basis = f"{count_of(rooms, 'room')} for {count_of(nights, 'night')}"
    yield _stay(key, item, rooms * nights, "nights", basis)
