"""Rounds of follow-ups for a model to read. They are model-written and model-labelled.

One model wrote each `text` and `expect` without sight of the product. Another wrote `reply` from
the product's real request alone; it is null where the templates needed no model. `gives` is the
outcome that was judged to meet `expect`, or to refuse it unharmed.
"""

from pathlib import Path

from tests.support.reading import read_lines

_FOLDER = Path(__file__).parents[1] / "language/llm/rounds"
ROUNDS = {path.stem: read_lines(path) for path in sorted(_FOLDER.glob("*.jsonl"))}


def unasked_changes(outcome, row):
    """The changes in an outcome that the round does not expect."""
    expected = row["gives"] if isinstance(row["gives"], list) else []
    return [line for line in outcome if line not in expected] if isinstance(outcome, list) else []
