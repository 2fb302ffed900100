"""Applying actions to the brief of an event."""
