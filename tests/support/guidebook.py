"""Which of the sights that a guidebook would list for an extract are among some names."""

import re

from benchmarks.quality import GUIDEBOOK
from planner_cli.domain.text import fold


def guidebook_sights_among(extract, names):
    seen = [fold(name) for name in names if name]
    listed = GUIDEBOOK[extract]["first"]
    return [site for site in listed if any(re.search(site, name) for name in seen)]
