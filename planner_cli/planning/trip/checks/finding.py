"""One thing that is wrong with a plan."""

import datetime as dt

from planner_cli.domain.record import Record


class Finding(Record):
    """One way in which a plan fails a check."""

    code: str
    message: str
    stop_id: str | None = None
    """The stop whose removal would mend it, when there is one."""
    date: dt.date | None = None
