"""Applying a message to a trip, and saying what it changed."""
