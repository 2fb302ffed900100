"""An entry's details as plain lines, for the one text field of a calendar or a map app."""

from planner_cli.render.agenda import AgendaEntry
from planner_cli.render.wording import journey, journey_steps, price


def detail_lines(entry: AgendaEntry) -> list[str]:
    """List why to go, what to mind, how to get there and what it costs."""
    lines = [
        entry.local_name,
        entry.why,
        entry.look_for,
        *entry.notes,
        ", ".join(entry.flags).capitalize(),
        entry.hours,
    ]
    if entry.leg:
        lines += [f"Getting there: {journey(entry.leg)}", *journey_steps(entry.leg)]
    if entry.cost:
        lines.append(f"Cost: {price(entry.cost)}")
    return [line for line in lines if line]
