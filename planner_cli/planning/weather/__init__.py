"""Answering a question about the weather from a forecast."""
