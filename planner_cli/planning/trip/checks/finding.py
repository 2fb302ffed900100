"""One thing that is wrong with a plan."""

import datetime as dt

from planner_cli.domain.record import Record


class Finding(Record):
    code: str
    message: str
    stop_id: str | None = None
    """The stop whose removal would mend it, when there is one."""
    date: dt.date | None = None
