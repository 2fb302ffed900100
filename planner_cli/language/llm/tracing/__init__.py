"""Tracing each value that a model reads back to the words of the message."""
