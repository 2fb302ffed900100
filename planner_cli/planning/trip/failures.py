"""The last resort for a plan that still fails its checks: leave the stop out, and say so."""

from planner_cli.domain.notes import Notice, Unmet
from planner_cli.planning.trip.checks.finding import Finding
from planner_cli.planning.trip.schedule import Schedule


def without_failed_stops(schedule: Schedule, findings: tuple[Finding, ...]) -> Schedule:
    """Bookings stay, since the user fixed them; findings that remove no stop become warnings."""
    reasons = {finding.stop_id: finding.message for finding in findings}
    plan = schedule.plan
    failed = [stop for stop in plan.stops if stop.id in reasons and not stop.booked]
    removed = {stop.id for stop in failed}
    saved = sum(stop.cost.amount for stop in failed if stop.cost)
    days = [
        day.replace(stops=[stop for stop in day.stops if stop.id not in removed])
        for day in plan.days
    ]
    return schedule.replace(
        plan=plan.replace(days=days, total=plan.total.replace(amount=plan.total.amount - saved)),
        unmet=(
            *schedule.unmet,
            *(Unmet(wish=stop.name, reason=reasons[stop.id]) for stop in failed),
        ),
        warnings=(
            *schedule.warnings,
            *(
                Notice(code=finding.code, message=finding.message)
                for finding in findings
                if finding.stop_id not in removed
            ),
        ),
    )
