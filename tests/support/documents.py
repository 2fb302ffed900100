"""Comparing what a command prints now with what a release printed."""


def holds(now, then):
    """Keys may have been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
