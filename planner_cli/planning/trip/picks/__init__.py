"""Which places are worth a visit, for how long, and why."""
