"""Trip and event plans that hold up on the day, from one sentence."""

__version__ = "0.1.0"
