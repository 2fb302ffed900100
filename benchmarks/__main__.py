"""Run every benchmark, or those named: `python -m benchmarks startup planning`."""

import sys
from importlib import import_module

from benchmarks.figure import Figure, SkippedError

BENCHMARKS = (
    "startup",
    "planning",
    "quality",
    "long_thread",
    "event",
    "reading",
    "weather_reading",
    "legs",
    "routers",
    "rides",
    "routing_speed",
    "solver",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is named {min(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    for name in names or BENCHMARKS:
        print(f"\n{name}", flush=True)
        try:
            figures = import_module(f"benchmarks.{name}").measure()
        except SkippedError as reason:
            print(f"  skipped: {reason}")
        else:
            print(*map(_line, figures), sep="\n")


def _line(figure: Figure) -> str:
    limits = {"at most": figure.at_most, "at least": figure.at_least}
    targets = [f"{words} {limit:g}" for words, limit in limits.items() if limit is not None]
    verdict = f" ({', '.join(targets)}: {'MISSED' if figure.misses else 'met'})" if targets else ""
    detail = "".join(f"\n      {line}" for line in figure.detail.splitlines())
    return f"  {figure.name}: {figure.value:,.2f}{figure.unit}{verdict}{detail}"


if __name__ == "__main__":
    main(sys.argv[1:])
