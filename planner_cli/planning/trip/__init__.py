"""From a brief and what the sources know to a timetable."""
